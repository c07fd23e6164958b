source: |
  Help with the cost of a prison visit

  * Travel by car: 18p a mile, there and back, however many travel.
  * Travel by bus or train: the return fare for each adult, and half of it for each child aged 5 to 15. Younger children
    go free. We pay for no more than 2 adults, here or below.
  * Food: £3 a person, children of any age included, if you are away from home for more than 5 hours; £6 if more than
    10.
  * Overnight stay: £40 a household when the prison is 150 miles or more away, or 80 miles or more if a visitor is
    disabled.

  If household income is over £300 a week, we take a quarter of the excess off the travel costs. Food and overnight
  payments are never reduced.
contract: |
  inputs:
    transport: {type: choice, choices: [car, bus, train]}
    miles_one_way: {type: integer, min: 1, max: 400}
    return_fare: {type: integer, min: 0, max: 150, unit: pounds}
    adults: {type: integer, min: 1, max: 4}
    child_ages: {type: list, of: {type: integer, min: 0, max: 15}, max_length: 4}
    hours_away: {type: number, min: 1, max: 30, places: 1}
    disabled: {type: boolean}
    weekly_income: {type: integer, min: 0, max: 900}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    def rule(transport, miles_one_way, return_fare, adults, child_ages, hours_away, disabled, weekly_income):
        paid_adults = min(adults, 2)
        fare_children = len([age for age in child_ages if age >= 5])

        # All sums are in pence.
        if transport == "car":
            travel = 18 * 2 * miles_one_way
        else:
            travel = return_fare * (100 * paid_adults + 50 * fare_children)

        meal = 0
        if hours_away > 10:
            meal = 600
        elif hours_away > 5:
            meal = 300
        food = meal * (paid_adults + len(child_ages))

        far = miles_one_way >= 150 or (disabled and miles_one_way >= 80)
        stay = 4000 if far else 0

        contribution = 25 * max(weekly_income - 300, 0)
        return (max(travel - contribution, 0) + food + stay) / 100
planted:
  a child of five goes free: [rule.py, "age >= 5", "age > 5"]
  ten hours earns the higher rate: [rule.py, "hours_away > 10", "hours_away >= 10"]
  the shorter distance needs no disability: [rule.py, "(disabled and miles_one_way >= 80)", "miles_one_way >= 80"]
  the shorter distance is 90 miles: [rule.py, ">= 80", ">= 90"]
  hours are rounded to whole ones: [rule.py, "    meal = 0\n", "    hours_away = round(hours_away)\n    meal = 0\n"]
other:
  income reduces the whole claim:
    [rule.py, "(max(travel - contribution, 0) + food + stay)", "max(travel + food + stay - contribution, 0)"]
  young children get no food: [rule.py, "len(child_ages)", "fare_children"]
  every adult gets food: [rule.py, "(paid_adults + len", "(adults + len"]
  children of the same age count once:
    [rule.py, "[age for age in child_ages if age >= 5]", "{age for age in child_ages if age >= 5}"]
  the two food rates add up:
    [rule.py, "meal = 600\n    elif hours_away > 5:\n        meal = 300",
     "meal += 600\n    if hours_away > 5:\n        meal += 300"]
