source: |
  Import containers: free time and demurrage

  Free time is five working days (Monday to Friday) for dry containers and two for refrigerated ones, beginning with the first
  working day after discharge. Contract customers have three more working days, on dry containers only. Hazardous cargo has a
  single working day, whatever the container or the customer.

  Every calendar day after the last free day is chargeable, up to and including the day of collection. Days under customs hold
  are taken off the chargeable days unless the hold was caused by the customer's own paperwork.

  The first seven chargeable days cost $60 each and later ones $110. Rates are doubled for 40-foot containers.
contract: |
  inputs:
    discharged: {type: date, min: 2025-11-15, max: 2026-01-15}
    collected: {type: date, min: 2025-11-15, max: 2026-02-10}
    container: {type: choice, choices: [dry, refrigerated]}
    forty_foot: {type: boolean}
    hazardous: {type: boolean}
    contract_customer: {type: boolean}
    hold_days: {type: integer, min: 0, max: 10}
    own_paperwork: {type: boolean, label: The customer's paperwork caused the hold}
  accepts: collected >= discharged
  outputs:
    dollars: {type: integer}
right:
  rule.py: |
    from datetime import timedelta


    def rule(discharged, collected, container, forty_foot, hazardous, contract_customer, hold_days, own_paperwork):
        if hazardous:
            free = 1
        elif container == "dry":
            free = 8 if contract_customer else 5
        else:
            free = 2
        last = discharged
        while free:
            last += timedelta(days=1)
            if last.weekday() < 5:
                free -= 1
        days = (collected - last).days
        if not own_paperwork:
            days -= hold_days
        days = max(days, 0)
        charge = 60 * min(days, 7) + 110 * max(days - 7, 0)
        return charge * 2 if forty_foot else charge
planted:
  Saturday is a working day: [rule.py, "< 5", "<= 5"]
  every hold is deducted: [rule.py, "    if not own_paperwork:\n    ", ""]
  the later rate is 100: [rule.py, "110", "100"]
  the first band is six days: [rule.py, "days, 7", "days, 6", "days - 7", "days - 6"]
  hazardous cargo has ordinary free time: [rule.py, "    if hazardous:\n        free = 1\n    elif", "    if"]
other:
  contract days apply to refrigerated containers: [rule.py, "free = 2", "free = 5 if contract_customer else 2"]
  the day of discharge is the first free day: [rule.py, "last = discharged", "last = discharged - timedelta(days=1)"]
  a hold extends free time by working days: [rule.py, "    if not own_paperwork:\n        days -= hold_days\n", "", "    last = discharged", "    if not own_paperwork:\n        free += hold_days\n    last = discharged"]
  a hold can produce a credit: [rule.py, "    days = max(days, 0)\n", "", "(collected - last).days", "max((collected - last).days, 0)"]
  only dry hazardous cargo has one day: [rule.py, "    if hazardous:\n        free = 1\n    elif", "    if", "free = 8 if", "free = 1 if hazardous else 8 if"]
