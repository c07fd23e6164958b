source: |
  A household on a low income gets weekly help with its local property tax. The weekly tax is the yearly bill divided by
  52. In bands E to H, use no more than £1,820 of the yearly bill. The most help is 85% of the weekly tax, or all of it
  for a pensioner household, less £4.60 for each other adult in the home. Nothing is taken off for other adults if the
  claimant is blind.

  The household's needs are £90 a week for a single claimant or £142 for a couple, plus £66 for each of the first two
  children. Its income is its earnings, of which the first £25 is ignored, plus its other income, plus £1 for every £250
  or part of £250 of savings above £6,000. For a pensioner household, that is £1 for every £500 or part of £500 above
  £10,000. Savings above £16,000 rule out any help.

  Take 20% of any income above needs off the most help, and round to the nearest penny, halves up. An award of less than
  £1 a week is not paid.
contract: |
  inputs:
    yearly_bill: {type: integer, min: 600, max: 4000, unit: pounds}
    band: {type: choice, choices: [A, B, C, D, E, F, G, H]}
    pensioner: {type: boolean}
    couple: {type: boolean}
    children: {type: integer, min: 0, max: 6}
    other_adults: {type: integer, min: 0, max: 4}
    blind: {type: boolean}
    earnings: {type: integer, min: 0, max: 600, unit: pounds a week}
    other_income: {type: integer, min: 0, max: 400, unit: pounds a week}
    savings: {type: integer, min: 0, max: 25000, unit: pounds}
  outputs:
    weekly_help: {type: number, places: 2, unit: pounds}
right:
  rule.py: |
    from fractions import Fraction
    from math import ceil, floor

    def rule(yearly_bill, band, pensioner, couple, children, other_adults, blind, earnings, other_income, savings):
        if savings > 16000:
            return 0
        bill = min(yearly_bill, 1820) if band in "EFGH" else yearly_bill
        share = 100 if pensioner else 85
        deduction = 0 if blind else 460 * other_adults
        most = Fraction(bill, 52) * share - deduction
        needs = (142 if couple else 90) + 66 * min(children, 2)
        ignored, step = (10000, 500) if pensioner else (6000, 250)
        income = max(earnings - 25, 0) + other_income + ceil(max(savings - ignored, 0) / step)
        pence = floor(most - 20 * max(income - needs, 0) + Fraction(1, 2))
        return pence / 100 if pence >= 100 else 0
  rule.js: |
    exports.rule = (h) => {
      if (h.savings > 16000) return 0;
      const bill = h.band >= "E" ? Math.min(h.yearly_bill, 1820) : h.yearly_bill;
      let most = (bill * (h.pensioner ? 100 : 85)) / 52;
      if (!h.blind) most -= h.other_adults * 460;
      const needs = (h.couple ? 142 : 90) + Math.min(h.children, 2) * 66;
      const steps = h.pensioner ? (h.savings - 10000) / 500 : (h.savings - 6000) / 250;
      const income = Math.max(h.earnings - 25, 0) + h.other_income + Math.max(Math.ceil(steps), 0);
      const excess = Math.max(income - needs, 0);
      const pence = Math.round(most - excess * 20);
      return pence < 100 ? 0 : pence / 100;
    };
planted:
  savings of exactly 16000 rule out help: [rule.js, "h.savings > 16000", "h.savings >= 16000"]
  part of a step of savings is dropped: [rule.js, "Math.ceil(steps)", "Math.floor(steps)"]
  a blind claimant has the deduction: [rule.py, "0 if blind else ", ""]
  three children count: [rule.py, "min(children, 2)", "min(children, 3)"]
  band E is not limited: [rule.js, 'h.band >= "E"', 'h.band > "E"']
other:
  other adults are taken off before the share:
    [rule.py, "Fraction(bill, 52) * share - deduction", "(Fraction(bill, 52) - Fraction(deduction, 100)) * share"]
  the ignored earnings come off any income:
    [rule.js, "Math.max(h.earnings - 25, 0) + h.other_income", "Math.max(h.earnings + h.other_income - 25, 0)"]
  income below needs adds to the help: [rule.js, "Math.max(income - needs, 0)", "income - needs"]
  a small award is raised to a pound:
    [rule.py, "pence / 100 if pence >= 100 else 0", "max(pence, 100) / 100 if pence > 0 else 0"]
  all the savings count once they pass the limit:
    [rule.py, "max(savings - ignored, 0)", "(savings if savings > ignored else 0)"]
second: |
  from decimal import Decimal
  from fractions import Fraction
  from math import ceil, floor


  def rule(yearly_bill, band, pensioner, couple, children, other_adults, blind, earnings, other_income, savings):
      if savings > 16000:
          return 0
      bill = min(yearly_bill, 1820) if band in ("E", "F", "G", "H") else yearly_bill
      most = Fraction(bill, 52) * (1 if pensioner else Fraction(85, 100))
      if not blind:
          most -= Fraction(460, 100) * other_adults
      needs = (142 if couple else 90) + 66 * min(children, 2)
      threshold, step = (10000, 500) if pensioner else (6000, 250)
      income = max(0, earnings - 25) + other_income + ceil(Fraction(max(0, savings - threshold), step))
      pence = floor((most - Fraction(max(0, income - needs), 5)) * 100 + Fraction(1, 2))
      return Decimal(pence) / 100 if pence >= 100 else 0
