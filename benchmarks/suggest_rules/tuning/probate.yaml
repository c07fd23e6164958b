source: |
  Practice note 7: the earliest day on which an estate may be distributed

  The executor should wait until six calendar months after the date of the grant. Where the net estate is £30,000 or less and
  includes no land, two calendar months suffice. (Months run to the same day of the month, or to the month's last day if it has
  no such day.)

  If a notice to creditors has been published, distribution must in addition wait until the 61st day after publication. If any
  beneficiary is a minor, it may not take place before the first anniversary of the death, that is, twelve months after it.

  When the day so found is a Saturday or a Sunday, the following Monday is taken.
contract: |
  inputs:
    died: {type: date, min: 2023-01-01, max: 2024-06-30}
    granted: {type: date, min: 2023-02-01, max: 2025-06-30}
    notice: {type: date, min: 2023-02-01, max: 2025-09-30, may_be_none: true, label: Notice to creditors published}
    net_estate: {type: integer, min: 0, max: 150000}
    land: {type: boolean}
    minor: {type: boolean, label: A beneficiary is a minor}
  accepts: granted > died and (notice is none or notice > died)
  outputs:
    earliest: {type: date}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta


    def add_months(day, months):
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


    def rule(died, granted, notice, net_estate, land, minor):
        small = net_estate <= 30000 and not land
        day = add_months(granted, 2 if small else 6)
        if notice is not None:
            day = max(day, notice + timedelta(days=61))
        if minor:
            day = max(day, add_months(died, 12))
        while day.weekday() >= 5:
            day += timedelta(days=1)
        return day
planted:
  an estate of 30000 is not small: [rule.py, "<= 30000", "< 30000"]
  either test makes an estate small: [rule.py, "and not land", "or not land"]
  the notice runs 60 days: [rule.py, "days=61", "days=60"]
  Saturday is allowed: [rule.py, ">= 5", "> 5"]
  a minor makes no difference: [rule.py, "    if minor:\n        day = max(day, add_months(died, 12))\n", ""]
other:
  the anniversary is of the grant: [rule.py, "add_months(died, 12)", "add_months(granted, 12)"]
  the notice replaces the wait: [rule.py, "max(day, notice + timedelta(days=61))", "notice + timedelta(days=61)"]
  a short month spills into the next: [rule.py, "from calendar import monthrange\n", "", "min(day.day, monthrange(year, month + 1)[1]))", "1) + timedelta(days=day.day - 1)"]
  a year is 365 days: [rule.py, "add_months(died, 12)", "died + timedelta(days=365)"]
  small estates ignore the notice: [rule.py, "if notice is not None:", "if notice is not None and not small:"]
