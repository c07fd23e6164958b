source: |
  Initial screening of enquiries from prospective foster carers

  The duty worker will decline an enquiry where the applicant is under 21 or has a conviction for an offence against a child.
  An enquiry will also be declined where there is no spare bedroom, although a bedroom is not needed to foster a child under 2.
  Households in which anybody smokes are not considered for children under 5.

  An enquiry that is not declined goes to the team manager if the applicant has any other conviction less than 10 years old, if
  the household already includes three or more children, or if the applicant works more than 30 hours a week and the child is
  under 11. The point about working hours is waived for relatives of the child. Where the criminal record check has not come
  back, the enquiry likewise goes to the manager. All others proceed to assessment.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 80, label: Applicant's age}
    child_age: {type: integer, min: 0, max: 17}
    record: {type: choice, choices: [clear, against a child, other conviction], may_be_unknown: true}
    years_since: {type: integer, min: 0, max: 30, label: Complete years since the latest conviction if there is one}
    spare_bedrooms: {type: integer, min: 0, max: 3}
    smoker: {type: boolean}
    children_at_home: {type: integer, min: 0, max: 5}
    work_hours: {type: integer, min: 0, max: 60}
    relative: {type: boolean}
  outputs:
    outcome: {type: choice, choices: [decline, manager, proceed]}
right:
  rule.py: |
    def rule(age, child_age, record, years_since, spare_bedrooms, smoker, children_at_home, work_hours, relative):
        if age < 21 or record == "against a child":
            return "decline"
        if spare_bedrooms == 0 and child_age >= 2:
            return "decline"
        if smoker and child_age < 5:
            return "decline"
        recent = record == "other conviction" and years_since < 10
        busy = work_hours > 30 and child_age < 11 and not relative
        if record is None or recent or busy or children_at_home >= 3:
            return "manager"
        return "proceed"
planted:
  a child of two needs no bedroom: [rule.py, "child_age >= 2", "child_age > 2"]
  a missing check is clear: [rule.py, "record is None or ", ""]
  full time starts above 35 hours: [rule.py, "> 30", "> 35"]
  smokers are always declined: [rule.py, "smoker and child_age < 5", "smoker"]
  a conviction of ten years is recent: [rule.py, "< 10", "<= 10"]
other:
  relatives never go to the manager: [rule.py, " and not relative", "", "if record is None or recent or busy or children_at_home >= 3:", "if not relative and (record is None or recent or busy or children_at_home >= 3):"]
  a missing check is referred before anything is declined: [rule.py, "record is None or ", "", "    if age < 21", "    if record is None:\n        return \"manager\"\n    if age < 21"]
  the foster child is counted in the household: [rule.py, "children_at_home >= 3", "children_at_home + 1 >= 3"]
  old offences against a child lapse: [rule.py, 'or record == "against a child"', 'or (record == "against a child" and years_since < 10)']
  one age limit serves smoking and work: [rule.py, "    if smoker and child_age < 5:", "    young = child_age < 5\n    if smoker and young:", "child_age < 11", "young"]
