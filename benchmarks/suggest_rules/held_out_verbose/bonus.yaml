source: |
  Motor insurance: the no-claims bonus at renewal

  1. Only claims made in the policy year now ending are considered.
  2. A claim for glass alone never affects the bonus. Nor does one on which we paid out £250 or less.
  3. A collision does not affect the bonus if the other driver was wholly to blame and has been traced. While blame is undecided, the
  claim affects it.
  4. Every other claim affects the bonus, including theft and vandalism.
  5. If no claim affects the bonus, it goes up by one year, to no more than 9. It stays as it is if the car was insured for fewer than
  10 months of the year.
  6. If any claim affects it, a bonus above 5 years is first cut to 5. Each such claim then takes off 2 years, down to nil.
  7. Bonus protection applies only where the bonus was at least 4 years at the start of the year. It excuses the first claim that would
  affect the bonus. If that is the only one, the bonus stays as it is, neither rising nor being cut to 5.
contract: |
  inputs:
    bonus_years: {type: integer, min: 0, max: 9, unit: years, label: Bonus at the start of the year}
    months_insured: {type: integer, min: 1, max: 12, unit: months}
    protection: {type: boolean, label: Bonus protection bought}
    claims:
      type: list
      max_length: 5
      of:
        type: group
        fields:
          policy_year: {type: choice, choices: [current, earlier]}
          kind: {type: choice, choices: [collision, theft, vandalism, glass]}
          paid: {type: integer, min: 0, max: 8000, unit: GBP, label: Amount paid out}
          other_to_blame: {type: boolean, may_be_unknown: true, meaning: Unknown while blame is undecided.}
          other_traced: {type: boolean}
  outputs:
    renewal_bonus: {type: integer, min: 0, max: 15, unit: years}
right:
  rule.js: |
    /**
     * @typedef {Object} Claim
     * @property {"current"|"earlier"} policy_year
     * @property {"collision"|"theft"|"vandalism"|"glass"} kind
     * @property {number} paid
     * @property {boolean|null} other_to_blame
     * @property {boolean} other_traced
     */

    const SMALL_CLAIM_LIMIT = 250;
    const MAX_BONUS_YEARS = 9;
    const MONTHS_TO_EARN = 10;
    const STEP_BACK_CEILING = 5;
    const YEARS_LOST_PER_CLAIM = 2;
    const PROTECTION_MIN_YEARS = 4;

    /** A collision whose cost can be recovered from the other driver. */
    function isRecoverable(claim) {
      return (
        claim.kind === "collision" &&
        claim.other_to_blame === true &&
        claim.other_traced
      );
    }

    /**
     * @param {Claim} claim
     * @returns {boolean}
     */
    function affectsBonus(claim) {
      if (claim.kind === "glass") return false;
      if (claim.paid <= SMALL_CLAIM_LIMIT) return false;
      return !isRecoverable(claim);
    }

    /** The bonus after a year without claims. */
    function stepUp(years, months) {
      if (months < MONTHS_TO_EARN) return years;
      return Math.min(years + 1, MAX_BONUS_YEARS);
    }

    /** The bonus after a year with `count` claims against it. */
    function stepBack(years, count) {
      const start = Math.min(years, STEP_BACK_CEILING);
      return Math.max(start - count * YEARS_LOST_PER_CLAIM, 0);
    }

    /**
     * Works out the no-claims bonus to offer at renewal.
     *
     * @returns {number} whole years
     */
    function rule({ bonus_years: bonusYears, months_insured: monthsInsured, protection, claims }) {
      if (!Array.isArray(claims)) {
        throw new TypeError("claims must be an array");
      }

      const counted = claims
        .filter((claim) => claim.policy_year === "current")
        .filter(affectsBonus);

      if (counted.length === 0) {
        return stepUp(bonusYears, monthsInsured);
      }

      // Protection excuses the first claim.
      const isProtected = protection && bonusYears >= PROTECTION_MIN_YEARS;
      const chargeable = counted.length - (isProtected ? 1 : 0);

      return chargeable === 0 ? bonusYears : stepBack(bonusYears, chargeable);
    }

    module.exports = { rule };
planted:
  a claim of exactly 250 counts: [rule.js, "paid <= SMALL", "paid < SMALL"]
  the other driver need not be traced: [rule.js, " === true &&\n    claim.other_traced", " === true"]
  undecided blame is read as no fault: [rule.js, "other_to_blame === true", "other_to_blame !== false"]
  protection applies to any bonus:
    - rule.js
    - "const PROTECTION_MIN_YEARS = 4;\n"
    - ""
    - "  const isProtected = protection && bonusYears >= PROTECTION_MIN_YEARS;\n"
    - ""
    - "(isProtected ? 1 : 0)"
    - "(protection ? 1 : 0)"
  a full year is needed to earn: [rule.js, "EARN = 10", "EARN = 12"]
other:
  a protected claim still earns a year:
    - rule.js
    - "  if (counted.length === 0) {\n    return stepUp(bonusYears, monthsInsured);\n  }\n\n"
    - ""
    - "counted.length - (isProtected ? 1 : 0);"
    - "Math.max(counted.length - (isProtected ? 1 : 0), 0);"
    - "=== 0 ? bonusYears :"
    - "=== 0 ? stepUp(bonusYears, monthsInsured) :"
  the cut to five comes after the deductions:
    - rule.js
    - "  const start = Math.min(years, STEP_BACK_CEILING);\n  return Math.max(start - count * YEARS_LOST_PER_CLAIM, 0);"
    - "  const remaining = Math.max(years - count * YEARS_LOST_PER_CLAIM, 0);\n  return Math.min(remaining, STEP_BACK_CEILING);"
  a second claim undoes the protection:
    - rule.js
    - "  // Protection excuses the first claim."
    - "  // Protection covers a year with a single claim."
    - "  const chargeable = counted.length - (isProtected ? 1 : 0);\n\n  return chargeable === 0 ? bonusYears : stepBack(bonusYears, chargeable);"
    - "  if (isProtected && counted.length === 1) {\n    return bonusYears;\n  }\n\n  return stepBack(bonusYears, counted.length);"
  only collisions affect the bonus:
    - rule.js
    - "  if (claim.kind === \"glass\") return false;"
    - "  // Glass, theft and vandalism are not the driver's doing.\n  if (claim.kind !== \"collision\") return false;"
  the small-claim limit is on the year's total:
    - rule.js
    - "  if (claim.paid <= SMALL_CLAIM_LIMIT) return false;\n"
    - ""
    - "  if (counted.length === 0) {"
    - "  const totalPaid = counted.reduce((sum, claim) => sum + claim.paid, 0);\n  if (totalPaid <= SMALL_CLAIM_LIMIT) {"
