source: |
  Fishing Vessels (Temporary Tie-up) Scheme

  1. Compensation is payable for a vessel kept in port by a closure if it spent at least 90 days at sea last year, or
     at least 45 in the case of a vessel under 10 metres.
  2. The daily rate is £80 for a vessel under 10 metres, £150 for one of 10 to 15 metres inclusive, and for a longer
     vessel £150 plus £12 for each metre or part of a metre over 15.
  3. The daily rate is increased by £35 for each crew member other than the skipper, for no more than six of them.
  4. Nothing is payable for the first 3 days of the closure, unless it lasts more than 21 days, in which case it is
     paid from the first day. Days after the 30th day of the closure are paid at half rate.
  5. Earnings from guard or survey work during the closure are disregarded up to £500; 60% of the remainder is
     deducted.
  6. The sum payable after that deduction shall not exceed £15,000, nor be less than nil.
contract: |
  inputs:
    length: {type: number, min: 5, max: 30, places: 1, unit: m}
    days_at_sea: {type: integer, min: 0, max: 300}
    crew: {type: integer, min: 1, max: 12, label: Crew including the skipper}
    closure_days: {type: integer, min: 1, max: 60}
    earnings: {type: integer, min: 0, max: 8000}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    import math


    def daily_rate(length, crew):
        if length < 10:
            rate = 80
        else:
            rate = 150 + 12 * math.ceil(max(length - 15, 0))
        return rate + 35 * min(crew - 1, 6)


    def paid_days(days):
        if days <= 21:
            return max(days - 3, 0)
        return min(days, 30) + max(days - 30, 0) / 2


    def rule(length, days_at_sea, crew, closure_days, earnings):
        if days_at_sea < (45 if length < 10 else 90):
            return 0
        gross = daily_rate(length, crew) * paid_days(closure_days)
        deduction = 0.6 * max(earnings - 500, 0)
        return round(max(min(gross - deduction, 15000), 0), 2)
planted:
  a closure of 21 days is paid in full: [rule.py, "days <= 21", "days < 21"]
  part metres are rounded down: [rule.py, "math.ceil", "math.floor"]
  small vessels need 90 days too: [rule.py, "(45 if length < 10 else 90)", "90"]
  five crew at most are paid: [rule.py, "1, 6)", "1, 5)"]
  a vessel of 10 metres gets the small rate: [rule.py, "if length < 10:", "if length <= 10:"]
other:
  the ceiling comes before the deduction:
    [rule.py, "min(gross - deduction, 15000)", "min(gross, 15000) - deduction"]
  the skipper is taken off after the limit on crew: [rule.py, "min(crew - 1, 6)", "(min(crew, 6) - 1)"]
  the disregard is lost once earnings pass it:
    [rule.py, "0.6 * max(earnings - 500, 0)", "0.6 * earnings if earnings > 500 else 0"]
  a long closure is all at half rate:
    [rule.py, "min(days, 30) + max(days - 30, 0) / 2", "days / 2 if days > 30 else days"]
  the supplement is on the whole length:
    [rule.py, "12 * math.ceil(max(length - 15, 0))", "(12 * math.ceil(length) if length > 15 else 0)"]
