source: |
  Changed your mind? You have 30 days to post an item back, or 14 for electronics, counted from the day after delivery.
  Club members get 15 days more, except on electronics. If your order came in two parcels, we count from the later one.

  Orders placed from 15 November to 24 December can be returned until 31 January following, if that gives you longer.

  When the last day is a Saturday or Sunday, you have until the Monday. Personalised items cannot be returned.
contract: |
  inputs:
    ordered: {type: date, min: 2025-01-01, max: 2026-12-31}
    delivered: {type: date, min: 2025-01-01, max: 2027-02-28}
    other_parcel: {type: date, min: 2025-01-01, max: 2027-02-28, may_be_none: true, label: Other parcel delivered}
    item: {type: choice, choices: [clothing, homeware, electronics, personalised]}
    member: {type: boolean}
  outputs:
    last_day: {type: date, may_be_none: true}
  accepts: >-
    0 <= days_between(ordered, delivered) <= 60
    and (other_parcel is none or 0 <= days_between(ordered, other_parcel) <= 60)
right:
  rule.py: |
    from datetime import date, timedelta


    def rule(ordered, delivered, other_parcel, item, member):
        """The last day on which the item can be posted back."""
        if item == "personalised":
            return {"last_day": None}
        start = max(delivered, other_parcel or delivered)
        window = 14 if item == "electronics" else 30
        if member and item != "electronics":
            window += 15
        last = start + timedelta(window)
        if (11, 15) <= (ordered.month, ordered.day) <= (12, 24):
            last = max(last, date(ordered.year + 1, 1, 31))
        if last.weekday() >= 5:
            last += timedelta(7 - last.weekday())
        return {"last_day": last}
planted:
  24 December is too late: [rule.py, "<= (12, 24)", "< (12, 24)"]
  members get longer on electronics: [rule.py, ' and item != "electronics"', ""]
  Saturday stands: [rule.py, ">= 5", "> 5"]
  the season opens on 1 November: [rule.py, "(11, 15)", "(11, 1)"]
  members get 14 days more: [rule.py, "+= 15", "+= 14"]
other:
  the season can shorten the period:
    [rule.py, "max(last, date(ordered.year + 1, 1, 31))", "date(ordered.year + 1, 1, 31)"]
  the other parcel is taken to be the later:
    [rule.py, "max(delivered, other_parcel or delivered)", "other_parcel or delivered"]
  January is taken from the year of delivery: [rule.py, "ordered.year + 1", "start.year + 1"]
  the month and the day are tested apart:
    [rule.py, "(11, 15) <= (ordered.month, ordered.day) <= (12, 24)", "ordered.month >= 11 and 15 <= ordered.day <= 24"]
  31 January is not moved off a weekend: [rule.py, "    if last.weekday()", "    elif last.weekday()"]
