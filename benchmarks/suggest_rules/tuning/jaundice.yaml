source: |
  Postnatal ward protocol: the jaundiced baby

  Find the treatment line first. It starts at 100 micromol/L at birth and climbs by 2.5 for every hour of life, levelling off at
  96 hours. Take 50 off for a baby born before 38 weeks. Take 30 off if there is a positive antibody test or suspected sepsis
  (30 in all, even with both). Until the antibody result is back, assume it is positive if the mother is rhesus negative, and
  negative otherwise.

  Bilirubin 100 or more above the line: prepare for exchange transfusion. Otherwise, on or above the line: phototherapy. Below the
  line by 50 or less: repeat the test. Lower than that: routine care, except that under 24 hours of age the test is always repeated.
contract: |
  inputs:
    hours: {type: integer, min: 1, max: 168}
    weeks: {type: integer, min: 35, max: 42, label: Completed weeks of gestation}
    bilirubin: {type: integer, min: 20, max: 500}
    antibody: {type: boolean, may_be_unknown: true}
    rhesus_negative: {type: boolean}
    sepsis: {type: boolean}
  outputs:
    action: {type: choice, choices: [routine, repeat, phototherapy, exchange]}
right:
  rule.py: |
    def rule(hours, weeks, bilirubin, antibody, rhesus_negative, sepsis):
        line = 100 + 2.5 * min(hours, 96)
        if weeks < 38:
            line -= 50
        positive = rhesus_negative if antibody is None else antibody
        if positive or sepsis:
            line -= 30
        gap = bilirubin - line
        if gap >= 100:
            return "exchange"
        if gap >= 0:
            return "phototherapy"
        if gap >= -50 or hours < 24:
            return "repeat"
        return "routine"
planted:
  on the line is below it: [rule.py, "gap >= 0", "gap > 0"]
  preterm is before 37 weeks: [rule.py, "< 38", "< 37"]
  a pending antibody test is negative: [rule.py, "rhesus_negative if antibody is None else antibody", "bool(antibody)"]
  both risks are required: [rule.py, "positive or sepsis", "positive and sepsis"]
  the first day is not special: [rule.py, " or hours < 24", ""]
other:
  each risk lowers the line: [rule.py, "    if positive or sepsis:\n        line -= 30\n", "    line -= 30 * (positive + sepsis)\n"]
  the line never levels off: [rule.py, "min(hours, 96)", "hours"]
  the mother overrides a negative test: [rule.py, "rhesus_negative if antibody is None else antibody", "antibody or rhesus_negative"]
  the first day always means repeat: [rule.py, " or hours < 24", "", "    line = 100", "    if hours < 24:\n        return \"repeat\"\n    line = 100"]
  the line climbs by whole days: [rule.py, "2.5 * min(hours, 96)", "60 * min(hours // 24, 4)"]
