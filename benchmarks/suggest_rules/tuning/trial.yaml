source: |
  # Entry to the Larch kidney study

  1. Adults aged 30 to 75 inclusive may enter if they have type 2 diabetes and have given consent.
  2. HbA1c must be at least 7.0% and below 10.5%.
  3. The eGFR must be 45 or more. For those who take an ACE inhibitor, an eGFR of 30 is enough.
  4. Nobody may enter who is pregnant, or whose body mass index is above 42.
  5. Nobody may enter within 6 months of a stroke; at 6 months they may.
  6. Where the eGFR is not known and nothing else excludes the person, the decision is to refer.
contract: |
  inputs:
    age: {type: integer, min: 0, max: 120, unit: years}
    diabetes: {type: choice, choices: [no diabetes, type 1, type 2, gestational]}
    consent: {type: boolean}
    hba1c: {type: number, min: 3, max: 20, places: 1, unit: "%", label: HbA1c}
    egfr: {type: integer, min: 0, max: 150, label: eGFR, may_be_unknown: true}
    ace_inhibitor: {type: boolean}
    pregnant: {type: boolean}
    bmi: {type: number, min: 10, max: 70, places: 1, label: Body mass index}
    months_since_stroke: {type: integer, min: 0, max: 600, may_be_none: true}
    smoker: {type: boolean}
  outputs:
    decision: {type: choice, choices: [enter, exclude, refer]}
right:
  rule.py: |
    def rule(age, diabetes, consent, hba1c, egfr, ace_inhibitor, pregnant, bmi, months_since_stroke, smoker):
        if not (30 <= age <= 75) or diabetes != "type 2" or not consent:
            return "exclude"
        if hba1c < 7.0 or hba1c >= 10.5:
            return "exclude"
        if pregnant or bmi > 42:
            return "exclude"
        if months_since_stroke is not None and months_since_stroke < 6:
            return "exclude"
        if egfr is None:
            return "refer"
        floor = 30 if ace_inhibitor else 45
        return "enter" if egfr >= floor else "exclude"
  rule.js: |
    const checks = [
      (p) => p.age >= 30 && p.age <= 75,
      (p) => p.diabetes === "type 2",
      (p) => p.consent,
      (p) => p.hba1c >= 7 && p.hba1c < 10.5,
      (p) => !p.pregnant,
      (p) => p.bmi <= 42,
      (p) => p.months_since_stroke === null || p.months_since_stroke >= 6,
      (p) => p.egfr === null || p.egfr >= (p.ace_inhibitor ? 30 : 45),
    ];
    function rule(patient) {
      if (!checks.every((check) => check(patient))) return "exclude";
      return patient.egfr === null ? "refer" : "enter";
    }
    module.exports = { rule };
planted:
  75 is left out: [rule.py, "age <= 75", "age < 75"]
  HbA1c of 10.5 is let in: [rule.js, "< 10.5", "<= 10.5"]
  6 months is too soon: [rule.py, "stroke < 6", "stroke <= 6"]
  and for or: [rule.py, "pregnant or bmi", "pregnant and bmi"]
  the lower eGFR is 35: [rule.js, "? 30 : 45", "? 35 : 45"]
  unknown eGFR excludes: [rule.py, 'return "refer"', 'return "exclude"']
other:
  no limit on body mass: [rule.py, " or bmi > 42", ""]
  no exception for ACE inhibitors: [rule.js, "(p.ace_inhibitor ? 30 : 45)", "45"]
  no upper HbA1c: [rule.py, " or hba1c >= 10.5", ""]
  any stroke excludes: [rule.js, " || p.months_since_stroke >= 6", ""]
  type 1 is let in: [rule.js, 'p.diabetes === "type 2"', 'p.diabetes.startsWith("type")']
  refers before it excludes:
    [rule.js, "  if (!checks", "  if (patient.egfr === null) return \"refer\";\n  if (!checks"]
  pregnancy is ignored: [rule.js, "  (p) => !p.pregnant,\n", ""]
