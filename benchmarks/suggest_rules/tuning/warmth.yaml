source: |
  Help with your winter energy bill

  If your household's income is under £26,000 a year, we will credit you with half of whatever you spend on energy
  above a tenth of that income, up to £400. Disability benefits are left out of your income for both purposes.

  Once you have a credit under that rule, we add £60 if anyone at home is 75 or over or under 5 (one addition, even
  if you have both), and £90 if your home is off the gas grid. These come on top of the £400 limit.

  Joined us part way through the year? You get a twelfth of the total for each month you have been with us. Any debt
  on your account is then paid off first, but we never use more than half of your credit for that. We pay you the rest,
  rounded down to the penny.
contract: |
  inputs:
    income: {type: integer, min: 0, max: 45000, label: Yearly income including disability benefits}
    disability_benefits: {type: integer, min: 0, max: 9000}
    energy_spend: {type: integer, min: 200, max: 4500, label: Yearly spending on energy}
    ages: {type: list, of: {type: integer, min: 0, max: 100}, min_length: 1, max_length: 5}
    off_grid: {type: boolean}
    months: {type: integer, min: 1, max: 12}
    debt: {type: integer, min: 0, max: 600}
  outputs:
    paid: {type: number, places: 2}
  accepts: disability_benefits <= income
right:
  rule.py: |
    from fractions import Fraction
    from math import floor


    def rule(income, disability_benefits, energy_spend, ages, off_grid, months, debt):
        counted = income - disability_benefits
        excess = energy_spend - Fraction(counted, 10)
        if counted >= 26000 or excess <= 0:
            return 0
        credit = min(excess / 2, 400)
        if any(age >= 75 or age < 5 for age in ages):
            credit += 60
        if off_grid:
            credit += 90
        credit *= Fraction(months, 12)
        credit -= min(debt, credit / 2)
        return floor(credit * 100) / 100
planted:
  a child of five earns the addition: [rule.py, "age < 5", "age <= 5"]
  the income limit is 25000: [rule.py, "26000", "25000"]
  pennies are rounded to the nearest: [rule.py, "floor(credit", "round(credit", "from math import floor\n", ""]
  young children are left out: [rule.py, " or age < 5", ""]
  an income of exactly 26000 qualifies: [rule.py, ">= 26000", "> 26000"]
other:
  the addition is paid for each person:
    - rule.py
    - "if any(age >= 75 or age < 5 for age in ages):\n        credit += 60"
    - "credit += 60 * sum(age >= 75 or age < 5 for age in ages)"
  disability benefits count against the income limit: [rule.py, "if counted >=", "if income >="]
  the debt comes off before the part year is applied:
    - rule.py
    - "    credit *= Fraction(months, 12)\n"
    - ""
    - "    return floor"
    - "    credit *= Fraction(months, 12)\n    return floor"
  half of the debt is recovered: [rule.py, "min(debt, credit / 2)", "min(Fraction(debt, 2), credit)"]
  the limit is put on the excess: [rule.py, "min(excess / 2, 400)", "Fraction(min(excess, 400), 2)"]
