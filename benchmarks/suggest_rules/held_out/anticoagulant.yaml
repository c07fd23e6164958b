source: |
  Before prescribing this anticoagulant, estimate the creatinine clearance: 140 less the age, times the weight in
  kilograms, times 1.23 for a man or 1.04 for a woman, divided by the serum creatinine. Use no more than 100 kg as the
  weight in this formula, and do not round the result.

  Do not prescribe it to a patient who has a mechanical heart valve, has a clearance below 15, or takes rifampicin or
  ketoconazole. Otherwise, score one point for each of: an age of 80 or more; a weight of 60 kg or less; a serum
  creatinine of 133 or more; taking verapamil, dronedarone or both. Medicine names may be in capitals or small letters.

  For atrial fibrillation, give 5 mg twice a day, or 2.5 mg if the score is 2 or more or the clearance is below 30. For
  a venous clot, neither the score nor a clearance below 30 lowers the dose: give 10 mg twice a day on days 1 to 7 of
  treatment, 5 mg up to day 180 and 2.5 mg after that.
contract: |
  inputs:
    indication: {type: choice, choices: [atrial fibrillation, venous clot]}
    treatment_day: {type: integer, min: 1, max: 365}
    age: {type: integer, min: 18, max: 100}
    sex: {type: choice, choices: [female, male]}
    weight: {type: integer, min: 35, max: 160, unit: kg}
    creatinine: {type: integer, min: 40, max: 450, unit: micromol/L}
    mechanical_valve: {type: boolean}
    medicines: {type: list, max_length: 5, of: {type: text, pattern: "[A-Za-z]{3,16}"}}
  outputs:
    dose: {type: number, places: 1, unit: mg twice a day, meaning: 0 where it must not be prescribed}
right:
  rule.py: |
    def rule(indication, treatment_day, age, sex, weight, creatinine, mechanical_valve, medicines):
        taken = {name.lower() for name in medicines}
        factor = 123 if sex == "male" else 104
        clearance = (140 - age) * min(weight, 100) * factor / (100 * creatinine)
        if mechanical_valve or clearance < 15 or taken & {"rifampicin", "ketoconazole"}:
            return 0
        if indication == "venous clot":
            return 10 if treatment_day <= 7 else 5 if treatment_day <= 180 else 2.5
        score = (age >= 80) + (weight <= 60) + (creatinine >= 133)
        score += bool(taken & {"verapamil", "dronedarone"})
        return 2.5 if score >= 2 or clearance < 30 else 5
  rule.js: |
    exports.rule = (p) => {
      const takes = (...names) => p.medicines.some((name) => names.includes(name.toLowerCase()));
      const factor = p.sex === "female" ? 104 : 123;
      const clearance = ((140 - p.age) * Math.min(p.weight, 100) * factor) / (100 * p.creatinine);
      if (p.mechanical_valve || takes("rifampicin", "ketoconazole")) return 0;
      if (clearance < 15) return 0;
      const points = [p.age >= 80, p.weight <= 60, p.creatinine >= 133, takes("verapamil", "dronedarone")];
      const reduced = points.filter(Boolean).length >= 2 || clearance < 30;
      if (p.indication === "atrial fibrillation") return reduced ? 2.5 : 5;
      if (p.treatment_day < 8) return 10;
      return p.treatment_day > 180 ? 2.5 : 5;
    };
planted:
  exactly 60 kg does not score: [rule.py, "weight <= 60", "weight < 60"]
  the clearance is rounded:
    [rule.js, "= ((140", "= Math.round(((140", "(100 * p.creatinine);", "(100 * p.creatinine));"]
  a low clearance alone does not lower the dose: [rule.js, " || clearance < 30", ""]
  the high dose lasts ten days: [rule.py, "treatment_day <= 7", "treatment_day <= 10"]
  names in capitals are missed: [rule.py, "name.lower()", "name"]
other:
  verapamil and dronedarone each score: [rule.py, "bool(taken", "len(taken"]
  the score lowers the dose for a clot too:
    [rule.js, "p.treatment_day > 180 ? 2.5", "reduced || p.treatment_day > 180 ? 2.5"]
  the factors for the sexes are swapped: [rule.js, 'p.sex === "female"', 'p.sex === "male"']
  the formula uses the whole weight: [rule.py, "min(weight, 100)", "weight"]
  the first week of a clot is decided before the clearance:
    - rule.js
    - "  if (clearance < 15)"
    - "  if (p.indication === \"venous clot\" && p.treatment_day < 8) return 10;\n  if (clearance < 15)"
second: |
  from fractions import Fraction


  def rule(indication, treatment_day, age, sex, weight, creatinine, mechanical_valve, medicines):
      factor = Fraction(123 if sex == "male" else 104, 100)
      clearance = (140 - age) * min(weight, 100) * factor / creatinine
      taken = {name.lower() for name in medicines}
      if mechanical_valve or clearance < 15 or taken & {"rifampicin", "ketoconazole"}:
          return 0
      if indication == "venous clot":
          if treatment_day <= 7:
              return 10
          return 5 if treatment_day <= 180 else 2.5
      score = sum([age >= 80, weight <= 60, creatinine >= 133, bool(taken & {"verapamil", "dronedarone"})])
      return 2.5 if score >= 2 or clearance < 30 else 5
