source: |
  Kitchen date labels

  The day a dish is made is day 1. Cooked rice keeps until the end of day 2, fish of day 3, and meat and vegetable
  dishes of day 5. Vacuum packing doubles the number of days, except for rice. A chilled dish never keeps beyond the
  earliest use-by date of its ingredients.

  A dish that is frozen on or before its last chilled day keeps instead for 3 calendar months from freezing (to the last
  day of the month if there is no such date). Freezing it any later changes nothing.

  Once a properly frozen dish is thawed, use it by the next day, or by the end of its frozen life if that is sooner.
contract: |
  inputs:
    dish: {type: choice, choices: [rice, fish, meat, vegetable]}
    made: {type: date, min: 2027-10-20, max: 2027-12-10}
    vacuum_packed: {type: boolean}
    ingredient_use_by: {type: date, min: 2027-10-20, max: 2027-12-31}
    frozen: {type: date, min: 2027-10-20, max: 2027-12-20, may_be_none: true}
    thawed: {type: date, min: 2027-10-20, max: 2028-03-31, may_be_none: true}
  accepts: >-
    ingredient_use_by >= made and (frozen is none or frozen >= made)
    and (thawed is none or (frozen is not none and thawed >= frozen))
  outputs:
    use_by: {type: date}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta

    DAYS = {"rice": 2, "fish": 3, "meat": 5, "vegetable": 5}


    def add_months(day, count):
        year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


    def rule(dish, made, vacuum_packed, ingredient_use_by, frozen, thawed):
        days = DAYS[dish]
        if vacuum_packed and dish != "rice":
            days *= 2
        own_life = made + timedelta(days - 1)
        chilled = min(own_life, ingredient_use_by)
        if frozen is None or frozen > chilled:
            return chilled
        frozen_life = add_months(frozen, 3)
        if thawed is None:
            return frozen_life
        return min(thawed + timedelta(1), frozen_life)
planted:
  freezing on the last day is too late: [rule.py, "frozen > chilled", "frozen >= chilled"]
  packing doubles rice too: [rule.py, ' and dish != "rice"', ""]
  fish keeps four days: [rule.py, '"fish": 3', '"fish": 4']
  thawed food keeps two days: [rule.py, "timedelta(1)", "timedelta(2)"]
  thawing may outrun the frozen life: [rule.py, "min(thawed + timedelta(1), frozen_life)", "thawed + timedelta(1)"]
other:
  three months are 90 days: [rule.py, "add_months(frozen, 3)", "frozen + timedelta(90)"]
  the frozen life runs from cooking: [rule.py, "add_months(frozen, 3)", "add_months(made, 3)"]
  freezing is tested without the ingredients: [rule.py, "frozen > chilled", "frozen > own_life"]
  the days after the first are doubled:
    [rule.py, "days = DAYS[dish]", "days = DAYS[dish] - 1", "timedelta(days - 1)", "timedelta(days)"]
  february always has 28 days:
    - rule.py
    - "monthrange(year, month + 1)[1]"
    - "(31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month]"
    - "from calendar import monthrange\n"
    - ""
