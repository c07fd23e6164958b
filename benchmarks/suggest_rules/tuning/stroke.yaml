source: |
  # Anticoagulation in atrial fibrillation

  Score 1 each for heart failure, hypertension and diabetes, and 2 for an earlier stroke. Age 65 to 74 scores 1, and 75
  or over scores 2. Women score 1 more, but only if they have scored something else.

  Offer treatment at a score of 2 or more in men, and 3 or more in women. Consider it at one point less. Anyone with a
  mechanical valve is offered it, whatever the score. Where platelets are below 50, or there was a major bleed in the
  last 90 days, seek advice instead of offering or considering it.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 110}
    sex: {type: choice, choices: [male, female]}
    heart_failure: {type: boolean}
    hypertension: {type: boolean}
    diabetes: {type: boolean}
    stroke: {type: boolean}
    valve: {type: choice, choices: [native, tissue, mechanical]}
    platelets: {type: integer, min: 5, max: 900, may_be_unknown: true}
    days_since_bleed: {type: integer, min: 0, max: 3650, may_be_none: true}
  outputs:
    advice: {type: choice, choices: [no treatment, consider, offer, seek advice]}
right:
  rule.js: |
    exports.rule = (p) => {
      let score = p.heart_failure + p.hypertension + p.diabetes + (p.stroke ? 2 : 0);
      score += p.age >= 75 ? 2 : p.age >= 65 ? 1 : 0;
      const woman = p.sex === "female";
      if (woman && score > 0) score += 1;
      const needed = woman ? 3 : 2;
      let advice = score >= needed ? "offer" : score === needed - 1 ? "consider" : "no treatment";
      if (p.valve === "mechanical") advice = "offer";
      const low = p.platelets !== null && p.platelets < 50;
      const bled = p.days_since_bleed !== null && p.days_since_bleed <= 90;
      return advice !== "no treatment" && (low || bled) ? "seek advice" : advice;
    };
planted:
  75 scores 1: [rule.js, ">= 75", "> 75"]
  platelets of 50 are low: [rule.js, "< 50", "<= 50"]
  a stroke scores 1: [rule.js, "stroke ? 2", "stroke ? 1"]
  unknown platelets are low: [rule.js, "p.platelets !== null && ", ""]
  both risks are needed: [rule.js, "low || bled", "low && bled"]
other:
  any replaced valve counts: [rule.js, '=== "mechanical"', '!== "native"']
  a valve outranks bleeding: [rule.js, '"mechanical") advice = "offer"', '"mechanical") return "offer"']
  advice is sought for everyone: [rule.js, 'advice !== "no treatment" && ', ""]
  one threshold for both sexes: [rule.js, "woman ? 3 : 2", "2"]
  any bleed counts: [rule.js, " && p.days_since_bleed <= 90", ""]
