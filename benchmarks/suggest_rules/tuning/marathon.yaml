source: |
  Good For Age entry: terms

  1. Your time must be faster than the standard for your age: men 180 minutes and women 220 up to age 39; add 5 minutes at 40,
  and 5 more at every fifth birthday after that. The standard stops easing at 70.
  2. We use your chip time. If the race gave you none we use your gun time.
  3. A course that drops more than 450 metres overall has 6 minutes added to your time. Virtual races are not accepted.
  4. Members of an affiliated club may be up to and including 2 minutes over the standard. Affiliated clubs are those whose code
  begins EA or SA, in capitals or otherwise.
  5. If you deferred a place last year through pregnancy, you are accepted regardless of 1 to 4.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 90}
    category: {type: choice, choices: [men, women]}
    gun_minutes: {type: integer, min: 140, max: 300}
    chip_minutes: {type: integer, min: 140, max: 300, may_be_none: true}
    drop: {type: integer, min: 0, max: 1000, unit: metres}
    virtual: {type: boolean}
    club: {type: text, pattern: "(EA|SA|WA|ea|sa|wa)[0-9]{3}", may_be_none: true}
    deferral: {type: choice, choices: [not deferred, injury, pregnancy]}
  accepts: chip_minutes is none or chip_minutes <= gun_minutes
  outputs:
    accepted: {type: boolean}
right:
  rule.js: |
    exports.rule = (r) => {
      if (r.deferral === "pregnancy") return true;
      if (r.virtual) return false;
      const steps = Math.max(Math.floor((Math.min(r.age, 70) - 35) / 5), 0);
      const standard = (r.category === "men" ? 180 : 220) + 5 * steps;
      const time = (r.chip_minutes ?? r.gun_minutes) + (r.drop > 450 ? 6 : 0);
      const member = /^(EA|SA)/i.test(r.club ?? "");
      return member ? time <= standard + 2 : time < standard;
    };
planted:
  equalling the standard is enough: [rule.js, "time < standard", "time <= standard"]
  club codes must be capitals: [rule.js, "/i.test", "/.test"]
  the standard for women is 225: [rule.js, "220", "225"]
  virtual races count: [rule.js, "  if (r.virtual) return false;\n", ""]
  the drop is compared as text: [rule.js, "r.drop > 450", 'String(r.drop) > "450"']
other:
  the standard eases without end: [rule.js, "Math.min(r.age, 70)", "r.age"]
  any deferral is accepted: [rule.js, '=== "pregnancy"', '!== "not deferred"']
  the first step comes at 45: [rule.js, "- 35", "- 40"]
  the downhill minutes are added to the standard: [rule.js, "(r.chip_minutes ?? r.gun_minutes) + (r.drop > 450 ? 6 : 0)", "r.chip_minutes ?? r.gun_minutes", "5 * steps", "5 * steps + (r.drop > 450 ? 6 : 0)"]
  the gun time is always used: [rule.js, "(r.chip_minutes ?? r.gun_minutes)", "r.gun_minutes"]
