source: |
  The suckler herd payment is made on cows and heifers. Heifers count only up to a quarter of the number of cows,
  rounded down. No more than two animals are paid for each whole hectare of grazing. Nothing is paid if fewer than 5
  animals then count.

  The first 40 animals earn £110 each and the rest £70 each. A hill farm gets £25 more for each of its first 60
  animals. A farmer aged 40 or under who has run the holding for fewer than 5 years gets a further 20% of the whole sum,
  up to £1,200. The payment so far is capped at £12,000.

  A late claim then loses 1% for each day late, and one more than 25 days late gets nothing. There is no loss for
  lateness where the office has accepted an excuse, however late the claim.
contract: |
  inputs:
    cows: {type: integer, min: 0, max: 200}
    heifers: {type: integer, min: 0, max: 60}
    hectares: {type: number, min: 0, max: 150, places: 1}
    hill_farm: {type: boolean}
    farmer_age: {type: integer, min: 18, max: 85}
    years_on_holding: {type: integer, min: 0, max: 30}
    days_late: {type: integer, min: 0, max: 40}
    excused: {type: boolean}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    def rule(cows, heifers, hectares, hill_farm, farmer_age, years_on_holding, days_late, excused):
        herd = cows + min(heifers, cows // 4)
        animals = min(herd, 2 * int(hectares))
        if animals < 5:
            return 0
        pounds = 110 * min(animals, 40) + 70 * max(animals - 40, 0)
        if hill_farm:
            pounds += 25 * min(animals, 60)
        if farmer_age <= 40 and years_on_holding < 5:
            pounds += min(pounds // 5, 1200)
        pounds = min(pounds, 12000)
        late = 0 if excused else days_late
        if late > 25:
            return 0
        return pounds * (100 - late) / 100
  rule.js: |
    exports.rule = (c) => {
      if (c.days_late > 25 && !c.excused) return 0;
      const heifers = Math.min(c.heifers, Math.floor(c.cows / 4));
      const paid = Math.min(c.cows + heifers, Math.floor(c.hectares) * 2);
      if (paid < 5) return 0;
      const basic = paid <= 40 ? paid * 110 : 4400 + (paid - 40) * 70;
      const hill = c.hill_farm ? Math.min(paid, 60) * 25 : 0;
      const starter = c.farmer_age <= 40 && c.years_on_holding < 5;
      const extra = starter ? Math.min((basic + hill) / 5, 1200) : 0;
      const total = Math.min(basic + hill + extra, 12000);
      const kept = c.excused ? 100 : 100 - c.days_late;
      return Math.round(total * kept) / 100;
    };
planted:
  a farmer of 40 is too old: [rule.py, "farmer_age <= 40", "farmer_age < 40"]
  the heifer allowance is rounded to the nearest: [rule.js, "Math.floor(c.cows / 4)", "Math.round(c.cows / 4)"]
  an excuse does not save a very late claim: [rule.js, " && !c.excused", ""]
  the smallest herd is 3: [rule.py, "animals < 5", "animals < 3"]
  the new farmer's limit is 1500: [rule.js, "/ 5, 1200", "/ 5, 1500"]
other:
  the new farmer's share leaves out the hill supplement: [rule.js, "(basic + hill) / 5", "basic / 5"]
  the cap comes after the loss for lateness:
    - rule.py
    - "    pounds = min(pounds, 12000)\n"
    - ""
    - "return pounds * (100 - late) / 100"
    - "return min(pounds * (100 - late) / 100, 12000)"
  the smallest herd is tested before the grazing limit: [rule.py, "if animals <", "if herd <"]
  the hill supplement is paid on animals beyond the grazing limit:
    [rule.js, "Math.min(paid, 60)", "Math.min(c.cows + heifers, 60)"]
  the new farmer's share is outside the cap:
    [rule.js, "Math.min(basic + hill + extra, 12000)", "Math.min(basic + hill, 12000) + extra"]
second: |
  from decimal import Decimal


  def rule(cows, heifers, hectares, hill_farm, farmer_age, years_on_holding, days_late, excused):
      animals = min(cows + min(heifers, cows // 4), 2 * int(hectares))
      late = 0 if excused else days_late
      if animals < 5 or late > 25:
          return 0
      total = Decimal(110 * min(animals, 40) + 70 * max(0, animals - 40))
      if hill_farm:
          total += 25 * min(animals, 60)
      if farmer_age <= 40 and years_on_holding < 5:
          total += min(total / 5, 1200)
      return min(total, Decimal(12000)) * (100 - late) / 100
