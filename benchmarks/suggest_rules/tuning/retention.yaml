source: |
  Records schedule: disposal dates for client files

  General files are kept for 6 years from closure and property files for 12. Finance files are kept for 6 years from the end of
  the financial year (31 March) in which they were closed. Where the client was under 18 at closure, the file, of whatever class,
  is kept at least until the client's 25th birthday.

  If there has been a complaint, keep the file at least 3 years from the day it was resolved. Files under legal hold have no
  disposal date.

  Disposal takes place on the first day of the month after the one in which the last of these periods ends. An anniversary of
  29 February falls on 28 February in other years.
contract: |
  inputs:
    kind: {type: choice, choices: [general, property, finance]}
    closed: {type: date, min: 2018-01-01, max: 2025-12-31}
    born: {type: date, min: 1990-01-01, max: 2017-12-31}
    resolved: {type: date, min: 2018-01-01, max: 2030-12-31, may_be_none: true, label: Complaint resolved}
    hold: {type: boolean}
  outputs:
    disposal: {type: date, may_be_none: true}
right:
  rule.py: |
    from datetime import date


    def add_years(day, years):
        try:
            return day.replace(year=day.year + years)
        except ValueError:
            return date(day.year + years, 2, 28)


    def rule(kind, closed, born, resolved, hold):
        if hold:
            return None
        start = closed
        if kind == "finance":
            start = date(closed.year + (closed.month > 3), 3, 31)
        end = add_years(start, 12 if kind == "property" else 6)
        if closed < add_years(born, 18):
            end = max(end, add_years(born, 25))
        if resolved is not None:
            end = max(end, add_years(resolved, 3))
        return date(end.year + end.month // 12, end.month % 12 + 1, 1)
planted:
  March is in the next financial year: [rule.py, "month > 3", "month >= 3"]
  a client is a child on the 18th birthday: [rule.py, "closed < add", "closed <= add"]
  property files are kept 15 years: [rule.py, "12 if", "15 if"]
  a complaint makes no difference: [rule.py, "    if resolved is not None:\n        end = max(end, add_years(resolved, 3))\n", ""]
  a child's file is kept to 21: [rule.py, "born, 25", "born, 21"]
other:
  December does not move the year on: [rule.py, "end.year + end.month // 12", "end.year"]
  the 25th birthday replaces the period: [rule.py, "max(end, add_years(born, 25))", "add_years(born, 25)"]
  age is taken at the end of the financial year: [rule.py, "closed < add", "start < add"]
  a period ending on the first is disposed of that day: [rule.py, "    return date(end.year", "    if end.day == 1:\n        return end\n    return date(end.year"]
  a complaint adds three years to the period: [rule.py, "max(end, add_years(resolved, 3))", "add_years(end, 3)"]
