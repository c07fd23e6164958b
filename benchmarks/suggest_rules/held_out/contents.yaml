source: |
  A claim on home contents is settled in these steps.

  Ordinary goods are valued at their replacement cost. Clothing loses 15% of its replacement cost for each full year
  of its age after the first two, but keeps at least 25%. Jewellery is covered up to £1,500 a claim, unless it is
  listed on the schedule, when it has no limit of its own.

  If the sum insured is less than 80% of the true value of all the contents, the total is reduced in the proportion that
  the sum insured bears to the true value. That reduction is not made on a total of £1,000 or less.

  The excess is then taken off: £150, or £400 for escape of water, and nothing for fire. The payment is never below
  zero or above the sum insured. It is rounded down to a whole pound, once, at the end.
contract: |
  inputs:
    cause: {type: choice, choices: [theft, fire, storm, escape of water, accident]}
    goods: {type: integer, min: 0, max: 30000, unit: pounds}
    clothing: {type: integer, min: 0, max: 5000, unit: pounds}
    clothing_age: {type: integer, min: 0, max: 15, unit: full years}
    jewellery: {type: integer, min: 0, max: 8000, unit: pounds}
    listed: {type: boolean, label: The jewellery is listed on the schedule}
    sum_insured: {type: integer, min: 10000, max: 100000, unit: pounds}
    true_value: {type: integer, min: 10000, max: 100000, unit: pounds}
  accepts: goods + clothing + jewellery <= true_value
  outputs:
    pounds: {type: integer}
right:
  rule.py: |
    from fractions import Fraction
    from math import floor

    EXCESS = {"fire": 0, "escape of water": 400}

    def rule(cause, goods, clothing, clothing_age, jewellery, listed, sum_insured, true_value):
        kept = max(25, 100 - 15 * max(0, clothing_age - 2))
        if not listed:
            jewellery = min(jewellery, 1500)
        total = goods + Fraction(clothing * kept, 100) + jewellery
        if sum_insured * 100 < true_value * 80 and total > 1000:
            total *= Fraction(sum_insured, true_value)
        excess = EXCESS.get(cause, 150)
        return floor(max(0, min(total - excess, sum_insured)))
  rule.js: |
    const EXCESS = { fire: 0, "escape of water": 400 };
    exports.rule = (c) => {
      const worn = c.clothing_age > 2 ? c.clothing_age - 2 : 0;
      const kept = Math.max(100 - 15 * worn, 25);
      const jewels = c.listed ? c.jewellery : Math.min(c.jewellery, 1500);
      const pence = (c.goods + jewels) * 100 + c.clothing * kept;
      const under = c.sum_insured * 5 < c.true_value * 4 && pence > 100000;
      const loss = under ? (pence * c.sum_insured) / (c.true_value * 100) : pence / 100;
      const due = Math.floor(loss) - (EXCESS[c.cause] ?? 150);
      return Math.min(Math.max(due, 0), c.sum_insured);
    };
planted:
  exactly 80% is underinsured: [rule.py, "100 < true_value", "100 <= true_value"]
  small claims are reduced too: [rule.js, " && pence > 100000", ""]
  the payment is rounded to the nearest pound: [rule.js, "Math.floor(loss)", "Math.round(loss)"]
  clothing keeps at least 20%: [rule.py, "max(25,", "max(20,"]
  the water excess is 350: [rule.js, ": 400", ": 350"]
other:
  an excess of zero falls back to the default: [rule.js, "?? 150", "|| 150"]
  the limit is applied before the excess:
    [rule.py, "min(total - excess, sum_insured)", "min(total, sum_insured) - excess"]
  wear is compounded: [rule.js, "100 - 15 * worn", "100 * 0.85 ** worn"]
  the small claim test uses the amount claimed:
    [rule.js, "pence > 100000", "c.goods + c.clothing + c.jewellery > 1000"]
  the proportion is of 80% of the value:
    [rule.py, "Fraction(sum_insured, true_value)", "Fraction(sum_insured * 100, true_value * 80)"]
second: |
  from fractions import Fraction
  from math import floor


  def rule(cause, goods, clothing, clothing_age, jewellery, listed, sum_insured, true_value):
      kept = max(25, 100 - 15 * max(0, clothing_age - 2))
      total = goods + Fraction(clothing * kept, 100) + (jewellery if listed else min(jewellery, 1500))
      if sum_insured * 5 < true_value * 4 and total > 1000:
          total *= Fraction(sum_insured, true_value)
      excess = {"fire": 0, "escape of water": 400}.get(cause, 150)
      return floor(max(0, min(total - excess, sum_insured)))
