source: |
  Article 14. Opposition to a trade mark

  (1) Notice of opposition shall be filed within two months of publication. The period ends on the day of the last month that bears the
  same number as the day of publication or, where that month has no such day, on its last day.
  (2) The period is three months if the opponent has requested an extension. No extension is available against a fast-track application.
  (3) For an opponent established abroad, ten days are added to the end of the period so found.
  (4) Where the resulting day is a Saturday or a Sunday, the period runs to the following Monday.
  (5) A notice received after the period is out of time, save that a notice sent by post is in time if received no more than three days after it.
contract: |
  inputs:
    published: {type: date, min: 2025-01-01, max: 2025-12-31}
    received: {type: date, min: 2025-01-01, max: 2026-05-31}
    extension_requested: {type: boolean}
    fast_track: {type: boolean}
    abroad: {type: boolean}
    sent_by: {type: choice, choices: [online, post, hand]}
  accepts: received >= published
  outputs:
    period_ends: {type: date}
    in_time: {type: boolean}
right:
  rule.js: |
    const DAY = 86400000;

    function addMonths(date, months) {
      const year = date.getUTCFullYear(), month = date.getUTCMonth() + months;
      const last = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
      return Date.UTC(year, month, Math.min(date.getUTCDate(), last));
    }

    exports.rule = (n) => {
      const months = n.extension_requested && !n.fast_track ? 3 : 2;
      let end = addMonths(new Date(n.published), months);
      if (n.abroad) end += 10 * DAY;
      while ([0, 6].includes(new Date(end).getUTCDay())) end += DAY;
      const grace = n.sent_by === "post" ? 3 * DAY : 0;
      return { period_ends: new Date(end).toISOString().slice(0, 10), in_time: Date.parse(n.received) <= end + grace };
    };
planted:
  the last day is too late: [rule.js, "<= end + grace", "< end + grace"]
  fast-track applications can be extended: [rule.js, " && !n.fast_track", ""]
  fourteen days are added abroad: [rule.js, "10 * DAY", "14 * DAY"]
  the post has five days: [rule.js, "3 * DAY", "5 * DAY"]
  a Saturday does not move: [rule.js, "while ([0, 6].includes(new Date(end).getUTCDay()))", "if (new Date(end).getUTCDay() === 0)"]
other:
  a short month overflows into the next: [rule.js, "  const last = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();\n", "", "Math.min(date.getUTCDate(), last)", "date.getUTCDate()"]
  the weekend is skipped before the ten days: [rule.js, "  if (n.abroad) end += 10 * DAY;\n", "", "  const grace", "  if (n.abroad) end += 10 * DAY;\n  const grace"]
  delivery by hand has the grace too: [rule.js, '=== "post"', '!== "online"']
  fast track also loses the ten days: [rule.js, "if (n.abroad)", "if (n.abroad && !n.fast_track)"]
  the ten days are added before the months: [rule.js, "  let end = addMonths(new Date(n.published), months);\n  if (n.abroad) end += 10 * DAY;", "  const start = Date.parse(n.published) + (n.abroad ? 10 * DAY : 0);\n  let end = addMonths(new Date(start), months);"]
