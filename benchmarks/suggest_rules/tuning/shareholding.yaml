source: |
  Rule 5. Notice of major holdings.

  5.1 A holder must give notice whenever a day's dealings take its holding from below a threshold to that threshold or
  above, or the reverse. The thresholds are 3%, 5%, 10% and 25% of the company's 100,000 voting shares. For a fund
  manager the 3% threshold does not apply.

  5.2 All dealings on one day are netted, and the holding is tested only at the close. One notice serves for a day,
  however many thresholds were crossed.

  5.3 Purchases and gifts received add to the holding, and sales reduce it. Shares lent under a right of recall remain
  in the lender's holding. A holding may be negative after a short sale, and later purchases first make that good.
contract: |
  inputs:
    fund_manager: {type: boolean}
    opening: {type: integer, min: 0, max: 30000, label: Shares held before the first day}
    dealings:
      type: list
      max_length: 7
      of:
        type: group
        fields:
          day: {type: integer, min: 1, max: 20}
          kind: {type: choice, choices: [purchase, sale, gift received, loan with recall]}
          shares: {type: integer, min: 1, max: 10000}
  outputs:
    notices: {type: integer, min: 0}
right:
  rule.py: |
    from collections import defaultdict

    ISSUED = 100_000
    SIGN = {"purchase": 1, "gift received": 1, "sale": -1, "loan with recall": 0}


    def rule(fund_manager, opening, dealings):
        thresholds = [5, 10, 25] if fund_manager else [3, 5, 10, 25]

        def band(shares):
            percent = shares * 100 / ISSUED
            return sum(percent >= threshold for threshold in thresholds)

        net = defaultdict(int)
        for deal in dealings:
            net[deal["day"]] += SIGN[deal["kind"]] * deal["shares"]

        held, notices = opening, 0
        for day in sorted(net):
            before = band(held)
            held += net[day]
            if band(held) != before:
                notices += 1
        return notices
planted:
  reaching a threshold exactly is not enough: [rule.py, "percent >= threshold", "percent > threshold"]
  the percentage is rounded to one place: [rule.py, "shares * 100 / ISSUED", "round(shares * 100 / ISSUED, 1)"]
  fund managers report at three percent: [rule.py, "[5, 10, 25] if fund_manager else ", ""]
  the top threshold is 30 for other holders: [rule.py, "[3, 5, 10, 25]", "[3, 5, 10, 30]"]
  days are sorted as text: [rule.py, "sorted(net)", "sorted(net, key=str)"]
other:
  each threshold crossed takes a notice: [rule.py, "notices += 1", "notices += abs(band(held) - before)"]
  the last dealing of a day replaces the others: [rule.py, "]] += SIGN", "]] = SIGN"]
  the holding stops at zero: [rule.py, "held += net[day]", "held = max(held + net[day], 0)"]
  each day is compared with the opening holding: [rule.py, "before = band(held)", "before = band(opening)"]
  each dealing is tested by itself:
    - rule.py
    - "from collections import defaultdict\n\n"
    - ""
    - "    net = defaultdict(int)\n    for deal in dealings:\n"
    - ""
    - "        net[deal[\"day\"]] += SIGN[deal[\"kind\"]] * deal[\"shares\"]\n\n"
    - ""
    - "for day in sorted(net)"
    - 'for deal in sorted(dealings, key=lambda d: d["day"])'
    - "net[day]"
    - 'SIGN[deal["kind"]] * deal["shares"]'
