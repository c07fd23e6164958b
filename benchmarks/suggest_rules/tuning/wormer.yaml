source: |
  Practice note: when may a wormed animal go for meat?

  Withdrawal periods on the label, in days:
    drench      cattle 14, sheep 10
    pour-on     cattle 28, sheep 21
    injection   cattle 49, sheep 35

  None of these is licensed for goats. Use in a goat, or in any species above the label dose, is off-label. For
  off-label use take the longest period that the label gives for that product in any species, multiply by 1.5, round
  up to a whole day, and use at least 28 days.

  Organic holdings double whichever period results. Day 1 is the day after the last dose, and the animal is clear on
  the day after the period ends. After a course of more than 5 days (first and last dose days included), add a further
  7 days, which are not doubled.
contract: |
  inputs:
    species: {type: choice, choices: [cattle, sheep, goat]}
    product: {type: choice, choices: [drench, pour-on, injection]}
    first_dose: {type: date, min: 2024-01-01, max: 2024-04-30}
    last_dose: {type: date, min: 2024-01-01, max: 2024-04-30}
    above_label_dose: {type: boolean}
    organic: {type: boolean}
  outputs:
    clear_on: {type: date}
  accepts: first_dose <= last_dose
right:
  rule.py: |
    import datetime as dt
    import math

    LABEL = {
        "drench": {"cattle": 14, "sheep": 10},
        "pour-on": {"cattle": 28, "sheep": 21},
        "injection": {"cattle": 49, "sheep": 35},
    }


    def rule(species, product, first_dose, last_dose, above_label_dose, organic):
        periods = LABEL[product]
        if species not in periods or above_label_dose:
            days = max(math.ceil(max(periods.values()) * 1.5), 28)
        else:
            days = periods[species]
        if organic:
            days *= 2
        course = (last_dose - first_dose).days + 1
        if course > 5:
            days += 7
        return last_dose + dt.timedelta(days=days + 1)
planted:
  a course of five days is long: [rule.py, "course > 5", "course >= 5"]
  the off-label period is rounded down: [rule.py, "math.ceil", "math.floor"]
  a high dose is not off-label: [rule.py, " or above_label_dose", ""]
  the sheep pour-on is 20 days: [rule.py, '"sheep": 21', '"sheep": 20']
  the off-label minimum is 30 days: [rule.py, "1.5), 28)", "1.5), 30)"]
other:
  the further week is doubled:
    - rule.py
    - "    if organic:\n        days *= 2\n"
    - ""
    - "    return last_dose"
    - "    if organic:\n        days *= 2\n    return last_dose"
  an overdosed sheep keeps its own label period as the base:
    [rule.py, "max(periods.values())", "periods.get(species, max(periods.values()))"]
  the period runs from the first dose: [rule.py, "return last_dose", "return first_dose"]
  the course is measured by days of the month:
    [rule.py, "(last_dose - first_dose).days", "last_dose.day - first_dose.day"]
  organic doubling is only for label use:
    - rule.py
    - "periods[species]\n    if organic:\n        days *= 2"
    - "periods[species] * (2 if organic else 1)"
