source: |
  Faculty regulations: late coursework

  Your deadline is the published date, moved on by any extension. A self-certified extension is 5 calendar days and one approved by
  the faculty is 14. A student with a learning support plan gets 7 calendar days on top of any extension, or alone if there is
  none. Neither extensions nor support plans move the deadline for group work. A deadline that would fall on a Saturday or Sunday
  moves to the following Monday, and this includes group work.

  Work handed in on or before the deadline is on time. After that, lateness is counted in weekdays, from the day after the deadline
  up to and including the day of submission, and late work is always at least one day late. Work that is up to 5 days late is
  accepted with a penalty. Later work is not accepted. A resit is not accepted if it is late at all.
contract: |
  inputs:
    published: {type: date, min: 2026-01-05, max: 2026-06-30, label: Published deadline}
    submitted: {type: date, min: 2026-01-01, max: 2026-08-15}
    extension: {type: choice, choices: [no extension, self-certified, faculty approved]}
    support_plan: {type: boolean, label: Has a learning support plan}
    group_work: {type: boolean}
    resit: {type: boolean}
  outputs:
    deadline: {type: date}
    outcome: {type: choice, choices: [on time, penalty, not accepted]}
right:
  rule.js: |
    /**
     * @file Coursework deadlines and late submissions. All dates are handled in UTC.
     */

    const MS_PER_DAY = 24 * 60 * 60 * 1000;
    const Weekday = Object.freeze({ SUNDAY: 0, SATURDAY: 6 });

    const EXTENSION_DAYS = new Map([
      ["no extension", 0],
      ["self-certified", 5],
      ["faculty approved", 14],
    ]);
    const SUPPORT_PLAN_DAYS = 7;
    const MAX_DAYS_LATE = 5;

    /**
     * @param {string} text An ISO 8601 date.
     * @param {string} field The name to use in an error.
     * @returns {Date}
     */
    function parseDate(text, field) {
      const parsed = new Date(`${text}T00:00:00Z`);
      if (Number.isNaN(parsed.getTime())) {
        throw new RangeError(`${field} is not a valid date: ${text}`);
      }
      return parsed;
    }

    const formatDate = (day) => day.toISOString().slice(0, 10);
    const addDays = (day, count) => new Date(day.getTime() + count * MS_PER_DAY);
    const isWeekend = (day) => [Weekday.SATURDAY, Weekday.SUNDAY].includes(day.getUTCDay());

    /** Moves a Saturday or Sunday to the following Monday. */
    function rollForward(day) {
      let result = day;
      while (isWeekend(result)) {
        result = addDays(result, 1);
      }
      return result;
    }

    /** Counts the weekdays after `from`, up to and including `to`. */
    function weekdaysBetween(from, to) {
      let count = 0;
      for (let day = addDays(from, 1); day <= to; day = addDays(day, 1)) {
        if (!isWeekend(day)) count += 1;
      }
      return count;
    }

    /** The calendar days by which this student's deadline moves. */
    function extraDays(work) {
      // A group shares one deadline.
      if (work.group_work) return 0;

      const planDays = work.support_plan ? SUPPORT_PLAN_DAYS : 0;
      return EXTENSION_DAYS.get(work.extension) + planDays;
    }

    function classify(due, received, isResit) {
      if (received <= due) return "on time";
      if (isResit) return "not accepted";

      const daysLate = Math.max(weekdaysBetween(due, received), 1);
      return daysLate <= MAX_DAYS_LATE ? "penalty" : "not accepted";
    }

    /**
     * @param {object} work The submission.
     * @returns {{deadline: string, outcome: string}}
     */
    function rule(work) {
      if (!EXTENSION_DAYS.has(work.extension)) {
        throw new RangeError(`Unknown extension: ${work.extension}`);
      }
      const published = parseDate(work.published, "published");
      const submitted = parseDate(work.submitted, "submitted");

      const deadline = rollForward(addDays(published, extraDays(work)));

      return {
        deadline: formatDate(deadline),
        outcome: classify(deadline, submitted, work.resit),
      };
    }

    module.exports = { rule };
planted:
  the day of the deadline is late: [rule.js, "received <= due", "received < due"]
  5 days late is not accepted: [rule.js, "daysLate <= MAX", "daysLate < MAX"]
  group work is extended too: [rule.js, "  // A group shares one deadline.\n  if (work.group_work) return 0;\n\n", ""]
  self-certifying gives 7 days: [rule.js, "\"self-certified\", 5", "\"self-certified\", 7"]
  a late resit is accepted:
    - rule.js
    - "  if (isResit) return \"not accepted\";\n"
    - ""
    - "received, isResit)"
    - "received)"
    - "submitted, work.resit)"
    - "submitted)"
other:
  lateness is in calendar days:
    - rule.js
    - |
      /** Counts the weekdays after `from`, up to and including `to`. */
      function weekdaysBetween(from, to) {
        let count = 0;
        for (let day = addDays(from, 1); day <= to; day = addDays(day, 1)) {
          if (!isWeekend(day)) count += 1;
        }
        return count;
      }
    - |
      /** Counts the days after `from`, up to and including `to`. */
      function daysBetween(from, to) {
        return Math.round((to - from) / MS_PER_DAY);
      }
    - "weekdaysBetween(due"
    - "daysBetween(due"
  the longer of plan and extension is taken:
    - rule.js
    - "EXTENSION_DAYS.get(work.extension) + planDays"
    - "Math.max(EXTENSION_DAYS.get(work.extension), planDays)"
  the weekend is skipped before the extension:
    - rule.js
    - "rollForward(addDays(published, extraDays(work)))"
    - "addDays(rollForward(published), extraDays(work))"
  Sunday is numbered 7: [rule.js, "{ SUNDAY: 0, SATURDAY: 6 }", "{ SATURDAY: 6, SUNDAY: 7 }"]
  the weekend after a Friday deadline is on time:
    - rule.js
    - |2
        if (received <= due) return "on time";
        if (isResit) return "not accepted";

        const daysLate = Math.max(weekdaysBetween(due, received), 1);
    - |2+
        const daysLate = weekdaysBetween(due, received);
        if (daysLate === 0) return "on time";
        if (isResit) return "not accepted";

