source: |
  MILEAGE CLAIMS. A car or van earns 45p a mile for the first 10,000 business miles of the tax year, and 25p a mile after that.
  A motorcycle earns 24p and a bicycle 20p, however far they go. In a car or van, add 5p a mile for each colleague carried.

  Where the journey starts at home, take off the miles of the usual commute first. A claim made more than 90 days after the
  journey is not paid.
contract: |
  inputs:
    vehicle: {type: choice, choices: [car, van, motorcycle, bicycle]}
    miles: {type: integer, min: 1, max: 900}
    miles_so_far: {type: integer, min: 0, max: 40000, meaning: Business miles claimed earlier in the tax year.}
    colleagues: {type: integer, min: 0, max: 4}
    from_home: {type: boolean}
    commute_miles: {type: integer, min: 0, max: 100}
    days_since: {type: integer, min: 0, max: 400, meaning: Days from the journey to the claim.}
  outputs:
    pence: {type: integer}
right:
  rule.py: |
    def rule(vehicle, miles, miles_so_far, colleagues, from_home, commute_miles, days_since):
        if days_since > 90:
            return 0
        if from_home:
            miles = max(miles - commute_miles, 0)
        if vehicle == "motorcycle":
            return 24 * miles
        if vehicle == "bicycle":
            return 20 * miles
        early = min(miles, max(10000 - miles_so_far, 0))
        return 45 * early + 25 * (miles - early) + 5 * colleagues * miles
  rule.js: |
    const FLAT = {motorcycle: 24, bicycle: 20};
    exports.rule = (j) => {
      const miles = Math.max(0, j.miles - (j.from_home ? j.commute_miles : 0));
      if (j.days_since > 90) return 0;
      if (j.vehicle in FLAT) return miles * FLAT[j.vehicle];
      const late = Math.min(miles, Math.max(0, j.miles_so_far + miles - 10000));
      return (miles - late) * 45 + late * 25 + miles * j.colleagues * 5;
    };
planted:
  day 90 is too late: [rule.py, "> 90", ">= 90"]
  a motorcycle earns 25p: [rule.js, "motorcycle: 24", "motorcycle: 25"]
  the commute is always taken off: [rule.py, "if from_home:", "if True:"]
  the rate drops at 12,000: [rule.js, "10000", "12000"]
  late claims are paid: [rule.js, "if (j.days_since > 90) return 0;", ""]
other:
  a journey is never split between rates: [rule.py, "min(miles, max(10000 - miles_so_far, 0))", "miles if miles_so_far < 10000 else 0"]
  a short journey from home costs money: [rule.py, "max(miles - commute_miles, 0)", "miles - commute_miles"]
  a pillion passenger is paid for: [rule.py, "24 * miles", "(24 + 5 * colleagues) * miles"]
  colleagues are paid for once: [rule.js, "j.colleagues * 5", "(j.colleagues ? 5 : 0)"]
  colleagues are carried on the commute too: [rule.js, "+ miles * j.colleagues", "+ j.miles * j.colleagues"]
