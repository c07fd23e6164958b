source: |
  After a head injury, scan within the hour if the coma score is 12 or less, a skull fracture is suspected, the patient
  has had a seizure, or has vomited more than once.

  Otherwise scan within the day anyone who takes an anticoagulant, and anyone who lost consciousness and is either 65 or
  older or fell more than 1 metre. If nobody knows whether consciousness was lost, assume that it was. The rest need no scan.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 105, unit: years}
    coma_score: {type: integer, min: 3, max: 15}
    fracture: {type: boolean, label: Suspected skull fracture}
    seizure: {type: boolean}
    vomits: {type: integer, min: 0, max: 20}
    anticoagulant: {type: boolean}
    lost_consciousness: {type: boolean, may_be_unknown: true}
    fall_metres: {type: number, min: 0, max: 20, places: 1}
  outputs:
    scan: {type: choice, choices: [hour, day, no scan]}
right:
  rule.py: |
    def rule(age, coma_score, fracture, seizure, vomits, anticoagulant, lost_consciousness, fall_metres):
        if coma_score <= 12 or fracture or seizure or vomits > 1:
            return "hour"
        blacked_out = lost_consciousness is not False
        if anticoagulant or (blacked_out and (age >= 65 or fall_metres > 1)):
            return "day"
        return "no scan"
  rule.js: |
    exports.rule = (p) => {
      const urgent = [p.coma_score < 13, p.fracture, p.seizure, p.vomits >= 2];
      if (urgent.some(Boolean)) return "hour";
      if (p.anticoagulant) return "day";
      const atRisk = p.age >= 65 || p.fall_metres > 1;
      return (p.lost_consciousness ?? true) && atRisk ? "day" : "no scan";
    };
planted:
  a score of 12 is not urgent: [rule.py, "<= 12", "< 12"]
  one vomit is enough: [rule.py, "vomits > 1", "vomits >= 1"]
  the age is 60: [rule.js, ">= 65", ">= 60"]
  unknown is read as no: [rule.js, "?? true", "?? false"]
  old and fallen together: [rule.py, "65 or fall", "65 and fall"]
other:
  seizures are forgotten: [rule.js, "p.seizure, ", ""]
  an anticoagulant needs a blackout: [rule.py, "anticoagulant or (blacked_out and (age", "(blacked_out and (anticoagulant or age"]
  an anticoagulant delays an urgent scan: [rule.js, "if (urgent.some(Boolean))", "if (urgent.some(Boolean) && !p.anticoagulant)"]
  a fall needs no blackout: [rule.py, "(blacked_out and (age >= 65 or fall_metres > 1))", "(blacked_out and age >= 65) or fall_metres > 1"]
  two signs are needed: [rule.js, "urgent.some(Boolean)", "urgent.filter(Boolean).length > 1"]
