source: |
  Daily organ dysfunction score for the intensive care unit

  Score four systems and add them. Within a system, take the highest row that applies.

  Lungs. Divide the arterial oxygen (kPa) by the inspired oxygen as a fraction. Under 40 scores 1, under 27 scores 2 and
  under 13 scores 3. A patient who is not ventilated scores at most 2.

  Circulation. A mean pressure under 70 mmHg scores 1. Any noradrenaline scores 2, and more than 0.10 micrograms per
  kilogram per minute scores 3.

  Kidneys. Creatinine of 110 or more scores 1, 170 or more scores 2, and 300 or more scores 3. Urine under 500 ml a day
  scores 2. Dialysis scores 3 whatever the results.

  Brain. A coma scale of 13 or 14 scores 1, 9 to 12 scores 2, and 8 or less scores 3. In a sedated patient use the value
  from before sedation; if there is none on record, score 0.

  Call the consultant if the total is 8 or more, or if two or more systems score 3.
contract: |
  inputs:
    oxygen_kpa: {type: number, min: 4, max: 40, places: 1}
    inspired_percent: {type: integer, min: 21, max: 100}
    ventilated: {type: boolean}
    mean_pressure: {type: integer, min: 30, max: 140}
    noradrenaline: {type: number, min: 0, max: 0.5, places: 2}
    creatinine: {type: integer, min: 30, max: 600}
    urine_ml: {type: integer, min: 0, max: 4000}
    dialysis: {type: boolean}
    coma_scale: {type: integer, min: 3, max: 15}
    sedated: {type: boolean}
    coma_before_sedation: {type: integer, min: 3, max: 15, may_be_unknown: true}
  outputs:
    total: {type: integer, min: 0, max: 12}
    call_consultant: {type: boolean}
right:
  rule.py: |
    def lungs(p):
        ratio = round(p["oxygen_kpa"] * 100 / p["inspired_percent"], 6)
        score = sum(ratio < limit for limit in (40, 27, 13))
        return score if p["ventilated"] else min(score, 2)


    def circulation(p):
        if p["noradrenaline"] > 0.1:
            return 3
        if p["noradrenaline"] > 0:
            return 2
        return 1 if p["mean_pressure"] < 70 else 0


    def kidneys(p):
        if p["dialysis"]:
            return 3
        score = sum(p["creatinine"] >= limit for limit in (110, 170, 300))
        if p["urine_ml"] < 500:
            score = max(score, 2)
        return score


    def brain(p):
        scale = p["coma_before_sedation"] if p["sedated"] else p["coma_scale"]
        if scale is None:
            return 0
        return sum(scale <= limit for limit in (14, 12, 8))


    def rule(patient):
        scores = [system(patient) for system in (lungs, circulation, kidneys, brain)]
        total = sum(scores)
        return {"total": total, "call_consultant": total >= 8 or scores.count(3) >= 2}
planted:
  the ratio is rounded to a whole number: [rule.py, '"inspired_percent"], 6)', '"inspired_percent"])']
  a pressure of 70 scores: [rule.py, "< 70", "<= 70"]
  the second creatinine band starts at 180: [rule.py, "170", "180"]
  the lung cap is dropped: [rule.py, 'score if p["ventilated"] else min(score, 2)', "score"]
  two failed systems alone raise no call: [rule.py, " or scores.count(3) >= 2", ""]
other:
  low urine overwrites a higher kidney score: [rule.py, "score = max(score, 2)", "score = 2"]
  the sedated value stands in for a missing one:
    - rule.py
    - 'p["coma_before_sedation"] if p["sedated"]'
    - '(p["coma_before_sedation"] or p["coma_scale"]) if p["sedated"]'
  low urine is added to the creatinine score: [rule.py, "max(score, 2)", "min(score + 2, 3)"]
  a normal pressure hides a low dose:
    [rule.py, 'if p["noradrenaline"] > 0:', 'if p["noradrenaline"] > 0 and p["mean_pressure"] < 70:']
  unventilated lungs lose a point at every level: [rule.py, "min(score, 2)", "max(score - 1, 0)"]
