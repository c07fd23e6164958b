source: |
  We undercharged you. How far back can we go?

  A catch-up bill covers the days from the start of the error to the day we fixed it, counting both. But we cannot
  charge for any day before you moved in, or for any day after you moved out.

  Nor can we charge for days before the same date one year before we issue the bill (two years for a business). For a
  bill issued on 29 February, count back from the 28th. A microbusiness has the same protection as a home.

  You lose this time limit if you tampered with the meter, or if you refused us access to it on two or more visits.
  Then we can go back six years from the bill instead.
contract: |
  inputs:
    customer: {type: choice, choices: [home, microbusiness, business]}
    error_began: {type: date, min: 2017-01-01, max: 2025-12-31}
    error_fixed: {type: date, min: 2022-01-01, max: 2025-12-31}
    billed: {type: date, min: 2023-01-01, max: 2025-12-31}
    moved_in: {type: date, min: 2015-01-01, max: 2025-12-31}
    moved_out: {type: date, min: 2022-01-01, max: 2025-12-31, may_be_none: true}
    tampered: {type: boolean}
    refused_visits: {type: integer, min: 0, max: 4}
  outputs:
    days: {type: integer, min: 0, label: Days that can be charged}
  accepts: error_began <= error_fixed <= billed and (moved_out is none or moved_in <= moved_out)
right:
  rule.py: |
    def years_before(day, years):
        if (day.month, day.day) == (2, 29):
            day = day.replace(day=28)
        return day.replace(year=day.year - years)


    def rule(customer, error_began, error_fixed, billed, moved_in, moved_out, tampered, refused_visits):
        years = 2 if customer == "business" else 1
        if tampered or refused_visits >= 2:
            years = 6
        first = max(error_began, moved_in, years_before(billed, years))
        last = error_fixed if moved_out is None else min(error_fixed, moved_out)
        return max((last - first).days + 1, 0)
planted:
  two refusals are not enough: [rule.py, ">= 2", "> 2"]
  tampering and refusals are both needed: [rule.py, "tampered or", "tampered and"]
  the long limit is five years: [rule.py, "years = 6", "years = 5"]
  the day of moving in is ignored: [rule.py, "max(error_began, moved_in, ", "max(error_began, "]
  a business has three years: [rule.py, "years = 2", "years = 3"]
other:
  the limit runs back from the fix: [rule.py, "years_before(billed,", "years_before(error_fixed,"]
  a microbusiness is a business: [rule.py, 'customer == "business"', '"business" in customer']
  the bill runs to moving out even after the fix: [rule.py, "min(error_fixed, moved_out)", "moved_out"]
  a leap day rolls on to March: [rule.py, "day.replace(day=28)", "day.replace(month=3, day=1)"]
  an empty period counts as one day: [rule.py, "max((last - first).days + 1, 0)", "max((last - first).days, 0) + 1"]
