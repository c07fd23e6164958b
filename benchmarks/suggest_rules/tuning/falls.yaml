source: |
  Inpatient falls screen (complete within six hours of admission)

  Falls in the past year: one, 10 points; two or more, 25.
  Walking: stick 10; frame 15; holds on to furniture 30; unaided or bedbound 0.
  Medicines: 5 for each sedative or blood-pressure medicine, to a maximum of 15.
  Standing: 15 if systolic pressure drops by 20 or more from lying. If standing pressure could not be taken, score these 15
  anyway, unless the patient is bedbound.
  Age 80 or over: 10.

  Under 25 is low risk, 25 to 44 medium, 45 and over high. Delirium moves the patient up one level but adds no points.
contract: |
  inputs:
    falls: {type: integer, min: 0, max: 6}
    walking: {type: choice, choices: [unaided, stick, frame, furniture, bedbound]}
    sedatives: {type: integer, min: 0, max: 3}
    pressure_medicines: {type: integer, min: 0, max: 4}
    lying: {type: integer, min: 80, max: 190}
    standing: {type: integer, min: 70, max: 190, may_be_unknown: true}
    age: {type: integer, min: 50, max: 105}
    delirium: {type: boolean}
  outputs:
    points: {type: integer}
    risk: {type: choice, choices: [low, medium, high]}
right:
  rule.js: |
    const WALKING = { unaided: 0, stick: 10, frame: 15, furniture: 30, bedbound: 0 };

    exports.rule = (p) => {
      let points = p.falls >= 2 ? 25 : p.falls === 1 ? 10 : 0;
      points += WALKING[p.walking];
      points += Math.min(5 * (p.sedatives + p.pressure_medicines), 15);
      const drops = p.standing === null ? p.walking !== "bedbound" : p.lying - p.standing >= 20;
      if (drops) points += 15;
      if (p.age >= 80) points += 10;
      let level = points >= 45 ? 2 : points >= 25 ? 1 : 0;
      if (p.delirium) level = Math.min(level + 1, 2);
      return { points, risk: ["low", "medium", "high"][level] };
    };
planted:
  a drop of 20 does not score: [rule.js, "standing >= 20", "standing > 20"]
  45 points are medium: [rule.js, ">= 45", "> 45"]
  an untaken pressure never scores: [rule.js, 'p.standing === null ? p.walking !== "bedbound" :', "p.standing !== null &&"]
  age is compared as text: [rule.js, "p.age >= 80", '`${p.age}` >= "80"']
  a frame scores 20: [rule.js, "frame: 15", "frame: 20"]
other:
  each kind of medicine has its own maximum: [rule.js, "Math.min(5 * (p.sedatives + p.pressure_medicines), 15)", "Math.min(5 * p.sedatives, 15) + Math.min(5 * p.pressure_medicines, 15)"]
  a rise scores like a drop: [rule.js, "p.lying - p.standing", "Math.abs(p.lying - p.standing)"]
  delirium is always high risk: [rule.js, "Math.min(level + 1, 2)", "2"]
  a bedbound patient never scores a drop: [rule.js, 'p.standing === null ? p.walking !== "bedbound" : p.lying - p.standing >= 20', 'p.walking !== "bedbound" && (p.standing === null || p.lying - p.standing >= 20)']
  kinds of medicine are counted: [rule.js, "Math.min(5 * (p.sedatives + p.pressure_medicines), 15)", "(p.sedatives ? 5 : 0) + (p.pressure_medicines ? 5 : 0)"]
