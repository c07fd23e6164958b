source: |
  Transfer duty is charged in slices: nothing on the first £150,000, 2% up to £300,000, 5% up to £800,000 and 10% on the
  rest. A first-time buyer pays nothing on the first £350,000, provided that the price is no more than £550,000 and they
  will live there. A second home, and any purchase by a company, bears a surcharge of 3% of the whole price, unless the
  price is under £40,000. Buyers who spent fewer than 183 days in the country last year pay another 2% of the price.
  Charities pay no duty of any kind. Duty is rounded down to the pound.
contract: |
  inputs:
    price: {type: integer, min: 1000, max: 5000000, unit: £}
    buyer: {type: choice, choices: [individual, company, charity]}
    first_time: {type: boolean}
    use: {type: choice, choices: [main home, second home, let]}
    days_resident: {type: integer, min: 0, max: 366}
  outputs:
    duty: {type: integer}
right:
  rule.py: |
    SLICES = [(150_000, 300_000, 2), (300_000, 800_000, 5), (800_000, None, 10)]

    def rule(price, buyer, first_time, use, days_resident):
        if buyer == "charity":
            return 0
        relieved = first_time and use == "main home" and price <= 550_000
        free = 350_000 if relieved else 0
        pence = 0
        for start, end, rate in SLICES:
            pence += rate * max(0, min(price, end or price) - max(start, free))
        if (use == "second home" or buyer == "company") and price >= 40_000:
            pence += 3 * price
        if days_resident < 183:
            pence += 2 * price
        return pence // 100
planted:
  550000 gets no relief: [rule.py, "<= 550", "< 550"]
  40000 has no surcharge: [rule.py, ">= 40", "> 40"]
  the top rate is 12%: [rule.py, "None, 10", "None, 12"]
  relief for any use: [rule.py, ' and use == "main home"', ""]
  rounded to the nearest: [rule.py, "pence // 100", "round(pence / 100)"]
other:
  lets bear the surcharge: [rule.py, 'use == "second home"', 'use != "main home"']
  companies bear it twice: [rule.py, "+= 3 * price", '+= 3 * price * ((use == "second home") + (buyer == "company"))']
  only one surcharge: [rule.py, "    if days_resident", "    elif days_resident"]
  relief has no ceiling: [rule.py, " and price <= 550_000", ""]
  charities abroad pay: [rule.py, "        return 0", "        return 2 * price // 100 if days_resident < 183 else 0"]
