source: |
  Trustees must file the charity's accounts by the last day of the tenth month after the month in which its financial
  year ends. For a charitable company it is the ninth month. A charity whose income for the year was £25,000 or less
  need not file at all, unless it is a company.

  A newly registered charity is never required to file sooner than 180 days after its registration.

  An extension adds 60 days to whichever deadline applies, provided it was asked for on or before that deadline and the
  charity did not file late last year.

  Accounts filed after the deadline are late. If they come more than 90 days after it, the charity is in default.
contract: |
  inputs:
    year_end: {type: date, min: 2024-01-01, max: 2024-12-31}
    registered: {type: date, min: 2022-01-01, max: 2025-12-31}
    company: {type: boolean}
    income: {type: integer, min: 0, max: 200000}
    extension_asked: {type: date, min: 2024-06-01, max: 2026-06-30, may_be_none: true}
    late_last_year: {type: boolean}
    filed: {type: date, min: 2024-01-01, max: 2026-12-31}
  accepts: filed >= year_end and filed >= registered
  outputs:
    status: {type: choice, choices: [exempt, on time, late, default]}
right:
  rule.py: |
    import datetime as dt


    def month_end(start, months):
        years, month = divmod(start.month + months, 12)
        return dt.date(start.year + years, month + 1, 1) - dt.timedelta(days=1)


    def rule(year_end, registered, company, income, extension_asked, late_last_year, filed):
        if income <= 25000 and not company:
            return "exempt"
        usual = month_end(year_end, 9 if company else 10)
        deadline = max(usual, registered + dt.timedelta(days=180))
        if extension_asked and extension_asked <= deadline and not late_last_year:
            deadline += dt.timedelta(days=60)
        overdue = (filed - deadline).days
        if overdue > 90:
            return "default"
        return "late" if overdue > 0 else "on time"
planted:
  filing on the deadline is late: [rule.py, "overdue > 0", "overdue >= 0"]
  small companies are exempt: [rule.py, " and not company", ""]
  a late filer may have an extension: [rule.py, " and not late_last_year", ""]
  an income of 25000 must file: [rule.py, "<= 25000", "< 25000"]
  a new charity has 120 days: [rule.py, "days=180", "days=120"]
other:
  the extension runs from the request:
    [rule.py, "deadline += dt.timedelta(days=60)", "deadline = max(deadline, extension_asked + dt.timedelta(days=60))"]
  the request must beat the usual deadline: [rule.py, "extension_asked <= deadline", "extension_asked <= usual"]
  default is counted from before the extension:
    - rule.py
    - "    if extension_asked and"
    - "    default_after = deadline + dt.timedelta(days=90)\n    if extension_asked and"
    - "if overdue > 90:"
    - "if filed > default_after:"
  the months run from the day of the year end:
    - rule.py
    - "    return dt.date(start.year + years, month + 1, 1) - dt.timedelta(days=1)"
    - |2-
          last = dt.date(start.year + years, month + 1, 1) - dt.timedelta(days=1)
          return last.replace(day=min(start.day, last.day))
  registering after the year end replaces the deadline:
    - rule.py
    - "max(usual, registered + dt.timedelta(days=180))"
    - "registered + dt.timedelta(days=180) if registered > year_end else usual"
