source: |
  Graduate School handbook: your monthly stipend

  The full-time doctoral stipend is £1,600 a month, or £1,780 at the city campus. Part-time students receive the same
  share of this as their share of full-time study. We add £110 for your first dependent child and £70 for each other
  child; these sums are not reduced for part-time study.

  You may teach for 24 hours a month without penalty, scaled by your share of study. Each hour over the allowance takes
  £15 off the stipend, after any reduction for leave.

  Parental leave is paid in full for months 1 to 6, and at 40% in months 7 to 9. Sick leave is paid in full for months
  1 to 3. Later months are unpaid. Child additions continue in full throughout any leave, and neither leave nor
  teaching ever eats into them.
contract: |
  inputs:
    campus: {type: choice, choices: [city, park, coast]}
    study_percent: {type: integer, min: 50, max: 100}
    children: {type: integer, min: 0, max: 5}
    teaching_hours: {type: integer, min: 0, max: 90}
    leave: {type: choice, choices: [not on leave, parental, sick]}
    leave_month: {type: integer, min: 1, max: 12, meaning: Which month of the leave this is; ignored if not on leave}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    from decimal import Decimal

    # For each kind of leave: (last month, share paid)
    SCALES = {
        "parental": [(6, Decimal(1)), (9, Decimal("0.4"))],
        "sick": [(3, Decimal(1))],
    }


    def rule(campus, study_percent, children, teaching_hours, leave, leave_month):
        share = Decimal(study_percent) / 100
        pay = (1780 if campus == "city" else 1600) * share
        extra = 110 + 70 * (children - 1) if children else 0
        if leave in SCALES:
            pay *= next((paid for last, paid in SCALES[leave] if leave_month <= last), 0)
        over = max(teaching_hours - 24 * share, 0)
        pay = max(pay - 15 * over, 0)
        return float(round(pay + extra, 2))
planted:
  each step of leave ends a month early: [rule.py, "leave_month <= last", "leave_month < last"]
  reduced parental pay is a half: [rule.py, '"0.4"', '"0.5"']
  the teaching allowance is rounded to whole hours: [rule.py, "24 * share", "round(24 * share)"]
  the city rate is left out: [rule.py, '(1780 if campus == "city" else 1600)', "1600"]
  sick pay lasts four months: [rule.py, "[(3,", "[(4,"]
other:
  child additions are scaled for part-time study: [rule.py, "pay + extra", "pay + extra * share"]
  the teaching allowance is not scaled: [rule.py, "24 * share", "24"]
  teaching eats into the child additions:
    [rule.py, "max(pay - 15 * over, 0)", "max(pay + extra - 15 * over, 0)", "round(pay + extra, 2)", "round(pay, 2)"]
  the last step of leave goes on for ever: [rule.py, "<= last), 0)", "<= last), SCALES[leave][-1][1])"]
  the first child gets both sums: [rule.py, "70 * (children - 1)", "70 * children"]
