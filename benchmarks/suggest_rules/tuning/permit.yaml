source: |
  A resident's parking permit costs £60 a year for a car that emits up to 100 g/km, £110 up to 170 g/km, and £190 above
  that. A diesel car registered before 2015 pays £75 more. An electric car pays £20, and nothing more for its fuel.

  Each permit after a household's first costs £45 more than the one before it. A six-month permit costs 60% of the yearly
  price. The first permit is free to a disabled badge holder.
contract: |
  inputs:
    fuel: {type: choice, choices: [petrol, diesel, hybrid, electric]}
    emissions: {type: integer, min: 0, max: 400, unit: g/km}
    registered_in: {type: integer, min: 1990, max: 2026}
    permits_held: {type: integer, min: 0, max: 4, meaning: Permits that the household has already.}
    length: {type: choice, choices: [year, six months]}
    badge: {type: boolean, label: Disabled badge holder}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    def rule(fuel, emissions, registered_in, permits_held, length, badge):
        if badge and permits_held == 0:
            return 0
        if fuel == "electric":
            price = 20
        else:
            price = 60 if emissions <= 100 else 110 if emissions <= 170 else 190
        if fuel == "diesel" and registered_in < 2015:
            price += 75
        price += 45 * permits_held
        return round(price * 0.6, 2) if length == "six months" else price
  rule.js: |
    exports.rule = (c) => {
      if (c.badge && !c.permits_held) return 0;
      const band = c.emissions > 170 ? 190 : c.emissions > 100 ? 110 : 60;
      const base = c.fuel === "electric" ? 20 : band;
      const old = c.fuel === "diesel" && c.registered_in <= 2014 ? 75 : 0;
      const share = c.length === "year" ? 100 : 60;
      return ((base + old + c.permits_held * 45) * share) / 100;
    };
planted:
  170 is in the top band: [rule.js, "> 170", ">= 170"]
  a diesel of 2015 is old: [rule.py, "< 2015", "<= 2015"]
  half a year is half the price: [rule.py, "0.6", "0.5"]
  every old car pays more: [rule.js, 'c.fuel === "diesel" && ', ""]
  every permit is free with a badge: [rule.py, " and permits_held == 0", ""]
other:
  later permits cost the same: [rule.py, "45 * permits_held", "45 * min(permits_held, 1)"]
  a hybrid counts as electric: [rule.js, 'c.fuel === "electric"', '["electric", "hybrid"].includes(c.fuel)']
  the diesel charge is not shared: [rule.js, "((base + old + c.permits_held * 45) * share) / 100", "old + ((base + c.permits_held * 45) * share) / 100"]
  an electric car always pays 20: [rule.py, "price = 20", "return 20"]
  badges are forgotten: [rule.js, "if (c.badge && !c.permits_held) return 0;", ""]
