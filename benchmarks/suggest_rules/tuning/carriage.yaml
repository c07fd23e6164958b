source: |
  ADMISSION CHECKLIST: RISK OF CARRYING A RESISTANT ORGANISM

  Add the points.
  - Nights in hospital in the past year: 1 to 6, 1 point; 7 or more, 2 points. If any was abroad, double these points.
  - Lives in a care home: 2 points.
  - Devices (urinary catheter, central line, feeding tube): 1 point for each kind, at most 2. A peripheral cannula
    scores nothing.
  - Antibiotic courses in the past six months: two or more, 1 point.
  - Aged 75 or over: 1 point, but not if the care home points were given.

  Under 3: routine care. 3 to 5: swab. 6 or more: isolate. For admissions to intensive care, swab at the least.
  Isolate a known carrier whatever the score, unless three or more clear swabs have been taken since.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 105}
    nights: {type: integer, min: 0, max: 90, label: Nights in hospital in the past year}
    abroad: {type: boolean, label: Any of those nights was abroad}
    care_home: {type: boolean}
    devices:
      type: list
      max_length: 4
      of: {type: choice, choices: [urinary catheter, central line, feeding tube, peripheral cannula]}
    antibiotic_courses: {type: integer, min: 0, max: 8}
    intensive_care: {type: boolean}
    known_carrier: {type: boolean}
    clear_swabs: {type: integer, min: 0, max: 6}
  accepts: nights > 0 or not abroad
  outputs:
    points: {type: integer, min: 0, max: 20}
    action: {type: choice, choices: [routine, swab, isolate]}
right:
  rule.py: |
    SCORED = {"urinary catheter", "central line", "feeding tube"}


    def score(p):
        points = 2 if p["nights"] >= 7 else 1 if p["nights"] >= 1 else 0
        if p["abroad"]:
            points *= 2
        points += min(len(SCORED & set(p["devices"])), 2)
        if p["antibiotic_courses"] >= 2:
            points += 1
        if p["care_home"]:
            points += 2
        elif p["age"] >= 75:
            points += 1
        return points


    def rule(p):
        points = score(p)
        carrier = p["known_carrier"] and p["clear_swabs"] < 3
        if carrier or points >= 6:
            return {"points": points, "action": "isolate"}
        if points >= 3 or p["intensive_care"]:
            return {"points": points, "action": "swab"}
        return {"points": points, "action": "routine"}
planted:
  seven nights score one point: [rule.py, ">= 7 else", "> 7 else"]
  age scores from 70: [rule.py, ">= 75", ">= 70"]
  a carrier is never cleared: [rule.py, ' and p["clear_swabs"] < 3', ""]
  intensive care makes no difference: [rule.py, ' or p["intensive_care"]', ""]
  a carrier needs a high score too: [rule.py, "carrier or points", "carrier and points"]
other:
  two devices of one kind count twice:
    [rule.py, 'len(SCORED & set(p["devices"]))', 'sum(d in SCORED for d in p["devices"])']
  a stay abroad doubles the whole score:
    - rule.py
    - "    if p[\"abroad\"]:\n        points *= 2\n"
    - ""
    - "    return points\n"
    - "    return points * 2 if p[\"abroad\"] else points\n"
  a stay abroad adds two points: [rule.py, "points *= 2", "points += 2"]
  a cleared carrier is never isolated:
    - rule.py
    - 'carrier = p["known_carrier"] and p["clear_swabs"] < 3'
    - 'isolate = p["clear_swabs"] < 3 if p["known_carrier"] else points >= 6'
    - "if carrier or points >= 6:"
    - "if isolate:"
  each two courses score a point:
    - rule.py
    - "if p[\"antibiotic_courses\"] >= 2:\n        points += 1"
    - 'points += p["antibiotic_courses"] // 2'
