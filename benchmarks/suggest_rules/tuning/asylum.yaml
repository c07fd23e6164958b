source: |
  Reception Allowance Regulations

  7.—(1) The weekly allowance of a household awaiting a decision on asylum is the sum of—
    (a) 49 crowns for the first adult and 41 for each other adult;
    (b) 36 crowns for each of the first three children and 24 for each further child; and
    (c) 6 crowns for each of those children who is under 4, and 6 where a member of the household is pregnant.
  (2) Where the accommodation provides all meals, the amounts in (1)(a) and (b) are reduced by three quarters.
  (3) A lone adult with a child receives a further 12 crowns, whatever the accommodation.

  8.—(1) Half of the household's weekly earnings above 30 crowns is deducted.
  (2) One crown is deducted for each 100 crowns, or part of 100, by which its savings exceed 500.
  (3) Deductions shall not bring the allowance below 9 crowns a person, but a household with savings of more than 3,000
  crowns receives nothing.
contract: |
  inputs:
    adults: {type: integer, min: 1, max: 4}
    child_ages: {type: list, max_length: 6, of: {type: integer, min: 0, max: 17}}
    pregnant: {type: boolean}
    meals: {type: boolean, label: All meals are provided}
    earnings: {type: integer, min: 0, max: 400}
    savings: {type: integer, min: 0, max: 4000}
  outputs:
    crowns: {type: number, places: 2}
right:
  rule.py: |
    import math


    def rule(adults, child_ages, pregnant, meals, earnings, savings):
        if savings > 3000:
            return 0
        children = len(child_ages)
        # Regulation 7
        basic = 49 + 41 * (adults - 1) + 36 * min(children, 3) + 24 * max(children - 3, 0)
        extras = 6 * sum(age < 4 for age in child_ages) + 6 * pregnant
        allowance = basic / 4 + extras if meals else basic + extras
        if adults == 1 and children:
            allowance += 12
        # Regulation 8
        deduction = max(earnings - 30, 0) / 2
        deduction += math.ceil(max(savings - 500, 0) / 100)
        return max(allowance - deduction, 9 * (adults + children))
planted:
  a child of 4 earns the addition: [rule.py, "age < 4", "age <= 4"]
  part of 100 is not counted: [rule.py, "math.ceil", "math.floor"]
  a lone adult needs no child: [rule.py, "adults == 1 and children", "adults == 1"]
  savings of 3000 are too much: [rule.py, "savings > 3000", "savings >= 3000"]
  a further child gets 26: [rule.py, "24 *", "26 *"]
other:
  meals reduce the additions too: [rule.py, "basic / 4 + extras", "(basic + extras) / 4"]
  reduced to three quarters, not by: [rule.py, "basic / 4", "basic * 3 / 4"]
  one addition serves all young children: [rule.py, "sum(age", "any(age"]
  low earnings raise the allowance: [rule.py, "max(earnings - 30, 0) / 2", "(earnings - 30) / 2 if earnings else 0"]
  the minimum is for the household: [rule.py, "9 * (adults + children)", "9"]
