source: |
  # Penalty points

  Points count for 3 years from the date of the offence, and lapse on the third anniversary. Offences under appeal do
  not count. Of several offences on one day, only the one with the most points counts.

  A driver with 12 points or more is banned. Within 2 years of passing the test, 6 points are enough. A drink offence
  that counts means a ban whatever the points. A driver who is not banned is warned at 9 points.
contract: |
  inputs:
    today: {type: date, min: 2024-01-01, max: 2028-12-31}
    passed_test: {type: date, min: 1980-01-01, max: 2028-12-31}
    offences:
      type: list
      max_length: 6
      of:
        type: group
        fields:
          date: {type: date, min: 2015-01-01, max: 2028-12-31}
          points: {type: integer, min: 2, max: 11}
          kind: {type: choice, choices: [speeding, phone, drink]}
          under_appeal: {type: boolean}
  outputs:
    result: {type: choice, choices: [clear, warned, banned]}
  accepts: passed_test <= today
right:
  rule.py: |
    def anniversary(day, years):
        if (day.month, day.day) == (2, 29):
            day = day.replace(day=28)
        return day.replace(year=day.year + years)

    def rule(today, passed_test, offences):
        live = [o for o in offences if not o["under_appeal"] and o["date"] <= today < anniversary(o["date"], 3)]
        by_day = {}
        for o in live:
            by_day[o["date"]] = max(by_day.get(o["date"], 0), o["points"])
        total = sum(by_day.values())
        limit = 6 if today < anniversary(passed_test, 2) else 12
        if total >= limit or any(o["kind"] == "drink" for o in live):
            return "banned"
        return "warned" if total >= 9 else "clear"
planted:
  the limit itself is no ban: [rule.py, "total >= limit", "total > limit"]
  points last a day longer: [rule.py, 'today < anniversary(o', 'today <= anniversary(o']
  warned at 8: [rule.py, ">= 9", ">= 8"]
  appeals count: [rule.py, 'not o["under_appeal"] and ', ""]
  new for three years: [rule.py, "passed_test, 2", "passed_test, 3"]
other:
  one day adds up: [rule.py, 'max(by_day.get(o["date"], 0), o["points"])', 'by_day.get(o["date"], 0) + o["points"]']
  the last of a day counts: [rule.py, 'max(by_day.get(o["date"], 0), o["points"])', 'o["points"]']
  drink never lapses: [rule.py, '"drink" for o in live', '"drink" for o in offences']
  no rule for new drivers: [rule.py, "6 if today < anniversary(passed_test, 2) else 12", "12"]
  years of 365 days: [rule.py, "day.replace(year=day.year + years)", "day.fromordinal(day.toordinal() + 365 * years)"]
