source: |
  Q: When do you pay for a late flight?
  A: When it lands at least 180 minutes late, or is cancelled with less than 14 days' notice.

  Q: How much?
  A: €220 for flights of up to 1,500 km, €380 up to 3,500 km, and €560 beyond that. We pay half if we rebooked you and
  you still landed less than 240 minutes late. Infants are paid nothing, and neither are staff tickets.

  Q: Are there exceptions?
  A: We do not pay when the cause is weather or air traffic control. A strike by our own crew is no excuse.
contract: |
  inputs:
    distance_km: {type: integer, min: 50, max: 16000, unit: km}
    minutes_late: {type: integer, min: 0, max: 2880}
    notice_days: {type: integer, min: 0, max: 120, may_be_none: true, meaning: None unless the flight was cancelled.}
    cause: {type: choice, choices: [technical, crew strike, weather, air traffic control]}
    ticket: {type: choice, choices: [standard, reward, staff, infant]}
    rebooked: {type: boolean}
  outputs:
    euros: {type: integer}
right:
  rule.py: |
    EXCUSES = {"weather", "air traffic control"}
    UNPAID = {"staff", "infant"}

    def rule(distance_km, minutes_late, notice_days, cause, ticket, rebooked):
        short_notice = notice_days is not None and notice_days < 14
        if cause in EXCUSES or ticket in UNPAID:
            return 0
        if minutes_late < 180 and not short_notice:
            return 0
        amount = 220 if distance_km <= 1500 else 380 if distance_km <= 3500 else 560
        return amount // 2 if rebooked and minutes_late < 240 else amount
  rule.js: |
    const BANDS = [[1500, 220], [3500, 380], [Infinity, 560]];
    exports.rule = (f) => {
      switch (f.ticket) {
        case "staff":
        case "infant":
          return 0;
      }
      const ours = f.cause === "technical" || f.cause === "crew strike";
      const cancelled = f.notice_days !== null && f.notice_days < 14;
      const owed = ours && (cancelled || f.minutes_late >= 180);
      const [, full] = BANDS.find(([most]) => f.distance_km <= most);
      return owed ? full / (f.rebooked && f.minutes_late < 240 ? 2 : 1) : 0;
    };
planted:
  180 minutes is not enough: [rule.js, ">= 180", "> 180"]
  3500 km is long haul: [rule.py, "<= 3500", "< 3500"]
  the middle band pays 400: [rule.js, "380", "400"]
  no notice is short notice: [rule.js, "f.notice_days !== null && ", ""]
  halved without rebooking: [rule.py, "rebooked and minutes", "minutes"]
other:
  reward tickets are unpaid: [rule.py, '{"staff", "infant"}', '{"staff", "infant", "reward"}']
  a cancellation has no excuse: [rule.js, "ours && (cancelled || f.minutes_late >= 180)", "cancelled || (ours && f.minutes_late >= 180)"]
  every cancellation is paid: [rule.py, " and notice_days < 14", ""]
  no long-haul band: [rule.py, "380 if distance_km <= 3500 else 560", "380"]
  only long flights are halved: [rule.js, "f.rebooked && ", "f.rebooked && full === 560 && "]
