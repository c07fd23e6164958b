source: |
  # Home energy grant

  The yearly grant is £900, plus £240 for each child, counting no more than 3 children. A household with a disabled
  member gets £350 more. The total is then raised by 15% in the islands.

  The first £12,000 of income is disregarded. The grant is reduced by 5% of the income between £12,000 and £20,000, and
  by 12% of the income above £20,000. Childcare costs, up to £3,000, are taken off the income first.

  Nothing is paid where savings exceed £16,000, unless the claimant is a pensioner. A grant of less than £25 is not paid.
contract: |
  inputs:
    income: {type: number, min: 0, max: 200000, places: 2, unit: £}
    childcare: {type: number, min: 0, max: 20000, places: 2, unit: £, label: Childcare costs}
    savings: {type: number, min: 0, places: 2, unit: £}
    children: {type: integer, min: 0, max: 12}
    disabled: {type: boolean}
    pensioner: {type: boolean}
    region: {type: choice, choices: [lowlands, highlands, islands]}
  outputs:
    grant: {type: number, places: 2, tolerance: 0.01}
right:
  rule.py: |
    BASE, PER_CHILD, DISABILITY = 900, 240, 350

    def reduction(income):
        middle = max(0, min(income, 20_000) - 12_000)
        top = max(0, income - 20_000)
        return 0.05 * middle + 0.12 * top

    def rule(income, childcare, savings, children, disabled, pensioner, region):
        if savings > 16_000 and not pensioner:
            return 0
        full = BASE + PER_CHILD * min(children, 3)
        if disabled:
            full += DISABILITY
        if region == "islands":
            full *= 1.15
        grant = full - reduction(income - min(childcare, 3000))
        return round(grant, 2) if grant >= 25 else 0
  rule.js: |
    const UPLIFT = { lowlands: 1, highlands: 1, islands: 1.15 };
    exports.rule = (h) => {
      if (h.savings > 16000 && !h.pensioner) return 0;
      const counted = h.income - Math.min(h.childcare, 3000);
      let cut = 0;
      if (counted > 20000) cut = 400 + (counted - 20000) * 0.12;
      else if (counted > 12000) cut = (counted - 12000) * 0.05;
      const full = 900 + 240 * Math.min(h.children, 3) + (h.disabled ? 350 : 0);
      const grant = full * UPLIFT[h.region] - cut;
      return grant < 25 ? 0 : Math.round(grant * 100) / 100;
    };
planted:
  savings of 16000 bar it: [rule.py, "savings > 16", "savings >= 16"]
  four children count: [rule.js, "children, 3)", "children, 4)"]
  the upper rate is 10%: [rule.py, "0.12", "0.10"]
  rounded to pounds: [rule.py, "round(grant, 2)", "round(grant)"]
other:
  the upper rate is flat: [rule.js, "400 + (counted - 20000) * 0.12", "(counted - 12000) * 0.12"]
  no cap on childcare: [rule.py, "min(childcare, 3000)", "childcare"]
  the uplift comes last: [rule.js, "full * UPLIFT[h.region] - cut", "(full - cut) * UPLIFT[h.region]"]
  small grants are paid: [rule.py, "round(grant, 2) if grant >= 25 else 0", "max(0, round(grant, 2))"]
  pensioners are not excepted: [rule.js, " && !h.pensioner", ""]
  every child counts: [rule.py, "min(children, 3)", "children"]
  low income raises the grant: [rule.py, "max(0, min(income, 20_000) - 12_000)", "min(income, 20_000) - 12_000"]
