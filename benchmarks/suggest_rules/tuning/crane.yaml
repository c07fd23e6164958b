source: |
  Site lifting plan, part C: go or no go

  C1. The gross load is the load plus its rigging. A load whose weight has been estimated, not weighed, shall be increased by 25% before the rigging is added.
  C2. Rated capacity is 8,000 kg at a radius of up to 10 m, 5,000 kg up to 20 m, and 2,500 kg beyond. It is halved when lifting people.
  C3. The wind limit is 14 m/s for ordinary loads, 9 m/s for panels and 7 m/s for people.
  C4. STOP if the gross load exceeds capacity, the wind exceeds its limit, or the ground has failed inspection.
  C5. If there is no reason to stop, but the wind reading or the ground inspection is missing, HOLD until it is obtained.
  C6. A lift that may go ahead must be SUPERVISED by the appointed person if it carries people or uses 90% or more of capacity. Any other lift is ROUTINE.
contract: |
  inputs:
    load_kg: {type: integer, min: 50, max: 7500}
    estimated: {type: boolean}
    rigging_kg: {type: integer, min: 0, max: 500}
    radius: {type: integer, min: 3, max: 30, unit: metres}
    carrying: {type: choice, choices: [ordinary, panels, people]}
    wind: {type: integer, min: 0, max: 18, may_be_unknown: true, unit: m/s}
    ground_passed: {type: boolean, may_be_unknown: true}
  outputs:
    decision: {type: choice, choices: [routine, supervised, hold, stop]}
right:
  rule.js: |
    const WIND_LIMIT = { ordinary: 14, panels: 9, people: 7 };

    exports.rule = (lift) => {
      const people = lift.carrying === "people";
      const gross = lift.load_kg * (lift.estimated ? 1.25 : 1) + lift.rigging_kg;
      const rated = lift.radius <= 10 ? 8000 : lift.radius <= 20 ? 5000 : 2500;
      const capacity = people ? rated / 2 : rated;
      const windy = lift.wind !== null && lift.wind > WIND_LIMIT[lift.carrying];
      if (gross > capacity || windy || lift.ground_passed === false) return "stop";
      if (lift.wind === null || lift.ground_passed === null) return "hold";
      return people || gross >= 0.9 * capacity ? "supervised" : "routine";
    };
planted:
  twenty metres is in the outer band: [rule.js, "radius <= 20", "radius < 20"]
  a missing inspection is read as failed: [rule.js, "lift.ground_passed === false", "!lift.ground_passed", " || lift.ground_passed === null", ""]
  a hold needs both to be missing: [rule.js, "=== null || lift", "=== null && lift"]
  panels may be lifted in ten: [rule.js, "panels: 9", "panels: 10"]
  people need no supervision: [rule.js, "people || gross", "gross"]
other:
  the margin covers the rigging: [rule.js, "lift.load_kg * (lift.estimated ? 1.25 : 1) + lift.rigging_kg", "(lift.load_kg + lift.rigging_kg) * (lift.estimated ? 1.25 : 1)"]
  a calm is taken for a missing reading: [rule.js, "lift.wind === null", "!lift.wind"]
  a hold comes before a stop: [rule.js, "  if (lift.wind === null || lift.ground_passed === null) return \"hold\";\n", "", "  const windy = lift.wind !== null && ", "  if (lift.wind === null || lift.ground_passed === null) return \"hold\";\n  const windy = "]
  supervision goes by the bare load: [rule.js, "gross >= 0.9", "lift.load_kg >= 0.9"]
  panels halve the capacity too: [rule.js, "people ? rated / 2 : rated", 'lift.carrying === "ordinary" ? rated : rated / 2']
