source: |
  The cardiology clinic scores an adult who has fainted.

  Known heart disease scores 1. A systolic pressure below 90 or above 180 scores 2. A troponin above the upper limit,
  which is 16 ng/l for women and 34 ng/l for men, scores 2; if troponin was not measured, score 1 from the age of 65 and
  nothing below it. On the ECG, a QRS wider than 130 ms scores 1, and a corrected QT longer than 480 ms scores 2. Where
  the QRS is wider than 130 ms, the QT limit is 500 ms instead. With a paced rhythm, neither ECG item is scored.
  Fainting on exertion or lying down scores 2. Fainting after pain or long standing takes 1 off, but only for a patient
  without heart disease. The total may be negative.

  Discharge at 0 or less, observe at 1 to 3, and admit at 4 or more. A patient with a pulse below 40 is admitted
  whatever the score, and one with a paced rhythm is at least observed.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 100}
    sex: {type: choice, choices: [female, male]}
    heart_disease: {type: boolean}
    systolic: {type: integer, min: 60, max: 220, unit: mmHg}
    pulse: {type: integer, min: 25, max: 160}
    troponin: {type: integer, min: 0, max: 200, unit: ng/l, may_be_unknown: true}
    qrs: {type: integer, min: 60, max: 200, unit: ms}
    qtc: {type: integer, min: 340, max: 600, unit: ms}
    paced: {type: boolean}
    setting: {type: choice, choices: [exertion, lying down, pain, long standing, other]}
  outputs:
    score: {type: integer, min: -1, max: 12}
    plan: {type: choice, choices: [discharge, observe, admit]}
right:
  rule.py: |
    def rule(age, sex, heart_disease, systolic, pulse, troponin, qrs, qtc, paced, setting):
        score = int(heart_disease)
        if systolic < 90 or systolic > 180:
            score += 2
        if troponin is None:
            score += age >= 65
        elif troponin > (16 if sex == "female" else 34):
            score += 2
        if not paced:
            wide = qrs > 130
            score += wide
            if qtc > (500 if wide else 480):
                score += 2
        if setting in ("exertion", "lying down"):
            score += 2
        elif setting in ("pain", "long standing") and not heart_disease:
            score -= 1
        if pulse < 40 or score >= 4:
            plan = "admit"
        elif paced or score >= 1:
            plan = "observe"
        else:
            plan = "discharge"
        return {"score": score, "plan": plan}
  rule.js: |
    exports.rule = (p) => {
      const upper = { female: 16, male: 34 }[p.sex];
      const reflex = p.setting === "pain" || p.setting === "long standing";
      let score = p.heart_disease ? 1 : 0;
      if (p.systolic < 90 || p.systolic > 180) score += 2;
      if (p.troponin === null) score += p.age >= 65 ? 1 : 0;
      else if (p.troponin > upper) score += 2;
      const wide = p.qrs > 130, long = p.qtc > (wide ? 500 : 480);
      if (!p.paced) score += (wide ? 1 : 0) + (long ? 2 : 0);
      if (p.setting === "exertion" || p.setting === "lying down") score += 2;
      if (reflex && !p.heart_disease) score -= 1;
      let plan = score > 3 ? "admit" : score > 0 ? "observe" : "discharge";
      if (p.paced && plan === "discharge") plan = "observe";
      if (p.pulse < 40) plan = "admit";
      return { score, plan };
    };
planted:
  a pulse of 40 admits: [rule.py, "pulse < 40", "pulse <= 40"]
  the limit for women is 14: [rule.js, "female: 16", "female: 14"]
  the point comes off despite heart disease: [rule.py, " and not heart_disease", ""]
  a paced patient may be discharged: [rule.py, "paced or score >= 1", "score >= 1"]
  troponin is compared as text: [rule.js, "p.troponin > upper", "String(p.troponin) > String(upper)"]
other:
  a troponin of zero is taken as not measured: [rule.js, "p.troponin === null", "!p.troponin"]
  the total stops at zero: [rule.py, '"score": score', '"score": max(score, 0)']
  a paced patient is observed instead of admitted: [rule.js, 'p.paced && plan === "discharge"', "p.paced"]
  only the higher ECG item counts:
    [rule.js, "(wide ? 1 : 0) + (long ? 2 : 0)", "Math.max(wide ? 1 : 0, long ? 2 : 0)"]
  the two QT limits are swapped: [rule.py, "500 if wide else 480", "480 if wide else 500"]
second: |
  def rule(age, sex, heart_disease, systolic, pulse, troponin, qrs, qtc, paced, setting):
      score = 1 if heart_disease else 0
      if systolic < 90 or systolic > 180:
          score += 2
      if troponin is None:
          score += 1 if age >= 65 else 0
      elif troponin > (16 if sex == "female" else 34):
          score += 2
      if not paced:
          if qrs > 130:
              score += 1
          if qtc > (500 if qrs > 130 else 480):
              score += 2
      if setting in ("exertion", "lying down"):
          score += 2
      elif setting in ("pain", "long standing") and not heart_disease:
          score -= 1
      if score >= 4 or pulse < 40:
          plan = "admit"
      elif score >= 1 or paced:
          plan = "observe"
      else:
          plan = "discharge"
      return {"score": score, "plan": plan}
