source: |
  When you can apply for citizenship

  You must have lived here lawfully for five years, or three if you are married to a citizen. The period ends on the
  anniversary of your arrival. Up to 180 days spent abroad are overlooked; each day beyond that puts the date back by a
  day.

  You must also have held permanent residence for one year. The spouse of a citizen needs only to hold it, and can apply
  from the day on which it was granted.

  If you have a conviction, you must wait until its third anniversary, whoever you are married to. Nobody can apply
  before their 18th birthday.

  The earliest day to apply is the first on which all of this is true. An anniversary or birthday of 29 February falls
  on 1 March in other years.
contract: |
  inputs:
    born: {type: date, min: 1970-01-01, max: 2015-12-31}
    arrived: {type: date, min: 2016-01-01, max: 2024-12-31}
    permanent_from: {type: date, min: 2017-01-01, max: 2027-12-31}
    days_abroad: {type: integer, min: 0, max: 600}
    married_to_citizen: {type: boolean}
    convicted: {type: date, min: 2016-01-01, max: 2027-12-31, may_be_none: true}
  outputs:
    earliest: {type: date}
  accepts: arrived <= permanent_from
right:
  rule.py: |
    from datetime import date, timedelta


    def anniversary(day, years):
        try:
            return day.replace(year=day.year + years)
        except ValueError:
            return date(day.year + years, 3, 1)


    def rule(born, arrived, permanent_from, days_abroad, married_to_citizen, convicted):
        excess = timedelta(days=max(days_abroad - 180, 0))
        residence = anniversary(arrived, 3 if married_to_citizen else 5) + excess
        settled = permanent_from if married_to_citizen else anniversary(permanent_from, 1)
        dates = [residence, settled, anniversary(born, 18)]
        if convicted is not None:
            dates.append(anniversary(convicted, 3))
        return max(dates)
planted:
  only 150 days are overlooked: [rule.py, "- 180", "- 150"]
  a spouse waits a year too: [rule.py, "permanent_from if married_to_citizen else ", ""]
  children may apply: [rule.py, ", anniversary(born, 18)", ""]
  a conviction bars for two years: [rule.py, "convicted, 3", "convicted, 2"]
  a spouse needs five years too: [rule.py, "3 if married_to_citizen else 5", "5"]
other:
  a leap day falls on 28 February: [rule.py, "date(day.year + years, 3, 1)", "date(day.year + years, 2, 28)"]
  past the allowance every day abroad counts:
    [rule.py, "max(days_abroad - 180, 0)", "days_abroad if days_abroad > 180 else 0"]
  absence puts back whichever date is last: [rule.py, "5) + excess", "5)", "max(dates)", "max(dates) + excess"]
  a year of permanent residence is 365 days:
    [rule.py, "anniversary(permanent_from, 1)", "permanent_from + timedelta(days=365)"]
  a conviction's date replaces the others:
    [rule.py, "dates.append(anniversary(convicted, 3))", "return anniversary(convicted, 3)"]
