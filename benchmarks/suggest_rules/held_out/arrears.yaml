source: |
  A housing association reviews a rent account from its entries, which may be listed in any order. Each has a day,
  counted from the start of the quarter. Rent and repair recharges add to what is owed; the tenant's payments and
  housing benefit reduce it. Entries after the day of the review are ignored. The balance may be a credit, shown as a
  negative amount.

  The action depends on the rent arrears, which are the balance leaving out recharges. With arrears of less than one
  week's rent, do nothing. From one week's rent, send a reminder; from four weeks', visit; from eight weeks', serve
  notice. Visit instead of serving notice if a benefit claim is pending, or if the tenant's own payments in the 14 days
  that end with the day of the review add up to at least two weeks' rent.
contract: |
  inputs:
    weekly_rent: {type: integer, min: 60, max: 200, unit: pounds}
    review_day: {type: integer, min: 1, max: 91}
    claim_pending: {type: boolean}
    entries:
      type: list
      max_length: 10
      of:
        type: group
        fields:
          day: {type: integer, min: 1, max: 91}
          kind: {type: choice, choices: [rent, recharge, payment, benefit]}
          pounds: {type: integer, min: 1, max: 900}
  outputs:
    balance: {type: integer, unit: pounds}
    action: {type: choice, choices: [nothing, reminder, visit, notice]}
right:
  rule.py: |
    def rule(weekly_rent, review_day, claim_pending, entries):
        seen = [e for e in entries if e["day"] <= review_day]

        def total(kind):
            return sum(e["pounds"] for e in seen if e["kind"] == kind)

        arrears = total("rent") - total("payment") - total("benefit")
        recent = [e["pounds"] for e in seen if e["kind"] == "payment" and review_day - e["day"] < 14]
        paying = sum(recent) >= 2 * weekly_rent
        if arrears >= 8 * weekly_rent and not claim_pending and not paying:
            action = "notice"
        elif arrears >= 4 * weekly_rent:
            action = "visit"
        else:
            action = "reminder" if arrears >= weekly_rent else "nothing"
        return {"balance": arrears + total("recharge"), "action": action}
  rule.js: |
    exports.rule = ({ weekly_rent, review_day, claim_pending, entries }) => {
      let arrears = 0, recharges = 0, recent = 0;
      for (const e of entries) {
        if (e.day > review_day) continue;
        if (e.kind === "rent") arrears += e.pounds;
        else if (e.kind === "recharge") recharges += e.pounds;
        else arrears -= e.pounds;
        if (e.kind === "payment" && e.day > review_day - 14) recent += e.pounds;
      }
      const weeks = arrears / weekly_rent;
      let action = weeks >= 8 ? "notice" : weeks >= 4 ? "visit" : weeks >= 1 ? "reminder" : "nothing";
      if (action === "notice" && (claim_pending || recent >= 2 * weekly_rent)) action = "visit";
      return { balance: arrears + recharges, action };
    };
planted:
  entries on the day of the review are ignored: [rule.py, '<= review_day', '< review_day']
  the window has 15 days: [rule.js, "e.day > review_day - 14", "e.day >= review_day - 14"]
  weeks of arrears are rounded: [rule.js, "arrears / weekly_rent", "Math.round(arrears / weekly_rent)"]
  a pending claim does not stop a notice: [rule.py, " and not claim_pending", ""]
  one week's rent shows that the tenant is paying: [rule.py, ">= 2 * weekly_rent", ">= 1 * weekly_rent"]
other:
  the entries are taken to be in order: [rule.js, "review_day) continue;", "review_day) break;"]
  benefit counts as the tenant's own payment:
    [rule.py, 'e["kind"] == "payment" and', 'e["kind"] in ("payment", "benefit") and']
  one payment must reach two weeks' rent alone: [rule.py, "sum(recent)", "max(recent, default=0)"]
  recharges count towards the action: [rule.js, "weeks = arrears /", "weeks = (arrears + recharges) /"]
  payments after the review stop a notice:
    [rule.py, 'for e in seen if e["kind"] == "payment"', 'for e in entries if e["kind"] == "payment"']
second: |
  def rule(weekly_rent, review_day, claim_pending, entries):
      totals = {"rent": 0, "recharge": 0, "payment": 0, "benefit": 0}
      recent = 0
      for entry in entries:
          if entry["day"] > review_day:
              continue
          totals[entry["kind"]] += entry["pounds"]
          if entry["kind"] == "payment" and entry["day"] > review_day - 14:
              recent += entry["pounds"]
      arrears = totals["rent"] - totals["payment"] - totals["benefit"]
      if arrears < weekly_rent:
          action = "nothing"
      elif arrears < 4 * weekly_rent:
          action = "reminder"
      elif arrears < 8 * weekly_rent or claim_pending or recent >= 2 * weekly_rent:
          action = "visit"
      else:
          action = "notice"
      return {"balance": arrears + totals["recharge"], "action": action}
