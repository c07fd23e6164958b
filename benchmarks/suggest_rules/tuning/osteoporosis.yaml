source: |
  Fracture liaison service: bone risk points

  Age 65 to 79: 1. Age 80 or over: 2.
  Body mass index (kilograms over metres squared, not rounded) below 19: 1.
  Each fragility fracture of the hip or spine: 2. Each one elsewhere: 1. Fractures together give at most 4.
  Prednisolone at 7.5 mg a day or more, for 3 months or more: 2. Any other current course: 1.
  The lower of the hip and spine T-scores: -2.5 or below, 3; below -1.0 but above -2.5, 1. Where the spine could not be
  read, use the hip alone.
contract: |
  inputs:
    age: {type: integer, min: 50, max: 100}
    weight_kg: {type: number, min: 35, max: 130, places: 1}
    height_cm: {type: integer, min: 140, max: 200}
    fractures:
      type: list
      max_length: 4
      of: {type: choice, choices: [hip, spine, wrist, shoulder, rib]}
    prednisolone_mg: {type: number, min: 0, max: 40, places: 1, meaning: Zero where there is no current course}
    prednisolone_months: {type: integer, min: 0, max: 24}
    hip_t: {type: number, min: -5, max: 3, places: 1}
    spine_t: {type: number, min: -5, max: 3, places: 1, may_be_unknown: true}
  outputs:
    points: {type: integer, min: 0, max: 20}
right:
  rule.py: |
    MAJOR = {"hip", "spine"}


    def rule(age, weight_kg, height_cm, fractures, prednisolone_mg, prednisolone_months, hip_t, spine_t):
        parts = {"age": 2 if age >= 80 else 1 if age >= 65 else 0}
        bmi = weight_kg * 10000 / height_cm**2
        parts["thin"] = int(bmi < 19)
        parts["fractures"] = min(4, sum(2 if site in MAJOR else 1 for site in fractures))
        if prednisolone_mg >= 7.5 and prednisolone_months >= 3:
            parts["steroids"] = 2
        elif prednisolone_mg > 0:
            parts["steroids"] = 1
        t = hip_t if spine_t is None else min(hip_t, spine_t)
        if t <= -2.5:
            parts["density"] = 3
        elif t < -1:
            parts["density"] = 1
        return sum(parts.values())
planted:
  the body mass index is rounded: [rule.py, "bmi < 19", "round(bmi) < 19"]
  a T-score of -2.5 is in the milder band: [rule.py, "t <= -2.5", "t < -2.5"]
  dose or duration is enough: [rule.py, "7.5 and", "7.5 or"]
  the upper age band starts at 85: [rule.py, "age >= 80", "age >= 85"]
  the lower age band starts after 65: [rule.py, "age >= 65", "age > 65"]
other:
  a site broken twice counts once: [rule.py, "in fractures)", "in set(fractures))"]
  the T-score furthest from zero is taken: [rule.py, "min(hip_t, spine_t)", "max(hip_t, spine_t, key=abs)"]
  only the worst fracture scores:
    - rule.py
    - "min(4, sum(2 if site in MAJOR else 1 for site in fractures))"
    - "max((2 if site in MAJOR else 1 for site in fractures), default=0)"
  a course is current if it has run a month: [rule.py, "elif prednisolone_mg > 0", "elif prednisolone_months > 0"]
  the cap takes in the age and weight points:
    - rule.py
    - "min(4, sum(2 if site in MAJOR else 1 for site in fractures))"
    - "sum(2 if site in MAJOR else 1 for site in fractures)\n    parts = {\"history\": min(4, sum(parts.values()))}"
