source: |
  Section 88. Time for lodging accounts with the registrar.

  (1) Accounts are due nine months after the end of the financial period for a private company, and six months after it
  for a public company.
  (2) A span of months ends on the day with the same number as the day from which it runs, or on the last day of the
  month if there is no such day. But one that runs from the last day of a month ends on the last day of a month.
  (3) Where the company gave notice shortening the period, the accounts are due on the later of the day given by
  subsection (1) and three months after the notice.
  (4) An extension granted by the registrar adds 60 days to the day so found.
  (5) The day is not moved because it is a Saturday or a Sunday.
  (6) The penalty is £150 for accounts up to 30 days late, £375 for up to 90 days, and £750 after that. A public company
  pays five times as much.
contract: |
  inputs:
    public: {type: boolean}
    period_end: {type: date, min: 2023-01-01, max: 2024-12-31}
    shortening_notice: {type: date, min: 2023-01-01, max: 2025-09-30, may_be_none: true}
    extension: {type: boolean}
    lodged: {type: date, min: 2023-01-01, max: 2026-06-30}
  outputs:
    due: {type: date}
    penalty: {type: integer}
  accepts: lodged > period_end
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta


    def months_after(day, count):
        year, index = divmod(day.year * 12 + day.month - 1 + count, 12)
        last = monthrange(year, index + 1)[1]
        if day.day == monthrange(day.year, day.month)[1]:
            return date(year, index + 1, last)
        return date(year, index + 1, min(day.day, last))


    def rule(public, period_end, shortening_notice, extension, lodged):
        due = months_after(period_end, 6 if public else 9)
        if shortening_notice:
            due = max(due, months_after(shortening_notice, 3))
        if extension:
            due += timedelta(days=60)
        late = (lodged - due).days
        penalty = 0 if late <= 0 else 150 if late <= 30 else 375 if late <= 90 else 750
        return {"due": due, "penalty": penalty * 5 if public else penalty}
planted:
  lodging on the due day is late: [rule.py, "late <= 0", "late < 0"]
  the month-end exception is dropped:
    - rule.py
    - "    if day.day == monthrange(day.year, day.month)[1]:\n        return date(year, index + 1, last)\n"
    - ""
  the middle penalty runs to 180 days: [rule.py, "late <= 90", "late <= 180"]
  thirty days late is in the middle band: [rule.py, "late <= 30", "late < 30"]
  a public company pays four times as much: [rule.py, "penalty * 5", "penalty * 4"]
other:
  the notice date replaces the usual day:
    [rule.py, "max(due, months_after(shortening_notice, 3))", "months_after(shortening_notice, 3)"]
  the extension is two months: [rule.py, "due += timedelta(days=60)", "due = months_after(due, 2)"]
  the extension is added before the notice is compared:
    - rule.py
    - "    if extension:\n        due += timedelta(days=60)\n"
    - ""
    - "    if shortening_notice:"
    - "    if extension:\n        due += timedelta(days=60)\n    if shortening_notice:"
  February never has a leap day:
    - rule.py
    - "last = monthrange(year, index + 1)[1]"
    - "last = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[index]"
  a weekend moves the day to Monday:
    [rule.py, "    late = ", "    while due.weekday() >= 5:\n        due += timedelta(days=1)\n    late = "]
