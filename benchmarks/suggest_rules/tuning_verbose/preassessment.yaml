source: |
  Risk of delirium after an operation: pre-assessment score

  Age 70 to 79 scores 1, and age 80 or over scores 2.
  A memory test result below 24 out of 30 scores 2, and one below 18 scores 3 instead. A patient with diagnosed dementia scores 3
  for memory whatever the test shows. If the test could not be done and there is no such diagnosis, score 1.
  Sodium below 130 or above 150 mmol/L scores 1.
  Poor sight or poor hearing scores 1, and the two together still score 1.
  Each regular sedating medicine after the first scores 1, up to 2 points.
  Emergency surgery scores 2, planned major surgery 1 and planned minor surgery nothing.

  The risk is low with a total of up to 2, moderate from 3 to 5, and high from 6. A patient who has had delirium before moves up
  one level of risk, with no change to the total.
contract: |
  inputs:
    age: {type: integer, min: 18, max: 105, unit: years}
    memory_test: {type: integer, min: 0, max: 30, label: Memory test result, may_be_unknown: true}
    dementia: {type: boolean}
    sodium: {type: integer, min: 110, max: 170, unit: mmol/L}
    poor_sight: {type: boolean}
    poor_hearing: {type: boolean}
    sedatives: {type: integer, min: 0, max: 8, label: Regular sedating medicines}
    surgery: {type: choice, choices: [planned minor, planned major, emergency]}
    previous_delirium: {type: boolean}
  outputs:
    total: {type: integer}
    risk: {type: choice, choices: [low, moderate, high]}
right:
  rule.js: |
    /**
     * Pre-operative delirium risk score.
     * @module deliriumRisk
     */

    const AGE_BANDS = [
      { from: 80, points: 2 },
      { from: 70, points: 1 },
    ];

    const MEMORY = {
      severeBelow: 18,
      severePoints: 3,
      mildBelow: 24,
      mildPoints: 2,
      untestedPoints: 1,
    };

    const SODIUM_RANGE = { low: 130, high: 150 }; // mmol/L
    const MAX_SEDATIVE_POINTS = 2;

    const SURGERY_POINTS = {
      "planned minor": 0,
      "planned major": 1,
      emergency: 2,
    };

    const RISK_LEVELS = ["low", "moderate", "high"];
    const MODERATE_FROM = 3;
    const HIGH_FROM = 6;

    const clamp = (value, lower, upper) => Math.min(Math.max(value, lower), upper);

    function scoreAge(years) {
      return AGE_BANDS.find((band) => years >= band.from)?.points ?? 0;
    }

    /**
     * @param {number|null} result Test result out of 30.
     * @param {boolean} diagnosed Whether dementia has been diagnosed.
     */
    function scoreMemory(result, diagnosed) {
      if (diagnosed) return MEMORY.severePoints;
      if (result === null) return MEMORY.untestedPoints;
      if (result < MEMORY.severeBelow) return MEMORY.severePoints;
      if (result < MEMORY.mildBelow) return MEMORY.mildPoints;
      return 0;
    }

    function scoreSodium(level) {
      return level < SODIUM_RANGE.low || level > SODIUM_RANGE.high ? 1 : 0;
    }

    /** The first medicine does not score. */
    function scoreSedatives(count) {
      return clamp(count - 1, 0, MAX_SEDATIVE_POINTS);
    }

    function levelIndex(score) {
      if (score >= HIGH_FROM) return 2;
      return score >= MODERATE_FROM ? 1 : 0;
    }

    /**
     * @returns {{total: number, risk: string}}
     * @throws {RangeError} For an unrecognised kind of surgery.
     */
    function rule({
      age,
      memory_test: memoryTest,
      dementia,
      sodium,
      poor_sight: poorSight,
      poor_hearing: poorHearing,
      sedatives,
      surgery,
      previous_delirium: previousDelirium,
    }) {
      if (!Object.hasOwn(SURGERY_POINTS, surgery)) {
        throw new RangeError(`Unrecognised surgery: ${surgery}`);
      }

      const total = [
        scoreAge(age),
        scoreMemory(memoryTest, dementia),
        scoreSodium(sodium),
        poorSight || poorHearing ? 1 : 0,
        scoreSedatives(sedatives),
        SURGERY_POINTS[surgery],
      ].reduce((sum, points) => sum + points, 0);

      // A previous episode raises the risk by one level.
      const index = levelIndex(total) + (previousDelirium ? 1 : 0);
      return { total, risk: RISK_LEVELS[clamp(index, 0, RISK_LEVELS.length - 1)] };
    }

    module.exports = { rule };
planted:
  a result of 24 scores: [rule.js, "result < MEMORY.mildBelow", "result <= MEMORY.mildBelow"]
  both senses must be poor: [rule.js, "poorSight || poorHearing", "poorSight && poorHearing"]
  high sodium is overlooked:
    - rule.js
    - "const SODIUM_RANGE = { low: 130, high: 150 };"
    - "const LOW_SODIUM = 130;"
    - "level < SODIUM_RANGE.low || level > SODIUM_RANGE.high"
    - "level < LOW_SODIUM"
  a test not done scores nothing: [rule.js, "  untestedPoints: 1,\n", "", "return MEMORY.untestedPoints", "return 0"]
  high risk starts at 7: [rule.js, "HIGH_FROM = 6", "HIGH_FROM = 7"]
other:
  the age bands are in the wrong order:
    - rule.js
    - |2
        { from: 80, points: 2 },
        { from: 70, points: 1 },
    - |2
        { from: 70, points: 1 },
        { from: 80, points: 2 },
  a missing test hides dementia:
    - rule.js
    - "  if (diagnosed) return MEMORY.severePoints;\n"
    - ""
    - "if (result < MEMORY.severeBelow)"
    - "if (diagnosed || result < MEMORY.severeBelow)"
  previous delirium always means high risk:
    - rule.js
    - |2
        // A previous episode raises the risk by one level.
        const index = levelIndex(total) + (previousDelirium ? 1 : 0);
        return { total, risk: RISK_LEVELS[clamp(index, 0, RISK_LEVELS.length - 1)] };
    - |2
        // A previous episode puts the patient in the top level.
        const risk = previousDelirium ? "high" : RISK_LEVELS[levelIndex(total)];
        return { total, risk };
  no sedatives takes a point off:
    - rule.js
    - "clamp(count - 1, 0, MAX_SEDATIVE_POINTS)"
    - "Math.min(count - 1, MAX_SEDATIVE_POINTS)"
  each sense scores a point:
    - rule.js
    - "    poorSight || poorHearing ? 1 : 0,\n"
    - |2
          poorSight ? 1 : 0,
          poorHearing ? 1 : 0,
