source: |
  Lithium toxicity index, for community mental health teams

  Serum level (mmol/L): up to and including 1.0 scores 0; above 1.0 and below 1.5 scores 2; 1.5 or above scores 4.
  From the age of 65, add 0.2 to the measured level before scoring it. A sample taken less than 10 hours after the last
  dose cannot be interpreted: score it 1, whatever it shows.

  Score the worst sign only: a fine tremor 0, vomiting 1, a coarse tremor 2, confusion 3.

  Add 1 for an eGFR below 60, or 2 if it is below 30. Add 1 for an eGFR that is not known. Add 1 if the patient takes a
  diuretic or an anti-inflammatory, or both.

  At 0 or 1, continue. At 2 to 4, withhold the next dose. At 5 or more, or with confusion at any score, send the patient
  to hospital.
contract: |
  inputs:
    level: {type: number, min: 0, max: 3, places: 2, unit: mmol/L}
    hours_since_dose: {type: integer, min: 1, max: 36}
    age: {type: integer, min: 18, max: 95}
    signs: {type: list, max_length: 3, of: {type: choice, choices: [fine tremor, vomiting, coarse tremor, confusion]}}
    egfr: {type: integer, min: 5, max: 120, may_be_unknown: true}
    diuretic: {type: boolean}
    anti_inflammatory: {type: boolean}
  outputs:
    index: {type: integer, min: 0, max: 20}
    advice: {type: choice, choices: [continue, withhold, hospital]}
right:
  rule.py: |
    from decimal import Decimal

    SIGNS = {"fine tremor": 0, "vomiting": 1, "coarse tremor": 2, "confusion": 3}


    def level_points(level, hours, age):
        if hours < 10:
            return 1
        if age >= 65:
            level += Decimal("0.2")
        if level >= Decimal("1.5"):
            return 4
        return 2 if level > 1 else 0


    def kidney_points(egfr):
        if egfr is None:
            return 1
        if egfr < 30:
            return 2
        return 1 if egfr < 60 else 0


    def rule(level: Decimal, hours_since_dose, age, signs, egfr, diuretic, anti_inflammatory):
        index = level_points(level, hours_since_dose, age) + kidney_points(egfr)
        index += max((SIGNS[sign] for sign in signs), default=0)
        index += int(diuretic or anti_inflammatory)
        if index >= 5 or "confusion" in signs:
            advice = "hospital"
        else:
            advice = "withhold" if index >= 2 else "continue"
        return {"index": index, "advice": advice}
planted:
  a level of exactly one scores: [rule.py, "level > 1 else", "level >= 1 else"]
  an unknown eGFR scores nothing: [rule.py, "is None:\n        return 1", "is None:\n        return 0"]
  confusion alone does not mean hospital: [rule.py, ' or "confusion" in signs', ""]
  the level is rounded to one place:
    [rule.py, "level_points(level, hours_since", "level_points(round(level, 1), hours_since"]
  a sample needs twelve hours: [rule.py, "hours < 10", "hours < 12"]
other:
  the signs are added up:
    [rule.py, "max((SIGNS[sign] for sign in signs), default=0)", "sum(SIGNS[sign] for sign in set(signs))"]
  the age allowance is subtracted: [rule.py, "level += Decimal", "level -= Decimal"]
  each medicine scores a point:
    [rule.py, "int(diuretic or anti_inflammatory)", "int(diuretic) + int(anti_inflammatory)"]
  an early sample makes the whole index one:
    - rule.py
    - "    if hours < 10:\n        return 1\n"
    - ""
    - "level_points(level, hours, age)"
    - "level_points(level, age)"
    - "(level, hours_since_dose, age)"
    - "(level, age)"
    - "    if index >= 5"
    - "    if hours_since_dose < 10:\n        index = 1\n    if index >= 5"
  the kidney bands are tested in the wrong order:
    - rule.py
    - "if egfr < 30:\n        return 2\n    return 1 if egfr < 60 else 0"
    - "if egfr < 60:\n        return 1\n    return 2 if egfr < 30 else 0"
