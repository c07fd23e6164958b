source: |
  Regulation 4. Classification of students for tuition fees

  (1) A student is charged the home fee if the student is a citizen or has settled status, and has lived in the
  country for at least 36 months immediately before the course begins.
  (2) Months of temporary absence on a parent's military posting count towards paragraph (1) as months lived here.
  (3) Paragraph (1) does not apply where the residence was mainly for the purpose of education, unless the student
  is a citizen.
  (4) A refugee is charged the home fee however short the residence and whatever its purpose.
  (5) A student with limited leave to remain is charged the home fee if the student has lived here for at least
  84 months, where under 18 on the first day of the course, or for at least half of his or her life, where 18 or
  over. Age is taken in whole years.
  (6) A student who is not charged the home fee is charged the islands fee if his or her family home is in the Outer
  Isles, and otherwise the overseas fee. The holder of a study visa is always charged the overseas fee.
contract: |
  inputs:
    status: {type: choice, choices: [citizen, settled, refugee, limited leave, study visa]}
    age: {type: integer, min: 16, max: 70}
    months_here: {type: integer, min: 0, max: 480, label: Months lived in the country before the course}
    months_posted: {type: integer, min: 0, max: 60, label: Further months away on a parent's military posting}
    mainly_for_education: {type: boolean}
    outer_isles: {type: boolean, label: Family home is in the Outer Isles}
  outputs:
    fee: {type: choice, choices: [home, islands, overseas]}
  accepts: months_here + months_posted < 12 * (age + 1)
right:
  rule.py: |
    def rule(status, age, months_here, months_posted, mainly_for_education, outer_isles):
        if status == "study visa":
            return "overseas"
        if status == "refugee":
            return "home"
        if status in ("citizen", "settled"):
            resident = months_here + months_posted >= 36
            barred = mainly_for_education and status != "citizen"
            if resident and not barred:
                return "home"
        if status == "limited leave":
            needed = 84 if age < 18 else age * 12 / 2
            if months_here >= needed:
                return "home"
        return "islands" if outer_isles else "overseas"
planted:
  exactly 36 months is too short: [rule.py, ">= 36", "> 36"]
  citizens lose their exception for education: [rule.py, ' and status != "citizen"', ""]
  a child needs 72 months: [rule.py, "84 if", "72 if"]
  a student of 18 is treated as a child: [rule.py, "age < 18", "age <= 18"]
  either half of the test will do: [rule.py, "resident and not barred", "resident or not barred"]
other:
  a posting counts for limited leave too:
    [rule.py, "if months_here >= needed", "if months_here + months_posted >= needed"]
  half a life in years is compared with months: [rule.py, "age * 12 / 2", "age / 2"]
  the islands fee is decided before the home fee:
    - rule.py
    - '    if status in ("citizen"'
    - "    if outer_isles:\n        return \"islands\"\n    if status in (\"citizen\""
    - '"islands" if outer_isles else "overseas"'
    - '"overseas"'
  anyone may take the shorter of the two long residences:
    [rule.py, "84 if age < 18 else age * 12 / 2", "min(84, age * 12 / 2)"]
  residence for education goes straight to the overseas fee:
    - rule.py
    - "        if resident and not barred:"
    - "        if barred:\n            return \"overseas\"\n        if resident:"
