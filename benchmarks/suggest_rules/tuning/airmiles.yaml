source: |
  Frequent flyer status

  Your status depends on flights taken from 1 January to 31 December of the membership year.

  - A flight earns its distance in miles, with a minimum of 500. That figure is then halved for a saver fare (dropping
    any half mile), left as it is for a standard fare and doubled for business.
  - Reward flights earn nothing and do not count as flights.
  - Partner airlines can contribute at most 10,000 miles in the year.
  - Silver takes 12,000 miles, or five flights on our own aircraft.
  - Gold takes 25,000 miles, and at least two of your flights must be on our own aircraft.
  - If you held Gold last year you will not fall below Silver, provided that you took at least one flight that counts.
contract: |
  inputs:
    year: {type: integer, min: 2025, max: 2026}
    last_status: {type: choice, choices: [Blue, Silver, Gold]}
    flights:
      type: list
      max_length: 10
      of:
        type: group
        fields:
          flown: {type: date, min: 2025-01-01, max: 2026-12-31}
          distance: {type: integer, min: 100, max: 9000}
          fare: {type: choice, choices: [reward, saver, standard, business]}
          partner: {type: boolean}
  outputs:
    miles: {type: integer, min: 0}
    status: {type: choice, choices: [Blue, Silver, Gold]}
right:
  rule.py: |
    PERCENT = {"reward": 0, "saver": 50, "standard": 100, "business": 200}


    def earned(flight):
        return max(flight["distance"], 500) * PERCENT[flight["fare"]] // 100


    def rule(year, last_status, flights):
        counted = [f for f in flights if f["flown"].year == year and f["fare"] != "reward"]
        own = [earned(f) for f in counted if not f["partner"]]
        partners = [earned(f) for f in counted if f["partner"]]
        miles = sum(own) + min(sum(partners), 10_000)
        if miles >= 25_000 and len(own) >= 2:
            status = "Gold"
        elif miles >= 12_000 or len(own) >= 5 or (last_status == "Gold" and counted):
            status = "Silver"
        else:
            status = "Blue"
        return {"miles": miles, "status": status}
planted:
  five flights are too few: [rule.py, "len(own) >= 5", "len(own) > 5"]
  Gold needs no flights of our own: [rule.py, " and len(own) >= 2", ""]
  reward flights count as flights: [rule.py, ' and f["fare"] != "reward"', ""]
  half miles are rounded up: [rule.py, "return max(", "return (max(", "]] // 100", "]] + 50) // 100"]
  Silver takes 12500: [rule.py, "12_000", "12_500"]
other:
  the minimum is applied after the fare:
    [rule.py, 'max(flight["distance"], 500) * PERCENT[flight["fare"]] // 100',
      'max(flight["distance"] * PERCENT[flight["fare"]] // 100, 500)']
  the partner limit is for each flight: [rule.py, "min(sum(partners), 10_000)", "sum(min(m, 10_000) for m in partners)"]
  any listed flight keeps Silver: [rule.py, "and counted)", "and flights)"]
  partner flights count towards the five: [rule.py, "len(own) >= 5", "len(counted) >= 5"]
  last year's Gold is kept as Gold:
    [rule.py, ' or (last_status == "Gold" and counted)', "", "len(own) >= 2:",
      'len(own) >= 2 or (last_status == "Gold" and counted):']
