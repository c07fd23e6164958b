source: |
  Right lower abdominal pain: surgical assessment pathway

  We give one point each for vomiting, pain that has moved to the right lower quadrant, and a temperature of 38.5 C or more. Guarding earns one
  point if light, two if moderate and three if strong. A white cell count of 10.0 to 14.9 earns one point and 15.0 or more earns two. CRP
  of 10 to 49 earns one point and 50 or more earns two; when CRP has not come back, give it the same points as the white cell count.

  Patients scoring 0 to 3 may be discharged, those scoring 4 to 7 should have imaging, and those scoring 8 or more go to theatre. Two
  cautions apply. Nobody with strong guarding, and nobody aged 65 or over, should be discharged without imaging. And a patient who is
  pregnant, or whose pregnancy status is not known, should have imaging in place of going straight to theatre.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 95}
    vomiting: {type: boolean}
    pain_moved: {type: boolean}
    temperature: {type: number, min: 35.5, max: 40.5, places: 1}
    guarding: {type: choice, choices: [absent, light, moderate, strong]}
    white_cells: {type: number, min: 2, max: 25, places: 1}
    crp: {type: integer, min: 0, max: 200, may_be_unknown: true}
    pregnant: {type: boolean, may_be_unknown: true}
  outputs:
    plan: {type: choice, choices: [discharge, imaging, theatre]}
right:
  rule.py: |
    GUARDING = {"absent": 0, "light": 1, "moderate": 2, "strong": 3}


    def band(value, low, high):
        return 2 if value >= high else 1 if value >= low else 0


    def rule(age, vomiting, pain_moved, temperature, guarding, white_cells, crp, pregnant):
        cells = band(white_cells, 10, 15)
        protein = cells if crp is None else band(crp, 10, 50)
        score = vomiting + pain_moved + (temperature >= 38.5) + GUARDING[guarding] + cells + protein
        if score >= 8:
            return "theatre" if pregnant is False else "imaging"
        if score >= 4 or guarding == "strong" or age >= 65:
            return "imaging"
        return "discharge"
planted:
  sixty-five may be discharged: [rule.py, "age >= 65", "age > 65"]
  fever starts at 38: [rule.py, "38.5", "38.0"]
  unknown pregnancy is read as no: [rule.py, "pregnant is False", "not pregnant"]
  strong guarding may be discharged: [rule.py, ' or guarding == "strong"', ""]
  the white cell count is rounded: [rule.py, "band(white_cells,", "band(round(white_cells),"]
other:
  a missing CRP gets one point: [rule.py, "cells if crp is None", "1 if crp is None"]
  pregnancy always means imaging: [rule.py, "    if score >= 8:\n        return \"theatre\" if pregnant is False else \"imaging\"", "    if pregnant is not False:\n        return \"imaging\"\n    if score >= 8:\n        return \"theatre\""]
  older patients never go straight to theatre: [rule.py, " or age >= 65", "", "    if score >= 8:", "    if age >= 65:\n        return \"imaging\"\n    if score >= 8:"]
  only the higher blood score counts: [rule.py, "cells + protein", "max(cells, protein)"]
  the white cell count stands in for CRP as a value: [rule.py, "cells if crp is None else band(crp, 10, 50)", "band(white_cells if crp is None else crp, 10, 50)"]
