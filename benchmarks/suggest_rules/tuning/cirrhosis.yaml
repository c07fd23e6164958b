source: |
  Liver unit severity index for cirrhosis. Add the points for five items.

  Item                  1 point     2 points                  3 points
  Bilirubin (umol/L)    under 35    35 to 55                  over 55
  Albumin (g/L)         over 34     27 to 34                  under 27
  INR                   under 1.6   1.6 to 2.2                over 2.2
  Ascites               absent      controlled by diuretics   refractory
  Encephalopathy grade  0           1 or 2                    3 or 4

  In cholestatic disease the middle band for bilirubin is 70 to 165 instead. On warfarin the INR is meaningless:
  give that item 2 points. A patient who needs rifaximin scores at least 2 for encephalopathy.

  A total of 5 or 6 is class A, 7 to 9 class B, and 10 or more class C. A sodium below 128 mmol/L moves the patient
  down one class (A to B, B to C) without changing the total.
contract: |
  inputs:
    bilirubin: {type: integer, min: 2, max: 300, unit: umol/L}
    albumin: {type: integer, min: 15, max: 52, unit: g/L}
    inr: {type: number, min: 0.8, max: 4, places: 1}
    ascites: {type: choice, choices: [absent, controlled, refractory]}
    encephalopathy: {type: integer, min: 0, max: 4}
    cholestatic: {type: boolean}
    warfarin: {type: boolean}
    rifaximin: {type: boolean}
    sodium: {type: integer, min: 115, max: 150, unit: mmol/L}
  outputs:
    total: {type: integer, min: 5, max: 15}
    severity: {type: choice, choices: [A, B, C]}
right:
  rule.py: |
    ASCITES = {"absent": 1, "controlled": 2, "refractory": 3}


    def band(value, low, high):
        if value < low:
            return 1
        return 2 if value <= high else 3


    def rule(bilirubin, albumin, inr, ascites, encephalopathy, cholestatic, warfarin, rifaximin, sodium):
        limits = (70, 165) if cholestatic else (35, 55)
        brain = band(encephalopathy, 1, 2)
        if rifaximin:
            brain = max(brain, 2)
        clotting = 2 if warfarin else band(inr, 1.6, 2.2)
        total = band(bilirubin, *limits) + (4 - band(albumin, 27, 34)) + clotting + ASCITES[ascites] + brain
        level = 0 if total <= 6 else 1 if total <= 9 else 2
        if sodium < 128:
            level = min(level + 1, 2)
        return {"total": total, "severity": "ABC"[level]}
planted:
  a sodium of 128 is low: [rule.py, "sodium < 128", "sodium <= 128"]
  the cholestatic band ends at 170: [rule.py, "165", "170"]
  warfarin is ignored: [rule.py, "2 if warfarin else ", ""]
  nine points is class C: [rule.py, "total <= 9", "total < 9"]
  the INR is rounded to a whole number: [rule.py, "band(inr,", "band(round(inr),"]
other:
  albumin is scored upwards like the rest: [rule.py, "(4 - band(albumin, 27, 34))", "band(albumin, 27, 34)"]
  rifaximin sets the item to 2: [rule.py, "brain = max(brain, 2)", "brain = 2"]
  warfarin only caps the item:
    [rule.py, "2 if warfarin else band(inr, 1.6, 2.2)", "min(band(inr, 1.6, 2.2), 2 if warfarin else 3)"]
  a low sodium always means class C: [rule.py, "level = min(level + 1, 2)", "level = 2"]
  the grade of encephalopathy is used as its points:
    [rule.py, "band(encephalopathy, 1, 2)", "min(encephalopathy + 1, 3)"]
