source: |
  Quality manual, 9.4: recalibration dates

  The base interval is 12 months for balances, 6 months for pipettes and 24 months for thermometers. It is halved for an instrument that was found out of
  tolerance at its last calibration. It is instead lengthened by half for one that has passed three or more calibrations in a row, unless it is used for accredited tests.

  The interval runs from the last calibration. If the instrument was then kept sealed and first used later, it runs from first use, but from no later than 90 days after the calibration.

  Recalibration falls due on the last day of the month in which the interval ends. However, an instrument that has been moved to another room since its calibration is due 14 days
  after the move if that is sooner. Moves do not affect pipettes.
contract: |
  inputs:
    instrument: {type: choice, choices: [balance, pipette, thermometer]}
    calibrated: {type: date, min: 2023-01-01, max: 2024-12-31}
    passes_in_a_row: {type: integer, min: 0, max: 6, meaning: Zero if it was out of tolerance at its last calibration.}
    accredited: {type: boolean}
    first_used: {type: date, min: 2023-01-01, max: 2025-06-30, may_be_none: true, meaning: None if it was not kept sealed.}
    moved: {type: date, min: 2023-01-01, max: 2026-12-31, may_be_none: true, label: Date of the last move}
  accepts: first_used is none or first_used >= calibrated
  outputs:
    due: {type: date}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta

    MONTHS = {"balance": 12, "pipette": 6, "thermometer": 24}


    def rule(instrument, calibrated, passes_in_a_row, accredited, first_used, moved):
        months = MONTHS[instrument]
        if passes_in_a_row == 0:
            months //= 2
        elif passes_in_a_row >= 3 and not accredited:
            months += months // 2
        start = calibrated
        if first_used is not None:
            start = min(first_used, calibrated + timedelta(days=90))
        years, month = divmod(start.month - 1 + months, 12)
        year = start.year + years
        due = date(year, month + 1, monthrange(year, month + 1)[1])
        if moved is not None and moved > calibrated and instrument != "pipette":
            due = min(due, moved + timedelta(days=14))
        return due
planted:
  four passes are needed: [rule.py, ">= 3", "> 3"]
  accredited instruments get the longer interval: [rule.py, " and not accredited", ""]
  sealed storage counts for sixty days: [rule.py, "days=90", "days=60"]
  moves affect pipettes: [rule.py, ' and instrument != "pipette"', ""]
  a move allows ten days: [rule.py, "days=14", "days=10"]
other:
  February always has 28 days: [rule.py, "from calendar import monthrange\n", "", "24}\n", "24}\nDAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]\n", "monthrange(year, month + 1)[1]", "DAYS[month]"]
  a move before the calibration counts: [rule.py, " and moved > calibrated", ""]
  a late move postpones the date: [rule.py, "min(due, moved + timedelta(days=14))", "moved + timedelta(days=14)"]
  a late first use is disregarded instead of limited: [rule.py, "is not None:\n        start = min(first_used, calibrated + timedelta(days=90))", "is not None and (first_used - calibrated).days <= 90:\n        start = first_used"]
  the year is taken from the calibration: [rule.py, "start.year", "calibrated.year"]
