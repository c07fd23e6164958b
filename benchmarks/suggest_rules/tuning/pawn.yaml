source: |
  Your right to get your item back

  You may redeem your pledge up to and including the same date six months after you pawned it (or the last day of that month, if it is
  shorter). If you have paid to renew, it is nine months. If that final day is a Sunday, when we are shut, you have until the Monday.

  After the final day, an item pledged for £75 or less becomes ours, unless it is a wedding ring. Anything else stays redeemable until we are
  entitled to sell it. We may sell only once we have sent you a notice and more than 14 days have passed since sending it, or more than 28 days for
  loans over £1,000. A notice sent on or before the final day is treated as sent on the day after it.
contract: |
  inputs:
    pawned: {type: date, min: 2024-07-01, max: 2025-06-30}
    today: {type: date, min: 2024-07-01, max: 2026-06-30}
    loan: {type: integer, min: 5, max: 2000, unit: pounds}
    renewed: {type: boolean}
    wedding_ring: {type: boolean}
    notice_sent: {type: date, min: 2024-07-01, max: 2026-06-30, may_be_none: true}
  accepts: today >= pawned and (notice_sent is none or pawned <= notice_sent <= today)
  outputs:
    status: {type: choice, choices: [redeemable, forfeited, may be sold]}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta


    def add_months(start, months):
        year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
        return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


    def rule(pawned, today, loan, renewed, wedding_ring, notice_sent):
        final = add_months(pawned, 9 if renewed else 6)
        if final.weekday() == 6:
            final += timedelta(days=1)
        if today <= final:
            return "redeemable"
        if loan <= 75 and not wedding_ring:
            return "forfeited"
        if notice_sent is None:
            return "redeemable"
        sent = max(notice_sent, final + timedelta(days=1))
        wait = 28 if loan > 1000 else 14
        return "may be sold" if (today - sent).days > wait else "redeemable"
planted:
  a loan of 75 is not forfeited: [rule.py, "loan <= 75", "loan < 75"]
  wedding rings are forfeited: [rule.py, " and not wedding_ring", ""]
  renewal gives twelve months: [rule.py, "9 if renewed", "12 if renewed"]
  sale is allowed a day early: [rule.py, ".days > wait", ".days >= wait"]
  large loans wait 21 days: [rule.py, "28 if", "21 if"]
other:
  months have thirty days: [rule.py, "from calendar import monthrange\nfrom datetime import date, timedelta", "from datetime import timedelta", "    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)\n    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))", "    return start + timedelta(days=30 * months)"]
  an early notice runs from its own date: [rule.py, "    sent = max(notice_sent, final + timedelta(days=1))\n", "", "today - sent", "today - notice_sent"]
  an early notice is void: [rule.py, "notice_sent is None:", "notice_sent is None or notice_sent <= final:", "    sent = max(notice_sent, final + timedelta(days=1))\n", "", "today - sent", "today - notice_sent"]
  forfeiture needs a notice: [rule.py, "    if notice_sent is None:\n        return \"redeemable\"\n", "", "today <= final:", "today <= final or notice_sent is None:"]
  Saturday is taken for Sunday: [rule.py, "final.weekday()", "final.isoweekday()"]
