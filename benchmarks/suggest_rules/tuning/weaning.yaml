source: |
  Unit guideline: reading the log of breathing trials

  Trials are listed oldest first. A trial abandoned for a scan or procedure is ignored altogether. Any other trial is a
  pass if it lasted at least 30 minutes, with a breathing rate no higher than 35 and saturation of at least 90% (88% in
  chronic lung disease). Otherwise it is a failure.

  Extubate if the latest trial was a pass. A patient who has failed two trials in a row at any point needs the latest
  two to be passes.

  If the patient cannot be extubated and has failed four or more trials in all, discuss tracheostomy. Otherwise continue
  daily trials.
contract: |
  inputs:
    chronic_lung_disease: {type: boolean}
    trials:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          minutes: {type: integer, min: 1, max: 120}
          rate: {type: integer, min: 10, max: 45}
          saturation: {type: integer, min: 84, max: 100}
          abandoned: {type: boolean, label: Abandoned for a scan or procedure}
  outputs:
    plan: {type: choice, choices: [extubate, continue, tracheostomy]}
right:
  rule.py: |
    def rule(chronic_lung_disease, trials):
        target = 88 if chronic_lung_disease else 90
        passes = run = failures = 0
        difficult = False
        for trial in trials:
            if trial["abandoned"]:
                continue
            if trial["minutes"] >= 30 and trial["rate"] <= 35 and trial["saturation"] >= target:
                passes += 1
                run = 0
            else:
                passes = 0
                run += 1
                failures += 1
                if run >= 2:
                    difficult = True
        if passes >= (2 if difficult else 1):
            return "extubate"
        return "tracheostomy" if failures >= 4 else "continue"
planted:
  a rate of 35 fails: [rule.py, "<= 35", "< 35"]
  lung disease has no lower target: [rule.py, "88 if chronic_lung_disease else 90", "90"]
  three failures prompt a tracheostomy: [rule.py, "failures >= 4", "failures >= 3"]
  a short trial can pass: [rule.py, 'trial["minutes"] >= 30 and ', ""]
  thirty minutes is too short: [rule.py, ">= 30", "> 30"]
other:
  the two failures need not be in a row: [rule.py, "if run >= 2", "if failures >= 2"]
  an abandoned trial breaks a run:
    [rule.py, "            continue\n", "            passes = run = 0\n            continue\n"]
  the four failures must be in a row: [rule.py, "if failures >= 4", "if run >= 4"]
  a later single failure clears the stricter test:
    [rule.py, "            if run >= 2:\n                difficult = True\n", "            difficult = run >= 2\n"]
  tracheostomy is considered first:
    - rule.py
    - "    if passes >="
    - "    if failures >= 4:\n        return \"tracheostomy\"\n    if passes >="
    - '"tracheostomy" if failures >= 4 else "continue"'
    - '"continue"'
