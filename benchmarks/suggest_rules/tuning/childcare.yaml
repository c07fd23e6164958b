source: |
  The childcare grant pays 80% of weekly fees, up to fees of £180 for one child or £310 for two or more. A lone parent
  is paid 90% instead.

  The grant falls by 25p for each pound of weekly income above £420, but never below nothing. A disabled child adds £35
  after that reduction. Nothing at all is paid where savings exceed £16,000, or the parent works under 16 hours a week
  and is not a student. Round to the nearest penny.
contract: |
  inputs:
    weekly_fees: {type: number, min: 0, max: 1000, places: 2, unit: £}
    children: {type: integer, min: 1, max: 6}
    lone_parent: {type: boolean}
    weekly_income: {type: number, min: 0, max: 3000, places: 2, unit: £}
    disabled_child: {type: boolean}
    savings: {type: integer, min: 0, max: 200000, unit: £}
    hours: {type: integer, min: 0, max: 80}
    student: {type: boolean}
  outputs:
    grant: {type: number, places: 2, tolerance: 0.01}
right:
  rule.py: |
    def rule(weekly_fees, children, lone_parent, weekly_income, disabled_child, savings, hours, student):
        if savings > 16000 or (hours < 16 and not student):
            return 0
        cap = 180 if children == 1 else 310
        rate = 0.9 if lone_parent else 0.8
        grant = min(weekly_fees, cap) * rate
        grant = max(0, grant - 0.25 * max(0, weekly_income - 420))
        return round(grant + (35 if disabled_child else 0), 2)
  rule.js: |
    exports.rule = (c) => {
      const active = c.student || c.hours >= 16;
      if (!active || c.savings > 16000) return 0;
      const covered = Math.min(c.weekly_fees, c.children >= 2 ? 310 : 180);
      const excess = Math.max(c.weekly_income - 420, 0);
      const basic = Math.max(covered * (c.lone_parent ? 0.9 : 0.8) - excess / 4, 0);
      return Math.round((basic + (c.disabled_child ? 35 : 0)) * 100) / 100;
    };
planted:
  16000 is too much: [rule.py, "> 16000", ">= 16000"]
  16 hours is too few: [rule.js, ">= 16;", "> 16;"]
  the taper starts at 400: [rule.py, "420", "400"]
  students must work: [rule.py, " and not student", ""]
  two children get the lower cap: [rule.js, ">= 2", "> 2"]
other:
  the cap is on the grant: [rule.py, "min(weekly_fees, cap) * rate", "min(weekly_fees * rate, cap)"]
  the addition is tapered too: [rule.py, "max(0, grant - 0.25", "max(0, grant + 35 * disabled_child - 0.25", " + (35 if disabled_child else 0)", ""]
  low income raises the grant: [rule.js, "Math.max(c.weekly_income - 420, 0)", "c.weekly_income - 420"]
  the cap is for each child: [rule.py, "180 if children == 1 else 310", "180 + 130 * (children - 1)"]
  savings are never tested: [rule.js, " || c.savings > 16000", ""]
