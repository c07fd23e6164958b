source: |
  Pharmacy SOP 31: what to do when the medicines fridge goes out of range

  Stock is kept at 2 to 8 C inclusive. Download the logger's list of episodes, each with a temperature and a duration.

  Discard the stock if any episode was at 0 C or colder (freeze-dried products tolerate this), or if any was above 25 C.

  Then add up the warm time: the minutes of all episodes above 8 C, leaving out any that lasted under 15 minutes, which are put down to the door being
  opened. Minutes above 15 C count double. Add any warm minutes carried over on the stock's label. Discard if the total exceeds 600 minutes, or 240 for a live vaccine.

  Stock that is not discarded is quarantined if the logger's calibration has lapsed or cannot be confirmed. If not, mark it "use first" when it has any warm
  time at all, and otherwise return it to normal use.
contract: |
  inputs:
    live_vaccine: {type: boolean}
    freeze_dried: {type: boolean}
    carried_over: {type: integer, min: 0, max: 300, unit: minutes}
    calibrated: {type: boolean, may_be_unknown: true}
    episodes:
      type: list
      max_length: 5
      of:
        type: group
        fields:
          celsius: {type: integer, min: -3, max: 28}
          minutes: {type: integer, min: 1, max: 240}
  outputs:
    action: {type: choice, choices: [normal use, use first, quarantine, discard]}
right:
  rule.js: |
    exports.rule = (stock) => {
      const frozen = stock.episodes.some((e) => e.celsius <= 0) && !stock.freeze_dried;
      const hot = stock.episodes.some((e) => e.celsius > 25);
      if (frozen || hot) return "discard";
      let warm = stock.carried_over;
      for (const e of stock.episodes) {
        if (e.celsius <= 8 || e.minutes < 15) continue;
        warm += e.celsius > 15 ? 2 * e.minutes : e.minutes;
      }
      if (warm > (stock.live_vaccine ? 240 : 600)) return "discard";
      if (!stock.calibrated) return "quarantine";
      return warm > 0 ? "use first" : "normal use";
    };
planted:
  zero degrees is not freezing: [rule.js, "celsius <= 0", "celsius < 0"]
  freeze-dried products are discarded when frozen: [rule.js, " && !stock.freeze_dried", ""]
  live vaccines are allowed 300 minutes: [rule.js, "240", "300"]
  unconfirmed calibration is not quarantined: [rule.js, "!stock.calibrated", "stock.calibrated === false"]
  fifteen degrees counts double: [rule.js, "celsius > 15", "celsius >= 15"]
other:
  short episodes are excused from everything: [rule.js, "  const frozen = stock.episodes", "  const episodes = stock.episodes.filter((e) => e.minutes >= 15);\n  const frozen = episodes", "hot = stock.episodes", "hot = episodes", "of stock.episodes", "of episodes", " || e.minutes < 15", ""]
  the longest episode is used instead of the sum: [rule.js, "warm += e.celsius > 15 ? 2 * e.minutes : e.minutes", "warm = Math.max(warm, stock.carried_over + (e.celsius > 15 ? 2 * e.minutes : e.minutes))"]
  freeze-dried products tolerate heat too: [rule.js, " && !stock.freeze_dried", "", "(frozen || hot)", "((frozen || hot) && !stock.freeze_dried)"]
  counting stops at the first excused episode: [rule.js, "continue", "break"]
  quarantine comes before the warm time: [rule.js, "  if (!stock.calibrated) return \"quarantine\";\n", "", "  let warm", "  if (!stock.calibrated) return \"quarantine\";\n  let warm"]
