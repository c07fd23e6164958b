source: |
  # Dosing of velomycin

  Work out the clearance as (140 − age) × weight ÷ (72 × creatinine), and multiply by 0.85 for women. The dose is 15 mg
  per kg, and never more than 1,500 mg. Halve that where the clearance is below 50. Do not give the drug (a dose of 0)
  where the clearance is below 15, unless the patient is on dialysis: they always get 250 mg. Round to the nearest 10 mg.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 105}
    weight_kg: {type: number, min: 30, max: 220, places: 1}
    creatinine: {type: number, min: 0.3, max: 12, places: 2, unit: mg/dL}
    sex: {type: choice, choices: [male, female]}
    on_dialysis: {type: boolean}
  outputs:
    dose_mg: {type: integer}
right:
  rule.py: |
    def clearance(age, weight, creatinine, sex):
        value = (140 - age) * weight / (72 * creatinine)
        return value * 0.85 if sex == "female" else value

    def rule(age, weight_kg, creatinine, sex, on_dialysis):
        if on_dialysis:
            return 250
        crcl = clearance(age, weight_kg, creatinine, sex)
        if crcl < 15:
            return 0
        dose = min(15 * weight_kg, 1500)
        if crcl < 50:
            dose /= 2
        return int(dose / 10 + 0.5) * 10
  rule.js: |
    const rule = ({ age, weight_kg, creatinine, sex, on_dialysis }) => {
      const crcl = (((140 - age) * weight_kg) / (72 * creatinine)) * (sex === "female" ? 0.85 : 1);
      if (on_dialysis) return 250;
      const share = crcl >= 50 ? 1 : crcl >= 15 ? 0.5 : 0;
      return Math.round((Math.min(1500, weight_kg * 15) * share) / 10) * 10;
    };
    module.exports = { rule };
planted:
  the factor for women is 0.8: [rule.py, "0.85", "0.8"]
  rounded down: [rule.js, "Math.round", "Math.floor"]
  halved below 60: [rule.py, "< 50", "< 60"]
  a clearance of 50 is halved: [rule.js, ">= 50", "> 50"]
other:
  no cap: [rule.py, "min(15 * weight_kg, 1500)", "15 * weight_kg"]
  capped after halving: [rule.js, "Math.min(1500, weight_kg * 15) * share", "Math.min(1500, weight_kg * 15 * share)"]
  sex is ignored: [rule.js, ' * (sex === "female" ? 0.85 : 1)', ""]
  dialysis counts only below 15: [rule.js, "if (on_dialysis)", "if (on_dialysis && crcl < 15)"]
  never withheld: [rule.py, "    if crcl < 15:\n        return 0\n", ""]
