source: |
  4. Qualification for jury service
  (1) A person is qualified to serve if, on the first day of the sitting, he or she has attained the age of 18 and has not
  attained the age of 76, and is entered on the electoral register.
  (2) A person is not qualified if on bail, or if he or she has ever been sentenced to imprisonment for 60 months or more.

  5. Excusal as of right
  (1) A qualified person may claim to be excused who (a) has attained the age of 71 on that day, (b) is a serving member of the
  armed forces, or (c) last served on a jury less than 730 days before that day.
  (2) Service on a coroner's jury is disregarded for the purposes of subsection (1)(c).
  (3) Every other qualified person must serve.

  A person born on 29 February attains an age on 1 March in a common year.
contract: |
  inputs:
    born: {type: date, min: 1940-01-01, max: 2012-12-31}
    sitting: {type: date, min: 2025-01-01, max: 2026-12-31, label: First day of the sitting}
    registered: {type: boolean}
    on_bail: {type: boolean}
    longest_sentence: {type: integer, min: 0, max: 90, unit: months}
    armed_forces: {type: boolean}
    last_served: {type: date, min: 2020-01-01, max: 2024-12-31, may_be_none: true}
    coroners_jury: {type: boolean, label: The last service was on a coroner's jury}
  outputs:
    status: {type: choice, choices: [not qualified, may be excused, must serve]}
right:
  rule.py: |
    def rule(born, sitting, registered, on_bail, longest_sentence, armed_forces, last_served, coroners_jury):
        age = sitting.year - born.year - ((sitting.month, sitting.day) < (born.month, born.day))
        if not (18 <= age < 76 and registered):
            return "not qualified"
        if on_bail or longest_sentence >= 60:
            return "not qualified"
        recent = last_served is not None and (sitting - last_served).days < 730 and not coroners_jury
        if age >= 71 or armed_forces or recent:
            return "may be excused"
        return "must serve"
planted:
  a sentence of 60 months does not disqualify: [rule.py, ">= 60", "> 60"]
  bail and a sentence are both required: [rule.py, "on_bail or", "on_bail and"]
  a coroner's jury counts: [rule.py, " and not coroners_jury", ""]
  excusal starts at 70: [rule.py, ">= 71", ">= 70"]
  a person of 76 qualifies: [rule.py, "age < 76", "age <= 76"]
other:
  age is the difference of the years: [rule.py, " - ((sitting.month, sitting.day) < (born.month, born.day))", ""]
  a coroner's jury defeats every excusal: [rule.py, " and not coroners_jury", "", "if age >= 71 or armed_forces or recent:", "if (age >= 71 or armed_forces or recent) and not coroners_jury:"]
  the forces are excused before bail and sentences are checked: [rule.py, "or armed_forces ", "", "    if on_bail", "    if armed_forces:\n        return \"may be excused\"\n    if on_bail"]
  recent service is counted in calendar years: [rule.py, "(sitting - last_served).days < 730", "sitting.year - last_served.year < 2"]
  recent service disqualifies: [rule.py, "    if age >= 71 or armed_forces or recent:", "    if recent:\n        return \"not qualified\"\n    if age >= 71 or armed_forces:"]
