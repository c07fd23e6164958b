source: |
  How your pension is worked out

  You earn one sixtieth of your final salary for each year in the scheme, up to 40 years. Salary above £90,000 is left out. With
  fewer than two years there is no pension.

  The normal retirement age is 65. Go earlier and your pension is cut by 4% for each year early. There's no cut if you are at least
  60 and your age and years in the scheme add up to 90 or more. Go later and it rises by 5% for each year, counting no years past 70.

  If you retire through ill health there is never a cut, and we credit you with half of the years left to 65 (ignoring a half
  year), within the 40. If you take the lump sum, you give up a quarter of the pension. We round the yearly amount up to the pound.
contract: |
  inputs:
    salary: {type: integer, min: 12000, max: 130000}
    years: {type: integer, min: 0, max: 48}
    age: {type: integer, min: 50, max: 75}
    ill_health: {type: boolean}
    lump_sum: {type: boolean}
  accepts: age - years >= 16
  outputs:
    pounds: {type: integer}
right:
  rule.py: |
    from fractions import Fraction
    from math import ceil


    def rule(salary, years, age, ill_health, lump_sum):
        if years < 2:
            return 0
        early = max(65 - age, 0)
        service = min(years + (early // 2 if ill_health else 0), 40)
        percent = 100 + 5 * max(min(age, 70) - 65, 0)
        protected = age >= 60 and age + years >= 90
        if not (ill_health or protected):
            percent -= 4 * early
        amount = Fraction(min(salary, 90000) * service * percent, 6000)
        if lump_sum:
            amount *= Fraction(3, 4)
        return ceil(amount)
planted:
  a total of 90 is too little: [rule.py, "years >= 90", "years > 90"]
  protection has no lowest age: [rule.py, "age >= 60 and ", ""]
  the amount is rounded to the nearest: [rule.py, "from math import ceil\n", "", "ceil(amount)", "round(amount)"]
  two years earn nothing: [rule.py, "years < 2", "years <= 2"]
  the salary limit is 100000: [rule.py, "90000", "100000"]
other:
  credited years go on top of the 40: [rule.py, "min(years + (early // 2 if ill_health else 0), 40)", "min(years, 40) + (early // 2 if ill_health else 0)"]
  the increase goes on past 70: [rule.py, "min(age, 70)", "age"]
  the cut compounds: [rule.py, "percent -= 4 * early", "percent *= Fraction(96, 100) ** early"]
  late ill health loses years: [rule.py, "early // 2", "(65 - age) // 2"]
  credited years meet the two-year minimum: [rule.py, "    if years < 2:\n        return 0\n", "", "    percent = 100", "    if service < 2:\n        return 0\n    percent = 100"]
