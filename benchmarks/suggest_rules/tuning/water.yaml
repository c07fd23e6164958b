source: |
  Each quarter, a metered home pays a standing charge of £18, then £1.40 a cubic metre for the first 30 cubic metres and £2.10
  for each one above that. Where the home drains to the public sewer, add £0.90 for each cubic metre, on 90% of the water used.

  A home with three or more children, or someone with a medical need for water, pays at most £120 a quarter if it receives
  income support. Paying by direct debit takes £3 off the final bill.
contract: |
  inputs:
    cubic_metres: {type: integer, min: 0, max: 500}
    sewer: {type: boolean, label: Drains to the public sewer}
    children: {type: integer, min: 0, max: 10}
    medical_need: {type: boolean}
    income_support: {type: boolean}
    payment: {type: choice, choices: [direct debit, card, cash]}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    def rule(cubic_metres, sewer, children, medical_need, income_support, payment):
        pence = 1800 + 140 * min(cubic_metres, 30) + 210 * max(cubic_metres - 30, 0)
        if sewer:
            pence += 81 * cubic_metres
        if income_support and (children >= 3 or medical_need):
            pence = min(pence, 12000)
        if payment == "direct debit":
            pence -= 300
        return pence / 100
  rule.js: |
    exports.rule = (h) => {
      const low = Math.min(h.cubic_metres, 30), high = h.cubic_metres - low;
      let bill = 18 + low * 1.4 + high * 2.1;
      if (h.sewer) bill += h.cubic_metres * 0.9 * 0.9;
      const capped = h.income_support && (h.children > 2 || h.medical_need);
      if (capped && bill > 120) bill = 120;
      if (h.payment === "direct debit") bill -= 3;
      return Math.round(bill * 100) / 100;
    };
planted:
  three children are too few: [rule.py, "children >= 3", "children > 3"]
  the cap needs no income support: [rule.js, "h.income_support && ", ""]
  children and a medical need are both required: [rule.py, "3 or medical_need", "3 and medical_need"]
  the first band ends at 35: [rule.js, "h.cubic_metres, 30", "h.cubic_metres, 35"]
  the discount is 5: [rule.py, "-= 300", "-= 500"]
other:
  all the water is charged at the higher rate: [rule.js, "low * 1.4", "low * (high ? 2.1 : 1.4)"]
  the sewer charge is on all the water: [rule.js, "* 0.9 * 0.9", "* 0.9"]
  a capped bill has no discount: [rule.js, "bill = 120;", "return 120;"]
  there is no cap: [rule.py, "    if income_support and (children >= 3 or medical_need):\n        pence = min(pence, 12000)\n", ""]
  a card earns the discount too: [rule.py, '== "direct debit"', '!= "cash"']
