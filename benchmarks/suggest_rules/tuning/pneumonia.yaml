source: |
  Adults with community-acquired pneumonia: deciding the place of care

  1.1 Give 1 point each for: new confusion; a respiratory rate of 30 or more; low blood pressure (systolic below 90, or
  diastolic 60 or less); age 65 or more; urea over 7 mmol/L. If urea has not been measured, give its point to people aged 80 or
  more and not to others.
  1.2 Offer care at home for 0 or 1 point, a ward bed for 2, and high-dependency care for 3 or more.
  1.3 Do not send home anyone whose oxygen saturation is below 92% (below 88% in people with COPD); offer a ward bed.
  1.4 Do not send home a person who lives alone and has 1 point, unless that point is for age; offer a ward bed.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 100}
    confusion: {type: boolean}
    breaths: {type: integer, min: 10, max: 45}
    systolic: {type: integer, min: 70, max: 190}
    diastolic: {type: integer, min: 40, max: 110}
    urea: {type: number, min: 2, max: 15, places: 1, may_be_unknown: true}
    saturation: {type: integer, min: 80, max: 100}
    copd: {type: boolean}
    lives_alone: {type: boolean}
  accepts: systolic > diastolic
  outputs:
    place: {type: choice, choices: [home, ward, high dependency]}
right:
  rule.py: |
    def rule(age, confusion, breaths, systolic, diastolic, urea, saturation, copd, lives_alone):
        low_pressure = systolic < 90 or diastolic <= 60
        high_urea = age >= 80 if urea is None else urea > 7
        points = sum([confusion, breaths >= 30, low_pressure, age >= 65, high_urea])
        if points >= 3:
            return "high dependency"
        if points == 2:
            return "ward"
        if saturation < (88 if copd else 92):
            return "ward"
        if lives_alone and points == 1 and age < 65:
            return "ward"
        return "home"
planted:
  a diastolic of 60 is normal: [rule.py, "<= 60", "< 60"]
  both pressures must be low: [rule.py, "90 or", "90 and"]
  an unmeasured urea never scores: [rule.py, "age >= 80 if urea is None else urea > 7", "urea is not None and urea > 7"]
  urea is rounded: [rule.py, "urea > 7", "round(urea) > 7"]
  the point for age keeps a person in: [rule.py, " and age < 65", ""]
other:
  each low pressure scores: [rule.py, "systolic < 90 or diastolic <= 60", "(systolic < 90) + (diastolic <= 60)"]
  low saturation is settled first: [rule.py, "    if saturation < (88 if copd else 92):\n        return \"ward\"\n", "", "    low_pressure =", "    if saturation < (88 if copd else 92):\n        return \"ward\"\n    low_pressure ="]
  COPD is exempt from the saturation test: [rule.py, "saturation < (88 if copd else 92)", "saturation < 92 and not copd"]
  age 80 overrides a measured urea: [rule.py, "age >= 80 if urea is None else urea > 7", "age >= 80 or (urea is not None and urea > 7)"]
  living alone counts with no points: [rule.py, " and points == 1", ""]
