source: |
  # Kidney injury alert

  The baseline is the lowest creatinine from 1 to 7 days ago. If there is none, it is the mean of those from 8 to 365
  days ago. Haemolysed samples are never used. With no baseline, say so.

  Today's result at 1.5 times the baseline is stage 1, at 2 times stage 2, and at 3 times stage 3. A result of 354 or
  more that reaches stage 1 is stage 3. No alert is raised for a patient on dialysis.
contract: |
  inputs:
    creatinine: {type: integer, min: 20, max: 1500, unit: µmol/L}
    dialysis: {type: boolean}
    earlier:
      type: list
      max_length: 6
      of:
        type: group
        fields:
          days_ago: {type: integer, min: 1, max: 900}
          value: {type: integer, min: 20, max: 1500, unit: µmol/L}
          haemolysed: {type: boolean}
  outputs:
    alert: {type: choice, choices: [no alert, no baseline, stage 1, stage 2, stage 3]}
right:
  rule.py: |
    from statistics import mean

    def rule(creatinine, dialysis, earlier):
        if dialysis:
            return "no alert"
        usable = [r for r in earlier if not r["haemolysed"]]
        recent = [r["value"] for r in usable if r["days_ago"] <= 7]
        older = [r["value"] for r in usable if 7 < r["days_ago"] <= 365]
        if not recent and not older:
            return "no baseline"
        ratio = creatinine / (min(recent) if recent else mean(older))
        if ratio < 1.5:
            return "no alert"
        if ratio >= 3 or creatinine >= 354:
            return "stage 3"
        return "stage 2" if ratio >= 2 else "stage 1"
planted:
  twice is stage 1: [rule.py, "ratio >= 2", "ratio > 2"]
  day 365 is left out: [rule.py, "<= 365", "< 365"]
  the high result is 345: [rule.py, "354", "345"]
  and for or: [rule.py, "3 or creat", "3 and creat"]
  haemolysed samples are used: [rule.py, ' if not r["haemolysed"]', ""]
other:
  the lowest of the older: [rule.py, "mean(older)", "min(older)"]
  the first recent result: [rule.py, "min(recent)", "recent[0]"]
  a high result is always stage 3: [rule.py, "if ratio < 1.5:", "if ratio < 1.5 and creatinine < 354:"]
  old haemolysed samples are used: [rule.py, "in usable if 7", "in earlier if 7"]
  dialysis needs a baseline: [rule.py, "if dialysis:", "if dialysis and earlier:"]
