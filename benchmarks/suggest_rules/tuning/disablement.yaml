source: |
  Service Injuries Order, Part 3: weekly pension

  12. Where there are two injuries, the greater assessment is taken in full, and the lesser is applied only to the
  capacity that remains. (Thus 50 and 20 per cent combine to 60.)

  13. No pension is payable where the combined assessment, before rounding, is under 20 per cent. Otherwise it is
  rounded to the nearest multiple of 10, a 5 going up, and the pension is that percentage of £220.

  14. A pensioner aged 65 or over whose rounded assessment is 40 per cent or more receives an age addition of £18,
  or of £35 where it is 80 per cent or more.

  15. A pensioner who is unable to work, is under 65 and has a rounded assessment of at least 60 per cent receives a
  supplement of £130, and £15 with it for each of not more than three children.

  16. Half of any weekly civil compensation for the same injuries is deducted from the pension under article 13, but not
  so as to take it below nothing, and never from an addition or supplement.
contract: |
  inputs:
    first_injury: {type: integer, min: 1, max: 100, unit: per cent}
    second_injury: {type: integer, min: 0, max: 100, unit: per cent}
    age: {type: integer, min: 18, max: 100}
    unable_to_work: {type: boolean}
    children: {type: integer, min: 0, max: 8}
    compensation: {type: integer, min: 0, max: 400, unit: pounds a week}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    from fractions import Fraction


    def rule(first_injury, second_injury, age, unable_to_work, children, compensation):
        lesser, greater = sorted([first_injury, second_injury])
        combined = greater + Fraction(lesser * (100 - greater), 100)
        if combined < 20:
            return 0
        rounded = (combined + 5) // 10 * 10
        pension = 220 * rounded / 100
        extras = 0
        if age >= 65 and rounded >= 40:
            extras += 35 if rounded >= 80 else 18
        if unable_to_work and age < 65 and rounded >= 60:
            extras += 130 + 15 * min(children, 3)
        return max(pension - compensation / 2, 0) + extras
planted:
  halves round to even: [rule.py, "(combined + 5) // 10 * 10", "round(combined / 10) * 10"]
  exactly twenty earns nothing: [rule.py, "combined < 20", "combined <= 20"]
  the supplement has no age limit: [rule.py, " and age < 65", ""]
  four children are counted: [rule.py, "children, 3", "children, 4"]
  the age addition starts at 66: [rule.py, "age >= 65", "age > 65"]
other:
  the injuries are simply added:
    [rule.py, "greater + Fraction(lesser * (100 - greater), 100)", "min(greater + lesser, 100)"]
  the minimum is tested after rounding:
    - rule.py
    - "    if combined < 20:\n        return 0\n"
    - ""
    - "    pension = 220"
    - "    if rounded < 20:\n        return 0\n    pension = 220"
  compensation eats into the additions:
    [rule.py, "max(pension - compensation / 2, 0) + extras", "max(pension + extras - compensation / 2, 0)"]
  both age additions are paid: [rule.py, "35 if rounded >= 80 else 18", "18 + (35 if rounded >= 80 else 0)"]
  the supplement looks at the unrounded figure: [rule.py, "rounded >= 60", "combined >= 60"]
