source: |
  The eye clinic grades raised pressure as follows. First correct each eye's reading for the cornea: add 2 mmHg if it is
  thinner than 520 microns, and take off 2 if it is thicker than 590. The higher of the two corrected pressures gives 1
  point from 22, 2 points from 26 and 4 points from 32. A difference of more than 4 mmHg between the corrected pressures
  adds a point. So does a cup-to-disc ratio of 0.70 or more, an age over 65, and glaucoma in a parent or sibling. A
  field defect adds 3.

  Patients with 6 points or more are treated, those with 3 to 5 are monitored and the rest are discharged. Nobody is
  discharged while the field test is still to be done: monitor them instead.
contract: |
  inputs:
    left_pressure: {type: integer, min: 8, max: 45}
    right_pressure: {type: integer, min: 8, max: 45}
    left_cornea: {type: integer, min: 450, max: 650, unit: microns}
    right_cornea: {type: integer, min: 450, max: 650, unit: microns}
    cup_ratio: {type: number, min: 0.1, max: 0.95, places: 2}
    age: {type: integer, min: 18, max: 100}
    closest_relative: {type: choice, choices: [nobody, parent, sibling, grandparent, cousin]}
    field_defect: {type: boolean, may_be_unknown: true}
  outputs:
    plan: {type: choice, choices: [treat, monitor, discharge]}
right:
  rule.py: |
    BANDS = [(32, 4), (26, 2), (22, 1)]


    def corrected(pressure, cornea):
        if cornea < 520:
            return pressure + 2
        if cornea > 590:
            return pressure - 2
        return pressure


    def rule(left_pressure, right_pressure, left_cornea, right_cornea, cup_ratio, age, closest_relative, field_defect):
        left = corrected(left_pressure, left_cornea)
        right = corrected(right_pressure, right_cornea)
        points = next((worth for start, worth in BANDS if max(left, right) >= start), 0)
        points += abs(left - right) > 4
        points += cup_ratio >= 0.7
        points += age > 65
        points += closest_relative in ("parent", "sibling")
        if field_defect:
            points += 3
        if points >= 6:
            return "treat"
        if points >= 3 or field_defect is None:
            return "monitor"
        return "discharge"
planted:
  a missing field test is taken as clear: [rule.py, " or field_defect is None", ""]
  a difference of four scores: [rule.py, "right) > 4", "right) >= 4"]
  a thick cornea starts at 600: [rule.py, "> 590", "> 600"]
  the cup ratio is rounded to a tenth: [rule.py, "cup_ratio >= 0.7", "round(cup_ratio, 1) >= 0.7"]
  an age of 65 scores: [rule.py, "age > 65", "age >= 65"]
other:
  the difference uses the raw readings: [rule.py, "abs(left - right)", "abs(left_pressure - right_pressure)"]
  only a higher left eye counts as a difference: [rule.py, "abs(left - right)", "left - right"]
  the left cornea corrects both eyes: [rule.py, "(right_pressure, right_cornea)", "(right_pressure, left_cornea)"]
  any relative scores: [rule.py, 'in ("parent", "sibling")', '!= "nobody"']
  a missing field test holds up treatment: [rule.py, "if points >= 6:", "if points >= 6 and field_defect is not None:"]
