source: |
  # Penalty points

  Points count for 3 years from the day of the offence, and lapse on its third anniversary. Offences under appeal do not
  count. Of several offences on one day, only the one with the most points counts. A driver with 12 points or more is
  banned; in the first 2 years after passing the test, 6 points are enough.
contract: |
  inputs:
    on: {type: date, min: 2024-01-01, max: 2028-12-31, label: Day of the hearing}
    passed_test: {type: date, min: 1980-01-01, max: 2028-12-31}
    offences:
      type: list
      max_length: 6
      of:
        type: group
        fields:
          day: {type: date, min: 2018-01-01, max: 2028-12-31}
          points: {type: integer, min: 1, max: 11}
          under_appeal: {type: boolean}
  outputs:
    banned: {type: boolean}
  accepts: passed_test <= on and all(o.day <= on for o in offences)
right:
  rule.py: |
    def whole_years(start, end):
        return end.year - start.year - ((end.month, end.day) < (start.month, start.day))

    def rule(on, passed_test, offences):
        worst = {}
        for o in offences:
            if not o["under_appeal"] and whole_years(o["day"], on) < 3:
                worst[o["day"]] = max(o["points"], worst.get(o["day"], 0))
        limit = 6 if whole_years(passed_test, on) < 2 else 12
        return sum(worst.values()) >= limit
  rule.js: |
    const anniversary = (day, years) => Number(day.slice(0, 4)) + years + day.slice(4);
    function rule({ on, passed_test, offences }) {
      const live = offences.filter((o) => !o.under_appeal && on < anniversary(o.day, 3));
      const days = [...new Set(live.map((o) => o.day))];
      const total = days.reduce((sum, day) => sum + Math.max(...live.filter((o) => o.day === day).map((o) => o.points)), 0);
      return total >= (on < anniversary(passed_test, 2) ? 6 : 12);
    }
    module.exports = { rule };
planted:
  points count on the anniversary: [rule.js, "on < anniversary(o", "on <= anniversary(o"]
  the limit itself is allowed: [rule.py, ">= limit", "> limit"]
  drivers are new for 3 years: [rule.py, "< 2", "<= 2"]
  new drivers may have 6: [rule.js, "? 6", "? 7"]
other:
  one day's offences add up: [rule.py, 'max(o["points"], worst.get(o["day"], 0))', 'o["points"] + worst.get(o["day"], 0)']
  the day's last offence for its worst: [rule.py, 'max(o["points"], worst.get(o["day"], 0))', 'o["points"]']
  years of 365 days: [rule.py, 'whole_years(o["day"], on) < 3', '(on - o["day"]).days < 3 * 365']
  points never lapse: [rule.js, " && on < anniversary(o.day, 3)", ""]
