source: |
  # Lower limb cellulitis: severity assessment

  *Antimicrobial Stewardship Group · Adult guideline 7.3 · Version 4.1 · Review due October 2027*

  ### 3. The LIMB score

  Calculate the score at first presentation.^4,5^ Add the points for each row.

  | Parameter | 0 | 1 | 2 |
  |---|:-:|:-:|:-:|
  | Heart rate (beats min⁻¹) | ≤ 90 | 91 – 119 | ≥ 120 |
  | White cell count (×10⁹/l) | 4.0 – 11.9 | 12.0 – 19.9 | < 4.0 or ≥ 20.0 |
  | CRP (mg/l)\* | < 50 | 50 – 150 | > 150 |
  | Spread beyond marked margin | < 2 cm | 2 – 5 cm | > 5 cm |

  \* Where CRP has not been reported, score 1.

  Add **one** further point (once only) for diabetes mellitus of any type and/or BMI ≥ 35 kg/m².

  ### 4. Management

  | Total | Class | Management |
  |---|---|---|
  | 0–2 | I | Oral therapy; discharge to GP |
  | 3–5 | II | Outpatient parenteral therapy (OPAT) |
  | 6+ | III | Admit |

  **NB:** Patients who have not improved after ≥ 48 h of appropriate oral antibiotics should be managed as *at least*
  Class II. Immunosuppressed patients move up one class, after any such adjustment. Neither alters the recorded score.
contract: |
  inputs:
    pulse: {type: integer, min: 30, max: 220}
    wbc: {type: number, min: 0, max: 60, places: 1}
    crp: {type: integer, min: 0, max: 500, may_be_unknown: true}
    erythema_spread_mm: {type: integer, min: 0, max: 300}
    dm_status: {type: choice, choices: [NIL, T1DM, T2DM, OTHER_DM]}
    weight_kg: {type: number, min: 35, max: 220, places: 1}
    height_cm: {type: integer, min: 135, max: 210}
    failed_oral_abx_days: {type: integer, min: 0, max: 14}
    immunosuppressed: {type: boolean}
  outputs:
    limb_score: {type: integer, min: 0, max: 12}
    severity_class: {type: integer, min: 1, max: 3}
right:
  rule.py: |
    def rule(pulse, wbc, crp, erythema_spread_mm, dm_status, weight_kg, height_cm, failed_oral_abx_days, immunosuppressed):
        score = 2 if pulse >= 120 else 1 if pulse > 90 else 0
        if wbc < 4.0 or wbc >= 20.0:
            score += 2
        elif wbc >= 12.0:
            score += 1
        if crp is None:
            score += 1
        else:
            score += 2 if crp > 150 else 1 if crp >= 50 else 0
        score += 2 if erythema_spread_mm > 50 else 1 if erythema_spread_mm >= 20 else 0
        bmi = round(weight_kg * 10) * 1000 / height_cm**2
        if dm_status != "NIL" or bmi >= 35:
            score += 1
        grade = 3 if score >= 6 else 2 if score >= 3 else 1
        if failed_oral_abx_days >= 2:
            grade = max(grade, 2)
        if immunosuppressed:
            grade = min(grade + 1, 3)
        return {"limb_score": score, "severity_class": grade}
planted:
  a spread of 5 cm scores two: [rule.py, "_mm > 50", "_mm >= 50"]
  a missing CRP scores nothing: [rule.py, "is None:\n        score += 1", "is None:\n        score += 0"]
  a low white count scores nothing: [rule.py, "wbc < 4.0 or ", ""]
  diabetes and obesity are both needed: [rule.py, '"NIL" or bmi', '"NIL" and bmi']
  BMI is rounded to a whole number: [rule.py, "or bmi >=", "or round(bmi) >="]
other:
  millimetres are read as centimetres: [rule.py, "_mm > 50", "_mm > 5", "_mm >= 20", "_mm >= 2"]
  diabetes and obesity each score: [rule.py, "    if dm_status != \"NIL\" or bmi >= 35:\n        score += 1\n", "    score += (dm_status != \"NIL\") + (bmi >= 35)\n"]
  failed oral treatment moves up a class: [rule.py, "max(grade, 2)", "min(grade + 1, 3)"]
  only one adjustment applies: [rule.py, "    if immunosuppressed", "    elif immunosuppressed"]
  only types 1 and 2 count: [rule.py, 'dm_status != "NIL"', 'dm_status in ("T1DM", "T2DM")']
