source: |
  Screening for the risk of delirium before an operation

  Age scores 1 from 70 and 2 from 80. A diagnosis of dementia scores 3. Without that diagnosis, a memory test result below 24 out
  of 30 scores 2, and a test that could not be done scores 1. Delirium in the past scores 2. Poor sight or poor hearing scores 1,
  once only. Sodium below 130 or above 150 mmol/L scores 1. Each sedating medicine scores 1, up to 3 points in all. An emergency
  operation scores 2, and an urgent one scores 1.

  A total of 3 to 5 is moderate risk, and 6 or more is high risk. Anything lower is low risk. A patient who drinks more than 35 units
  of alcohol a week is never classed as low risk: put them at moderate, without changing the total.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 105, unit: years}
    dementia: {type: boolean, label: Diagnosed dementia}
    memory_test: {type: integer, min: 0, max: 30, may_be_unknown: true, meaning: Unknown where the test could not be done.}
    past_delirium: {type: boolean}
    poor_sight: {type: boolean}
    poor_hearing: {type: boolean}
    sodium: {type: integer, min: 115, max: 165, unit: mmol/L}
    sedatives: {type: integer, min: 0, max: 6, label: Sedating medicines}
    surgery: {type: choice, choices: [planned, urgent, emergency]}
    alcohol_units: {type: integer, min: 0, max: 100, unit: units a week}
  outputs:
    total: {type: integer, min: 0, max: 25}
    risk: {type: choice, choices: [low, moderate, high]}
right:
  rule.js: |
    /**
     * Pre-operative screen for the risk of delirium.
     * @module delirium
     */

    const MEMORY_PASS_MARK = 24;
    const SODIUM_RANGE = { low: 130, high: 150 };
    const MAX_SEDATIVE_POINTS = 3;
    const HEAVY_DRINKING_UNITS = 35;
    const MODERATE_FROM = 3;
    const HIGH_FROM = 6;

    const SURGERY_POINTS = new Map([
      ["planned", 0],
      ["urgent", 1],
      ["emergency", 2],
    ]);

    const agePoints = (years) => {
      if (years >= 80) return 2;
      if (years >= 70) return 1;
      return 0;
    };

    /**
     * @param {boolean} diagnosed - whether dementia has been diagnosed
     * @param {?number} result - the memory test, out of 30
     */
    const cognitionPoints = (diagnosed, result) => {
      if (diagnosed) return 3;
      if (result === null) return 1; // The test could not be done.
      return result < MEMORY_PASS_MARK ? 2 : 0;
    };

    const isOutside = (value, { low, high }) => value < low || value > high;

    /** Each factor gives its points for a patient. */
    const FACTORS = [
      { name: "age", points: (p) => agePoints(p.age) },
      { name: "cognition", points: (p) => cognitionPoints(p.dementia, p.memory_test) },
      { name: "past delirium", points: (p) => (p.past_delirium ? 2 : 0) },
      { name: "senses", points: (p) => (p.poor_sight || p.poor_hearing ? 1 : 0) },
      { name: "sodium", points: (p) => (isOutside(p.sodium, SODIUM_RANGE) ? 1 : 0) },
      { name: "sedatives", points: (p) => Math.min(p.sedatives, MAX_SEDATIVE_POINTS) },
      { name: "surgery", points: (p) => SURGERY_POINTS.get(p.surgery) },
    ];

    function bandFor(score) {
      if (score >= HIGH_FROM) return "high";
      if (score >= MODERATE_FROM) return "moderate";
      return "low";
    }

    /**
     * @param {object} patient
     * @returns {{total: number, risk: string}}
     */
    function rule(patient) {
      if (!SURGERY_POINTS.has(patient.surgery)) {
        throw new RangeError(`Unrecognised kind of surgery: ${patient.surgery}`);
      }

      const total = FACTORS.reduce((sum, factor) => sum + factor.points(patient), 0);
      let risk = bandFor(total);

      // Heavy drinkers are never classed as low risk.
      if (risk === "low" && patient.alcohol_units > HEAVY_DRINKING_UNITS) {
        risk = "moderate";
      }

      return { total, risk };
    }

    module.exports = { rule };
planted:
  a test not done scores nothing:
    - rule.js
    - "  if (result === null) return 1; // The test could not be done.\n  return result < MEMORY"
    - "  return result !== null && result < MEMORY"
  both senses must be poor: [rule.js, "p.poor_sight || p.poor_hearing", "p.poor_sight && p.poor_hearing"]
  sedatives have no cap:
    - rule.js
    - "const MAX_SEDATIVE_POINTS = 3;\n"
    - ""
    - "Math.min(p.sedatives, MAX_SEDATIVE_POINTS)"
    - "p.sedatives"
  35 units is heavy drinking: [rule.js, "alcohol_units > HEAVY", "alcohol_units >= HEAVY"]
  the upper sodium is 145: [rule.js, "high: 150", "high: 145"]
other:
  the memory test adds to dementia:
    - rule.js
    - "  if (diagnosed) return 3;\n  if (result === null) return 1; // The test could not be done.\n  return result < MEMORY_PASS_MARK ? 2 : 0;"
    - "  const base = diagnosed ? 3 : 0;\n  if (result === null) return base + 1; // The test could not be done.\n  return base + (result < MEMORY_PASS_MARK ? 2 : 0);"
  a result of zero is taken for no test: [rule.js, "result === null", "!result"]
  heavy drinking brings high risk down to moderate:
    - rule.js
    - "risk === \"low\" && patient"
    - "patient"
    - "Heavy drinkers are never classed as low risk."
    - "Heavy drinkers are put at moderate risk."
  each sense scores:
    - rule.js
    - "  { name: \"senses\", points: (p) => (p.poor_sight || p.poor_hearing ? 1 : 0) },"
    - "  { name: \"sight\", points: (p) => (p.poor_sight ? 1 : 0) },\n  { name: \"hearing\", points: (p) => (p.poor_hearing ? 1 : 0) },"
  the age points accumulate:
    - rule.js
    - "  if (years >= 80) return 2;\n  if (years >= 70) return 1;\n  return 0;"
    - "  let points = 0;\n  if (years >= 70) points += 1;\n  if (years >= 80) points += 2;\n  return points;"
