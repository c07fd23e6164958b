source: |
  Parcels: 4.50 up to 2 kg, then 1.20 per started kg. Use volume (cm³ / 5000) if it gives more. Express doubles it.
  Remote adds 6 after that. Standard is free for orders of 75 or more, but not above 20 kg, and remote is still added.
contract: |
  inputs:
    weight: {type: number, min: 0.1, max: 40, places: 1, unit: kg}
    volume: {type: integer, min: 100, max: 250000, unit: cm³}
    service: {type: choice, choices: [standard, express]}
    remote: {type: boolean}
    order_value: {type: number, min: 0, max: 2000, places: 2}
  outputs:
    charge: {type: number, places: 2}
right:
  rule.py: |
    import math

    def rule(weight, volume, service, remote, order_value):
        kg = max(weight, volume / 5000)
        charge = 4.5 + 1.2 * max(0, math.ceil(kg - 2))
        if service == "express":
            charge *= 2
        elif order_value >= 75 and kg <= 20:
            charge = 0
        return round(charge + (6 if remote else 0), 2)
  rule.js: |
    function rule(parcel) {
      const kg = Math.max(parcel.weight, parcel.volume / 5000);
      const extra = parcel.remote ? 600 : 0;
      if (parcel.service === "standard" && parcel.order_value >= 75 && kg <= 20) return extra / 100;
      const pence = kg <= 2 ? 450 : 450 + 120 * Math.ceil(kg - 2);
      return (pence * (parcel.service === "express" ? 2 : 1) + extra) / 100;
    }
    module.exports = { rule };
planted:
  75 is not free: [rule.py, ">= 75", "> 75"]
  20 kg is not free: [rule.js, "kg <= 20", "kg < 20"]
  kilograms are rounded: [rule.js, "Math.ceil", "Math.round"]
  the divisor is 6000: [rule.py, "5000", "6000"]
other:
  express doubles the remote charge: [rule.js, 'pence * (parcel.service === "express" ? 2 : 1) + extra', '(pence + extra) * (parcel.service === "express" ? 2 : 1)']
  heavy parcels are free: [rule.py, " and kg <= 20", ""]
  free goes by the real weight: [rule.py, "and kg <= 20", "and weight <= 20"]
  remote is free too: [rule.js, "return extra / 100", "return 0"]
  volume is ignored: [rule.py, "max(weight, volume / 5000)", "weight"]
