source: |
  Community midwives: raised blood pressure in pregnancy

  Hypertension is a systolic pressure of 140 or more, or a diastolic of 90 or more. It is severe at 160 systolic or 110 diastolic.

  ADMIT NOW
  - severe hypertension at any gestation
  - from 20 weeks, hypertension with either significant protein (2+ or more) or a severe headache

  DAY UNIT TODAY
  - from 20 weeks, any other hypertension, except in a woman with chronic hypertension whose urine shows no protein. An untested urine does not show this.
  - from 20 weeks, significant protein without hypertension

  RECHECK IN 48 HOURS
  - any remaining hypertension
  - normal pressure, but a diastolic that has risen by more than 20 since booking

  Everyone else continues with routine care.
contract: |
  inputs:
    weeks: {type: integer, min: 8, max: 42}
    systolic: {type: integer, min: 90, max: 180}
    diastolic: {type: integer, min: 50, max: 120}
    booking_diastolic: {type: integer, min: 50, max: 100}
    protein: {type: integer, min: 0, max: 4, may_be_unknown: true, meaning: Pluses on the dipstick; unknown if untested.}
    headache: {type: boolean, label: Severe headache}
    chronic: {type: boolean, label: Chronic hypertension}
  accepts: systolic > diastolic
  outputs:
    action: {type: choice, choices: [admit, day unit, recheck, routine]}
right:
  rule.py: |
    def rule(weeks, systolic, diastolic, booking_diastolic, protein, headache, chronic):
        if systolic >= 160 or diastolic >= 110:
            return "admit"
        raised = systolic >= 140 or diastolic >= 90
        significant = protein is not None and protein >= 2
        if weeks >= 20:
            if raised and (significant or headache):
                return "admit"
            if raised and not (chronic and protein == 0):
                return "day unit"
            if significant:
                return "day unit"
        if raised or diastolic - booking_diastolic > 20:
            return "recheck"
        return "routine"
planted:
  week twenty is too early: [rule.py, "weeks >= 20", "weeks > 20"]
  both pressures must be raised: [rule.py, "140 or", "140 and"]
  untested urine is read as no protein: [rule.py, "protein == 0", "not protein"]
  a rise of fifteen is enough: [rule.py, "diastolic > 20", "diastolic > 15"]
  a headache is ignored: [rule.py, "(significant or headache)", "significant"]
other:
  severe hypertension counts only from twenty weeks: [rule.py, "if systolic >= 160 or diastolic >= 110:", "if weeks >= 20 and (systolic >= 160 or diastolic >= 110):"]
  a fall counts as a rise: [rule.py, "diastolic - booking_diastolic", "abs(diastolic - booking_diastolic)"]
  one plus is taken for no protein: [rule.py, "protein == 0", "protein in (0, 1)"]
  protein alone counts at any gestation: [rule.py, "        if significant:\n            return \"day unit\"", "    if significant and not raised:\n        return \"day unit\""]
  the chronic exception also prevents admission: [rule.py, "        if raised and (significant or headache):\n            return \"admit\"\n", "", "protein == 0):\n            return \"day unit\"", "protein == 0):\n            return \"admit\" if significant or headache else \"day unit\""]
