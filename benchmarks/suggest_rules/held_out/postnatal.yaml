source: |
  After a birth, the maternity unit scores the mother's risk of a blood clot.

  Give 1 point each for an age over 35, three or more earlier births, and smoking. A body mass index (weight in
  kilograms over the square of height in metres, not rounded) of 30 or more scores 1, or 2 if it is 40 or more. An
  emergency caesarean scores 2; a planned caesarean or a forceps birth scores 1. Give 1 point for a labour of more than
  24 hours. Give 1 point if more than 1,000 ml of blood was lost or a transfusion was given, and only 1 if both. An
  earlier clot scores 4. Where nobody knows whether there was an earlier clot, give 1 point.

  A score of 2 or more calls for 10 days of heparin, and 5 or more for 42 days. A known earlier clot always calls for
  42 days. No heparin is given if the platelet count is below 75, but the score is still recorded.
contract: |
  inputs:
    age: {type: integer, min: 14, max: 55}
    earlier_births: {type: integer, min: 0, max: 10}
    smoker: {type: boolean}
    weight_kg: {type: integer, min: 40, max: 160}
    height_cm: {type: integer, min: 140, max: 195}
    birth: {type: choice, choices: [unassisted, forceps, planned caesarean, emergency caesarean]}
    labour_hours: {type: integer, min: 0, max: 48}
    blood_loss_ml: {type: integer, min: 0, max: 3000}
    transfusion: {type: boolean}
    earlier_clot: {type: boolean, may_be_unknown: true}
    platelets: {type: integer, min: 10, max: 500}
  outputs:
    score: {type: integer, min: 0, max: 20}
    heparin_days: {type: integer, min: 0, max: 42}
right:
  rule.py: |
    BIRTH = {"unassisted": 0, "forceps": 1, "planned caesarean": 1, "emergency caesarean": 2}

    def rule(age, earlier_births, smoker, weight_kg, height_cm, birth, labour_hours, blood_loss_ml, transfusion,
             earlier_clot, platelets):
        bmi = weight_kg * 10000 / height_cm**2
        score = (age > 35) + (earlier_births >= 3) + smoker + BIRTH[birth]
        score += 2 if bmi >= 40 else 1 if bmi >= 30 else 0
        score += labour_hours > 24
        score += blood_loss_ml > 1000 or transfusion
        score += 1 if earlier_clot is None else 4 if earlier_clot else 0
        if platelets < 75:
            days = 0
        elif earlier_clot or score >= 5:
            days = 42
        else:
            days = 10 if score >= 2 else 0
        return {"score": score, "heparin_days": days}
  rule.js: |
    exports.rule = (m) => {
      const bmi = (m.weight_kg * 10000) / (m.height_cm * m.height_cm);
      let score = 0;
      if (m.age > 35) score++;
      if (m.earlier_births > 2) score++;
      if (m.smoker) score++;
      if (bmi >= 30) score++;
      if (bmi >= 40) score++;
      if (m.birth === "emergency caesarean") score += 2;
      else if (m.birth !== "unassisted") score++;
      if (m.labour_hours > 24) score++;
      if (m.blood_loss_ml > 1000 || m.transfusion) score++;
      if (m.earlier_clot === null) score++;
      if (m.earlier_clot) score += 4;
      let days = score >= 5 ? 42 : score >= 2 ? 10 : 0;
      if (m.earlier_clot) days = 42;
      if (m.platelets < 75) days = 0;
      return { score, heparin_days: days };
    };
planted:
  a loss of exactly 1000 ml scores: [rule.py, "blood_loss_ml > 1000", "blood_loss_ml >= 1000"]
  the index is rounded: [rule.py, "weight_kg * 10000 / height_cm**2", "round(weight_kg * 10000 / height_cm**2, 1)"]
  an unknown clot history is read as no: [rule.js, "  if (m.earlier_clot === null) score++;\n", ""]
  an earlier clot alone gets the short course: [rule.py, "earlier_clot or score >= 5", "score >= 5"]
  the platelet limit is 80: [rule.js, "m.platelets < 75", "m.platelets < 80"]
other:
  blood loss and transfusion score a point each:
    [rule.py, "blood_loss_ml > 1000 or transfusion", "(blood_loss_ml > 1000) + transfusion"]
  an earlier clot overrides low platelets:
    - rule.js
    - "if (m.platelets < 75) days"
    - "else if (m.platelets < 75) days"
  low platelets wipe out the score: [rule.py, "        days = 0\n", "        score = days = 0\n"]
  an unknown clot history gets the long course:
    [rule.py, "elif earlier_clot or", "elif earlier_clot is not False or"]
  a long labour scores only with a vaginal birth:
    [rule.js, "m.labour_hours > 24", 'm.labour_hours > 24 && !m.birth.endsWith("caesarean")']
second: |
  def rule(
      age, earlier_births, smoker, weight_kg, height_cm, birth, labour_hours, blood_loss_ml, transfusion,
      earlier_clot, platelets,
  ):
      score = sum([age > 35, earlier_births >= 3, smoker, labour_hours > 24, blood_loss_ml > 1000 or transfusion])
      bmi = weight_kg * 10000 / height_cm**2
      score += 2 if bmi >= 40 else 1 if bmi >= 30 else 0
      score += {"emergency caesarean": 2, "planned caesarean": 1, "forceps": 1}.get(birth, 0)
      score += 1 if earlier_clot is None else 4 if earlier_clot else 0
      if platelets < 75:
          days = 0
      elif earlier_clot or score >= 5:
          days = 42
      else:
          days = 10 if score >= 2 else 0
      return {"score": score, "heparin_days": days}
