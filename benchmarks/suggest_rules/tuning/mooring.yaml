source: |
  Kelder Harbour Commissioners: Schedule of Visitors' Dues

  1. Dues are charged per night on length overall, each part of a metre counting as a whole one, and no vessel being taken as less than 6 metres.
  2. The rate per metre is £3.20 at a pontoon, £2.40 at the quay wall and £1.50 on a buoy.
  3. A multihull at a pontoon pays half as much again.
  4. Every seventh night of a stay is free of dues.
  5. Members of the Kelder Sailing Club are allowed 15 per cent off their dues, the allowance not to exceed £40 for one stay.
  6. Shore power is £4.50 for every night of the stay, free nights included, and attracts no allowance. It is not available on a buoy.
contract: |
  inputs:
    length: {type: number, min: 3, max: 25, places: 1, unit: metres}
    nights: {type: integer, min: 1, max: 28}
    berth: {type: choice, choices: [pontoon, quay, buoy]}
    multihull: {type: boolean}
    member: {type: boolean}
    power: {type: boolean}
  accepts: not (power and berth == "buoy")
  outputs:
    pounds: {type: number, places: 2, tolerance: 0.01}
right:
  rule.py: |
    import math

    RATES = {"pontoon": 320, "quay": 240, "buoy": 150}


    def rule(length, nights, berth, multihull, member, power):
        metres = max(math.ceil(length), 6)
        paid_nights = nights - nights // 7
        pence = metres * RATES[berth] * paid_nights
        if multihull and berth == "pontoon":
            pence *= 1.5
        if member:
            pence -= min(pence * 0.15, 4000)
        if power:
            pence += 450 * nights
        return round(pence) / 100
planted:
  length is rounded to the nearest metre: [rule.py, "import math\n\n", "", "math.ceil(length)", "round(length)"]
  the least length is five: [rule.py, ", 6)", ", 5)"]
  a multihull pays more at any berth: [rule.py, 'multihull and berth == "pontoon"', "multihull"]
  the quay rate is 2.60: [rule.py, "240", "260"]
  the free night needs a stay of more than seven: [rule.py, "nights // 7", "(nights - 1) // 7"]
other:
  only one night is ever free: [rule.py, "nights - nights // 7", "nights - 1 if nights >= 7 else nights"]
  power is free on free nights: [rule.py, "450 * nights", "450 * paid_nights"]
  the allowance has no cap: [rule.py, "pence -= min(pence * 0.15, 4000)", "pence *= 0.85"]
  the allowance covers power: [rule.py, "    if power:\n        pence += 450 * nights\n", "", "    if member:", "    if power:\n        pence += 450 * nights\n    if member:"]
  the surcharge comes after the allowance: [rule.py, "    if member:\n        pence -= min(pence * 0.15, 4000)\n", "", "    if multihull", "    if member:\n        pence -= min(pence * 0.15, 4000)\n    if multihull"]
