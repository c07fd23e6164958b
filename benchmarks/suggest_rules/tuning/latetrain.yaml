source: |
  Sorry we kept you waiting. Here is what you can claim.

  We start from the price of one journey. That is the whole price of a single, half the price of a return, a tenth of a
  weekly season ticket or a fortieth of a monthly one. If you arrived 15 to 29 minutes late we pay 25% of it; 30 to 59
  minutes, 50%; an hour or more, all of it. From two hours, the holder of a return gets the whole ticket price back.

  When severe weather caused the delay, we pay half of these amounts. We pay nothing at all if we announced the delay
  before you bought your ticket, unless it is a season ticket.

  Choose vouchers and we add 20% to that payment. If you were an hour or more late we also repay a taxi fare of up to
  £40, at cost, with no bonus and no cut for weather. We round the total up to the next penny. We do not send totals
  under £1 by bank transfer, though vouchers have no minimum.
contract: |
  inputs:
    ticket: {type: choice, choices: [single, return, weekly, monthly]}
    price: {type: number, min: 2, max: 600, places: 2}
    minutes_late: {type: integer, min: 0, max: 240}
    severe_weather: {type: boolean}
    announced: {type: boolean, label: Announced before purchase}
    taxi: {type: number, min: 0, max: 100, places: 2}
    paid_by: {type: choice, choices: [bank transfer, vouchers]}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    from decimal import ROUND_UP, Decimal

    JOURNEYS = {"single": 1, "return": 2, "weekly": 10, "monthly": 40}


    def rule(ticket, price: Decimal, minutes_late, severe_weather, announced, taxi: Decimal, paid_by):
        if minutes_late < 15 or (announced and ticket in ("single", "return")):
            return 0
        percent = 100 if minutes_late >= 60 else 50 if minutes_late >= 30 else 25
        due = price / JOURNEYS[ticket] * percent / 100
        if minutes_late >= 120 and ticket == "return":
            due = price
        if severe_weather:
            due /= 2
        if paid_by == "vouchers":
            due *= Decimal("1.2")
        if minutes_late >= 60:
            due += min(taxi, 40)
        due = due.quantize(Decimal("0.01"), ROUND_UP)
        if due < 1 and paid_by == "bank transfer":
            return 0
        return due
planted:
  fifteen minutes earns nothing: [rule.py, "minutes_late < 15", "minutes_late <= 15"]
  the total goes to the nearest penny: [rule.py, "import ROUND_UP", "import ROUND_HALF_UP", ", ROUND_UP)",
    ", ROUND_HALF_UP)"]
  vouchers have the minimum too: [rule.py, ' and paid_by == "bank transfer"', ""]
  a month is 44 journeys: [rule.py, '"monthly": 40', '"monthly": 44']
  an announcement bars season tickets: [rule.py, '(announced and ticket in ("single", "return"))', "announced"]
other:
  the taxi earns the bonus:
    - rule.py
    - "    if minutes_late >= 60:\n        due += min(taxi, 40)\n"
    - ""
    - '    if paid_by == "vouchers":'
    - "    if minutes_late >= 60:\n        due += min(taxi, 40)\n    if paid_by == \"vouchers\":"
  a dear taxi is not repaid at all: [rule.py, "min(taxi, 40)", "taxi if taxi <= 40 else 0"]
  a whole return escapes the weather cut: [rule.py, "    if severe_weather", "    elif severe_weather"]
  a small total is raised to a pound: [rule.py, "transfer\":\n        return 0", "transfer\":\n        return 1"]
  the payment never exceeds the ticket price: [rule.py, "    return due", "    return min(due, price)"]
