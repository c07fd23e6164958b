source: |
  Pressure ulcer risk and choice of mattress

  Nurses should total the following. Mobility scores 0 if the patient walks, 2 if chairbound and 4 if bedbound. Incontinence scores
  2. A body mass index (kilograms divided by the square of the height in metres, not rounded) below 18.5 scores 3, and one of 35 or
  more scores 2. Age scores 1 from 65 and 3 from 80. Weight loss of 5 kg or more scores 2, as does weight loss that cannot be
  established; but weight loss is not scored where a low body mass index has been. Surgery lasting more than 120 minutes scores 3.

  A total of 6 to 9 calls for a foam mattress, and 10 or more for an air mattress; below 6 a standard one will do. A patient who has
  an ulcer already needs at least foam, and air if bedbound. Air must not be used with an unstable spine, and foam is given instead.
contract: |
  inputs:
    mobility: {type: choice, choices: [walks, chairbound, bedbound]}
    incontinent: {type: boolean}
    kilograms: {type: integer, min: 35, max: 140}
    centimetres: {type: integer, min: 140, max: 200}
    age: {type: integer, min: 18, max: 100}
    weight_lost: {type: integer, min: 0, max: 15, unit: kg, may_be_unknown: true}
    surgery: {type: integer, min: 10, max: 360, unit: minutes, may_be_none: true}
    ulcer: {type: boolean}
    unstable_spine: {type: boolean}
  outputs:
    mattress: {type: choice, choices: [standard, foam, air]}
right:
  rule.py: |
    def rule(mobility, incontinent, kilograms, centimetres, age, weight_lost, surgery, ulcer, unstable_spine):
        score = {"walks": 0, "chairbound": 2, "bedbound": 4}[mobility] + 2 * incontinent
        bmi = 10000 * kilograms / centimetres**2
        if bmi < 18.5:
            score += 3
        elif weight_lost is None or weight_lost >= 5:
            score += 2
        if bmi >= 35:
            score += 2
        score += 3 if age >= 80 else 1 if age >= 65 else 0
        if surgery is not None and surgery > 120:
            score += 3
        if score >= 10 or (ulcer and mobility == "bedbound"):
            return "foam" if unstable_spine else "air"
        return "foam" if score >= 6 or ulcer else "standard"
planted:
  ten points get foam: [rule.py, ">= 10", "> 10"]
  unknown weight loss is none: [rule.py, "weight_lost is None or weight_lost >= 5", "(weight_lost or 0) >= 5"]
  the index is rounded: [rule.py, "10000 * kilograms / centimetres**2", "round(10000 * kilograms / centimetres**2)"]
  long surgery starts above 180: [rule.py, "> 120", "> 180"]
  weight loss scores with a low index: [rule.py, "elif weight", "if weight"]
other:
  the age points add up: [rule.py, "3 if age >= 80 else 1 if age >= 65 else 0", "(age >= 65) + 3 * (age >= 80)"]
  an unstable spine always gets foam: [rule.py, '"foam" if unstable_spine else "air"', '"air"', "    score = {", "    if unstable_spine:\n        return \"foam\"\n    score = {"]
  a bedbound ulcer overrides the spine: [rule.py, '    if score >= 10 or (ulcer and mobility == "bedbound"):', "    if ulcer and mobility == \"bedbound\":\n        return \"air\"\n    if score >= 10:"]
  a high index excludes weight loss too: [rule.py, "    if bmi >= 35:\n        score += 2\n", "", "    elif weight", "    elif bmi >= 35:\n        score += 2\n    elif weight"]
  a chairbound ulcer gets air: [rule.py, 'mobility == "bedbound"', 'mobility != "walks"']
