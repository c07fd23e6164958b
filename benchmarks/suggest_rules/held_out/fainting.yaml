source: |
  Score each adult who comes to the emergency department after a faint.

  Age scores 1 from 60 and 2 from 80. Known heart disease scores 1. A systolic pressure below 90 or above 180, lying or
  standing, scores 2, once. A corrected QT interval above 480 ms scores 2; correct it by dividing the measured interval
  by the square root of the time between beats in seconds. Troponin scores 2 if it is above 14 ng/L in a woman or above
  22 ng/L in a man. A faint during exertion scores 2. A faint after long standing or pain takes 1 off, and so does a
  fall in systolic pressure of 20 or more on standing, but at most 1 is taken off in all. The total is never below 0.

  Admit at 5 or more, observe at 2 to 4, and otherwise discharge. A troponin that was not measured scores nothing, but a
  patient with heart disease is not discharged without one: observe instead.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 100}
    sex: {type: choice, choices: [female, male]}
    heart_disease: {type: boolean}
    lying: {type: integer, min: 70, max: 210, unit: mmHg, label: Systolic pressure lying}
    standing: {type: integer, min: 60, max: 210, unit: mmHg, label: Systolic pressure standing}
    qt: {type: integer, min: 280, max: 560, unit: ms, label: Measured QT interval}
    pulse: {type: integer, min: 35, max: 140, unit: beats a minute}
    troponin: {type: integer, min: 0, max: 120, unit: ng/L, may_be_unknown: true}
    setting: {type: choice, choices: [exertion, long standing, pain, other]}
  outputs:
    score: {type: integer}
    action: {type: choice, choices: [discharge, observe, admit]}
right:
  rule.py: |
    def rule(age, sex, heart_disease, lying, standing, qt, pulse, troponin, setting):
        score = 2 if age >= 80 else 1 if age >= 60 else 0
        score += heart_disease
        score += 2 * any(each < 90 or each > 180 for each in (lying, standing))
        if qt * qt * pulse > 480 * 480 * 60:
            score += 2
        if troponin is not None and troponin > (14 if sex == "female" else 22):
            score += 2
        if setting == "exertion":
            score += 2
        if setting in ("long standing", "pain") or lying - standing >= 20:
            score -= 1
        score = max(score, 0)
        untested = heart_disease and troponin is None
        action = "admit" if score >= 5 else "observe" if score >= 2 or untested else "discharge"
        return {"score": score, "action": action}
  rule.js: |
    exports.rule = (p) => {
      const qtc = p.qt / Math.sqrt(60 / p.pulse);
      const reflex = p.setting === "long standing" || p.setting === "pain";
      const postural = p.lying - p.standing >= 20;
      let score = (p.age >= 60) + (p.age >= 80) + p.heart_disease;
      if (Math.min(p.lying, p.standing) < 90 || Math.max(p.lying, p.standing) > 180) score += 2;
      if (qtc > 480 + 1e-9) score += 2;
      if (p.troponin !== null && p.troponin > (p.sex === "male" ? 22 : 14)) score += 2;
      if (p.setting === "exertion") score += 2;
      score = Math.max(score - (reflex || postural), 0);
      let action = score > 4 ? "admit" : score > 1 ? "observe" : "discharge";
      if (action === "discharge" && p.heart_disease && p.troponin === null) action = "observe";
      return { score, action };
    };
planted:
  a fall of exactly 20 does not count: [rule.py, "standing >= 20", "standing > 20"]
  the corrected interval is rounded: [rule.js, "qtc > 480", "Math.round(qtc) > 480"]
  an unmeasured troponin is read as normal: [rule.py, " or untested", ""]
  the troponin limit for men is 20: [rule.js, "? 22", "? 20"]
  a setting and a fall are both needed: [rule.js, "reflex || postural", "reflex && postural"]
other:
  each abnormal pressure scores: [rule.py, "2 * any(", "2 * sum("]
  a rise on standing counts as a fall: [rule.js, "p.lying - p.standing", "Math.abs(p.lying - p.standing)"]
  the cube root corrects the interval: [rule.js, "Math.sqrt", "Math.cbrt"]
  a troponin of zero is taken as not measured: [rule.py, "and troponin is None", "and not troponin"]
  a missing troponin turns admission into observation:
    [rule.py, 'action = "admit" if', 'action = "observe" if untested else "admit" if']
second: |
  def rule(age, sex, heart_disease, lying, standing, qt, pulse, troponin, setting):
      score = 2 if age >= 80 else 1 if age >= 60 else 0
      if heart_disease:
          score += 1
      if min(lying, standing) < 90 or max(lying, standing) > 180:
          score += 2
      if qt * qt * pulse > 480 * 480 * 60:
          score += 2
      if troponin is not None and troponin > (14 if sex == "female" else 22):
          score += 2
      if setting == "exertion":
          score += 2
      if setting in ("long standing", "pain") or lying - standing >= 20:
          score -= 1
      score = max(score, 0)
      if score >= 5:
          action = "admit"
      elif score >= 2 or (heart_disease and troponin is None):
          action = "observe"
      else:
          action = "discharge"
      return {"score": score, "action": action}
