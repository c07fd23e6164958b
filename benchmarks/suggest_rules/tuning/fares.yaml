source: |
  Pay as you go: what a day's travel costs

  Bus £1.75. Metro £2.80, or £3.60 for a journey begun in the peak (weekdays, minute 390 to minute 569 of the day, that is 06:30 to
  09:29). Ferry £5.

  Hopper: a bus journey begun within 60 minutes of the last bus journey you paid for is free, the 60th minute included. Other journeys in
  between make no difference.

  Daily cap: buses and the metro together never cost more than £8.50, or £5.25 if you did not use the metro. Ferries are outside the cap.

  Concession holders pay half of the day's total, rounded down to the penny. Children go free on buses and pay in full on the rest,
  with or without a concession. Your card may list journeys in any order.
contract: |
  inputs:
    journeys:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          mode: {type: choice, choices: [bus, metro, ferry]}
          minute: {type: integer, min: 300, max: 1380, label: Minute of the day at which it began}
    weekday: {type: boolean}
    concession: {type: boolean}
    child: {type: boolean}
  outputs:
    pence: {type: integer}
right:
  rule.py: |
    def rule(journeys, weekday, concession, child):
        land = ferries = 0
        paid_at = None
        for journey in sorted(journeys, key=lambda each: each["minute"]):
            mode, minute = journey["mode"], journey["minute"]
            if mode == "ferry":
                ferries += 500
            elif mode == "metro":
                land += 360 if weekday and 390 <= minute < 570 else 280
            elif not child and (paid_at is None or minute - paid_at > 60):
                land += 175
                paid_at = minute
        cap = 850 if any(each["mode"] == "metro" for each in journeys) else 525
        total = min(land, cap) + ferries
        return total // 2 if concession and not child else total
planted:
  the 60th minute is charged: [rule.py, "> 60", ">= 60"]
  weekends have a peak: [rule.py, "weekday and ", ""]
  the half is rounded up: [rule.py, "total // 2", "(total + 1) // 2"]
  a child's concession halves the fare: [rule.py, "concession and not child", "concession"]
  the peak ends at ten: [rule.py, "570", "600"]
other:
  journeys are taken as listed: [rule.py, 'sorted(journeys, key=lambda each: each["minute"])', "journeys"]
  a free bus renews the hopper: [rule.py, "elif not child and (paid_at is None or minute - paid_at > 60):\n            land += 175\n            paid_at = minute", "elif not child:\n            if last_bus is None or minute - last_bus > 60:\n                land += 175\n            last_bus = minute", "paid_at = None", "last_bus = None"]
  ferries are inside the cap: [rule.py, "min(land, cap) + ferries", "min(land + ferries, cap)"]
  a ferry loses the lower cap: [rule.py, 'each["mode"] == "metro"', 'each["mode"] != "bus"']
  the metro ends the hopper: [rule.py, "else 280\n", "else 280\n            paid_at = None\n"]
