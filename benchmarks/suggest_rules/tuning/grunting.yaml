source: |
  Breathing score for babies in the first day of life

  Give each of four signs 0, 1 or 2. The breathing rate scores 0 from 30 to 60 a minute, 1 from 61 to 80, and 2 above 80
  or below 30. Grunting scores 1 if it is heard only with a stethoscope and 2 if it is heard at the cot side. Chest
  recession scores 1 if mild and 2 if marked. Oxygen scores 0 for a baby in air (21%) with a saturation of 95% or more;
  2 for a saturation below 90%, or a need for more than 40% oxygen; and otherwise 1.

  Fast breathing is common while the lungs clear. In a baby born at 37 weeks or later who is less than 2 hours old, a
  rate of 61 to 80 therefore scores nothing. Add one point for a baby born before 34 weeks who scores on any sign.

  With a total of 0 give routine care, with 1 to 3 repeat in 30 minutes, and with 4 or more call the neonatal team.
  Call them too whenever oxygen scores 2 or the rate is below 30.
contract: |
  inputs:
    weeks: {type: integer, min: 28, max: 42, label: Completed weeks at birth}
    minutes_old: {type: integer, min: 10, max: 1440}
    rate: {type: integer, min: 15, max: 110}
    grunting: {type: choice, choices: [absent, stethoscope, cot side]}
    recession: {type: choice, choices: [absent, mild, marked]}
    oxygen: {type: integer, min: 21, max: 60, unit: "%"}
    saturation: {type: integer, min: 80, max: 100, unit: "%"}
  outputs:
    score: {type: integer, min: 0}
    action: {type: choice, choices: [routine care, repeat, call]}
right:
  rule.py: |
    def rule(weeks, minutes_old, rate, grunting, recession, oxygen, saturation):
        clearing = weeks >= 37 and minutes_old < 120
        if rate > 80 or rate < 30:
            breaths = 2
        elif rate > 60 and not clearing:
            breaths = 1
        else:
            breaths = 0

        if saturation < 90 or oxygen > 40:
            need = 2
        elif oxygen == 21 and saturation >= 95:
            need = 0
        else:
            need = 1

        noise = ["absent", "stethoscope", "cot side"].index(grunting)
        effort = ["absent", "mild", "marked"].index(recession)
        score = breaths + need + noise + effort
        if weeks < 34 and score > 0:
            score += 1

        if score >= 4 or need == 2 or rate < 30:
            return {"score": score, "action": "call"}
        return {"score": score, "action": "repeat" if score else "routine care"}
planted:
  37 weeks is not term: [rule.py, "weeks >= 37", "weeks > 37"]
  good saturation in oxygen scores nothing: [rule.py, "oxygen == 21 and ", ""]
  the lungs clear for four hours: [rule.py, "< 120", "< 240"]
  two for oxygen needs both findings: [rule.py, "90 or oxygen", "90 and oxygen"]
  slow breathing alone is no reason to call: [rule.py, "need == 2 or rate < 30", "need == 2"]
other:
  minutes are taken for hours: [rule.py, "minutes_old < 120", "minutes_old < 2"]
  the allowance covers every fast rate:
    [rule.py, "if rate > 80 or rate < 30", "if (rate > 80 and not clearing) or rate < 30"]
  any sign at 2 brings a call: [rule.py, "need == 2 or rate < 30", "2 in (breaths, need, noise, effort)"]
  prematurity adds a point for each sign:
    [rule.py, "score += 1", "score += sum(sign > 0 for sign in (breaths, need, noise, effort))"]
  the action is chosen before the point for prematurity:
    - rule.py
    - "    if weeks < 34"
    - "    urgent = score >= 4 or need == 2 or rate < 30\n    if weeks < 34"
    - "if score >= 4 or need == 2 or rate < 30:"
    - "if urgent:"
