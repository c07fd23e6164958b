source: |
  Regulation 8. Amount of a funeral payment

  (1) The payment is the total of (a) the burial or cremation fee, in full; (b) transport at £2 for each mile beyond the first 50;
  and (c) other expenses up to £1,000 or, where the deceased had a pre-paid plan, up to £120.
  (2) From that total is deducted the value of the estate, disregarding the first £500. No deduction is made where the deceased
  was under 18.
  (3) Contributions from relatives are treated as meeting first any other expenses above the limit in (1)(c); only the remainder is
  deducted from the payment.
  (4) Nothing is payable on a claim made more than 182 days after the funeral, or where the result is less than £10.
contract: |
  inputs:
    fee: {type: integer, min: 0, max: 2500}
    miles: {type: integer, min: 0, max: 300}
    expenses: {type: integer, min: 0, max: 2500, label: Other expenses}
    plan: {type: boolean}
    estate: {type: integer, min: 0, max: 3000}
    age: {type: integer, min: 0, max: 100, label: Age of the deceased}
    contributions: {type: integer, min: 0, max: 1500}
    days: {type: integer, min: 0, max: 240, label: Days from funeral to claim}
  outputs:
    pounds: {type: integer}
right:
  rule.py: |
    def rule(fee, miles, expenses, plan, estate, age, contributions, days):
        if days > 182:
            return 0
        allowed = min(expenses, 120 if plan else 1000)
        total = fee + 2 * max(miles - 50, 0) + allowed
        if age >= 18:
            total -= max(estate - 500, 0)
        total -= max(contributions - (expenses - allowed), 0)
        return total if total >= 10 else 0
planted:
  day 182 is late: [rule.py, "> 182", ">= 182"]
  18 is a child: [rule.py, ">= 18:", "> 18:"]
  a plan does not lower the limit: [rule.py, "120 if plan else 1000", "1000"]
  the disregard is 250: [rule.py, "- 500", "- 250"]
  small sums are paid: [rule.py, "total if total >= 10 else 0", "max(total, 0)"]
other:
  a long journey is paid from the first mile: [rule.py, "2 * max(miles - 50, 0)", "(2 * miles if miles > 50 else 0)"]
  a child's funeral has no deductions at all: [rule.py, "    total -= max(contributions", "        total -= max(contributions"]
  contributions are deducted in full: [rule.py, "max(contributions - (expenses - allowed), 0)", "contributions"]
  a small estate raises the payment: [rule.py, "max(estate - 500, 0)", "estate - 500"]
  the excess is measured from 1000 even with a plan: [rule.py, "(expenses - allowed)", "max(expenses - 1000, 0)"]
