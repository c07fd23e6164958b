source: |
  Home dialysis: help with your electricity and water

  Each quarter we pay towards the cost of running your machine. For haemodialysis we allow 1.5 units of electricity for each hour
  of treatment, and for overnight peritoneal dialysis 0.4 units. We count no more than 8 hours for any one session. Units are paid
  at the price on your bill, up to 35p a unit.

  Haemodialysis patients who have a water meter also get 90p a session for water. In the first and fourth quarters of the year we
  add £30 for heating, provided that you had at least 20 sessions at home in the quarter.

  If another scheme has paid towards these costs, we take off half of what it paid. We take nothing off if you receive a
  low-income benefit. The payment is rounded to the nearest penny, with halves going up, and is never less than nil.
contract: |
  inputs:
    therapy: {type: choice, choices: [haemodialysis, peritoneal]}
    sessions: {type: integer, min: 0, max: 92, label: Sessions at home in the quarter}
    session_hours: {type: integer, min: 2, max: 12, unit: hours}
    unit_price: {type: integer, min: 10, max: 60, unit: pence per kWh}
    water_meter: {type: boolean}
    quarter: {type: integer, min: 1, max: 4}
    other_help: {type: number, min: 0, max: 400, places: 2, unit: GBP, label: Paid by another scheme}
    low_income_benefit: {type: boolean}
  outputs:
    payment: {type: number, places: 2, unit: GBP}
right:
  rule.js: |
    'use strict';

    // Amounts are held in tenths of a penny, so that every step is exact.
    const TENTHS_PER_PENNY = 10;
    const PENCE_PER_POUND = 100;

    const THERAPIES = Object.freeze({
      haemodialysis: { tenthsOfUnitPerHour: 15, usesWater: true },
      peritoneal: { tenthsOfUnitPerHour: 4, usesWater: false },
    });

    const SCHEME = Object.freeze({
      maxHoursPerSession: 8,
      maxUnitPricePence: 35,
      waterPencePerSession: 90,
      heating: { pence: 3000, quarters: [1, 4], minSessions: 20 },
      offsetShare: 0.5,
    });

    const fromPence = (pence) => pence * TENTHS_PER_PENNY;
    const fromPounds = (pounds) => fromPence(Math.round(pounds * PENCE_PER_POUND));
    const toPounds = (tenths) => Math.round(tenths / TENTHS_PER_PENNY) / PENCE_PER_POUND;

    /**
     * @param {{tenthsOfUnitPerHour: number}} profile
     * @param {number} count - sessions in the quarter
     * @param {number} hours - length of each session
     * @param {number} tariff - pence per unit
     */
    function electricity(profile, count, hours, tariff) {
      const countedHours = count * Math.min(hours, SCHEME.maxHoursPerSession);
      const price = Math.min(tariff, SCHEME.maxUnitPricePence);
      return countedHours * profile.tenthsOfUnitPerHour * price;
    }

    function water(profile, count, metered) {
      if (profile.usesWater && metered) {
        return fromPence(count * SCHEME.waterPencePerSession);
      }
      return 0;
    }

    function heating(period, count) {
      const { pence, quarters, minSessions } = SCHEME.heating;
      const qualifies =
        quarters.includes(period) &&
        count >= minSessions;
      return qualifies ? fromPence(pence) : 0;
    }

    /** The deduction for help from another scheme. */
    function offset(received, exempt) {
      return exempt ? 0 : fromPounds(received) * SCHEME.offsetShare;
    }

    /**
     * Calculates the quarterly payment.
     *
     * @param {object} claim
     * @returns {number} pounds, to the penny
     */
    function rule(claim) {
      const profile = THERAPIES[claim.therapy];
      if (profile === undefined) {
        throw new RangeError(`Unknown therapy "${claim.therapy}"`);
      }
      if (!Number.isInteger(claim.sessions) || claim.sessions < 0) {
        throw new RangeError('sessions must be a non-negative integer');
      }

      const costs =
        electricity(profile, claim.sessions, claim.session_hours, claim.unit_price) +
        water(profile, claim.sessions, claim.water_meter) +
        heating(claim.quarter, claim.sessions);
      const deduction = offset(claim.other_help, claim.low_income_benefit);

      return toPounds(Math.max(costs - deduction, 0));
    }

    module.exports = { rule };
planted:
  20 sessions are too few for heating: [rule.js, "count >= minSessions", "count > minSessions"]
  water is paid for the therapy or a meter: [rule.js, "usesWater && metered", "usesWater || metered"]
  the payment is rounded down: [rule.js, "Math.round(tenths", "Math.floor(tenths"]
  the unit price has no limit:
    - rule.js
    - "  maxUnitPricePence: 35,\n"
    - ""
    - "  const price = Math.min(tariff, SCHEME.maxUnitPricePence);\n"
    - ""
    - "PerHour * price"
    - "PerHour * tariff"
  a low income does not stop the deduction:
    - rule.js
    - "offset(received, exempt)"
    - "offset(received)"
    - "exempt ? 0 : "
    - ""
    - "claim.other_help, claim.low_income_benefit"
    - "claim.other_help"
other:
  the heating quarters are read as a range:
    - rule.js
    - "quarters: [1, 4]"
    - "firstQuarter: 1, lastQuarter: 4"
    - "{ pence, quarters, minSessions }"
    - "{ pence, firstQuarter, lastQuarter, minSessions }"
    - "    quarters.includes(period) &&\n"
    - |2
          period >= firstQuarter &&
          period <= lastQuarter &&
  other help is read as pence:
    - rule.js
    - "const fromPounds = (pounds) => fromPence(Math.round(pounds * PENCE_PER_POUND));\n"
    - ""
    - "fromPounds(received)"
    - "fromPence(received)"
  hours and price are passed the wrong way round:
    - rule.js
    - "claim.session_hours, claim.unit_price"
    - "claim.unit_price, claim.session_hours"
  heating is added after the deduction:
    - rule.js
    - "claim.water_meter) +\n    heating(claim.quarter, claim.sessions);"
    - "claim.water_meter);"
    - "Math.max(costs - deduction, 0));"
    - "Math.max(costs - deduction, 0) + heating(claim.quarter, claim.sessions));"
  other help halves the payment:
    - rule.js
    - |
      /** The deduction for help from another scheme. */
      function offset(received, exempt) {
        return exempt ? 0 : fromPounds(received) * SCHEME.offsetShare;
      }
    - |
      /** The reduction that applies when another scheme has contributed. */
      function offset(amount, received, exempt) {
        return received > 0 && !exempt ? amount * SCHEME.offsetShare : 0;
      }
    - "offset(claim.other_help"
    - "offset(costs, claim.other_help"
    - "const fromPounds = (pounds) => fromPence(Math.round(pounds * PENCE_PER_POUND));\n"
    - ""
