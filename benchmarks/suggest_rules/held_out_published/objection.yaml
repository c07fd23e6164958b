source: |
  # The Street Trading (Notices and Objections) Order 2024

  ## PART 3 — TIME LIMITS

  ### Deemed service

  **11.** A notice is to be treated as served—

  (a) if delivered by hand or sent electronically before 4.30 p.m. on a working day, on that day, and if so delivered or
  sent at any other time, on the next working day;

  (b) if sent by first class post, on the second working day after the day of posting;

  (c) if sent by second class post, on the fourth working day after that day.

  ### Period for objecting

  **12.**—(1) An objection must be received within the period of 28 days beginning with the day of service.

  (2) In the case of a notice of suspension, paragraph (1) has effect as if for "28" there were substituted "10".

  (3) Where the licensee's address is outside the United Kingdom, the period is extended by fourteen days, unless the
  notice was sent electronically.

  (4) A period which would otherwise end on a day that is not a working day ends on the next working day.

  ### Interpretation

  **13.** In this Part "working day" means any day other than a Saturday, a Sunday, 1st January or a day falling
  between 25th and 28th December (both dates inclusive).
contract: |
  inputs:
    notice_type: {type: choice, choices: [REFUSAL, VARIATION, SUSPENSION, REVOCATION]}
    channel: {type: choice, choices: [HAND, EMAIL, PORTAL, POST_1C, POST_2C]}
    dispatched_on: {type: date, min: 2025-01-01, max: 2027-12-31}
    dispatched_hhmm: {type: text, pattern: "([01][0-9]|2[0-3]):[0-5][0-9]"}
    address_country: {type: choice, choices: [GB, IE, FR, ES, OTHER]}
  outputs:
    objection_due_on: {type: date}
right:
  rule.py: |
    from datetime import timedelta

    DAY = timedelta(days=1)
    ELECTRONIC = ("EMAIL", "PORTAL")
    POST = {"POST_1C": 2, "POST_2C": 4}

    def is_working(day):
        closed = (day.month, day.day) == (1, 1) or (day.month == 12 and 25 <= day.day <= 28)
        return day.weekday() < 5 and not closed

    def next_working(day):
        day += DAY
        while not is_working(day):
            day += DAY
        return day

    def rule(notice_type, channel, dispatched_on, dispatched_hhmm, address_country):
        served = dispatched_on
        if channel in POST:
            for _ in range(POST[channel]):
                served = next_working(served)
        elif dispatched_hhmm >= "16:30" or not is_working(served):
            served = next_working(served)
        days = 10 if notice_type == "SUSPENSION" else 28
        if address_country != "GB" and channel not in ELECTRONIC:
            days += 14
        due = served + (days - 1) * DAY
        return due if is_working(due) else next_working(due)
planted:
  half past four is in time: [rule.py, '>= "16:30"', '> "16:30"']
  28 December is a working day: [rule.py, "<= 28", "< 28"]
  second class takes three days: [rule.py, '"POST_2C": 4', '"POST_2C": 3']
  electronic notices abroad are extended: [rule.py, " and channel not in ELECTRONIC", ""]
  1 January is a working day: [rule.py, "(day.month, day.day) == (1, 1) or ", ""]
other:
  the period starts the day after service: [rule.py, "(days - 1) * DAY", "days * DAY"]
  the portal is not electronic for the extension: [rule.py, '("EMAIL", "PORTAL")', '("EMAIL",)']
  a suspension is never extended: [rule.py, 'if address_country != "GB"', 'if notice_type != "SUSPENSION" and address_country != "GB"']
  the cut-off applies to post: [rule.py, "range(POST[channel])", 'range(POST[channel] + (dispatched_hhmm >= "16:30"))']
  a notice is served on a closed day: [rule.py, " or not is_working(served)", ""]
