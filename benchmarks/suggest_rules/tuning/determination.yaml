source: |
  Validation desk guidance: setting the decision date on a planning application

  The clock starts on the day on which we have both the application and its fee. An application that is exempt from the
  fee has no payment date, and starts when it is received.

  Count on from that day 8 weeks for a householder or minor application and 13 weeks for a major one. Any application
  with an environmental statement gets 16 weeks instead.

  No decision may be due until 21 days after the site notice went up, or 30 days where there is an environmental
  statement. Move the date later if need be.

  If the applicant has agreed an extension in writing, use the agreed date, provided that it is later than the date you
  have reached. Householder applications cannot be extended by agreement.

  Last of all, a date on a Saturday or Sunday moves to the Monday.
contract: |
  inputs:
    kind: {type: choice, choices: [householder, minor, major]}
    received: {type: date, min: 2025-01-01, max: 2025-12-31}
    fee_paid: {type: date, min: 2024-12-01, max: 2026-02-28, may_be_none: true}
    environmental_statement: {type: boolean}
    notice_posted: {type: date, min: 2025-01-01, max: 2026-04-30}
    agreed_date: {type: date, min: 2025-02-01, max: 2026-09-30, may_be_none: true}
  accepts: notice_posted >= received
  outputs:
    due: {type: date}
right:
  rule.py: |
    import datetime as dt

    WEEKS = {"householder": 8, "minor": 8, "major": 13}


    def next_working_day(day):
        while day.weekday() >= 5:
            day += dt.timedelta(days=1)
        return day


    def rule(kind, received, fee_paid, environmental_statement, notice_posted, agreed_date):
        start = max(received, fee_paid or received)
        weeks = 16 if environmental_statement else WEEKS[kind]
        publicity = 30 if environmental_statement else 21
        due = start + dt.timedelta(weeks=weeks)
        due = max(due, notice_posted + dt.timedelta(days=publicity))
        if agreed_date and kind != "householder":
            due = max(due, agreed_date)
        return next_working_day(due)
planted:
  a Saturday is a working day: [rule.py, "weekday() >= 5", "weekday() > 5"]
  householders may agree an extension: [rule.py, ' and kind != "householder"', ""]
  a major application has twelve weeks: [rule.py, '"major": 13', '"major": 12']
  the notice always runs for 21 days: [rule.py, "30 if environmental_statement else 21", "21"]
  the longer notice is 28 days: [rule.py, "= 30 if", "= 28 if"]
other:
  a fee paid in advance starts the clock: [rule.py, "max(received, fee_paid or received)", "fee_paid or received"]
  an earlier agreed date is used: [rule.py, "max(due, agreed_date)", "agreed_date"]
  an agreed date may stay on a weekend:
    - rule.py
    - "due = max(due, agreed_date)"
    - "return max(next_working_day(due), agreed_date)"
  the notice restarts the clock:
    [rule.py, "max(received, fee_paid or received)", "max(received, fee_paid or received, notice_posted)"]
  only major applications get sixteen weeks:
    [rule.py, "16 if environmental_statement", '16 if kind == "major" and environmental_statement']
