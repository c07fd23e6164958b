source: |
  Pool operating procedure 7.2: competency of lifeguards

  7.2.1 Only training sessions attended in the last 180 days, the 180th included, are credited.
  7.2.2 No session is credited with more than 3 hours. Online sessions are credited with no more than 4 hours between them.
  7.2.3 A lifeguard needs 10 credited hours; casual staff need 8. At least one credited session must have been in the water.
  7.2.4 Staff who qualified fewer than 6 months ago are excused from 7.2.3.
  7.2.5 A lifeguard who does not satisfy 7.2.3, or who failed the most recent timed swim, is stood down.
  7.2.6 Anyone else may be rostered, but must be paired with a colleague if under 18 or if there is no timed swim result on file.
contract: |
  inputs:
    age: {type: integer, min: 16, max: 65}
    casual: {type: boolean}
    months_qualified: {type: integer, min: 0, max: 48}
    swim_passed: {type: boolean, may_be_unknown: true, meaning: Unknown when no result is on file.}
    sessions:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          days_ago: {type: integer, min: 0, max: 240}
          kind: {type: choice, choices: [water, classroom, online]}
          hours: {type: integer, min: 1, max: 6}
  outputs:
    roster: {type: choice, choices: [alone, paired, stood down]}
right:
  rule.py: |
    def rule(age, casual, months_qualified, swim_passed, sessions):
        credited = [s for s in sessions if s["days_ago"] <= 180]
        online = sum(min(s["hours"], 3) for s in credited if s["kind"] == "online")
        in_person = sum(min(s["hours"], 3) for s in credited if s["kind"] != "online")
        enough = in_person + min(online, 4) >= (8 if casual else 10)
        wet = any(s["kind"] == "water" for s in credited)
        trained = months_qualified < 6 or (enough and wet)
        if not trained or swim_passed is False:
            return "stood down"
        if age < 18 or swim_passed is None:
            return "paired"
        return "alone"
planted:
  six months is still new: [rule.py, "qualified < 6", "qualified <= 6"]
  no result is read as a failure: [rule.py, "swim_passed is False", "not swim_passed", " or swim_passed is None", ""]
  casual staff need six hours: [rule.py, "8 if casual", "6 if casual"]
  no water session is needed: [rule.py, "    wet = any(s[\"kind\"] == \"water\" for s in credited)\n", "", "(enough and wet)", "enough"]
  pairing needs both reasons: [rule.py, "18 or swim", "18 and swim"]
other:
  online hours have no overall cap: [rule.py, "min(online, 4)", "online"]
  an old water session will do: [rule.py, '"water" for s in credited', '"water" for s in sessions']
  new staff are excused a failed swim: [rule.py, "months_qualified < 6 or (enough and wet)", "enough and wet", "not trained or swim_passed is False", "months_qualified >= 6 and (not trained or swim_passed is False)"]
  long sessions are dropped instead of capped: [rule.py, "<= 180]", '<= 180 and s["hours"] <= 3]', 'online = sum(min(s["hours"], 3)', 'online = sum(s["hours"]', 'in_person = sum(min(s["hours"], 3)', 'in_person = sum(s["hours"]']
  new staff still need a water session: [rule.py, "months_qualified < 6 or (enough and wet)", "(months_qualified < 6 or enough) and wet"]
