source: |
  Regional kidney sharing scheme: the score of a patient for an offered organ.

  1. An organ of group O may go to any patient, one of group A or B to a patient of the same group or of group AB, and
     one of group AB only to AB. For any other pairing the score is 0. Identical groups earn 15 points.
  2. Waiting earns 1 point for each completed 30 days on dialysis or on the list, whichever is longer, up to 60 points.
  3. Tissue match starts at 40 points. Take off 12 for each DR mismatch and 4 for each B mismatch.
  4. A patient whose antibodies react with 85% of donors or more earns 25 points; with 98% or more, 70 instead.
  5. A patient under 18 earns 30 points. From an adult's score take 1 point for each year by which the gap in age
     between donor and patient, in either direction, exceeds 20.
  6. The score of a permitted pairing is never less than 1.
contract: |
  inputs:
    donor:
      type: group
      fields:
        blood: {type: choice, choices: [O, A, B, AB]}
        age: {type: integer, min: 5, max: 80}
    patient:
      type: group
      fields:
        blood: {type: choice, choices: [O, A, B, AB]}
        age: {type: integer, min: 2, max: 80}
        days_listed: {type: integer, min: 0, max: 3000}
        days_on_dialysis: {type: integer, min: 0, max: 3000, may_be_none: true}
        antibody_percent: {type: integer, min: 0, max: 100}
    dr_mismatches: {type: integer, min: 0, max: 2}
    b_mismatches: {type: integer, min: 0, max: 2}
  outputs:
    score: {type: integer, min: 0, max: 400}
right:
  rule.py: |
    GIVES_TO = {"O": ["O", "A", "B", "AB"], "A": ["A", "AB"], "B": ["B", "AB"], "AB": ["AB"]}


    def rule(donor, patient, dr_mismatches, b_mismatches):
        if patient["blood"] not in GIVES_TO[donor["blood"]]:
            return 0
        score = 15 if patient["blood"] == donor["blood"] else 0

        waited = max(patient["days_on_dialysis"] or 0, patient["days_listed"])
        score += min(waited // 30, 60)
        score += 40 - 12 * dr_mismatches - 4 * b_mismatches

        if patient["antibody_percent"] >= 98:
            score += 70
        elif patient["antibody_percent"] >= 85:
            score += 25

        if patient["age"] < 18:
            score += 30
        else:
            score -= max(abs(donor["age"] - patient["age"]) - 20, 0)
        return max(score, 1)
planted:
  the months of waiting are rounded: [rule.py, "waited // 30", "round(waited / 30)"]
  98 percent earns the lower bonus: [rule.py, ">= 98", "> 98"]
  an eighteen-year-old is a child: [rule.py, "< 18", "<= 18"]
  waiting is capped at 72: [rule.py, ", 60)", ", 72)"]
  the least score is 0: [rule.py, "max(score, 1)", "max(score, 0)"]
other:
  the antibody bonuses add up: [rule.py, "elif patient", "if patient"]
  only an older donor is penalised: [rule.py, 'abs(donor["age"] - patient["age"])', 'donor["age"] - patient["age"]']
  dialysis time replaces list time:
    - rule.py
    - 'max(patient["days_on_dialysis"] or 0, patient["days_listed"])'
    - 'patient["days_on_dialysis"] or patient["days_listed"]'
  children lose points for the age gap too: [rule.py, "    else:\n        score -=", "    score -="]
  donor and patient are swapped in the table:
    [rule.py, 'patient["blood"] not in GIVES_TO[donor["blood"]]', 'donor["blood"] not in GIVES_TO[patient["blood"]]']
