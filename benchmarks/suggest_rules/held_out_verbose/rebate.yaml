source: |
  Weekly rent rebate for council tenants

  Start with the weekly rent, and take off any part of it that pays for heating or meals. Reduce the remainder by 14% if the home has
  one spare bedroom, or by 25% if it has two or more. Pensioners have no reduction for spare bedrooms. Then deduct £18.50 for each
  other adult who lives in the home, unless the tenant is registered blind. What is left is the maximum rebate.

  The household's living allowance is £92 for a single tenant or £144 for a couple, plus £78 for each child. Income is earnings plus
  other income, but the first £25 of earnings is ignored for a household with children, and the first £10 for any other. The rebate
  is the maximum rebate less 65% of any income above the living allowance.

  Round the rebate to the nearest penny, with halves going up. A rebate that then comes to less than 50p is not paid.
contract: |
  inputs:
    rent: {type: number, min: 60, max: 300, places: 2, unit: GBP a week}
    service_charges: {type: number, min: 0, max: 40, places: 2, unit: GBP a week, label: Part of the rent for heating or meals}
    spare_bedrooms: {type: integer, min: 0, max: 4}
    pensioner: {type: boolean}
    other_adults: {type: integer, min: 0, max: 4, meaning: Adults other than the tenant and their partner.}
    registered_blind: {type: boolean}
    household: {type: choice, choices: [single, couple]}
    children: {type: integer, min: 0, max: 6}
    earnings: {type: number, min: 0, max: 600, places: 2, unit: GBP a week}
    other_income: {type: number, min: 0, max: 300, places: 2, unit: GBP a week}
  outputs:
    rebate: {type: number, places: 2, unit: GBP a week}
right:
  rule.js: |
    'use strict';

    // All amounts are in pence, and rates are whole percentages.
    const RATES = Object.freeze({
      oneSpareRoomPercent: 14,
      moreSpareRoomsPercent: 25,
      otherAdultDeduction: 1850,
      personalAllowance: { single: 9200, couple: 14400 },
      childAllowance: 7800,
      familyDisregard: 2500,
      standardDisregard: 1000,
      taperPercent: 65,
      minimumPayment: 50,
    });

    const MONEY_FIELDS = ['rent', 'service_charges', 'earnings', 'other_income'];

    const toPence = (pounds) => Math.round(pounds * 100);

    function validate(claim) {
      for (const field of MONEY_FIELDS) {
        if (typeof claim[field] !== 'number' || claim[field] < 0) {
          throw new RangeError(`${field} must be a non-negative amount`);
        }
      }
    }

    /** The percentage by which the rent is reduced for spare bedrooms. */
    function spareRoomPercent(rooms, exempt) {
      if (exempt || rooms === 0) {
        return 0;
      }
      return rooms === 1 ? RATES.oneSpareRoomPercent : RATES.moreSpareRoomsPercent;
    }

    /** The maximum rebate, in hundredths of a penny so that it stays exact. */
    function maximumRebate(claim) {
      const eligibleRent = toPence(claim.rent) - toPence(claim.service_charges);
      const percentKept = 100 - spareRoomPercent(claim.spare_bedrooms, claim.pensioner);
      const deductions = claim.registered_blind
        ? 0
        : claim.other_adults * RATES.otherAdultDeduction;
      return eligibleRent * percentKept - deductions * 100;
    }

    /** Weekly income above the living allowance, in pence. */
    function excessIncome(claim) {
      const allowance =
        RATES.personalAllowance[claim.household] +
        claim.children * RATES.childAllowance;
      const disregard = claim.children > 0 ? RATES.familyDisregard : RATES.standardDisregard;
      const countedEarnings = Math.max(0, toPence(claim.earnings) - disregard);
      const income = countedEarnings + toPence(claim.other_income);
      return Math.max(0, income - allowance);
    }

    /**
     * Calculates the weekly rent rebate.
     *
     * @param {Object} claim - The tenant's circumstances, with money in pounds.
     * @returns {number} The rebate in pounds.
     */
    function rule(claim) {
      validate(claim);

      const taper = excessIncome(claim) * RATES.taperPercent;
      const pence = Math.round((maximumRebate(claim) - taper) / 100);

      if (pence < RATES.minimumPayment) {
        return 0;
      }
      return pence / 100;
    }

    module.exports = { rule };
planted:
  the rebate is rounded down: [rule.js, "Math.round((maximumRebate", "Math.floor((maximumRebate"]
  there is no least payment:
    - rule.js
    - "  minimumPayment: 50,\n"
    - ""
    - "  if (pence < RATES.minimumPayment) {\n    return 0;\n  }\n  return pence / 100;"
    - "  return Math.max(0, pence) / 100;"
  blind tenants have the deduction: [rule.js, "claim.registered_blind\n    ? 0\n    : claim.other_adults", "claim.other_adults"]
  one spare bedroom costs 15 per cent: [rule.js, "Percent: 14", "Percent: 15"]
  the higher reduction starts at three bedrooms: [rule.js, "rooms === 1 ?", "rooms <= 2 ?"]
other:
  the disregard reaches other income:
    - rule.js
    - "  const countedEarnings = Math.max(0, toPence(claim.earnings) - disregard);\n  const income = countedEarnings + toPence(claim.other_income);"
    - "  const income = toPence(claim.earnings) + toPence(claim.other_income) - disregard;"
  adults are deducted before the bedroom reduction:
    - rule.js
    - "eligibleRent * percentKept - deductions * 100"
    - "(eligibleRent - deductions) * percentKept"
  income below the allowance raises the rebate: [rule.js, "Math.max(0, income - allowance)", "income - allowance"]
  the two exemptions are merged:
    - rule.js
    - "  const percentKept = 100 - spareRoomPercent(claim.spare_bedrooms, claim.pensioner);\n  const deductions = claim.registered_blind"
    - "  const isProtected = claim.pensioner || claim.registered_blind;\n  const percentKept = 100 - spareRoomPercent(claim.spare_bedrooms, isProtected);\n  const deductions = isProtected"
  the higher disregard is for lone parents:
    - rule.js
    - "  familyDisregard: 2500"
    - "  loneParentDisregard: 2500"
    - "  const disregard = claim.children > 0 ? RATES.familyDisregard"
    - "  const isLoneParent = claim.household === 'single' && claim.children > 0;\n  const disregard = isLoneParent ? RATES.loneParentDisregard"
