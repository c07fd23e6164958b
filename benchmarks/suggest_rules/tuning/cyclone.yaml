source: |
  After the cyclone: what your household can get

  Emergency money. If you had to leave home, you get $180 for each adult and $90 for each child, up to $900 for the
  household. If you were away for more than 7 nights, we add $40 for each night after the seventh, for 21 such nights at
  most. The addition is for the whole household and is outside the $900 limit.

  Repairs. If you own the home, we take your insurance payout from the cost of repairs, and pay 80% of what is left, up
  to $15,000. If your weekly income is over $1,200 we pay 50% instead, up to the same limit. That income threshold rises
  by $150 for each child. We drop any cents from the repair grant, and pay none if it would be less than $250.

  Any advance that we gave you comes off the total. You will never be asked to pay anything back.
contract: |
  inputs:
    adults: {type: integer, min: 1, max: 6}
    children: {type: integer, min: 0, max: 8}
    nights_away: {type: integer, min: 0, max: 90, meaning: Zero where the household did not leave}
    owner: {type: boolean}
    repair_cost: {type: integer, min: 0, max: 60000}
    insurance: {type: integer, min: 0, max: 60000}
    weekly_income: {type: integer, min: 0, max: 4000}
    advance: {type: integer, min: 0, max: 1000}
  outputs:
    dollars: {type: integer}
right:
  rule.py: |
    def emergency_money(adults, children, nights):
        if nights == 0:
            return 0
        extra = 40 * min(max(nights - 7, 0), 21)
        return min(180 * adults + 90 * children, 900) + extra


    def repair_grant(cost, insurance, income, children):
        percent = 50 if income > 1200 + 150 * children else 80
        loss = max(cost - insurance, 0)
        grant = min(loss * percent // 100, 15000)
        return grant if grant >= 250 else 0


    def rule(adults, children, nights_away, owner, repair_cost, insurance, weekly_income, advance):
        total = emergency_money(adults, children, nights_away)
        if owner:
            total += repair_grant(repair_cost, insurance, weekly_income, children)
        return max(total - advance, 0)
planted:
  the repair grant is rounded to the nearest dollar: [rule.py, "loss * percent // 100", "round(loss * percent / 100)"]
  an income on the threshold gets the lower share: [rule.py, "income > 1200", "income >= 1200"]
  those who stayed get emergency money: [rule.py, "    if nights == 0:\n        return 0\n", ""]
  the least grant is 200: [rule.py, ">= 250", ">= 200"]
  the household limit is 1000: [rule.py, ", 900)", ", 1000)"]
other:
  the extra nights are inside the limit: [rule.py, ", 900) + extra", " + extra, 900)"]
  the limit is put on the loss before the share:
    [rule.py, "min(loss * percent // 100, 15000)", "min(loss, 15000) * percent // 100"]
  the 21 nights include the first seven: [rule.py, "min(max(nights - 7, 0), 21)", "max(min(nights, 21) - 7, 0)"]
  the least amount is tested on the loss: [rule.py, "if grant >=", "if loss >="]
  the advance comes off the emergency money alone:
    - rule.py
    - "total = emergency_money(adults, children, nights_away)"
    - "total = max(emergency_money(adults, children, nights_away) - advance, 0)"
    - "return max(total - advance, 0)"
    - "return total"
