source: |
  A product is repaired free if the fault is reported within 24 months of delivery, the last day included. Registering
  it within 30 days of delivery extends that to 36 months. Refurbished goods have 12 months, and no extension.

  A fault reported within 14 days of delivery earns a refund instead. Accidental damage is never covered.
contract: |
  inputs:
    delivered: {type: date, min: 2018-01-01, max: 2026-12-31}
    registered: {type: date, min: 2018-01-01, max: 2026-12-31, may_be_none: true}
    reported: {type: date, min: 2018-01-01, max: 2030-12-31}
    refurbished: {type: boolean}
    accidental: {type: boolean}
  accepts: reported >= delivered and (registered is none or registered >= delivered)
  outputs:
    remedy: {type: choice, choices: [refund, repair, nothing]}
right:
  rule.py: |
    from calendar import monthrange

    def months_after(day, count):
        year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
        return day.replace(year=year, month=month + 1, day=min(day.day, monthrange(year, month + 1)[1]))

    def rule(delivered, registered, reported, refurbished, accidental):
        if accidental:
            return "nothing"
        if (reported - delivered).days <= 14:
            return "refund"
        in_time = registered is not None and (registered - delivered).days <= 30
        months = 12 if refurbished else 36 if in_time else 24
        return "repair" if reported <= months_after(delivered, months) else "nothing"
  rule.js: |
    const days = (from, to) => (Date.parse(to) - Date.parse(from)) / 86400000;
    exports.rule = (w) => {
      if (w.accidental) return "nothing";
      if (days(w.delivered, w.reported) <= 14) return "refund";
      let years = 2;
      if (w.registered !== null && days(w.delivered, w.registered) <= 30) years = 3;
      if (w.refurbished) years = 1;
      const last = String(Number(w.delivered.slice(0, 4)) + years) + w.delivered.slice(4);
      return w.reported <= last ? "repair" : "nothing";
    };
planted:
  the 14th day is too late: [rule.py, "<= 14", "< 14"]
  the last day is too late: [rule.js, "<= last", "< last"]
  28 days to register: [rule.js, "<= 30", "<= 28"]
  refurbished goods have 18 months: [rule.py, "12 if refurbished", "18 if refurbished"]
  accidents are covered: [rule.js, 'if (w.accidental) return "nothing";', ""]
other:
  a month is 30 days: [rule.py, "reported <= months_after(delivered, months)", "(reported - delivered).days <= months * 30"]
  registering extends refurbished goods: [rule.py, "12 if refurbished else 36 if in_time else 24", "36 if in_time else 12 if refurbished else 24"]
  late registration counts: [rule.py, " and (registered - delivered).days <= 30", ""]
  early accidents are refunded: [rule.js, "if (w.accidental)", "if (w.accidental && days(w.delivered, w.reported) > 14)"]
  cover runs from registration: [rule.py, "months_after(delivered, months) else", "months_after(registered if in_time else delivered, months) else"]
