source: |
  RETURNS

  You may return goods within 30 days of delivery, or 60 if you are a gold member. Anything delivered in November or
  December may be returned until 31 January. Unopened goods are refunded in full. Opened goods get store credit, except
  that opened software and food cannot be returned. Sale goods get store credit at best, as do goods with no receipt.
  None of this limits your right to a refund for faulty goods within 6 months.
contract: |
  inputs:
    delivered: {type: date, min: 2023-01-01, max: 2027-12-31}
    returned: {type: date, min: 2023-01-01, max: 2028-12-31}
    membership: {type: choice, choices: [guest, silver, gold]}
    category: {type: choice, choices: [clothing, electrical, software, food]}
    opened: {type: boolean}
    on_sale: {type: boolean}
    receipt: {type: boolean}
    faulty: {type: boolean}
  outputs:
    outcome: {type: choice, choices: [refund, credit, refuse]}
  accepts: delivered <= returned
right:
  rule.py: |
    import calendar
    from datetime import date, timedelta

    def months_later(day, months):
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))

    def rule(delivered, returned, membership, category, opened, on_sale, receipt, faulty):
        if faulty and returned <= months_later(delivered, 6):
            return "refund"
        last = delivered + timedelta(days=60 if membership == "gold" else 30)
        if delivered.month >= 11:
            last = max(last, date(delivered.year + 1, 1, 31))
        if returned > last:
            return "refuse"
        if opened and category in ("software", "food"):
            return "refuse"
        return "credit" if opened or on_sale or not receipt else "refund"
planted:
  the last day is late: [rule.py, "returned > last", "returned >= last"]
  gold has 90 days: [rule.py, "60 if", "90 if"]
  November is left out: [rule.py, ">= 11", "> 11"]
  unopened software is refused: [rule.py, "opened and category", "category"]
  no receipt is needed: [rule.py, " or not receipt", ""]
other:
  six months are 180 days: [rule.py, "months_later(delivered, 6)", "delivered + timedelta(days=180)"]
  silver has the longer period: [rule.py, '== "gold"', '!= "guest"']
  faulty goods need a receipt: [rule.py, "if faulty and", "if faulty and receipt and"]
  opened food gets credit: [rule.py, '("software", "food")', '("software",)']
  faults have no time limit: [rule.py, " and returned <= months_later(delivered, 6)", ""]
