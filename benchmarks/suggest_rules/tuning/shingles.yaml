source: |
  Can I have the free shingles vaccine?

  Yes, if you are 65 or over and have not yet turned 80. If your immune system is severely weakened, you can have it
  from 50, and there is no upper age limit. After a stem cell transplant you can have it from 18, again with no upper
  limit.

  The course is two doses, and we do not give a third. If you have had your first dose and have since turned 80, you
  can still have the second until you turn 81.

  You must never have it if you have had anaphylaxis to any of its ingredients. A mild reaction does not matter.

  If you qualify but are pregnant, or have had shingles in the last 12 months (fewer than 12 whole months ago), we will
  ask you to wait. After a transplant, or with a severely weakened immune system, you need not wait because of recent
  shingles. If you do not know whether you are pregnant, we will ask you to wait too.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 100}
    immunity: {type: choice, choices: [normal, mildly weakened, severely weakened, stem cell transplant]}
    doses: {type: integer, min: 0, max: 2, label: Doses already given}
    reaction: {type: choice, choices: [no reaction, mild, anaphylaxis]}
    pregnant: {type: boolean, may_be_unknown: true}
    months_since_shingles: {type: integer, min: 0, max: 120, may_be_none: true}
  outputs:
    answer: {type: choice, choices: [offer, wait, not eligible]}
right:
  rule.py: |
    MINIMUM_AGE = {"severely weakened": 50, "stem cell transplant": 18}


    def rule(age, immunity, doses, reaction, pregnant, months_since_shingles):
        high_risk = immunity in MINIMUM_AGE
        if high_risk:
            of_age = age >= MINIMUM_AGE[immunity]
        else:
            of_age = 65 <= age < 80 or (age == 80 and doses == 1)
        recent = months_since_shingles is not None and months_since_shingles < 12

        if reaction == "anaphylaxis":
            return "not eligible"
        if not of_age or doses >= 2:
            return "not eligible"
        if pregnant is not False:
            return "wait"
        if recent and not high_risk:
            return "wait"
        return "offer"
planted:
  an unknown pregnancy counts as none: [rule.py, "if pregnant is not False:", "if pregnant:"]
  no second dose at 80: [rule.py, " or (age == 80 and doses == 1)", ""]
  twelve months ago is still recent: [rule.py, "shingles < 12", "shingles <= 12"]
  the weakened qualify from 55: [rule.py, ": 50,", ": 55,"]
  those at high risk wait after shingles: [rule.py, "recent and not high_risk", "recent"]
other:
  shingles this month is read as never:
    [rule.py, "months_since_shingles is not None and", "months_since_shingles and"]
  a course may be finished at any later age: [rule.py, "age == 80 and", "age >= 80 and"]
  any reaction rules it out: [rule.py, 'reaction == "anaphylaxis"', 'reaction != "no reaction"']
  the pregnant are told to wait before age is checked:
    - rule.py
    - "    if pregnant is not False:\n        return \"wait\"\n"
    - ""
    - "    if not of_age"
    - "    if pregnant is not False:\n        return \"wait\"\n    if not of_age"
  mild weakness is treated like severe: [rule.py, 'AGE = {', 'AGE = {"mildly weakened": 50, ']
