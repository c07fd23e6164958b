source: |
  Before you book a dive with us

  Your card sets your depth: Open Water 18 m, Advanced 30 m, Deep 40 m. Divers under 15 are limited to 21 m, and those under 12 to
  12 m, whatever card they hold. With one of our instructors, adults (18 and up) may go 6 m past their card, but nobody goes below
  40 m. We can't take you deeper than your limit. Night dives need an Advanced or Deep card, or an instructor.

  If the dive is open to you, there may still be something to do first. Answered yes on the medical form, or not filled it in yet? See
  the doctor. Otherwise, if it's more than 12 months since your last dive you'll need a refresher; we stretch that to 24 months for
  divers with 50 or more logged dives.
contract: |
  inputs:
    card: {type: choice, choices: [Open Water, Advanced, Deep]}
    age: {type: integer, min: 10, max: 60}
    depth: {type: integer, min: 5, max: 48}
    instructor: {type: boolean}
    night: {type: boolean}
    medical_yes: {type: boolean, may_be_unknown: true}
    months: {type: integer, min: 0, max: 48, label: Months since the last dive}
    logged: {type: integer, min: 4, max: 200}
  outputs:
    answer: {type: choice, choices: [refused, doctor, refresher, cleared]}
right:
  rule.js: |
    const DEPTHS = { "Open Water": 18, Advanced: 30, Deep: 40 };

    exports.rule = (d) => {
      let limit = DEPTHS[d.card];
      if (d.instructor && d.age >= 18) limit = Math.min(limit + 6, 40);
      if (d.age < 15) limit = Math.min(limit, d.age < 12 ? 12 : 21);
      if (d.depth > limit) return "refused";
      if (d.night && d.card === "Open Water" && !d.instructor) return "refused";
      if (d.medical_yes !== false) return "doctor";
      return d.months > (d.logged >= 50 ? 24 : 12) ? "refresher" : "cleared";
    };
planted:
  the limit itself is too deep: [rule.js, "> limit", ">= limit"]
  a missing form is a no: [rule.js, " !== false", ""]
  an instructor does not allow a night dive: [rule.js, " && !d.instructor", ""]
  logged dives are compared as text: [rule.js, "d.logged >= 50", 'String(d.logged) >= "50"']
  adults are 16 and up: [rule.js, ">= 18", ">= 16"]
other:
  an instructor can pass 40 metres: [rule.js, "limit = Math.min(limit + 6, 40)", "limit += 6"]
  the junior limit replaces the card: [rule.js, "Math.min(limit, d.age < 12 ? 12 : 21)", "d.age < 12 ? 12 : 21"]
  the doctor comes before a refusal: [rule.js, "  if (d.medical_yes !== false) return \"doctor\";\n", "", "  let limit", "  if (d.medical_yes !== false) return \"doctor\";\n  let limit"]
  experienced divers never need a refresher: [rule.js, "d.months > (d.logged >= 50 ? 24 : 12)", "d.months > 12 && d.logged < 50"]
  a Deep card does not cover night dives: [rule.js, '=== "Open Water"', '!== "Advanced"']
