source: |
  Repayment of import duty on goods sent out again

  (1) The sum repayable is the duty paid on the consignment, in the proportion that the units sent out bear to the units
  imported.
  (2) Where the goods were used here, that sum is reduced by 3 per cent for each month of use after the third. Nothing
  is repayable on goods used for more than 24 months.
  (3) Subsection (2) does not apply to goods rejected as defective.
  (4) Where the goods are destroyed under supervision instead of exported, three quarters of the sum is repayable.
  (5) A handling charge of 2 per cent of what is then repayable, but not under £15 nor more than £120, is deducted.
  An approved trader pays half the charge.
  (6) The result is rounded down to the penny, and is never less than nil.
contract: |
  inputs:
    duty_paid: {type: number, min: 0, max: 20000, places: 2}
    units_imported: {type: integer, min: 1, max: 1000}
    units_sent: {type: integer, min: 1, max: 1000}
    months_used: {type: integer, min: 0, max: 36}
    defective: {type: boolean}
    disposal: {type: choice, choices: [exported, destroyed]}
    approved_trader: {type: boolean}
  accepts: units_sent <= units_imported
  outputs:
    repayment: {type: number, places: 2}
right:
  rule.py: |
    import math
    from decimal import Decimal
    from fractions import Fraction


    def rule(duty_paid: Decimal, units_imported, units_sent, months_used, defective, disposal, approved_trader):
        share = Fraction(duty_paid) * units_sent / units_imported
        due = share
        if not defective:
            if months_used > 24:
                return 0
            due *= 1 - Fraction(3, 100) * max(months_used - 3, 0)
        if disposal == "destroyed":
            due *= Fraction(3, 4)
        charge = min(max(due / 50, 15), 120)
        if approved_trader:
            charge = Fraction(charge, 2)
        return max(math.floor((due - charge) * 100), 0) / 100
planted:
  nothing is repaid at 24 months: [rule.py, "months_used > 24", "months_used >= 24"]
  the result goes to the nearest penny: [rule.py, "math.floor(", "round(", "import math\n", ""]
  the least charge is 10: [rule.py, "50, 15)", "50, 10)"]
  the charge has no ceiling: [rule.py, "min(max(due / 50, 15), 120)", "max(due / 50, 15)"]
  the free period is two months: [rule.py, "months_used - 3", "months_used - 2"]
other:
  the monthly reduction compounds:
    [rule.py, "1 - Fraction(3, 100) * max(months_used - 3, 0)", "Fraction(97, 100) ** max(months_used - 3, 0)"]
  the charge is on the sum before reductions: [rule.py, "due / 50", "share / 50"]
  a halved charge keeps the full minimum: [rule.py, "Fraction(charge, 2)", "max(Fraction(charge, 2), 15)"]
  the time limit catches defective goods:
    - rule.py
    - "    if not defective:\n        if months_used > 24:\n            return 0\n"
    - "    if months_used > 24:\n        return 0\n    if not defective:\n"
  destruction discards the reduction for use: [rule.py, "due *= Fraction(3, 4)", "due = share * Fraction(3, 4)"]
