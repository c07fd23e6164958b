source: |
  Our promise when the power goes off

  For each cut lasting 12 hours or more we pay homes £80 and businesses £160, plus £35 for every further full 12 hours. In a
  storm the first payment starts at 24 hours instead, and the further periods run from there. The most we pay for one cut is £300.

  If you have four or more cuts of at least 3 hours in the year, we pay another £90. Storm cuts don't count towards the four.
  Planned cuts that we told you about don't count for anything on this page.

  If your home is on our priority register we add £25 for each cut that earns a payment of its own, on top of the £300 limit.
  Businesses don't get this. We subtract what we have already paid you this year, but you'll never owe us anything.
contract: |
  inputs:
    cuts:
      type: list
      max_length: 7
      of:
        type: group
        fields:
          hours: {type: integer, min: 1, max: 96}
          cause: {type: choice, choices: [fault, storm, planned]}
    customer: {type: choice, choices: [home, business]}
    priority: {type: boolean}
    already_paid: {type: integer, min: 0, max: 300}
  outputs:
    pounds: {type: integer}
right:
  rule.py: |
    def rule(cuts, customer, priority, already_paid):
        base = 80 if customer == "home" else 160
        total = 0
        for cut in cuts:
            start = 24 if cut["cause"] == "storm" else 12
            if cut["cause"] == "planned" or cut["hours"] < start:
                continue
            total += min(base + 35 * ((cut["hours"] - start) // 12), 300)
            if priority and customer == "home":
                total += 25
        repeats = sum(cut["cause"] == "fault" and cut["hours"] >= 3 for cut in cuts)
        if repeats >= 4:
            total += 90
        return max(total - already_paid, 0)
planted:
  a cut must pass the starting hour: [rule.py, "< start", "<= start"]
  five cuts are needed: [rule.py, "repeats >= 4", "repeats > 4"]
  businesses get the priority payment: [rule.py, 'priority and customer == "home"', "priority"]
  part periods are paid: [rule.py, '(cut["hours"] - start) // 12', '(cut["hours"] - start + 11) // 12']
  short cuts count towards the four: [rule.py, ' and cut["hours"] >= 3', ""]
other:
  storm cuts count towards the four: [rule.py, '== "fault"', '!= "planned"']
  storm periods run from 12 hours: [rule.py, "- start)", "- 12)"]
  the priority payment is made once: [rule.py, "        if priority and customer == \"home\":\n            total += 25\n", "    if total and priority and customer == \"home\":\n        total += 25\n"]
  the limit is on the year's cuts together: [rule.py, 'total += min(base + 35', 'total = min(total + base + 35']
  the repeat payment comes with each cut from the fourth: [rule.py, "    if repeats >= 4:\n        total += 90\n", "    total += 90 * max(repeats - 3, 0)\n"]
