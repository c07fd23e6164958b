source: |
  ACUTE PANCREATITIS: SEVERITY AT 48 HOURS

  Score one point for each of:
  - age over 55
  - white cell count above 15.0
  - urea above 16.0 mmol/L (do not score in a patient on long-term dialysis)
  - glucose above 10.0 mmol/L (do not score in known diabetes)
  - corrected calcium below 2.00 mmol/L

  Corrected calcium = measured calcium + 0.02 for every g/L by which albumin is below 40. Make no correction for an albumin of
  40 or more.

  Three points or more: severe, inform critical care. Otherwise mild. A missing result scores nothing, but if the missing
  results could bring the total to three, record "incomplete" rather than mild.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 100}
    white_cells: {type: number, min: 1, max: 35, places: 1}
    urea: {type: number, min: 1, max: 40, places: 1, may_be_unknown: true}
    dialysis: {type: boolean}
    glucose: {type: number, min: 2, max: 25, places: 1, may_be_unknown: true}
    diabetes: {type: boolean}
    calcium: {type: number, min: 1.4, max: 2.8, places: 2, label: Measured calcium}
    albumin: {type: integer, min: 18, max: 52, unit: g/L}
  outputs:
    points: {type: integer}
    grade: {type: choice, choices: [mild, incomplete, severe]}
right:
  rule.py: |
    def rule(age, white_cells, urea, dialysis, glucose, diabetes, calcium, albumin):
        corrected = round(calcium + 0.02 * max(40 - albumin, 0), 2)
        items = [age > 55, white_cells > 15, corrected < 2]
        if not dialysis:
            items.append(None if urea is None else urea > 16)
        if not diabetes:
            items.append(None if glucose is None else glucose > 10)
        points = items.count(True)
        if points >= 3:
            grade = "severe"
        elif points + items.count(None) >= 3:
            grade = "incomplete"
        else:
            grade = "mild"
        return {"points": points, "grade": grade}
planted:
  55 scores: [rule.py, "age > 55", "age >= 55"]
  a missing urea is normal: [rule.py, "None if urea is None else urea > 16", "(urea or 0) > 16"]
  glucose scores in diabetes: [rule.py, "    if not diabetes:\n    ", ""]
  calcium is rounded to one place: [rule.py, "0), 2)", "0), 1)"]
  the glucose limit is 11: [rule.py, "glucose > 10", "glucose > 11"]
other:
  a high albumin lowers the calcium: [rule.py, "max(40 - albumin, 0)", "(40 - albumin)"]
  any missing result is incomplete: [rule.py, "points + items.count(None) >= 3", "None in items"]
  dialysis excludes glucose too: [rule.py, "if not diabetes:", "if not (diabetes or dialysis):"]
  two missing results count as one: [rule.py, "points + items.count(None) >= 3", "points == 2 and None in items"]
  dialysis scores the urea point: [rule.py, "    if not dialysis:\n", "    if dialysis:\n        items.append(True)\n    else:\n"]
