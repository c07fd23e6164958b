source: |
  Wheelchair service: criteria for a powered chair

  A powered chair is for someone who can walk less than 10 metres and cannot propel a manual chair. The need must be expected
  to last at least 6 months, except for a person receiving palliative care. The person must weigh no more than 160 kg, which is
  the limit of our equipment. Their home must be suitable for the chair, or have adaptations planned. Anyone who does not meet
  all of these criteria is declined.

  Those who meet them are offered an indoor chair. They are offered an indoor and outdoor chair instead if they have had no
  seizure in the last 12 months and can read a number plate at 12 metres or more. Twelve full months since a seizure is enough.

  If eyesight has not been tested and is all that stands between the person and an outdoor chair, book a sight test before
  making any offer.
contract: |
  inputs:
    walking_distance: {type: integer, min: 0, max: 200, unit: m}
    can_self_propel: {type: boolean, label: Can propel a manual chair}
    need_months: {type: integer, min: 1, max: 120, unit: months, label: Expected length of need}
    palliative: {type: boolean}
    weight: {type: number, min: 25, max: 250, places: 1, unit: kg}
    home: {type: choice, choices: [suitable, adaptations planned, unsuitable]}
    months_since_seizure: {type: integer, min: 0, max: 240, may_be_none: true, meaning: None if there has never been one}
    reading_distance: {type: integer, min: 0, max: 30, unit: m, label: Reads a number plate at, may_be_unknown: true}
  outputs:
    offer: {type: choice, choices: [indoor and outdoor, indoor, sight test, declined]}
right:
  rule.js: |
    "use strict";

    /**
     * @typedef {Object} Referral
     * @property {number} walking_distance Metres.
     * @property {boolean} can_self_propel
     * @property {number} need_months
     * @property {boolean} palliative
     * @property {number} weight Kilograms.
     * @property {string} home
     * @property {?number} months_since_seizure
     * @property {?number} reading_distance Metres.
     */

    const LIMITS = Object.freeze({
      walkingMetres: 10,
      needMonths: 6,
      weightKg: 160,
      seizureFreeMonths: 12,
      readingMetres: 12,
    });

    const Offer = Object.freeze({
      OUTDOOR: "indoor and outdoor",
      INDOOR: "indoor",
      SIGHT_TEST: "sight test",
      DECLINED: "declined",
    });

    const ACCEPTABLE_HOMES = new Set(["suitable", "adaptations planned"]);

    /** Criteria for any powered chair. All of them must hold. */
    const CORE_CRITERIA = [
      {
        id: "mobility",
        isMet: (r) =>
          r.walking_distance < LIMITS.walkingMetres &&
          !r.can_self_propel,
      },
      {
        id: "duration",
        isMet: (r) => r.palliative || r.need_months >= LIMITS.needMonths,
      },
      {
        id: "weight",
        isMet: (r) => r.weight <= LIMITS.weightKg,
      },
      {
        id: "home",
        isMet: (r) => ACCEPTABLE_HOMES.has(r.home),
      },
    ];

    /**
     * @param {?number} elapsed Months since the last seizure.
     * @returns {boolean}
     */
    function isSeizureFree(elapsed) {
      return elapsed === null || elapsed >= LIMITS.seizureFreeMonths;
    }

    /**
     * Decides which chair, if any, to offer.
     *
     * @param {Referral} referral
     * @returns {string} One of the values of {@link Offer}.
     * @throws {RangeError} If the weight is not a positive number.
     */
    function rule(referral) {
      if (!Number.isFinite(referral.weight) || referral.weight <= 0) {
        throw new RangeError("weight must be a positive number");
      }

      const unmet = CORE_CRITERIA.filter(({ isMet }) => !isMet(referral));
      if (unmet.length > 0) {
        return Offer.DECLINED;
      }

      if (!isSeizureFree(referral.months_since_seizure)) {
        return Offer.INDOOR;
      }
      // Eyesight is the last hurdle, so it has to be known.
      if (referral.reading_distance === null) {
        return Offer.SIGHT_TEST;
      }
      return referral.reading_distance >= LIMITS.readingMetres
        ? Offer.OUTDOOR
        : Offer.INDOOR;
    }

    module.exports = { rule };
planted:
  either mobility test is enough: [rule.js, "walkingMetres &&", "walkingMetres ||"]
  160 kg is too heavy: [rule.js, "r.weight <= LIMITS", "r.weight < LIMITS"]
  no exception for palliative care: [rule.js, "r.palliative || ", ""]
  untested eyesight counts as poor:
    - rule.js
    - |2
        // Eyesight is the last hurdle, so it has to be known.
        if (referral.reading_distance === null) {
          return Offer.SIGHT_TEST;
        }
    - ""
    - "  SIGHT_TEST: \"sight test\",\n"
    - ""
  the plate is read at 20 metres: [rule.js, "readingMetres: 12", "readingMetres: 20"]
other:
  never having had a seizure bars outdoor use:
    - rule.js
    - "elapsed === null || elapsed"
    - "Number.isFinite(elapsed) && elapsed"
  a recent seizure rules out any chair:
    - rule.js
    - "months_since_seizure)) {\n    return Offer.INDOOR;"
    - "months_since_seizure)) {\n    return Offer.DECLINED;"
  a sight test is booked despite a recent seizure:
    - rule.js
    - |2
        if (!isSeizureFree(referral.months_since_seizure)) {
          return Offer.INDOOR;
        }
        // Eyesight is the last hurdle, so it has to be known.
        if (referral.reading_distance === null) {
          return Offer.SIGHT_TEST;
        }
        return referral.reading_distance >= LIMITS.readingMetres
          ? Offer.OUTDOOR
          : Offer.INDOOR;
    - |2
        // Outdoor use cannot be judged without a sight test.
        if (referral.reading_distance === null) {
          return Offer.SIGHT_TEST;
        }
        const safeOutdoors =
          isSeizureFree(referral.months_since_seizure) &&
          referral.reading_distance >= LIMITS.readingMetres;
        return safeOutdoors ? Offer.OUTDOOR : Offer.INDOOR;
  palliative care excuses every criterion:
    - rule.js
    - "r.palliative || "
    - ""
    - "  if (unmet.length > 0) {"
    - "  // Palliative referrals are exempt.\n  if (unmet.length > 0 && !referral.palliative) {"
  the planned home is misspelt: [rule.js, "\"adaptations planned\"", "\"adaptations_planned\""]
