source: |
  Colic card for the ambulatory vet

  * Heart rate: 1 point from 48 a minute, 2 from 60, 3 from 80. A foal (under 12 months) runs faster, so take 20 off
    its rate first.
  * Gut sounds: listen in four quadrants. 1 point if one or two are silent, 2 if three or four are.
  * Gums: pink 0, pale 1, red 2, purple 3.
  * Reflux on the stomach tube: 2 points for more than 4 mL for each kg of body weight.
  * Pain: mild 0, moderate 1, severe 2. Donkeys hide pain: score theirs one step higher, up to the same maximum.
  * 2 more points if pain has come back despite analgesia.

  Refer to hospital at 7 points or more, and with purple gums at any score. At 3 to 6 points, revisit in two hours.
  Below that, treat at the yard, but if no tube was passed (reflux unknown, no points) revisit all the same.
contract: |
  inputs:
    species: {type: choice, choices: [horse, pony, donkey]}
    age_months: {type: integer, min: 0, max: 360}
    weight_kg: {type: integer, min: 30, max: 900}
    heart_rate: {type: integer, min: 24, max: 130}
    silent_quadrants: {type: integer, min: 0, max: 4}
    gums: {type: choice, choices: [pink, pale, red, purple]}
    reflux_litres: {type: number, min: 0, max: 12, places: 1, may_be_unknown: true}
    pain: {type: choice, choices: [mild, moderate, severe]}
    pain_returned: {type: boolean}
  outputs:
    points: {type: integer, min: 0, max: 14}
    action: {type: choice, choices: [treat, revisit, refer]}
right:
  rule.py: |
    GUMS = ["pink", "pale", "red", "purple"]
    PAIN = ["mild", "moderate", "severe"]


    def rule(species, age_months, weight_kg, heart_rate, silent_quadrants, gums, reflux_litres, pain, pain_returned):
        rate = heart_rate - 20 if age_months < 12 else heart_rate
        points = sum(rate >= step for step in (48, 60, 80))
        points += (silent_quadrants + 1) // 2
        points += GUMS.index(gums)
        if reflux_litres is not None and round(reflux_litres * 1000) > 4 * weight_kg:
            points += 2
        ache = PAIN.index(pain)
        if species == "donkey":
            ache = min(ache + 1, 2)
        points += ache
        if pain_returned:
            points += 2

        if points >= 7 or gums == "purple":
            action = "refer"
        elif points >= 3 or reflux_litres is None:
            action = "revisit"
        else:
            action = "treat"
        return {"points": points, "action": action}
planted:
  a yearling is a foal: [rule.py, "age_months < 12", "age_months <= 12"]
  purple gums alone are not referred: [rule.py, ' or gums == "purple"', ""]
  unknown reflux is read as no reflux: [rule.py, " or reflux_litres is None", ""]
  the middle step is 64: [rule.py, "48, 60, 80", "48, 64, 80"]
  half a point for gut sounds is rounded down: [rule.py, "(silent_quadrants + 1) // 2", "silent_quadrants // 2"]
other:
  the foal's allowance is added: [rule.py, "heart_rate - 20", "heart_rate + 20"]
  litres are compared with millilitres: [rule.py, "round(reflux_litres * 1000)", "reflux_litres"]
  an empty stomach is taken for no tube: [rule.py, "or reflux_litres is None", "or not reflux_litres"]
  a donkey's pain has no maximum: [rule.py, "ache = min(ache + 1, 2)", "ache += 1"]
  returning pain replaces the pain score:
    - rule.py
    - "    points += ache\n    if pain_returned:\n        points += 2\n"
    - "    points += 2 if pain_returned else ache\n"
