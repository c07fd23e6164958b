source: |
  Staging acute kidney injury on the wards

  The baseline is the patient's lowest creatinine of the past year. If there is none on record, assume 70 umol/L for
  a woman and 90 for a man. Stage by creatinine and by urine output, and report the worse of the two.

  By creatinine, stage 1 is at least 1.5 times the baseline, or a rise of 26 or more on the value of two days ago, if
  one was taken. Stage 2 is at least twice the baseline. Stage 3 is at least three times the baseline, or a value of
  350 or more in a patient who meets at least stage 1 by creatinine.

  By urine, output under 0.5 mL/kg/h is stage 1 after 6 hours or more and stage 2 after 12 hours or more. Output under
  0.3 mL/kg/h for 24 hours or more is stage 3. Use the output only where it was measured by catheter.

  Anyone newly started on dialysis is stage 3. Patients on long-term dialysis are not staged: report 0, as for
  no injury.
contract: |
  inputs:
    sex: {type: choice, choices: [female, male]}
    current: {type: integer, min: 30, max: 600, unit: umol/L}
    baseline: {type: integer, min: 30, max: 400, unit: umol/L, may_be_unknown: true}
    two_days_ago: {type: integer, min: 30, max: 600, unit: umol/L, may_be_unknown: true}
    urine: {type: number, min: 0, max: 2, places: 2, unit: mL/kg/h}
    hours: {type: integer, min: 1, max: 48, label: Hours at that output}
    catheter: {type: boolean}
    dialysis: {type: choice, choices: [not on dialysis, new, long-term]}
  outputs:
    stage: {type: integer, min: 0, max: 3}
  accepts: baseline is unknown or two_days_ago is unknown or baseline <= two_days_ago
right:
  rule.py: |
    def by_blood(current, baseline, earlier):
        ratio = current / baseline
        rising = earlier is not None and current - earlier >= 26
        injured = ratio >= 1.5 or rising
        if ratio >= 3 or (injured and current >= 350):
            return 3
        if ratio >= 2:
            return 2
        return 1 if injured else 0


    def by_urine(urine, hours):
        if urine < 0.3 and hours >= 24:
            return 3
        if urine < 0.5 and hours >= 6:
            return 2 if hours >= 12 else 1
        return 0


    def rule(sex, current, baseline, two_days_ago, urine, hours, catheter, dialysis):
        if dialysis != "not on dialysis":
            return 3 if dialysis == "new" else 0
        if baseline is None:
            baseline = 70 if sex == "female" else 90
        blood = by_blood(current, baseline, two_days_ago)
        output = by_urine(urine, hours) if catheter else 0
        return max(blood, output)
planted:
  a rise of exactly 26 is not enough: [rule.py, ">= 26", "> 26"]
  any value from 350 is stage 3: [rule.py, "(injured and current >= 350)", "current >= 350"]
  the ratio is rounded to one place: [rule.py, "current / baseline", "round(current / baseline, 1)"]
  the catheter is not needed: [rule.py, " if catheter else 0", ""]
  a man's assumed baseline is 80: [rule.py, "else 90", "else 80"]
other:
  a fall counts as a rise: [rule.py, "current - earlier", "abs(current - earlier)"]
  urine is used only when the blood is normal: [rule.py, "max(blood, output)", "blood or output"]
  the recent value stands in for a missing baseline:
    [rule.py, '70 if sex == "female" else 90', 'two_days_ago or (70 if sex == "female" else 90)']
  very low output is staged only at 24 hours:
    - rule.py
    - "if urine < 0.3 and hours >= 24:\n        return 3"
    - "if urine < 0.3:\n        return 3 if hours >= 24 else 0"
  the rise is measured from the baseline: [rule.py, "current - earlier", "current - baseline"]
