source: |
  The midwife dates a pregnancy at the booking visit. By the last period, the baby is due 280 days after its first day,
  plus a day for each day by which the usual cycle is longer than 28 days, or less a day for each by which it is
  shorter. If the cycle's length is not known, take it as 28.

  Where a scan gives its own due date, that date replaces the first if the two are more than 5 days apart, either way.
  After fertility treatment the scan never changes the date and no allowance is made for the cycle.

  Induction is offered 10 days after the due date. For a mother who will be 40 or older on the due date, it is offered
  on the due date itself, and for twins, whatever her age, 21 days before it. No inductions are booked at weekends: one
  that falls on a Saturday or Sunday moves to the Monday after, or for twins to the Friday before.
contract: |
  inputs:
    mother_born: {type: date, min: 1978-01-01, max: 2006-12-31}
    last_period: {type: date, min: 2023-01-01, max: 2023-12-31}
    cycle_days: {type: integer, min: 21, max: 40, may_be_unknown: true}
    scan_due: {type: date, min: 2023-09-01, max: 2024-11-30, may_be_none: true, label: Due date by the scan}
    fertility_treatment: {type: boolean}
    twins: {type: boolean}
  outputs:
    due: {type: date}
    induction: {type: date}
right:
  rule.py: |
    from datetime import timedelta

    def rule(mother_born, last_period, cycle_days, scan_due, fertility_treatment, twins):
        cycle = 28 if cycle_days is None or fertility_treatment else cycle_days
        due = last_period + timedelta(280 + cycle - 28)
        if scan_due and not fertility_treatment and abs((scan_due - due).days) > 5:
            due = scan_due
        age = due.year - mother_born.year - ((due.month, due.day) < (mother_born.month, mother_born.day))
        induction = due + timedelta(-21 if twins else 0 if age >= 40 else 10)
        while induction.weekday() >= 5:
            induction += timedelta(-1 if twins else 1)
        return {"due": due.isoformat(), "induction": induction.isoformat()}
  rule.js: |
    const DAY = 86400000;
    const text = (time) => new Date(time).toISOString().slice(0, 10);
    exports.rule = (p) => {
      const plain = Date.parse(p.last_period) + 280 * DAY;
      let due = plain;
      if (!p.fertility_treatment) {
        due += ((p.cycle_days ?? 28) - 28) * DAY;
        const scan = p.scan_due === null ? due : Date.parse(p.scan_due);
        if (Math.abs(scan - due) > 5 * DAY) due = scan;
      }
      const fortieth = Number(p.mother_born.slice(0, 4)) + 40 + p.mother_born.slice(4);
      const older = text(due) >= fortieth;
      let induction = due + (p.twins ? -21 : older ? 0 : 10) * DAY;
      const weekday = new Date(induction).getUTCDay();
      if (weekday === 6) induction += (p.twins ? -1 : 2) * DAY;
      if (weekday === 0) induction += (p.twins ? -2 : 1) * DAY;
      return { due: text(due), induction: text(induction) };
    };
planted:
  a gap of exactly 5 days changes the date: [rule.py, ".days) > 5", ".days) >= 5"]
  the scan must differ by more than 7 days: [rule.js, "> 5 * DAY", "> 7 * DAY"]
  the cycle counts after fertility treatment: [rule.py, " or fertility_treatment else", " else"]
  a mother of 40 waits 10 days: [rule.py, "age >= 40", "age > 40"]
  a fortieth birthday on the due date is too late: [rule.js, ">= fortieth", "> fortieth"]
other:
  the scan is compared with the date before the cycle allowance: [rule.js, "scan - due", "scan - plain"]
  age is the difference of the years:
    [rule.py, " - ((due.month, due.day) < (mother_born.month, mother_born.day))", ""]
  age is taken at the last period: [rule.js, "text(due) >=", "p.last_period >="]
  the mother's age comes before twins:
    [rule.py, "-21 if twins else 0 if age >= 40", "0 if age >= 40 else -21 if twins"]
  a weekend date moves by one day only: [rule.py, "while induction", "if induction"]
second: |
  from datetime import timedelta


  def rule(mother_born, last_period, cycle_days, scan_due, fertility_treatment, twins):
      cycle = 28 if cycle_days is None or fertility_treatment else cycle_days
      due = last_period + timedelta(days=280 + cycle - 28)
      if scan_due is not None and not fertility_treatment and abs((scan_due - due).days) > 5:
          due = scan_due
      age = due.year - mother_born.year - ((due.month, due.day) < (mother_born.month, mother_born.day))
      induction = due + timedelta(days=-21 if twins else 0 if age >= 40 else 10)
      while induction.weekday() >= 5:
          induction += timedelta(days=-1 if twins else 1)
      return {"due": due, "induction": induction}
