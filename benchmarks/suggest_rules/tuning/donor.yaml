source: |
  Who may give blood

  Donors are aged 17 to 65. Those who have given before may go on to 70. They must weigh at least 50 kg. Haemoglobin
  must be at least 135 g/L in men and 125 g/L in women. Men wait 12 weeks between donations and women 16. Wait 4 months
  after a tattoo. Anyone who has had a transfusion is refused for good, as is anyone too old. Everyone else who fails
  a test is deferred. If the haemoglobin has not been measured and all else is well, test it.
contract: |
  inputs:
    age: {type: integer, min: 14, max: 90}
    sex: {type: choice, choices: [female, male]}
    weight: {type: number, min: 35, max: 180, places: 1, unit: kg}
    hb: {type: integer, min: 70, max: 200, may_be_unknown: true}
    days_since_donation: {type: integer, min: 0, max: 5000, may_be_none: true}
    months_since_tattoo: {type: integer, min: 0, max: 400, may_be_none: true}
    transfused: {type: boolean}
  outputs:
    decision: {type: choice, choices: [accept, test, defer, refuse]}
right:
  rule.py: |
    LIMITS = {"male": (135, 84), "female": (125, 112)}

    def rule(d):
        floor, gap = LIMITS[d["sex"]]
        last, tattoo = d["days_since_donation"], d["months_since_tattoo"]
        if d["transfused"] or d["age"] > (65 if last is None else 70):
            return "refuse"
        if d["age"] < 17 or d["weight"] < 50:
            return "defer"
        if (last is not None and last < gap) or (tattoo is not None and tattoo < 4):
            return "defer"
        if d["hb"] is None:
            return "test"
        return "accept" if d["hb"] >= floor else "defer"
planted:
  50 kg is too light: [rule.py, "< 50", "<= 50"]
  the floor itself is too low: [rule.py, ">= floor", "> floor"]
  women need 120: [rule.py, "125", "120"]
  the oldest age is left out: [rule.py, 'd["age"] > (', 'd["age"] >= (']
  tattoos are ignored: [rule.py, " or (tattoo is not None and tattoo < 4)", ""]
other:
  one gap for both sexes: [rule.py, "112", "84"]
  a tattoo this month is no tattoo: [rule.py, "tattoo is not None and", "tattoo and"]
  the young are refused: [rule.py, 'if d["transfused"] or', 'if d["transfused"] or d["age"] < 17 or']
  new donors may be 70: [rule.py, "(65 if last is None else 70)", "70"]
  tested before the waits: [rule.py, "    if (last is not", "    if d[\"hb\"] is None:\n        return \"test\"\n    if (last is not"]
