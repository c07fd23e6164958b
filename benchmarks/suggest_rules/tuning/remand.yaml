source: |
  Sentence calculation instruction

  1 The custodial period is half the term in days, or two thirds for a serious offence with a term of 1,460 days or
    more. Round part days up.
  2 Deduct each day on remand, and half the days on a tagged curfew, rounded up. The period cannot fall below one day.
  3 Then add any days awarded for breaches of discipline. Remand credit cannot be set against these.
  4 The day of sentence is the first day of the period. Release is on the last.
  5 A release that falls on a Saturday, a Sunday, 25 or 26 December or 1 January is brought forward to the nearest
    earlier day that is none of those, but never to before the day of sentence.
contract: |
  inputs:
    sentenced: {type: date, min: 2024-01-01, max: 2027-12-31}
    term_days: {type: integer, min: 7, max: 3650}
    serious: {type: boolean}
    remand_days: {type: integer, min: 0, max: 365}
    curfew_days: {type: integer, min: 0, max: 200}
    added_days: {type: integer, min: 0, max: 84}
  outputs:
    release: {type: date}
right:
  rule.py: |
    from datetime import timedelta
    from math import ceil

    HOLIDAYS = {(12, 25), (12, 26), (1, 1)}


    def closed(day):
        return day.weekday() >= 5 or (day.month, day.day) in HOLIDAYS


    def rule(sentenced, term_days, serious, remand_days, curfew_days, added_days):
        if serious and term_days >= 1460:
            period = ceil(term_days * 2 / 3)
        else:
            period = ceil(term_days / 2)
        credit = remand_days + ceil(curfew_days / 2)
        period = max(period - credit, 1) + added_days
        day = sentenced + timedelta(days=period - 1)
        while closed(day) and day > sentenced:
            day -= timedelta(days=1)
        return day
planted:
  a term of 1460 days is halved: [rule.py, ">= 1460", "> 1460"]
  curfew credit is rounded down: [rule.py, "ceil(curfew_days / 2)", "curfew_days // 2"]
  release may come before sentence: [rule.py, " and day > sentenced", ""]
  every long term is two thirds: [rule.py, "serious and ", ""]
  two thirds is rounded to the nearest day: [rule.py, "ceil(term_days * 2 / 3)", "round(term_days * 2 / 3)"]
other:
  spare credit cancels added days:
    [rule.py, "max(period - credit, 1) + added_days", "max(period - credit + added_days, 1)"]
  a sunday moves back only to saturday: [rule.py, "while closed", "if closed"]
  the day of sentence is not counted: [rule.py, "days=period - 1", "days=period"]
  only holidays in the year of sentence are known:
    - rule.py
    - "def closed(day):"
    - "def closed(day, year):"
    - "(day.month, day.day) in HOLIDAYS"
    - "day in {date(year, *holiday) for holiday in HOLIDAYS}"
    - "while closed(day)"
    - "while closed(day, sentenced.year)"
    - "import timedelta"
    - "import date, timedelta"
  only the part past four years is two thirds:
    [rule.py, "ceil(term_days * 2 / 3)", "730 + ceil((term_days - 1460) * 2 / 3)"]
