source: |
  Can I get an insulin pump?

  We fund pumps for people with type 1 diabetes, and for people whose pancreas has been removed. We do not fund them
  for type 2 or gestational diabetes.

  Children under 12 need show nothing more. Everyone else must have finished our carbohydrate counting course and have
  been on several injections a day for at least 6 months, though we waive the 6 months during pregnancy. One of these
  must also be true:

  - your HbA1c is 69 mmol/mol or more (in pregnancy, above 48);
  - you have had two or more severe hypos in the last year;
  - you have had one severe hypo in the last year and you no longer feel hypos coming on.

  If we have no recent HbA1c and the answer hangs on it, we will ask for a blood test before we decide.
contract: |
  inputs:
    diabetes: {type: choice, choices: [type 1, type 2, gestational, pancreas removed]}
    age: {type: integer, min: 1, max: 90}
    course_finished: {type: boolean}
    months_on_injections: {type: integer, min: 0, max: 120}
    pregnant: {type: boolean}
    hba1c: {type: integer, min: 30, max: 130, unit: mmol/mol, may_be_unknown: true}
    severe_hypos: {type: integer, min: 0, max: 6, label: Severe hypos in the last year}
    feels_hypos: {type: boolean}
  outputs:
    answer: {type: choice, choices: [funded, not funded, blood test]}
  accepts: not pregnant or 14 <= age <= 55
right:
  rule.py: |
    def rule(person):
        if person["diabetes"] not in ("type 1", "pancreas removed"):
            return "not funded"
        if person["age"] < 12:
            return "funded"

        established = person["months_on_injections"] >= 6 or person["pregnant"]
        if not (person["course_finished"] and established):
            return "not funded"

        hypos, hba1c = person["severe_hypos"], person["hba1c"]
        if hypos >= 2 or (hypos == 1 and not person["feels_hypos"]):
            return "funded"
        if hba1c is None:
            return "blood test"
        high = hba1c > 48 if person["pregnant"] else hba1c >= 69
        return "funded" if high else "not funded"
planted:
  48 is high in pregnancy: [rule.py, "hba1c > 48", "hba1c >= 48"]
  a missing result is not high: [rule.py, 'return "blood test"', 'return "not funded"']
  the six months hold in pregnancy: [rule.py, ' or person["pregnant"]', ""]
  the course or the injections will do: [rule.py, "and established", "or established"]
  childhood ends at 16: [rule.py, "< 12", "< 16"]
other:
  a test is asked for though the hypos settle it:
    - rule.py
    - "    if hba1c is None:\n        return \"blood test\"\n"
    - ""
    - "    if hypos >= 2"
    - "    if hba1c is None:\n        return \"blood test\"\n    if hypos >= 2"
  pregnancy waives the course too:
    - rule.py
    - ' or person["pregnant"]'
    - ""
    - 'if not (person["course_finished"] and established)'
    - 'if not person["pregnant"] and not (person["course_finished"] and established)'
  awareness is read the wrong way round: [rule.py, 'not person["feels_hypos"]', 'person["feels_hypos"]']
  children are funded whatever the type:
    - rule.py
    - "    if person[\"age\"] < 12:\n        return \"funded\"\n"
    - ""
    - "def rule(person):\n"
    - "def rule(person):\n    if person[\"age\"] < 12:\n        return \"funded\"\n"
  gestational diabetes is let in by pregnancy:
    [rule.py, '"pancreas removed"):', '"pancreas removed") and not person["pregnant"]:']
