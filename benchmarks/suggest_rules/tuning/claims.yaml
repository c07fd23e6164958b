source: |
  # Warranty claims

  A claim is in time if it is made no later than 18 calendar months after delivery. For a registered product, the period
  is 3 years. Days spent in repair are added to the period, up to 60 days. Refurbished goods have 6 months, registered
  or not. Goods ordered before 1 March 2021 are not covered at all.
contract: |
  inputs:
    ordered: {type: date, min: 2018-01-01, max: 2030-12-31}
    delivered: {type: date, min: 2018-01-01, max: 2030-12-31}
    claimed: {type: date, min: 2018-01-01, max: 2030-12-31}
    registered: {type: boolean}
    condition: {type: choice, choices: [new, refurbished]}
    repair_days: {type: integer, min: 0, max: 365, unit: days}
  outputs:
    in_time: {type: boolean}
  accepts: ordered <= delivered <= claimed
right:
  rule.py: |
    import calendar
    from datetime import date, timedelta

    def add_months(day, months):
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))

    def rule(ordered, delivered, claimed, registered, condition, repair_days):
        if ordered < date(2021, 3, 1):
            return False
        if condition == "refurbished":
            months = 6
        else:
            months = 36 if registered else 18
        end = add_months(delivered, months) + timedelta(days=min(repair_days, 60))
        return claimed <= end
  rule.js: |
    function plusMonths(text, months) {
      const [y, m, d] = text.split("-").map(Number);
      const last = new Date(Date.UTC(y, m + months, 0)).getUTCDate();
      return Date.UTC(y, m - 1 + months, Math.min(d, last));
    }
    function rule({ ordered, delivered, claimed, registered, condition, repair_days }) {
      const months = condition === "refurbished" ? 6 : registered ? 36 : 18;
      const end = plusMonths(delivered, months) + Math.min(repair_days, 60) * 86400000;
      return ordered >= "2021-03-01" && Date.parse(claimed) <= end;
    }
    module.exports = { rule };
planted:
  the last day is late: [rule.py, "claimed <= end", "claimed < end"]
  1 March is left out: [rule.js, "ordered >=", "ordered >"]
  registered goods have 2 years: [rule.js, "36", "24"]
  61 days of repair count: [rule.py, "60", "61"]
other:
  counted from the order: [rule.py, "add_months(delivered,", "add_months(ordered,"]
  months of 30 days: [rule.py, "add_months(delivered, months) +", "delivered + timedelta(days=30 * months) +"]
  month ends overflow: [rule.js, "Math.min(d, last)", "d"]
  no cap on repairs: [rule.js, "Math.min(repair_days, 60)", "repair_days"]
  registration outranks refurbishment: [rule.js, 'condition === "refurbished" ? 6 : registered ? 36', 'registered ? 36 : condition === "refurbished" ? 6']
  the cut-off goes by delivery: [rule.py, "if ordered <", "if delivered <"]
  no cut-off: [rule.js, 'ordered >= "2021-03-01" && ', ""]
