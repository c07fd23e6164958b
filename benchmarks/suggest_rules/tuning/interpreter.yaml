source: |
  Terms of engagement for tribunal interpreters: fees

  Attendance is paid at £32 an hour for spoken languages and £44 an hour for sign language. Time is counted in quarter hours, rounded up, with a minimum of
  two hours for a hearing attended in person and one hour for a remote one. At weekends the attendance fee is increased by a quarter.

  For hearings in person, travelling time beyond the first 60 minutes is paid at 25p a minute, to a maximum of £45.

  If we cancel with less than 24 hours' notice you will be paid the whole attendance fee for the time booked; with at least 24 but less than 72 hours' notice,
  half of it; with longer notice, nothing. No travelling time is paid on a cancelled booking.
contract: |
  inputs:
    language: {type: choice, choices: [spoken, sign]}
    minutes: {type: integer, min: 10, max: 480, meaning: "Time attended or, if cancelled, time booked."}
    remote: {type: boolean}
    hearing_date: {type: date, min: 2025-01-01, max: 2025-12-31}
    travel_minutes: {type: integer, min: 0, max: 360}
    notice_hours: {type: integer, min: 0, max: 168, may_be_none: true, meaning: None if the booking was not cancelled.}
  outputs:
    pounds: {type: number, places: 2, tolerance: 0.01}
right:
  rule.py: |
    import math


    def rule(language, minutes, remote, hearing_date, travel_minutes, notice_hours):
        hours = max(math.ceil(minutes / 15) / 4, 1 if remote else 2)
        fee = hours * (44 if language == "sign" else 32)
        travel = 0 if remote else min(max(travel_minutes - 60, 0) * 0.25, 45)
        if hearing_date.weekday() >= 5:
            fee *= 1.25
        if notice_hours is None:
            return round(fee + travel, 2)
        share = 1 if notice_hours < 24 else 0.5 if notice_hours < 72 else 0
        return round(fee * share, 2)
planted:
  a day's notice is paid in full: [rule.py, "< 24", "<= 24"]
  quarter hours are rounded to the nearest: [rule.py, "import math\n\n\n", "", "math.ceil", "round"]
  remote hearings have the two-hour minimum: [rule.py, "1 if remote else 2", "2"]
  travel is capped at 40: [rule.py, ", 45)", ", 40)"]
  Saturday is an ordinary day: [rule.py, ">= 5", "> 5"]
other:
  the weekend increase covers travel: [rule.py, "        fee *= 1.25\n", "        fee *= 1.25\n        travel *= 1.25\n"]
  no notice at all is taken for not cancelled: [rule.py, "notice_hours is None", "not notice_hours"]
  a long journey is paid from its first minute: [rule.py, "0 if remote else min(max(travel_minutes - 60, 0) * 0.25", "0 if remote or travel_minutes <= 60 else min(travel_minutes * 0.25"]
  a cancelled booking has no weekend increase: [rule.py, "    if hearing_date.weekday() >= 5:\n        fee *= 1.25\n    if notice_hours is None:\n", "    if notice_hours is None:\n        if hearing_date.weekday() >= 5:\n            fee *= 1.25\n"]
  a short journey reduces the fee: [rule.py, "max(travel_minutes - 60, 0)", "(travel_minutes - 60)"]
