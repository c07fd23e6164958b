source: |
  League Cup: who may play

  1. The player needs a senior registration number: a capital S and one to five digits. Youth numbers begin with Y.
     Numbers with a small s or y are provisional and are not valid.
  2. A youth number is enough for a player aged 16 or 17 with a parent's written consent. Nobody under 16 may play.
  3. Senior numbers from S9000 upwards were issued after the deadline. They are not valid in the semi-final or final,
     unless the player is a goalkeeper.
  4. A player who has taken the field for another club in this season's Cup is tied to it and may not play. Sitting on
     the bench, or playing in the qualifying round only, does not tie a player.
  5. A player on loan needs the lending club's permission, and may never play against the lending club.
contract: |
  inputs:
    registration: {type: text, pattern: "[SsYy][1-9][0-9]{0,4}"}
    age: {type: integer, min: 14, max: 42}
    consent: {type: boolean, label: A parent has consented}
    position: {type: choice, choices: [goalkeeper, defender, midfielder, forward]}
    stage: {type: choice, choices: [first round, second round, quarter-final, semi-final, final]}
    other_club: {type: choice, choices: [never named, bench only, qualifying round only, played in a main round]}
    loan:
      type: group
      may_be_none: true
      fields:
        permission: {type: boolean}
        against_lender: {type: boolean}
  outputs:
    may_play: {type: boolean}
right:
  rule.py: |
    def registered(registration, age, consent, position, stage):
        letter, digits = registration[0], registration[1:]
        if letter == "Y":
            return age in (16, 17) and consent
        if letter != "S":
            return False
        late = int(digits) >= 9000
        closing = stage in ("semi-final", "final")
        return not (late and closing and position != "goalkeeper")


    def rule(registration, age, consent, position, stage, other_club, loan):
        if age < 16 or other_club == "played in a main round":
            return False
        if loan and (loan["against_lender"] or not loan["permission"]):
            return False
        return registered(registration, age, consent, position, stage)
planted:
  provisional numbers pass: [rule.py, "registration[0],", "registration[0].upper(),"]
  the number is compared as text: [rule.py, "int(digits) >= 9000", 'digits >= "9000"']
  goalkeepers are not excepted: [rule.py, ' and position != "goalkeeper"', ""]
  a senior of 16 is too young: [rule.py, "age < 16", "age <= 16"]
  permission allows a match against the lender: [rule.py, '"] or not loan', '"] and not loan']
other:
  the quarter-final is taken for a final: [rule.py, 'stage in ("semi-final", "final")', 'stage.endswith("final")']
  a senior under 18 needs consent too:
    [rule.py, "    if loan and", "    if age < 18 and not consent:\n        return False\n    if loan and"]
  a cleared loan skips the registration:
    - rule.py
    - "if loan and (loan[\"against_lender\"] or not loan[\"permission\"]):\n        return False"
    - "if loan:\n        return loan[\"permission\"] and not loan[\"against_lender\"]"
  the deadline is applied to youth numbers:
    - rule.py
    - "    if letter == \"Y\":\n        return age in (16, 17) and consent\n    if letter != \"S\":"
    - "    youth = letter == \"Y\" and age in (16, 17) and consent\n    if letter != \"S\" and not youth:"
  the qualifying round ties a player: [rule.py, 'other_club == "played in a main round"', '"round" in other_club']
