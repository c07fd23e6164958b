source: |
  Ordinance 12: Time limits for research degrees

  12.1 The period of registration runs from the date of enrolment for 48 months for the PhD and 24 months for the
  MPhil. For a part-time candidate it is half as long again. A period of months ends on the day before the
  corresponding date; where the month has no such date, its last day is taken as the corresponding date.
  12.2 Approved interruptions are then added day for day, to a limit of 365 days.
  12.3 If the resulting day is from 24 December to 1 January inclusive, the deadline moves to 2 January. If, after
  that, it is a Saturday or Sunday, it moves to the next Monday.
  12.4 A thesis submitted on or before the deadline is in time. One submitted up to 14 days after it is accepted on
  payment of a late fee, unless the candidate has had more than 180 days of interruption. Any other has lapsed.
contract: |
  inputs:
    enrolled: {type: date, min: 2020-01-01, max: 2023-12-31}
    degree: {type: choice, choices: [PhD, MPhil]}
    part_time: {type: boolean}
    interrupted_days: {type: integer, min: 0, max: 500}
    submitted: {type: date, min: 2021-01-01, max: 2031-12-31}
  outputs:
    deadline: {type: date}
    standing: {type: choice, choices: [in time, late fee, lapsed]}
  accepts: submitted > enrolled
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta


    def add_months(day, months):
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


    def past_closure(day):
        if day.month == 12 and day.day >= 24:
            return date(day.year + 1, 1, 2)
        if (day.month, day.day) == (1, 1):
            return date(day.year, 1, 2)
        return day


    def past_weekend(day):
        while day.weekday() >= 5:
            day += timedelta(days=1)
        return day


    def rule(enrolled, degree, part_time, interrupted_days, submitted):
        months = 48 if degree == "PhD" else 24
        if part_time:
            months += months // 2
        end = add_months(enrolled, months) - timedelta(days=1)
        end += timedelta(days=min(interrupted_days, 365))
        deadline = past_weekend(past_closure(end))
        late = (submitted - deadline).days
        if late <= 0:
            standing = "in time"
        elif late <= 14 and interrupted_days <= 180:
            standing = "late fee"
        else:
            standing = "lapsed"
        return {"deadline": deadline, "standing": standing}
planted:
  the deadline day is late: [rule.py, "late <= 0", "late < 0"]
  the closure starts on the 25th: [rule.py, ">= 24", "> 24"]
  long interruptions do not bar a late thesis: [rule.py, " and interrupted_days <= 180", ""]
  the limit on interruptions is 360 days: [rule.py, "365", "360"]
  the late window is 10 days: [rule.py, "late <= 14", "late <= 10"]
other:
  the weekend is handled before the closure:
    [rule.py, "past_weekend(past_closure(end))", "past_closure(past_weekend(end))"]
  lateness is counted from the unmoved day: [rule.py, "submitted - deadline", "submitted - end"]
  the closure moves to January of the same year: [rule.py, "day.year + 1, 1, 2", "day.year, 1, 2"]
  years are 365 days long:
    [rule.py, "add_months(enrolled, months) -", "enrolled + timedelta(days=months // 12 * 365) -"]
  the limit on interruptions is stretched for part-time study:
    [rule.py, "min(interrupted_days, 365)", "min(interrupted_days, 365 * 3 // 2 if part_time else 365)"]
