source: |
  Referral for kidney transplant listing: guidance for renal clinics

  Consider listing any patient who is on dialysis or whose eGFR is below 15. Where a living donor has come forward,
  work-up takes longer, so consider listing from an eGFR below 20. For everyone else the outcome is "too early",
  whatever else is found.

  Among those considered, decline a patient with a left ventricular ejection fraction under 30%, or with metastatic
  cancer at any time. Otherwise defer a patient who has:
  - an active infection;
  - a BMI above 38, or above 35 with diabetes;
  - had a localised cancer and been clear for fewer than 24 months. Basal cell skin cancer needs no wait.

  An ejection fraction is required for patients aged 60 or over and for all patients with diabetes. If it is
  required and has not been measured, and there is no reason to decline or defer, request an echocardiogram.
  List all remaining patients.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 85}
    dialysis: {type: boolean}
    egfr: {type: integer, min: 2, max: 60}
    living_donor: {type: boolean}
    ejection_fraction: {type: integer, min: 10, max: 75, unit: "%", may_be_unknown: true}
    cancer: {type: choice, choices: [never, basal cell, localised, metastatic]}
    months_clear: {type: integer, min: 0, max: 120, meaning: Ignored where there has never been a cancer}
    infection: {type: boolean}
    bmi: {type: number, min: 15, max: 50, places: 1}
    diabetes: {type: boolean}
  outputs:
    outcome: {type: choice, choices: [too early, decline, defer, echocardiogram, list]}
right:
  rule.py: |
    def rule(patient):
        threshold = 20 if patient["living_donor"] else 15
        if not (patient["dialysis"] or patient["egfr"] < threshold):
            return "too early"

        ef = patient["ejection_fraction"]
        weak_heart = ef is not None and ef < 30
        if weak_heart or patient["cancer"] == "metastatic":
            return "decline"

        bmi_limit = 35 if patient["diabetes"] else 38
        recent_cancer = patient["cancer"] == "localised" and patient["months_clear"] < 24
        needs_echo = ef is None and (patient["age"] >= 60 or patient["diabetes"])
        if patient["infection"] or patient["bmi"] > bmi_limit or recent_cancer:
            return "defer"
        return "echocardiogram" if needs_echo else "list"
planted:
  an eGFR on the threshold is low enough: [rule.py, "< threshold", "<= threshold"]
  the echocardiogram needs both age and diabetes: [rule.py, ">= 60 or", ">= 60 and"]
  the cancer wait is 12 months: [rule.py, "< 24", "< 12"]
  infection is ignored: [rule.py, 'patient["infection"] or ', ""]
  BMI is rounded to a whole number: [rule.py, 'patient["bmi"]', 'round(patient["bmi"])']
other:
  the echocardiogram is requested ahead of deferral:
    - rule.py
    - '    if patient["infection"]'
    - "    if needs_echo:\n        return \"echocardiogram\"\n    if patient[\"infection\"]"
    - '"echocardiogram" if needs_echo else "list"'
    - '"list"'
  the two BMI limits are swapped:
    [rule.py, '35 if patient["diabetes"] else 38', '38 if patient["diabetes"] else 35']
  metastatic cancer only has to serve the wait:
    - rule.py
    - 'weak_heart or patient["cancer"] == "metastatic"'
    - weak_heart
    - '== "localised"'
    - 'in ("localised", "metastatic")'
  a living donor makes dialysis irrelevant:
    - rule.py
    - "    threshold = 20 if patient[\"living_donor\"] else 15\n"
    - |2
          if patient["living_donor"]:
              considered = patient["egfr"] < 20
          else:
              considered = patient["dialysis"] or patient["egfr"] < 15
    - '(patient["dialysis"] or patient["egfr"] < threshold)'
    - considered
  a low ejection fraction counts only where the test was required:
    [rule.py, "and ef < 30", 'and ef < 30 and (patient["age"] >= 60 or patient["diabetes"])']
