source: |
  Where should this burn be treated? Work down the page and stop at the first answer that applies. "Area" means the percentage
  of the body with partial-thickness or full-thickness burns, added together. Simple redness is never counted.

  Burns centre: suspected inhalation injury; or an area of 20% or more (10% or more in a child under 16 or an adult over 65).

  Burns unit: an area of 5% or more; or more than 1% full thickness; or any chemical or electrical burn; or a burn of the face
  or hands, unless it is redness alone.

  Local dressing clinic: all the rest. However, an infant under 1 year with any area at all goes to the burns unit.
contract: |
  inputs:
    age: {type: integer, min: 0, max: 100}
    redness: {type: number, min: 0, max: 20, places: 1, unit: percent}
    partial: {type: number, min: 0, max: 20, places: 1, unit: percent}
    full: {type: number, min: 0, max: 6, places: 1, unit: percent}
    cause: {type: choice, choices: [scald, flame, contact, chemical, electrical]}
    site: {type: choice, choices: [face, hands, arms, trunk, legs]}
    inhalation: {type: boolean, label: Inhalation injury suspected}
  outputs:
    destination: {type: choice, choices: [centre, unit, clinic]}
right:
  rule.js: |
    exports.rule = (p) => {
      const area = Math.round((p.partial + p.full) * 10) / 10;
      const vulnerable = p.age < 16 || p.age > 65;
      if (p.inhalation || area >= (vulnerable ? 10 : 20)) return "centre";
      if (area >= 5 || p.full > 1) return "unit";
      if (["chemical", "electrical"].includes(p.cause)) return "unit";
      if (["face", "hands"].includes(p.site) && area > 0) return "unit";
      if (p.age < 1 && area > 0) return "unit";
      return "clinic";
    };
planted:
  65 is vulnerable: [rule.js, "p.age > 65", "p.age >= 65"]
  the area is rounded to a whole number: [rule.js, "Math.round((p.partial + p.full) * 10) / 10", "Math.round(p.partial + p.full)"]
  redness of the face goes to the unit: [rule.js, "(p.site) && area > 0", "(p.site)"]
  area and depth are both required: [rule.js, "5 || p.full", "5 && p.full"]
  childhood ends at 18: [rule.js, "< 16", "< 18"]
other:
  redness is counted: [rule.js, "p.partial + p.full", "p.redness + p.partial + p.full"]
  the cause is checked first: [rule.js, "  if ([\"chemical\", \"electrical\"].includes(p.cause)) return \"unit\";\n", "", "  const area", "  if ([\"chemical\", \"electrical\"].includes(p.cause)) return \"unit\";\n  const area"]
  the area is the larger of the two depths: [rule.js, "Math.round((p.partial + p.full) * 10) / 10", "Math.max(p.partial, p.full)"]
  the lower limit for the vulnerable is halved too: [rule.js, "area >= 5", "area >= (vulnerable ? 2.5 : 5)"]
  the site needs a full-thickness burn: [rule.js, "(p.site) && area > 0", "(p.site) && p.full > 0"]
