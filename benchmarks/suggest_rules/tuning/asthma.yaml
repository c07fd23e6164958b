source: |
  Acute asthma in children aged 2 to 15: grading the attack

  LIFE-THREATENING. Any one of: silent chest; saturation under 92%; peak flow under 33% of the child's best.

  SEVERE. Any one of: peak flow 50% of best or less; pulse over 140 (ages 2 to 5) or over 125 (older); breathing rate over 40 (ages 2
  to 5) or over 30 (older). Salbutamol raises the pulse, so disregard the pulse if it was given in the last half hour.

  MODERATE. None of the above.

  Peak flow is unreliable in children aged 5 or under and should be ignored. When an older child's best is not known, use 30 L/min
  for each year of age. When no peak flow could be taken, grade on the other signs.
contract: |
  inputs:
    age: {type: integer, min: 2, max: 15}
    silent_chest: {type: boolean}
    saturation: {type: integer, min: 88, max: 100}
    peak_flow: {type: integer, min: 40, max: 450, may_be_unknown: true}
    best: {type: integer, min: 100, max: 550, may_be_unknown: true}
    pulse: {type: integer, min: 70, max: 170}
    breaths: {type: integer, min: 14, max: 50}
    salbutamol: {type: boolean, label: Salbutamol in the last half hour}
  outputs:
    grade: {type: choice, choices: [moderate, severe, life-threatening]}
right:
  rule.py: |
    def rule(age, silent_chest, saturation, peak_flow, best, pulse, breaths, salbutamol):
        young = age <= 5
        percent = 100
        if peak_flow is not None and not young:
            percent = 100 * peak_flow / (best or 30 * age)
        if silent_chest or saturation < 92 or percent < 33:
            return "life-threatening"
        fast_pulse = pulse > (140 if young else 125) and not salbutamol
        fast_breathing = breaths > (40 if young else 30)
        if percent <= 50 or fast_pulse or fast_breathing:
            return "severe"
        return "moderate"
planted:
  a child of five is older: [rule.py, "age <= 5", "age < 5"]
  a saturation of 92 is life-threatening: [rule.py, "< 92", "<= 92"]
  pulse and breathing must both be fast: [rule.py, "fast_pulse or fast_breathing", "(fast_pulse and fast_breathing)"]
  the percentage is rounded: [rule.py, "100 * peak_flow / (best or 30 * age)", "round(100 * peak_flow / (best or 30 * age))"]
  a young child's peak flow is used: [rule.py, " and not young", ""]
other:
  salbutamol excuses the breathing rate too: [rule.py, "(40 if young else 30)", "(40 if young else 30) and not salbutamol"]
  an unknown best means no peak flow: [rule.py, "peak_flow is not None and", "peak_flow is not None and best is not None and", "(best or 30 * age)", "best"]
  the larger of best and estimate is used: [rule.py, "(best or 30 * age)", "max(best or 0, 30 * age)"]
  an untaken peak flow is zero: [rule.py, "peak_flow is not None and ", "", "100 * peak_flow", "100 * (peak_flow or 0)"]
  older children have the young pulse limit: [rule.py, "(140 if young else 125)", "140"]
