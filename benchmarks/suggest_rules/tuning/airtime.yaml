source: |
  Your call charges this month

  Calls are taken in the order in which they were made. Each is rounded up to whole minutes, and a call of under 5
  seconds is ignored.

  Calls to mobiles and landlines come out of your inclusive minutes. Once those have gone, even part way through a call,
  mobiles cost 25p a minute and landlines 10p. Only the first 60 minutes of any one call can come out of your inclusive
  minutes; the rest is charged.

  Freephone calls cost nothing and use no minutes. Premium calls never use inclusive minutes, and cost 50p to connect
  plus 80p a minute.

  If you have switched on the spending cap, charges for mobiles and landlines together stop at £20. Premium calls are
  outside the cap.
contract: |
  inputs:
    inclusive_minutes: {type: integer, min: 0, max: 300}
    spending_cap: {type: boolean}
    calls:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          to: {type: choice, choices: [mobile, landline, freephone, premium]}
          seconds: {type: integer, min: 0, max: 5400}
  outputs:
    pence: {type: integer}
right:
  rule.py: |
    import math

    RATES = {"mobile": 25, "landline": 10}


    def rule(inclusive_minutes, spending_cap, calls):
        left, standard, premium = inclusive_minutes, 0, 0
        for call in calls:
            if call["seconds"] < 5 or call["to"] == "freephone":
                continue
            minutes = math.ceil(call["seconds"] / 60)
            if call["to"] == "premium":
                premium += 50 + 80 * minutes
                continue
            free = min(minutes, left, 60)
            left -= free
            standard += (minutes - free) * RATES[call["to"]]
        if spending_cap:
            standard = min(standard, 2000)
        return standard + premium
planted:
  a call of five seconds is ignored: [rule.py, "< 5 or", "<= 5 or"]
  minutes are rounded to the nearest: [rule.py, "math.ceil(", "round(", "import math\n\n", ""]
  long calls are wholly inclusive: [rule.py, "left, 60)", "left)"]
  the cap is 25 pounds: [rule.py, "2000", "2500"]
  short calls are charged: [rule.py, 'call["seconds"] < 5 or ', ""]
other:
  an exact minute gains another:
    [rule.py, 'math.ceil(call["seconds"] / 60)', 'call["seconds"] // 60 + 1', "import math\n\n", ""]
  the cap covers premium calls: [rule.py, "standard = min(standard, 2000)", "return min(standard + premium, 2000)"]
  charged minutes use up the allowance too: [rule.py, "left -= free", "left = max(left - minutes, 0)"]
  a call that does not fit is charged in full:
    [rule.py, "min(minutes, left, 60)", "min(minutes, 60) if min(minutes, 60) <= left else 0"]
  only the last premium call is billed: [rule.py, "premium += 50", "premium = 50"]
