source: |
  Community Match Fund: what we will pay

  We match the money your charity has raised for the project: pound for pound on the first £5,000, and 50p in the pound
  on the rest. Volunteer time counts as money raised at £12 an hour, for up to 200 hours. Money from public bodies
  is not matched.

  If the project is in a priority area, we add a fifth to the match. If your free reserves are more than half your
  annual spending, we then halve it, unless the charity is less than 2 years old.

  We never pay more than £15,000, nor more than the gap between the project's cost and all the cash you have for it,
  public money included. Awards are rounded down to a whole £10, and we make no award of less than £250.
contract: |
  inputs:
    project_cost: {type: integer, min: 500, max: 80000}
    donations: {type: integer, min: 0, max: 30000}
    public_money: {type: integer, min: 0, max: 20000}
    volunteer_hours: {type: integer, min: 0, max: 600}
    priority_area: {type: boolean}
    reserves: {type: integer, min: 0, max: 200000}
    annual_spending: {type: integer, min: 1000, max: 400000}
    years_old: {type: integer, min: 0, max: 60}
  outputs:
    award: {type: integer, unit: pounds}
right:
  rule.py: |
    from fractions import Fraction


    def rule(
        project_cost, donations, public_money, volunteer_hours, priority_area, reserves, annual_spending, years_old
    ):
        raised = donations + 12 * min(volunteer_hours, 200)
        match = min(raised, 5000) + Fraction(max(raised - 5000, 0), 2)
        if priority_area:
            match *= Fraction(6, 5)
        if reserves * 2 > annual_spending and years_old >= 2:
            match /= 2
        gap = project_cost - donations - public_money
        award = min(match, 15000, gap) // 10 * 10
        return award if award >= 250 else 0
planted:
  the award goes to the nearest ten: [rule.py, "min(match, 15000, gap) // 10", "round(min(match, 15000, gap) / 10)"]
  young charities are halved too: [rule.py, " and years_old >= 2", ""]
  an award of 250 is withheld: [rule.py, "award >= 250", "award > 250"]
  up to 250 hours count: [rule.py, "hours, 200", "hours, 250"]
  reserves of exactly half are too much: [rule.py, "* 2 > annual", "* 2 >= annual"]
other:
  volunteer time narrows the gap: [rule.py, "project_cost - donations", "project_cost - raised"]
  the ceiling comes before the halving: [rule.py, "match /= 2", "match = Fraction(min(match, 15000), 2)"]
  a small award is raised to the minimum:
    [rule.py, "award if award >= 250 else 0", "max(award, 250) if award > 0 else 0"]
  volunteer time is always matched in full:
    - rule.py
    - "donations + 12 * min(volunteer_hours, 200)"
    - "donations"
    - "    if priority_area:"
    - "    match += 12 * min(volunteer_hours, 200)\n    if priority_area:"
  priority areas escape the reserves test: [rule.py, "    if reserves", "    elif reserves"]
