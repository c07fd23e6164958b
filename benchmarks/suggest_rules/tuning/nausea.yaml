source: |
  Sickness after anaesthesia: pre-operative card

  Adults (16 and over), one point each:
  - female
  - non-smoker (those who have stopped count as non-smokers)
  - sickness after an earlier anaesthetic, or travel sickness
  - opioids planned after surgery

  Children, one point each:
  - aged 3 or more
  - surgery expected to last more than 30 minutes
  - squint or tonsil surgery
  - sickness after an earlier anaesthetic

  Give no antiemetic for 0 or 1 point, one for 2, two for 3 and three for 4. With total intravenous anaesthesia give one
  fewer. Whatever the above, anyone having jaw surgery gets at least two.
contract: |
  inputs:
    age: {type: integer, min: 0, max: 99}
    female: {type: boolean}
    smoking: {type: choice, choices: [never, stopped, current]}
    earlier_sickness: {type: boolean}
    travel_sickness: {type: boolean}
    opioids: {type: boolean}
    minutes: {type: integer, min: 5, max: 480}
    surgery: {type: choice, choices: [squint, tonsil, jaw, abdominal, limb, other]}
    intravenous: {type: boolean, label: Total intravenous anaesthesia}
  outputs:
    points: {type: integer, min: 0, max: 5}
    antiemetics: {type: integer}
right:
  rule.py: |
    def rule(age, female, smoking, earlier_sickness, travel_sickness, opioids, minutes, surgery, intravenous):
        if age >= 16:
            factors = [female, smoking != "current", earlier_sickness or travel_sickness, opioids]
        else:
            factors = [age >= 3, minutes > 30, surgery in ("squint", "tonsil"), earlier_sickness]
        points = sum(factors)
        drugs = max(points - 1, 0)
        if intravenous:
            drugs = max(drugs - 1, 0)
        if surgery == "jaw":
            drugs = max(drugs, 2)
        return {"points": points, "antiemetics": drugs}
planted:
  adults start at 18: [rule.py, "age >= 16", "age >= 18"]
  thirty minutes scores: [rule.py, "minutes > 30", "minutes >= 30"]
  a child of three does not score: [rule.py, "age >= 3", "age > 3"]
  both kinds of sickness are needed: [rule.py, "earlier_sickness or travel", "earlier_sickness and travel"]
  jaw surgery has no minimum: [rule.py, "    if surgery == \"jaw\":\n        drugs = max(drugs, 2)\n", ""]
other:
  each kind of sickness scores: [rule.py, "earlier_sickness or travel_sickness", "earlier_sickness, travel_sickness"]
  those who stopped count as smokers: [rule.py, 'smoking != "current"', 'smoking == "never"']
  travel sickness scores for children: [rule.py, "earlier_sickness]", "earlier_sickness or travel_sickness]"]
  jaw surgery gets exactly two: [rule.py, "drugs = max(drugs, 2)", "drugs = 2"]
  the reduction comes after the jaw minimum:
    - rule.py
    - "    if intravenous:\n        drugs = max(drugs - 1, 0)\n"
    - ""
    - "    return {"
    - "    if intravenous:\n        drugs = max(drugs - 1, 0)\n    return {"
