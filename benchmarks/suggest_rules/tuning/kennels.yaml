source: |
  Boarding with us: what you'll pay

  It's £22 a night for a dog of up to 10 kg, £26 for one of up to 25 kg and £31 for anything bigger. Brothers, sisters and friends sharing the same kennel are £15 a night
  each; we base the main price on the heaviest dog.

  Nights beginning on 24 to 31 December are charged double. Pick up before noon and there's nothing more to pay; from 12 o'clock we add £10 a dog for day care.

  Staying 14 nights or longer? We take 10% off the boarding (not the extras). Giving medicines is an extra at £2 a night for the whole booking, however many dogs, and never more than £20.
contract: |
  inputs:
    arrival: {type: date, min: 2025-11-01, max: 2026-01-31}
    nights: {type: integer, min: 1, max: 28}
    weights: {type: list, min_length: 1, max_length: 3, of: {type: integer, min: 2, max: 60}, label: Weight of each dog in kg}
    pickup_hour: {type: integer, min: 8, max: 18}
    medicines: {type: boolean}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    from datetime import timedelta


    def rule(arrival, nights, weights, pickup_hour, medicines):
        heaviest = max(weights)
        nightly = 22 if heaviest <= 10 else 26 if heaviest <= 25 else 31
        nightly += 15 * (len(weights) - 1)
        days = [arrival + timedelta(days=n) for n in range(nights)]
        peak = sum(day.month == 12 and day.day >= 24 for day in days)
        total = nightly * (nights + peak)
        if nights >= 14:
            total *= 0.9
        if pickup_hour >= 12:
            total += 10 * len(weights)
        if medicines:
            total += min(2 * nights, 20)
        return round(total, 2)
planted:
  a dog of 25 kg is large: [rule.py, "<= 25", "< 25"]
  the discount needs fifteen nights: [rule.py, "nights >= 14", "nights > 14"]
  a sharing dog costs 16: [rule.py, "15 *", "16 *"]
  weights are compared as text: [rule.py, "max(weights)", "int(max(map(str, weights)))"]
  the end of every month is doubled: [rule.py, "day.month == 12 and ", ""]
other:
  the first dog sets the price: [rule.py, "    heaviest = max(weights)\n", "", "heaviest <= 10", "weights[0] <= 10", "heaviest <= 25", "weights[0] <= 25"]
  the day of departure counts as a peak night: [rule.py, "range(nights)", "range(nights + 1)"]
  day care is discounted: [rule.py, "    if nights >= 14:\n        total *= 0.9\n", "", "    if medicines:", "    if nights >= 14:\n        total *= 0.9\n    if medicines:"]
  medicines are charged for each dog: [rule.py, "2 * nights, 20", "2 * nights * len(weights), 20"]
  the arrival date decides the whole stay: [rule.py, "from datetime import timedelta\n\n\n", "", "    days = [arrival + timedelta(days=n) for n in range(nights)]\n", "", "sum(day.month == 12 and day.day >= 24 for day in days)", "nights if arrival.month == 12 and arrival.day >= 24 else 0"]
