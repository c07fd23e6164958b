source: |
  # HOSPITAL CONFINEMENT INDEMNITY RIDER

  Form HC-220 (Rev. 03/25)

  **PLEASE READ THIS RIDER CAREFULLY. IT PROVIDES LIMITED BENEFITS.**

  ## PART II. BENEFITS

  **A. Daily Benefit.** We will pay the Daily Benefit shown in the Schedule for each day of Confinement, beginning with
  the third (3rd) day of each Confinement for Sickness and the first (1st) day of each Confinement for Injury.

  **B. Intensive Care.** For a Confinement in an Intensive Care Unit, We will pay one and one-half (1½) times the Daily
  Benefit.

  **C. Dependents.** Benefits for a covered Spouse are the same as Yours. Benefits for a covered Child are fifty percent
  (50%) of the amounts otherwise payable.

  ## PART III. LIMITATIONS AND EXCLUSIONS

  1. **Waiting Period.** No benefit is payable for a Confinement for Sickness that begins less than thirty (30) days
     after the Effective Date. Childbirth is treated as a Sickness, except that the Waiting Period is two hundred seventy
     (270) days. Waiting Periods are waived if this Rider replaces prior coverage.
  2. **Maximum Days.** We will pay for no more than twenty-one (21) days per Confinement, nor more than forty-five (45)
     days per Benefit Year, including days already paid. Confinements are considered in order of admission.
  3. **Exclusions.** We will not pay for Confinement for cosmetic surgery, or in a skilled nursing facility.
contract: |
  inputs:
    daily_benefit_usd: {type: integer, min: 50, max: 500}
    relationship: {type: choice, choices: [SUBSCRIBER, SPOUSE, CHILD]}
    effective_date: {type: date, min: 2025-01-01, max: 2026-06-30}
    is_takeover: {type: boolean}
    ytd_days_paid: {type: integer, min: 0, max: 60}
    claim_lines:
      type: list
      max_length: 5
      meaning: Stays in one benefit year, in the order in which they were keyed
      of:
        type: group
        fields:
          admit_date: {type: date, min: 2026-01-01, max: 2026-12-31}
          los_days: {type: integer, min: 1, max: 60}
          claim_type: {type: choice, choices: [ILL, ACC, MAT, COSM]}
          bed_type: {type: choice, choices: [MEDSURG, ICU, SNF]}
  accepts: all(line.admit_date >= effective_date for line in claim_lines)
  outputs:
    payable_cents: {type: integer, min: 0}
right:
  rule.py: |
    WAITING = {"ILL": 30, "MAT": 270, "ACC": 0}

    def rule(daily_benefit_usd, relationship, effective_date, is_takeover, ytd_days_paid, claim_lines):
        left = max(0, 45 - ytd_days_paid)
        cents = 0
        for line in sorted(claim_lines, key=lambda each: each["admit_date"]):
            kind = line["claim_type"]
            if kind == "COSM" or line["bed_type"] == "SNF":
                continue
            if not is_takeover and (line["admit_date"] - effective_date).days < WAITING[kind]:
                continue
            unpaid = 0 if kind == "ACC" else 2
            days = min(max(line["los_days"] - unpaid, 0), 21, left)
            left -= days
            cents += days * daily_benefit_usd * (150 if line["bed_type"] == "ICU" else 100)
        return cents // 2 if relationship == "CHILD" else cents
planted:
  day thirty is still waiting: [rule.py, "< WAITING[kind]", "<= WAITING[kind] and WAITING[kind]"]
  prior coverage is ignored: [rule.py, "not is_takeover and ", ""]
  childbirth waits 240 days: [rule.py, "270", "240"]
  an exclusion needs both: [rule.py, '"COSM" or line', '"COSM" and line', '"ACC": 0}', '"ACC": 0, "COSM": 30}']
  intensive care pays double: [rule.py, "150 if", "200 if"]
other:
  three days go unpaid: [rule.py, "else 2\n", "else 3\n"]
  stays are taken as keyed: [rule.py, 'sorted(claim_lines, key=lambda each: each["admit_date"])', "claim_lines"]
  the 21 days include the unpaid ones: [rule.py, ", 21, left)", ", 21 - unpaid, left)"]
  childbirth is paid from the first day: [rule.py, '0 if kind == "ACC" else 2', '2 if kind == "ILL" else 0']
  the yearly maximum is checked for each stay alone: [rule.py, "        left -= days\n", ""]
