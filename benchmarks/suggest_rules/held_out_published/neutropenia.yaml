source: |
  # Fever after systemic anticancer therapy in adults (CG-41)

  ## 1.2 Initial assessment

  **1.2.1** Suspect neutropenic sepsis in people who have had anticancer treatment in the preceding 6 weeks and who have
  either:

  - a temperature ≥38.0°C or <36.0°C, **or**
  - any red flag in box 1, whatever their temperature. **[2019]**

  **1.2.2** For people taking systemic corticosteroids, lower the threshold for fever to 37.5°C. **[2019, amended 2024]**

  > **Box 1 Red flags**
  >
  > - Systolic blood pressure ≤90 mmHg
  > - Serum lactate >2 mmol/L (if measured)

  **1.2.3** Manage people who do not meet these criteria on the general medical pathway.

  ## 1.3 Place of care in suspected neutropenic sepsis

  **1.3.1** Ask for critical care review if both red flags are present, irrespective of the blood count.

  **1.3.2** Otherwise, use the neutrophil count to decide on treatment (table 2). Do not wait for the result: until it is
  available, treat as for the lowest band. **[2024]**

  **Table 2 Treatment by neutrophil count**

  | Neutrophils (× 10⁹/L) | Action |
  |---|---|
  | <0.5 | Admit for intravenous antibiotics |
  | 0.5–1.0 | Oral antibiotics with ambulatory review^a^ |
  | >1.0 | General medical pathway |

  ^a^ Admit for intravenous antibiotics instead if there is a red flag, or the person is aged 75 or over or has a
  haematological malignancy (leukaemia, lymphoma or myeloma).
contract: |
  inputs:
    age_yrs: {type: integer, min: 18, max: 110}
    tumour_group: {type: choice, choices: [BREAST, LUNG, GI, LEUK, LYMPH, MYELOMA, OTHER]}
    days_since_sact: {type: integer, min: 0, max: 365}
    temp_c: {type: number, min: 32, max: 43, places: 1}
    sbp: {type: integer, min: 50, max: 250, unit: mmHg}
    lactate: {type: number, min: 0, max: 15, places: 1, unit: mmol/L, may_be_none: true}
    anc: {type: integer, min: 0, max: 20000, unit: cells/µL, may_be_unknown: true}
    steroid_flag: {type: boolean}
  outputs:
    pathway: {type: choice, choices: [GEN_MED, AMB_ORAL, ADMIT_IV, CRIT_CARE]}
right:
  rule.py: |
    HAEMATOLOGICAL = {"LEUK", "LYMPH", "MYELOMA"}

    def rule(age_yrs, tumour_group, days_since_sact, temp_c, sbp, lactate, anc, steroid_flag):
        hypotensive = sbp <= 90
        raised_lactate = lactate is not None and lactate > 2
        red_flag = hypotensive or raised_lactate
        fever = 37.5 if steroid_flag else 38.0
        abnormal = temp_c >= fever or temp_c < 36.0
        if days_since_sact > 42 or not (abnormal or red_flag):
            return "GEN_MED"
        if hypotensive and raised_lactate:
            return "CRIT_CARE"
        if anc is None or anc < 500:
            return "ADMIT_IV"
        if anc > 1000:
            return "GEN_MED"
        if red_flag or age_yrs >= 75 or tumour_group in HAEMATOLOGICAL:
            return "ADMIT_IV"
        return "AMB_ORAL"
planted:
  a count of 1.0 is in the top band: [rule.py, "anc > 1000", "anc >= 1000"]
  a low temperature is ignored: [rule.py, " or temp_c < 36.0", ""]
  the window is four weeks: [rule.py, "> 42", "> 28"]
  one red flag calls critical care: [rule.py, "if hypotensive and", "if hypotensive or"]
  a pending count is not low: [rule.py, "anc is None or anc < 500", "anc is not None and anc < 500", "if anc > 1000", "if anc is None or anc > 1000"]
other:
  myeloma is not haematological: [rule.py, ', "MYELOMA"', ""]
  a red flag needs an abnormal temperature: [rule.py, "not (abnormal or red_flag)", "not abnormal"]
  critical care only with a low count: [rule.py, "and raised_lactate:", "and raised_lactate and (anc is None or anc <= 1000):"]
  the footnote covers the top band: [rule.py, "    if anc > 1000:\n        return \"GEN_MED\"\n", "", 'return "AMB_ORAL"', 'return "GEN_MED" if anc > 1000 else "AMB_ORAL"']
  steroids lower both temperature limits: [rule.py, "temp_c < 36.0", "temp_c < fever - 2"]
