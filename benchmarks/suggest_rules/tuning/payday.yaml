source: |
  When will I first be paid?

  * Monthly staff are paid on the 28th, except in December, when it is the 20th. If that is a Saturday or Sunday, pay
    comes on the Friday before.
  * You are set up on the later of your start date and the day we get your bank details. If you are set up by the 15th
    (the 8th in December), you are in that month's run. Otherwise you are in the next month's.
  * Weekly staff are paid on Fridays, a week behind: the first payday is the Friday of the week after the one in which
    you were set up. Weeks run from Monday to Sunday.
  * If you are transferring from another company in the group, we already have your bank details, so only your start
    date matters.
contract: |
  inputs:
    frequency: {type: choice, choices: [monthly, weekly]}
    started: {type: date, min: 2024-01-01, max: 2026-12-31}
    bank_details: {type: date, min: 2023-12-01, max: 2027-01-31, label: Bank details received}
    transfer: {type: boolean}
  outputs:
    first_payday: {type: date}
right:
  rule.py: |
    from datetime import date, timedelta


    def rule(frequency, started, bank_details, transfer):
        ready = started if transfer else max(started, bank_details)
        if frequency == "weekly":
            monday = ready - timedelta(ready.weekday())
            return monday + timedelta(11)
        year, month = ready.year, ready.month
        cutoff = 8 if month == 12 else 15
        if ready.day > cutoff:
            year, month = year + month // 12, month % 12 + 1
        pay = date(year, month, 20 if month == 12 else 28)
        if pay.weekday() > 4:
            pay -= timedelta(pay.weekday() - 4)
        return pay
planted:
  the cut-off day itself is too late: [rule.py, "ready.day > cutoff", "ready.day >= cutoff"]
  December closes on the tenth: [rule.py, "cutoff = 8", "cutoff = 10"]
  transfers wait for bank details: [rule.py, "started if transfer else ", ""]
  pay can fall on a Saturday: [rule.py, "weekday() > 4", "weekday() > 5"]
  December has the usual cut-off: [rule.py, "8 if month == 12 else 15", "15"]
other:
  the year does not roll over: [rule.py, "year, month = year + month // 12, month % 12 + 1", "month = month % 12 + 1"]
  the early payday follows the month of setting up: [rule.py, "20 if month == 12", "20 if ready.month == 12"]
  a Sunday moves back only one day: [rule.py, "timedelta(pay.weekday() - 4)", "timedelta(1)"]
  weeks begin on Sunday:
    - rule.py
    - "monday = ready - timedelta(ready.weekday())"
    - "sunday = ready - timedelta(ready.isoweekday() % 7)"
    - "monday + timedelta(11)"
    - "sunday + timedelta(12)"
  weekly pay is a week after the coming Friday:
    - rule.py
    - "monday = ready - timedelta(ready.weekday())"
    - "friday = ready + timedelta((4 - ready.weekday()) % 7)"
    - "monday + timedelta(11)"
    - "friday + timedelta(7)"
