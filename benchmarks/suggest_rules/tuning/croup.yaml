source: |
  CROUP: ASSESSMENT IN THE CHILDREN'S EMERGENCY UNIT

  Score each sign and add.
    Stridor: absent 0; when upset 1; at rest 2
    Chest recession: absent 0; mild 1; moderate 2; severe 3
    Air entry: normal 0; reduced 1; barely heard 2
    Oxygen saturation: 95% or above 0; 92-94% 2; below 92% 4

  Total 0-2: home with advice. Total 3-6: observe for four hours. Total 7 or more: resuscitation room.
  A drowsy child goes to the resuscitation room regardless of score.

  Do not send home an infant under 6 months, or a child with known airway narrowing who has any stridor: observe instead.
  Any child who would be observed, and who has already had two or more adrenaline nebulisers, is admitted to the ward instead.
contract: |
  inputs:
    age_months: {type: integer, min: 1, max: 96}
    stridor: {type: choice, choices: [absent, when upset, at rest]}
    recession: {type: choice, choices: [absent, mild, moderate, severe]}
    air_entry: {type: choice, choices: [normal, reduced, barely heard]}
    saturation: {type: integer, min: 80, max: 100, unit: "%"}
    drowsy: {type: boolean}
    narrow_airway: {type: boolean}
    nebulisers: {type: integer, min: 0, max: 4, label: Adrenaline nebulisers given}
  outputs:
    action: {type: choice, choices: [home, observe, admit, resuscitation]}
right:
  rule.py: |
    STRIDOR = {"absent": 0, "when upset": 1, "at rest": 2}
    RECESSION = {"absent": 0, "mild": 1, "moderate": 2, "severe": 3}
    AIR_ENTRY = {"normal": 0, "reduced": 1, "barely heard": 2}


    def rule(age_months, stridor, recession, air_entry, saturation, drowsy, narrow_airway, nebulisers):
        score = STRIDOR[stridor] + RECESSION[recession] + AIR_ENTRY[air_entry]
        if saturation < 92:
            score += 4
        elif saturation < 95:
            score += 2
        if drowsy or score >= 7:
            return "resuscitation"
        vulnerable = age_months < 6 or (narrow_airway and stridor != "absent")
        if score <= 2 and not vulnerable:
            return "home"
        return "admit" if nebulisers >= 2 else "observe"
planted:
  a saturation of 92 scores four: [rule.py, "saturation < 92", "saturation <= 92"]
  resuscitation starts at eight: [rule.py, "score >= 7", "score >= 8"]
  young infants may go home: [rule.py, 'age_months < 6 or (narrow_airway and stridor != "absent")', 'narrow_airway and stridor != "absent"']
  drowsiness and a high score are both needed: [rule.py, "drowsy or", "drowsy and"]
  admission takes three nebulisers: [rule.py, "nebulisers >= 2", "nebulisers > 2"]
other:
  both saturation bands are added: [rule.py, "elif saturation", "if saturation"]
  two nebulisers admit a child who would go home: [rule.py, "    if score <= 2 and", "    if nebulisers >= 2:\n        return \"admit\"\n    if score <= 2 and", 'return "admit" if nebulisers >= 2 else "observe"', 'return "observe"']
  an infant needs stridor too: [rule.py, 'age_months < 6 or (narrow_airway and stridor != "absent")', '(age_months < 6 or narrow_airway) and stridor != "absent"']
  any stridor is read as stridor at rest: [rule.py, 'stridor != "absent"', 'stridor == "at rest"']
  a vulnerable child with a low score is never admitted: [rule.py, "score <= 2 and not vulnerable:\n        return \"home\"", "score <= 2:\n        return \"observe\" if vulnerable else \"home\""]
