source: |
  Risk of a religious fast for an adult with diabetes. Add up:

  * Type 1 diabetes: 1
  * Diabetes for 10 years or more: 1
  * Treatment, counting only the highest that applies: mixed insulin 3, basal insulin 2, a sulfonylurea 1.5, anything
    else 0. Add 0.5 more if a sulfonylurea is taken together with either insulin.
  * HbA1c: above 9.0%, 2; from 7.5% to 9.0%, 1. If it has not been measured, 1.
  * eGFR: below 30, 4; from 30 to 59, 2
  * Over 70 or frail: 2 (once only)
  * A fast of 16 hours or more: 1
  * Take off 1 for a person who uses a glucose sensor. The total cannot fall below 0.

  Up to 3 is low risk, above 3 and up to 6 is moderate, and above 6 is high.
contract: |
  inputs:
    type_one: {type: boolean}
    years: {type: integer, min: 0, max: 50, label: Years with diabetes}
    medicines:
      type: list
      max_length: 4
      of: {type: choice, choices: [metformin, gliptin, sulfonylurea, basal insulin, mixed insulin]}
    hba1c: {type: number, min: 5, max: 14, places: 1, may_be_unknown: true}
    egfr: {type: integer, min: 5, max: 120}
    age: {type: integer, min: 18, max: 95}
    frail: {type: boolean}
    fast_hours: {type: number, min: 10, max: 20, places: 1}
    sensor: {type: boolean}
  outputs:
    points: {type: number, places: 1}
    risk: {type: choice, choices: [low, moderate, high]}
  accepts: years <= age
right:
  rule.py: |
    WEIGHTS = {"mixed insulin": 3, "basal insulin": 2, "sulfonylurea": 1.5}


    def treatment(medicines):
        points = max((WEIGHTS.get(name, 0) for name in medicines), default=0)
        if "sulfonylurea" in medicines and any("insulin" in name for name in medicines):
            points += 0.5
        return points


    def control(hba1c):
        if hba1c is None:
            return 1
        return 2 if hba1c > 9.0 else 1 if hba1c >= 7.5 else 0


    def rule(type_one, years, medicines, hba1c, egfr, age, frail, fast_hours, sensor):
        parts = [
            type_one,
            years >= 10,
            treatment(medicines),
            control(hba1c),
            4 if egfr < 30 else 2 if egfr < 60 else 0,
            2 * (age > 70 or frail),
            fast_hours >= 16,
        ]
        points = max(sum(parts) - sensor, 0)
        risk = "low" if points <= 3 else "moderate" if points <= 6 else "high"
        return {"points": points, "risk": risk}
planted:
  an HbA1c of 9.0 scores 2: [rule.py, "hba1c > 9.0", "hba1c >= 9.0"]
  an unmeasured HbA1c scores nothing: [rule.py, "        return 1\n", "        return 0\n"]
  the hours are rounded: [rule.py, "fast_hours >= 16", "round(fast_hours) >= 16"]
  age counts only with frailty: [rule.py, "70 or frail", "70 and frail"]
  the kidney band ends at 45: [rule.py, "egfr < 60", "egfr < 45"]
other:
  the treatments are added up:
    [rule.py, "max((WEIGHTS.get(name, 0) for name in medicines), default=0)",
      "sum(WEIGHTS.get(name, 0) for name in set(medicines))"]
  the first treatment that scores is taken:
    [rule.py, "max((WEIGHTS.get(name, 0) for name in medicines), default=0)",
      "next((WEIGHTS[name] for name in medicines if name in WEIGHTS), 0)"]
  the total can be negative: [rule.py, "max(sum(parts) - sensor, 0)", "sum(parts) - sensor"]
  any second medicine earns the half point:
    [rule.py, 'any("insulin" in name for name in medicines)', "len(set(medicines)) > 1"]
  half points fall between the bands: [rule.py, '"moderate" if points <= 6', '"moderate" if 4 <= points <= 6']
