source: |
  A cardholder may ask the bank to reverse a payment. A claim of fraud must be made no later than 13 months after the
  day of payment; where that month is too short, its last day is the limit. A claim that goods never came or were faulty
  must be made within 120 days after the promised delivery, or after the payment if no delivery date was promised, and
  never more than 540 days after the payment. A claim outside these limits is late, whatever else is true of it.

  A claim about goods must be for at least £10. It waits until 15 days have passed since the cardholder complained to
  the seller, unless the seller has stopped trading. A claim that goods never came also waits until the day after the
  promised delivery, unless the seller has stopped trading. A claim that is too small is refused and does not wait.

  A claim of fraud is refused if the payment was made with the card's PIN, unless the card was reported stolen. Every
  other claim is accepted.
contract: |
  inputs:
    reason: {type: choice, choices: [fraud, never came, faulty]}
    amount: {type: number, min: 0.01, max: 500, places: 2, unit: pounds}
    paid: {type: date, min: 2024-01-01, max: 2025-06-30}
    promised: {type: date, min: 2024-01-01, max: 2026-06-30, may_be_none: true, label: Promised delivery}
    claimed: {type: date, min: 2024-01-01, max: 2026-06-30}
    days_since_complaint: {type: integer, min: 0, max: 90, may_be_none: true, meaning: None if there was no complaint}
    stopped_trading: {type: boolean}
    pin_used: {type: boolean}
    reported_stolen: {type: boolean}
  accepts: claimed >= paid and (promised is none or promised >= paid)
  outputs:
    outcome: {type: choice, choices: [accepted, wait, refused, late]}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date

    def months_later(day, count):
        year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))

    def rule(reason, amount, paid, promised, claimed, days_since_complaint, stopped_trading, pin_used, reported_stolen):
        if reason == "fraud":
            if claimed > months_later(paid, 13):
                return "late"
            return "refused" if pin_used and not reported_stolen else "accepted"
        if (claimed - (promised or paid)).days > 120 or (claimed - paid).days > 540:
            return "late"
        if amount < 10:
            return "refused"
        too_soon = days_since_complaint is None or days_since_complaint < 15
        not_due = reason == "never came" and promised is not None and claimed <= promised
        return "wait" if (too_soon or not_due) and not stopped_trading else "accepted"
  rule.js: |
    const between = (from, to) => (Date.parse(to) - Date.parse(from)) / 86400000;
    exports.rule = (c) => {
      if (c.reason === "fraud") {
        const [year, month, day] = c.paid.split("-").map(Number);
        const last = Math.min(Date.UTC(year, month + 12, day), Date.UTC(year, month + 13, 0));
        if (Date.parse(c.claimed) > last) return "late";
        return !c.pin_used || c.reported_stolen ? "accepted" : "refused";
      }
      if (between(c.promised ?? c.paid, c.claimed) > 120) return "late";
      if (between(c.paid, c.claimed) > 540) return "late";
      if (c.amount < 10) return "refused";
      if (c.stopped_trading) return "accepted";
      if (c.days_since_complaint === null || c.days_since_complaint < 15) return "wait";
      if (c.reason === "never came" && c.promised !== null && c.claimed <= c.promised) return "wait";
      return "accepted";
    };
planted:
  day 120 is late: [rule.py, ".days > 120", ".days >= 120"]
  there is no limit of 540 days: [rule.py, " or (claimed - paid).days > 540", ""]
  a stolen card does not excuse the PIN: [rule.js, " || c.reported_stolen", ""]
  the wait is 14 days: [rule.js, "complaint < 15", "complaint < 14"]
  it waits only when both reasons to wait hold: [rule.py, "too_soon or not_due", "too_soon and not_due"]
other:
  a short month runs over into the next:
    - rule.js
    - "Math.min(Date.UTC(year, month + 12, day), Date.UTC(year, month + 13, 0))"
    - "Date.UTC(year, month + 12, day)"
  months are counted without their days:
    [rule.py, "claimed > months_later(paid, 13)", "(claimed.year - paid.year) * 12 + claimed.month - paid.month > 13"]
  days before the promised delivery count as days after it:
    [rule.py, "(claimed - (promised or paid)).days", "abs((claimed - (promised or paid)).days)"]
  the least amount applies to fraud too:
    - rule.js
    - "    return !c.pin_used"
    - "    if (c.amount < 10) return \"refused\";\n    return !c.pin_used"
  a claim on a seller that has stopped trading is never late:
    - rule.js
    - "  if (between(c.promised"
    - "  if (c.stopped_trading && c.amount >= 10) return \"accepted\";\n  if (between(c.promised"
second: |
  from calendar import monthrange
  from datetime import date, timedelta


  def add_months(day, months):
      year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
      return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


  def rule(reason, amount, paid, promised, claimed, days_since_complaint, stopped_trading, pin_used, reported_stolen):
      if reason == "fraud":
          if claimed > add_months(paid, 13):
              return "late"
          return "refused" if pin_used and not reported_stolen else "accepted"
      start = paid if promised is None else promised
      if claimed > min(start + timedelta(days=120), paid + timedelta(days=540)):
          return "late"
      if amount < 10:
          return "refused"
      if not stopped_trading:
          if days_since_complaint is None or days_since_complaint < 15:
              return "wait"
          if reason == "never came" and promised is not None and claimed <= promised:
              return "wait"
      return "accepted"
