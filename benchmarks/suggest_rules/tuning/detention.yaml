source: |
  Compulsory Care Act, section 21: when authority to detain ends

  (1) An assessment order lasts 28 days, the day of admission being the first. It cannot be renewed, and a purported
  renewal is of no effect.
  (2) A treatment order lasts 6 months, or 3 months if the patient was under 18 on the day of admission. The first
  renewal adds 6 months and each later one 12 months. The order's last day is the day before the date that falls that
  total number of months after admission; where the month has no such date, its last date is used in its place.
  (3) Where the patient was absent without leave and came back on the order's last day or in the six days before it,
  or at any time after it up to 28 days later, the order instead runs to the seventh day after the return.
  (4) Subsection (3) applies to both kinds of order.
contract: |
  inputs:
    order: {type: choice, choices: [assessment, treatment]}
    born: {type: date, min: 1950-01-01, max: 2012-12-31}
    admitted: {type: date, min: 2023-01-01, max: 2025-12-31}
    renewals: {type: integer, min: 0, max: 3}
    returned: {type: date, min: 2023-01-01, max: 2028-12-31, may_be_none: true, label: Came back from absence}
  accepts: returned is none or returned > admitted
  outputs:
    last_day: {type: date}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta


    def add_months(day, months):
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


    def rule(order, born, admitted, renewals, returned):
        if order == "assessment":
            last = admitted + timedelta(days=27)
        else:
            age = admitted.year - born.year - ((admitted.month, admitted.day) < (born.month, born.day))
            months = 3 if age < 18 else 6
            if renewals:
                months += 6 + 12 * (renewals - 1)
            last = add_months(admitted, months) - timedelta(days=1)
        if returned is not None and -6 <= (returned - last).days <= 28:
            last = returned + timedelta(days=7)
        return last
planted:
  a patient of eighteen is a child: [rule.py, "age < 18", "age <= 18"]
  a return on the 28th day is too late: [rule.py, "<= 28", "< 28"]
  a return at any later time revives the order: [rule.py, ".days <= 28", ".days"]
  an assessment lasts a day longer: [rule.py, "days=27", "days=28"]
  children get six months too: [rule.py, "3 if age < 18 else 6", "6"]
other:
  age is the difference of the years: [rule.py, " - ((admitted.month, admitted.day) < (born.month, born.day))", ""]
  the day is taken off before the months are added:
    [rule.py, "add_months(admitted, months) - timedelta(days=1)", "add_months(admitted - timedelta(days=1), months)"]
  the week is added to the old last day: [rule.py, "last = returned + timedelta", "last = last + timedelta"]
  every renewal adds six months: [rule.py, "6 + 12 * (renewals - 1)", "6 * renewals"]
  an assessment is never extended: [rule.py, "last = admitted + timedelta", "return admitted + timedelta"]
