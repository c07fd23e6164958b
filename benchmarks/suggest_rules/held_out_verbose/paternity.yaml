source: |
  Staff handbook, section 8: leave for a new parent's partner

  Leave is open to permanent and fixed-term employees. Agency workers and contractors should ask their own agency or company.
  You must be the child's father, or the spouse or partner of the mother or adopter, and you must expect to share in bringing up the
  child. You need 26 weeks of continuous service. You must give at least 28 days' notice, except that no notice is needed if the
  child arrives early.

  If you qualify for leave, it is paid at the statutory rate so long as your average weekly earnings are at least £125. Otherwise it
  is unpaid. We top the statutory rate up to full pay for those with at least 52 weeks of service. A fixed-term employee gets the
  top-up only if their contract has more than 3 months left to run. There is no top-up for anyone under a final written warning; a
  first warning makes no difference.
contract: |
  inputs:
    engagement: {type: choice, choices: [permanent, fixed-term, agency, contractor]}
    relationship: {type: choice, choices: [father, spouse, partner, other relative], label: Relationship to the child or parent}
    shares_upbringing: {type: boolean}
    service_weeks: {type: integer, min: 0, max: 520, unit: weeks, label: Continuous service}
    notice_days: {type: integer, min: 0, max: 180, unit: days}
    arrived_early: {type: boolean}
    weekly_earnings: {type: number, min: 0, max: 1500, places: 2, unit: GBP, label: Average weekly earnings}
    months_left: {type: integer, min: 0, max: 36, may_be_none: true, label: Months left on a fixed-term contract}
    warning: {type: choice, choices: [clear, first, final]}
  accepts: (engagement == "fixed-term") == (months_left is not none)
  outputs:
    leave: {type: choice, choices: [full pay, statutory pay, unpaid, not eligible]}
right:
  rule.js: |
    "use strict";

    const CONFIG = Object.freeze({
      leave: {
        engagements: ["permanent", "fixed-term"],
        relationships: ["father", "spouse", "partner"],
        minServiceWeeks: 26,
        minNoticeDays: 28,
      },
      pay: {
        lowerEarningsLimit: 125,
      },
      topUp: {
        minServiceWeeks: 52,
        contractMonths: 3,
      },
    });

    const Outcome = Object.freeze({
      FULL: "full pay",
      STATUTORY: "statutory pay",
      UNPAID: "unpaid",
      NOT_ELIGIBLE: "not eligible",
    });

    /** Notice is waived when the child arrives early. */
    function gaveEnoughNotice(days, early) {
      return early || days >= CONFIG.leave.minNoticeDays;
    }

    /**
     * @param {object} worker
     * @returns {boolean} whether the worker may take the leave at all
     */
    function qualifiesForLeave(worker) {
      const { engagements, relationships, minServiceWeeks } = CONFIG.leave;
      return (
        engagements.includes(worker.engagement) &&
        relationships.includes(worker.relationship) &&
        worker.shares_upbringing &&
        worker.service_weeks >= minServiceWeeks &&
        gaveEnoughNotice(worker.notice_days, worker.arrived_early)
      );
    }

    /**
     * @param {object} worker
     * @returns {boolean} whether the company tops the statutory rate up to full pay
     */
    function qualifiesForTopUp(worker) {
      if (worker.warning === "final") {
        return false;
      }
      // A fixed-term contract must have long enough left to run.
      if (worker.engagement === "fixed-term" && worker.months_left <= CONFIG.topUp.contractMonths) {
        return false;
      }
      return worker.service_weeks >= CONFIG.topUp.minServiceWeeks;
    }

    /**
     * Applies section 8 of the staff handbook.
     *
     * @param {object} request
     * @returns {string} one of the values of Outcome
     * @throws {RangeError} if the earnings are not a non-negative number
     */
    function rule(request) {
      if (!Number.isFinite(request.weekly_earnings) || request.weekly_earnings < 0) {
        throw new RangeError("weekly_earnings must be a non-negative number");
      }
      if (!qualifiesForLeave(request)) {
        return Outcome.NOT_ELIGIBLE;
      }
      if (request.weekly_earnings < CONFIG.pay.lowerEarningsLimit) {
        return Outcome.UNPAID;
      }
      return qualifiesForTopUp(request) ? Outcome.FULL : Outcome.STATUTORY;
    }

    module.exports = { rule };
planted:
  three months left is enough: [rule.js, "months_left <= CONFIG", "months_left < CONFIG"]
  an early arrival does not excuse short notice:
    - rule.js
    - "/** Notice is waived when the child arrives early. */\nfunction gaveEnoughNotice(days, early) {\n  return early || days"
    - "/** Notice is counted in calendar days. */\nfunction gaveEnoughNotice(days) {\n  return days"
    - ", worker.arrived_early)"
    - ")"
  the earnings limit is 123: [rule.js, "Limit: 125", "Limit: 123"]
  a relationship or a share in upbringing will do:
    - rule.js
    - "    relationships.includes(worker.relationship) &&\n    worker.shares_upbringing &&"
    - "    (relationships.includes(worker.relationship) ||\n      worker.shares_upbringing) &&"
  exactly 26 weeks is too few: [rule.js, "service_weeks >= minServiceWeeks", "service_weeks > minServiceWeeks"]
other:
  any warning stops the top-up: [rule.js, "worker.warning === \"final\"", "worker.warning !== \"clear\""]
  the top-up is given below the earnings limit:
    - rule.js
    - "  if (request.weekly_earnings < CONFIG.pay.lowerEarningsLimit) {\n    return Outcome.UNPAID;\n  }\n  return qualifiesForTopUp(request) ? Outcome.FULL : Outcome.STATUTORY;"
    - "  if (qualifiesForTopUp(request)) {\n    return Outcome.FULL;\n  }\n  return request.weekly_earnings >= CONFIG.pay.lowerEarningsLimit ? Outcome.STATUTORY : Outcome.UNPAID;"
  no end date is read as no months left:
    - rule.js
    - "worker.engagement === \"fixed-term\" && worker.months_left"
    - "worker.months_left !== undefined && worker.months_left"
  the top-up uses the service needed for leave: [rule.js, ">= CONFIG.topUp.minServiceWeeks", ">= CONFIG.leave.minServiceWeeks"]
  low earners get no leave: [rule.js, "  UNPAID: \"unpaid\",\n", "", "return Outcome.UNPAID;", "return Outcome.NOT_ELIGIBLE;"]
