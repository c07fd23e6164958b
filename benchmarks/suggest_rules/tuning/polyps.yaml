source: |
  Surveillance after colonoscopy: regional recommendations

  Hyperplastic polyps under 10 mm are of no significance and should be left out of all that follows. A significant polyp is advanced if it measures 10 mm or more or shows
  high-grade dysplasia.

  We recommend a site check at 6 months when any polyp of 20 mm or more was removed piecemeal. Otherwise, we recommend a repeat at 12 months if bowel preparation was poor.
  Otherwise, we recommend 36 months for patients with five or more significant polyps, or with two or more of which at least one is advanced; and 60 months for those with a single advanced
  polyp, or with any significant polyp and an affected first-degree relative. An uncertain family history is handled as a positive one. Other patients are discharged.

  Patients over 75 should be discharged in place of 36- or 60-month surveillance. Age is no bar to the earlier examinations.
contract: |
  inputs:
    age: {type: integer, min: 40, max: 90}
    preparation: {type: choice, choices: [good, fair, poor]}
    family_history: {type: boolean, may_be_unknown: true}
    polyps:
      type: list
      max_length: 6
      of:
        type: group
        fields:
          kind: {type: choice, choices: [adenoma, serrated, hyperplastic]}
          mm: {type: integer, min: 1, max: 25}
          high_grade: {type: boolean}
          piecemeal: {type: boolean}
  outputs:
    follow_up: {type: choice, choices: [6 months, 12 months, 36 months, 60 months, discharge]}
right:
  rule.py: |
    def rule(age, preparation, family_history, polyps):
        significant = [p for p in polyps if p["kind"] != "hyperplastic" or p["mm"] >= 10]
        advanced = any(p["mm"] >= 10 or p["high_grade"] for p in significant)
        if any(p["mm"] >= 20 and p["piecemeal"] for p in significant):
            return "6 months"
        if preparation == "poor":
            return "12 months"
        if age > 75:
            return "discharge"
        if len(significant) >= 5 or (len(significant) >= 2 and advanced):
            return "36 months"
        if advanced or (significant and family_history is not False):
            return "60 months"
        return "discharge"
planted:
  seventy-five is discharged: [rule.py, "age > 75", "age >= 75"]
  an uncertain family history is read as no: [rule.py, "family_history is not False", "family_history"]
  advanced needs size and dysplasia: [rule.py, '10 or p["high_grade"]', '10 and p["high_grade"]']
  large hyperplastic polyps are left out: [rule.py, ' or p["mm"] >= 10]', "]"]
  a site check starts at 15 mm: [rule.py, ">= 20", ">= 15"]
other:
  size and piecemeal removal may be of different polyps: [rule.py, 'p["mm"] >= 20 and p["piecemeal"]', 'p["mm"] >= 20 for p in significant) and any(p["piecemeal"]']
  age bars the repeat for poor preparation: [rule.py, "    if age > 75:\n        return \"discharge\"\n", "", "    if preparation", "    if age > 75:\n        return \"discharge\"\n    if preparation"]
  insignificant polyps count towards two: [rule.py, "len(significant) >= 2", "len(polyps) >= 2"]
  family history alone earns surveillance: [rule.py, "(significant and family_history is not False)", "family_history is not False"]
  fair preparation is repeated too: [rule.py, '== "poor"', '!= "good"']
