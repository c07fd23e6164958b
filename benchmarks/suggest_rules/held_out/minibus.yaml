source: |
  The door-to-door minibus serves homes in postal districts KV1 to KV12, and in KV20. A district may be written in
  capital or small letters.

  A resident aged 16 or more qualifies if they use a wheelchair, are registered blind, or cannot walk as far as their
  nearest bus stop. A resident aged 80 or more also qualifies if that stop is more than 400 metres away. Where walking
  distance has not been assessed and the resident does not otherwise qualify, they are sent for an assessment.

  Someone who has the use of a car does not qualify and is not assessed, unless they use a wheelchair. The lift takes
  300 kg: a wheelchair user who qualifies, but who with the chair weighs more than that, is offered an adapted taxi
  instead.
contract: |
  inputs:
    district: {type: text, pattern: "(KV|kv|Kv|KW|kw)[1-9][0-9]?"}
    age: {type: integer, min: 5, max: 105}
    blind: {type: boolean, label: Registered blind}
    chair_kg: {type: integer, min: 8, max: 200, may_be_none: true, meaning: None for someone with no wheelchair}
    person_kg: {type: integer, min: 15, max: 200}
    can_walk: {type: integer, min: 0, max: 1500, unit: metres, may_be_unknown: true}
    to_stop: {type: integer, min: 10, max: 1500, unit: metres}
    car: {type: boolean, label: Has the use of a car}
  outputs:
    offer: {type: choice, choices: [minibus, taxi, assessment, refused]}
right:
  rule.py: |
    DISTRICTS = {f"KV{number}" for number in [*range(1, 13), 20]}

    def rule(district, age, blind, chair_kg, person_kg, can_walk, to_stop, car):
        if district.upper() not in DISTRICTS or age < 16:
            return "refused"
        if chair_kg is not None:
            return "taxi" if chair_kg + person_kg > 300 else "minibus"
        if car:
            return "refused"
        if blind or (age >= 80 and to_stop > 400):
            return "minibus"
        if can_walk is None:
            return "assessment"
        return "minibus" if can_walk < to_stop else "refused"
  rule.js: |
    exports.rule = (r) => {
      const area = r.district.slice(0, 2).toUpperCase(), number = Number(r.district.slice(2));
      const served = area === "KV" && (number <= 12 || number === 20);
      const chair = r.chair_kg !== null;
      if (!served || r.age < 16 || (r.car && !chair)) return "refused";
      const tooFar = r.can_walk !== null && r.can_walk < r.to_stop;
      const elderly = r.age >= 80 && r.to_stop > 400;
      if (chair && r.chair_kg + r.person_kg > 300) return "taxi";
      if (chair || r.blind || tooFar || elderly) return "minibus";
      return r.can_walk === null ? "assessment" : "refused";
    };
planted:
  district numbers are compared as text: [rule.js, "number <= 12", 'String(number) <= "12"']
  small letters are not recognised: [rule.py, "district.upper()", "district"]
  the last district of the range is left out: [rule.py, "range(1, 13)", "range(1, 12)"]
  age or distance is enough: [rule.js, "r.age >= 80 && ", "r.age >= 80 || "]
  a car rules out a wheelchair user too: [rule.js, "(r.car && !chair)", "r.car"]
other:
  districts are matched by prefix:
    [rule.py, "district.upper() not in DISTRICTS", "not district.upper().startswith(tuple(DISTRICTS))"]
  the lift's limit is checked on each weight alone: [rule.py, "chair_kg + person_kg", "max(chair_kg, person_kg)"]
  walking is compared with 400 metres instead of the stop: [rule.js, "r.can_walk < r.to_stop", "r.can_walk < 400"]
  an assessment comes before the other grounds:
    [rule.py, "    if blind or", "    if can_walk is None:\n        return \"assessment\"\n    if blind or"]
  the taxi is offered before residence and age are checked:
    [rule.js, "  if (!served", "  if (chair && r.chair_kg + r.person_kg > 300) return \"taxi\";\n  if (!served"]
second: |
  SERVED = {f"KV{number}" for number in (*range(1, 13), 20)}


  def rule(district, age, blind, chair_kg, person_kg, can_walk, to_stop, car):
      if district.upper() not in SERVED or age < 16:
          return "refused"
      if chair_kg is not None:
          return "taxi" if chair_kg + person_kg > 300 else "minibus"
      if car:
          return "refused"
      if blind or (can_walk is not None and can_walk < to_stop) or (age >= 80 and to_stop > 400):
          return "minibus"
      return "assessment" if can_walk is None else "refused"
