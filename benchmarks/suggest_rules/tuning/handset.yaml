source: |
  9. Trade-in credit when you upgrade

  9.1 Your handset's value starts at its original price and falls by 3% of that price for each month you have had it,
  but never below 10% of that price.
  9.2 We pay that value in full for a good handset, 70% of it for a scratched one and 30% for a cracked one. A dead
  handset has no value. If you hold our cover plan, a cracked handset is treated as scratched.
  9.3 We add £10 for each full year that you have been our customer, up to £50, even for a dead handset.
  9.4 We then deduct half of the monthly charges left in your minimum term, which began when you got the handset.
  Nothing is deducted if 3 months or fewer are left.
  9.5 The credit is rounded down to a whole pound. It is never less than nothing.
contract: |
  inputs:
    price: {type: integer, min: 80, max: 1500, unit: pounds}
    months_held: {type: integer, min: 0, max: 48}
    condition: {type: choice, choices: [good, scratched, cracked, dead]}
    cover_plan: {type: boolean}
    months_as_customer: {type: integer, min: 0, max: 180}
    term_months: {type: integer, min: 12, max: 36}
    monthly_charge: {type: integer, min: 6, max: 80, unit: pounds}
  accepts: months_as_customer >= months_held
  outputs:
    credit: {type: integer, unit: pounds}
right:
  rule.py: |
    import math
    from fractions import Fraction

    SHARE = {"good": 100, "scratched": 70, "cracked": 30, "dead": 0}


    def rule(price, months_held, condition, cover_plan, months_as_customer, term_months, monthly_charge):
        # 9.1
        value = price * Fraction(max(100 - 3 * months_held, 10), 100)
        # 9.2
        if cover_plan and condition == "cracked":
            condition = "scratched"
        credit = value * SHARE[condition] / 100
        # 9.3
        credit += min(10 * (months_as_customer // 12), 50)
        # 9.4
        left = term_months - months_held
        if left > 3:
            credit -= Fraction(left * monthly_charge, 2)
        # 9.5
        return max(math.floor(credit), 0)
planted:
  three months left are charged: [rule.py, "left > 3", "left >= 3"]
  the credit is rounded to the nearest pound: [rule.py, "math.floor(credit)", "round(credit)", "import math\n", ""]
  a cracked handset needs no cover: [rule.py, "cover_plan and condition", "condition"]
  loyalty stops at 60: [rule.py, "12), 50)", "12), 60)"]
  the value may fall to five per cent: [rule.py, "months_held, 10)", "months_held, 5)"]
other:
  the value falls at a compound rate:
    - rule.py
    - Fraction(max(100 - 3 * months_held, 10), 100)
    - max(Fraction(97, 100) ** months_held, Fraction(1, 10))
  the last three months are always free: [rule.py, "Fraction(left * monthly", "Fraction((left - 3) * monthly"]
  a dead handset earns no loyalty money:
    [rule.py, "    # 9.1\n", "    if condition == \"dead\":\n        return 0\n    # 9.1\n"]
  the term runs from joining the network: [rule.py, "term_months - months_held", "term_months - months_as_customer"]
  cover lifts a dead handset too: [rule.py, 'condition == "cracked"', 'condition in ("cracked", "dead")']
