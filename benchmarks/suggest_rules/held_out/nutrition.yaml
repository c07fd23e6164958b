source: |
  Screen each resident of the care home for malnutrition once a month, and add up four parts.

  Body mass index is the weight in kilograms divided by the square of the height in metres. It scores 2 below 18.5, and
  1 from 18.5 to below 20. From the age of 80, the band that scores 1 runs to below 22. Where the height cannot be
  measured, use the upper arm instead: a circumference below 23.5 cm scores 1.

  Weight lost in six months, as a share of the earlier weight, scores 1 from 5% to 10% and 2 above 10%. Do not score a
  loss that was planned. Add 2 if the resident is acutely ill and has eaten almost nothing for five days or more. Add 1
  for difficulty in swallowing, a need for help with eating, or both.

  A total of 0 is low risk, 1 or 2 is medium and 3 or more is high. A resident who scores 2 for weight lost is at high
  risk whatever the total.
contract: |
  inputs:
    age: {type: integer, min: 65, max: 105}
    weight: {type: number, min: 32, max: 120, places: 1, unit: kg}
    earlier_weight: {type: number, min: 32, max: 120, places: 1, unit: kg, label: Weight six months ago}
    height: {type: integer, min: 135, max: 195, unit: cm, may_be_unknown: true}
    arm: {type: number, min: 16, max: 42, places: 1, unit: cm, label: Upper arm circumference}
    planned_loss: {type: boolean}
    acutely_ill: {type: boolean}
    days_not_eating: {type: integer, min: 0, max: 14}
    swallowing_difficulty: {type: boolean}
    help_with_eating: {type: boolean}
  outputs:
    total: {type: integer, min: 0, max: 8}
    risk: {type: choice, choices: [low, medium, high]}
right:
  rule.py: |
    from decimal import Decimal

    def rule(age, weight: Decimal, earlier_weight: Decimal, height, arm, planned_loss, acutely_ill,
             days_not_eating, swallowing_difficulty, help_with_eating):
        if height is None:
            build = 1 if arm < 23.5 else 0
        else:
            index = weight * 10000 / height**2
            upper = 22 if age >= 80 else 20
            build = 2 if index < 18.5 else 1 if index < upper else 0
        percent = 0 if planned_loss else (earlier_weight - weight) * 100 / earlier_weight
        loss = 2 if percent > 10 else 1 if percent >= 5 else 0
        total = build + loss
        if acutely_ill and days_not_eating >= 5:
            total += 2
        total += int(swallowing_difficulty or help_with_eating)
        risk = "high" if total >= 3 or loss == 2 else "medium" if total else "low"
        return {"total": total, "risk": risk}
  rule.js: |
    exports.rule = (r) => {
      const now = Math.round(r.weight * 10), before = Math.round(r.earlier_weight * 10);
      let build = 0;
      if (r.height !== null) {
        const index = (now * 1000) / (r.height * r.height);
        if (index < 18.5) build = 2;
        else if (index < (r.age > 79 ? 22 : 20)) build = 1;
      } else if (r.arm < 23.5) build = 1;
      const percent = ((before - now) * 100) / before;
      let loss = 0;
      if (!r.planned_loss && percent >= 5) loss = percent > 10 ? 2 : 1;
      const illness = r.acutely_ill && r.days_not_eating > 4 ? 2 : 0;
      const eating = r.swallowing_difficulty || r.help_with_eating ? 1 : 0;
      const total = build + loss + illness + eating;
      if (total > 2 || loss === 2) return { total, risk: "high" };
      return { total, risk: total > 0 ? "medium" : "low" };
    };
planted:
  the wider band starts at 81: [rule.py, "age >= 80", "age > 80"]
  illness or not eating is enough: [rule.js, "r.acutely_ill && ", "r.acutely_ill || "]
  the index is rounded to one place: [rule.py, "weight * 10000 / height**2", "round(weight * 10000 / height**2, 1)"]
  a large loss is not high risk by itself: [rule.js, " || loss === 2", ""]
  the arm limit is 22.5: [rule.py, "arm < 23.5", "arm < 22.5"]
other:
  the loss is a share of the present weight: [rule.py, "100 / earlier_weight", "100 / weight"]
  a gain scores as a loss: [rule.js, "(before - now)", "Math.abs(before - now)"]
  swallowing and help each score: [rule.py, "difficulty or help", "difficulty + help"]
  a thin arm scores even when the height is known: [rule.js, "} else if (r.arm", "}\n  if (build === 0 && r.arm"]
  any part that scores 2 is high risk: [rule.js, "loss === 2", "[build, loss, illness].includes(2)"]
second: |
  from fractions import Fraction


  def rule(
      age, weight, earlier_weight, height, arm, planned_loss, acutely_ill, days_not_eating, swallowing_difficulty,
      help_with_eating,
  ):
      now, earlier = Fraction(str(weight)), Fraction(str(earlier_weight))
      if height is None:
          total = 1 if arm < 23.5 else 0
      else:
          bmi = now * 10000 / height**2
          total = 2 if bmi < Fraction(37, 2) else 1 if bmi < (22 if age >= 80 else 20) else 0
      percent = 0 if planned_loss else (earlier - now) * 100 / earlier
      loss = 2 if percent > 10 else 1 if percent >= 5 else 0
      total += loss
      if acutely_ill and days_not_eating >= 5:
          total += 2
      if swallowing_difficulty or help_with_eating:
          total += 1
      risk = "high" if total >= 3 or loss == 2 else "medium" if total >= 1 else "low"
      return {"total": total, "risk": risk}
