source: |
  How your pay-as-you-go meter works

  The meter deals with top-ups and usage in the order they happen. Amounts are in whole pounds.

  Topping up. If your balance is below zero, the top-up first brings it back to zero. A quarter of what is left, rounded
  down to the pound, goes towards any old debt until that is cleared. The rest is added to your balance.

  Using energy. You have £10 of emergency credit, so your balance can fall to minus £10. If you try to use more than
  that allows, the meter gives you what it can, stops at minus £10 and records a cut-off. It records one for each time
  this happens. We never cut you off at night, or at any time if you are on the priority register: the usage is simply
  charged in full, even if it takes you below minus £10. A cut-off never raises a balance that is already lower.
contract: |
  inputs:
    opening: {type: integer, min: 0, max: 40, label: Opening balance}
    old_debt: {type: integer, min: 0, max: 60}
    priority: {type: boolean}
    events:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          kind: {type: choice, choices: [top-up, day usage, night usage]}
          pounds: {type: integer, min: 1, max: 50}
  outputs:
    balance: {type: integer}
    cut_offs: {type: integer, min: 0}
right:
  rule.py: |
    class Meter:
        FLOOR = -10

        def __init__(self, balance, debt):
            self.balance, self.debt, self.cut_offs = balance, debt, 0

        def top_up(self, pounds):
            owed = max(-self.balance, 0)
            spare = max(pounds - owed, 0)
            repaid = min(spare // 4, self.debt)
            self.debt -= repaid
            self.balance += pounds - repaid

        def use(self, pounds, protected):
            if protected or self.balance - pounds >= self.FLOOR:
                self.balance -= pounds
            else:
                self.balance = min(self.balance, self.FLOOR)
                self.cut_offs += 1


    def rule(opening, old_debt, priority, events):
        meter = Meter(opening, old_debt)
        for event in events:
            if event["kind"] == "top-up":
                meter.top_up(event["pounds"])
            else:
                meter.use(event["pounds"], priority or event["kind"] == "night usage")
        return {"balance": meter.balance, "cut_offs": meter.cut_offs}
planted:
  using the last pound is a cut-off: [rule.py, ">= self.FLOOR", "> self.FLOOR"]
  emergency credit is 5: [rule.py, "-10", "-5"]
  only priority customers are safe at night: [rule.py, "priority or", "priority and"]
  the repayment is rounded to the nearest: [rule.py, "spare // 4", "round(spare / 4)"]
  the priority register is ignored: [rule.py, "priority or ", ""]
other:
  the debt never goes down: [rule.py, "        self.debt -= repaid\n", ""]
  the quarter is taken from the whole top-up:
    - rule.py
    - "        owed = max(-self.balance, 0)\n        spare = max(pounds - owed, 0)\n"
    - ""
    - "spare // 4"
    - "pounds // 4"
  a cut-off lifts the balance to the floor: [rule.py, "min(self.balance, self.FLOOR)", "self.FLOOR"]
  usage that cannot be met is not charged at all:
    [rule.py, "            self.balance = min(self.balance, self.FLOOR)\n", ""]
  only one cut-off is ever recorded: [rule.py, "self.cut_offs += 1", "self.cut_offs = 1"]
