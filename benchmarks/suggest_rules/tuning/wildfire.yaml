source: |
  Wildfire recovery fund: closing dates. Notes for intake staff.

  The closing date for a household is 60 days after the disaster was declared, and for a business 90 days after. If the
  applicant's area was added to the declaration later, count from the day it was added. An applicant who was under an
  evacuation order has until 30 days after the order was lifted, if that is later. Whatever the above gives, the closing
  date is no later than 180 days after the original declaration. Last of all, a closing date on a Saturday or a Sunday
  moves to the Monday.

  An application counts as made on the day we receive it, or three days earlier if it came by post. One made on or
  before the closing date is in time. One made up to 21 days after it is accepted late if the applicant was in hospital
  or was bereaved. Reject the rest.
contract: |
  inputs:
    applicant: {type: choice, choices: [household, business]}
    declared: {type: date, min: 2025-06-01, max: 2025-10-31}
    area_added: {type: date, min: 2025-06-01, max: 2025-12-31, may_be_none: true}
    order_lifted: {type: date, min: 2025-06-01, max: 2026-02-28, may_be_none: true}
    received: {type: date, min: 2025-06-01, max: 2026-06-30}
    by_post: {type: boolean}
    in_hospital: {type: boolean}
    bereaved: {type: boolean}
  outputs:
    closing: {type: date}
    outcome: {type: choice, choices: [in time, accepted late, rejected]}
  accepts: received >= declared and (area_added is none or area_added > declared)
right:
  rule.py: |
    from datetime import timedelta

    DAY = timedelta(days=1)


    def off_weekend(day):
        return day + (7 - day.weekday()) * DAY if day.weekday() >= 5 else day


    def rule(applicant, declared, area_added, order_lifted, received, by_post, in_hospital, bereaved):
        start = area_added or declared
        closing = start + (90 if applicant == "business" else 60) * DAY
        if order_lifted is not None:
            closing = max(closing, order_lifted + 30 * DAY)
        closing = off_weekend(min(closing, declared + 180 * DAY))
        made = received - 3 * DAY if by_post else received
        if made <= closing:
            outcome = "in time"
        elif made <= closing + 21 * DAY and (in_hospital or bereaved):
            outcome = "accepted late"
        else:
            outcome = "rejected"
        return {"closing": closing, "outcome": outcome}
planted:
  the closing date itself is late: [rule.py, "made <= closing:", "made < closing:"]
  both excuses are needed: [rule.py, "in_hospital or bereaved", "in_hospital and bereaved"]
  the post is allowed two days: [rule.py, "- 3 * DAY", "- 2 * DAY"]
  only a Sunday moves: [rule.py, ">= 5", "> 5"]
  a late application needs no excuse: [rule.py, " and (in_hospital or bereaved)", ""]
other:
  the outer limit runs from the day the area was added: [rule.py, "declared + 180", "start + 180"]
  the outer limit is applied after the weekend move:
    [rule.py, "off_weekend(min(closing, declared + 180 * DAY))", "min(off_weekend(closing), declared + 180 * DAY)"]
  the postal days are added: [rule.py, "received - 3", "received + 3"]
  the late window ignores the postal days: [rule.py, "elif made", "elif received"]
  a weekend always moves by two days: [rule.py, "(7 - day.weekday()) * DAY", "2 * DAY"]
