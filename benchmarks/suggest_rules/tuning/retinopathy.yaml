source: |
  Eye screening on the neonatal unit: timing of the first examination

  Screen every baby born before 31 weeks of gestation, and every baby who weighed 1,500 g or less at birth. Other babies
  need no examination.

  The examination is due when the baby reaches a postmenstrual age of 31 weeks and 0 days (gestation at birth plus time
  since birth), or is 28 days old, whichever comes later. The day of birth is day 0.

  The ophthalmologist visits on Tuesdays. Book the first Tuesday on or after the due date. There is no visit from
  24 December to 1 January inclusive; move to the next Tuesday on which there is one.

  If the baby is to go home before the booked visit, arrange a special examination on the day before discharge instead,
  provided that the baby is at least 21 days old on that day. Otherwise keep the booking, as an outpatient.
contract: |
  inputs:
    born: {type: date, min: 2024-01-01, max: 2026-12-31}
    weeks: {type: integer, min: 23, max: 36, label: Completed weeks of gestation}
    days: {type: integer, min: 0, max: 6, label: Further days of gestation}
    grams: {type: integer, min: 400, max: 3000}
    discharge: {type: date, min: 2024-01-02, max: 2027-04-30, may_be_none: true, label: Planned discharge}
  outputs:
    examination: {type: date, may_be_none: true}
  accepts: discharge is none or discharge > born
right:
  rule.py: |
    import datetime as dt

    TUESDAY = 1


    def closed(day):
        return (day.month, day.day) >= (12, 24) or (day.month, day.day) == (1, 1)


    def rule(born, weeks, days, grams, discharge):
        if not (weeks < 31 or grams <= 1500):
            return {"examination": None}
        wait = max(31 * 7 - (weeks * 7 + days), 28)
        due = born + dt.timedelta(days=wait)
        visit = due + dt.timedelta(days=(TUESDAY - due.weekday()) % 7)
        while closed(visit):
            visit += dt.timedelta(weeks=1)
        if discharge is not None and discharge < visit:
            eve = discharge - dt.timedelta(days=1)
            if (eve - born).days >= 21:
                visit = eve
        return {"examination": visit}
planted:
  1500 g is too heavy: [rule.py, "grams <= 1500", "grams < 1500"]
  a baby must be both early and small: [rule.py, "31 or grams", "31 and grams"]
  going home on the day moves the visit: [rule.py, "discharge < visit", "discharge <= visit"]
  the least wait is 35 days: [rule.py, "days), 28)", "days), 35)"]
  a special examination has no least age:
    [rule.py, "        if (eve - born).days >= 21:\n            visit = eve", "        visit = eve"]
other:
  the odd days of gestation are left out: [rule.py, "(weeks * 7 + days)", "weeks * 7"]
  the closure moves a visit only once: [rule.py, "while closed", "if closed"]
  discharge is compared with the due date: [rule.py, "discharge < visit", "discharge < due"]
  weekdays are numbered two ways: [rule.py, "due.weekday()", "due.isoweekday()"]
  the closure is tested on the due date:
    - rule.py
    - "    while closed(visit):\n        visit += dt.timedelta(weeks=1)\n"
    - ""
    - "    visit = due +"
    - "    while closed(due):\n        due += dt.timedelta(days=1)\n    visit = due +"
