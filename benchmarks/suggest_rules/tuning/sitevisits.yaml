source: |
  Building control: site visits and the completion certificate

  Work is inspected in four stages, in this order: foundations, drains, structure, final. The record lists the visits
  in the order in which they happened.

  (a) A stage is signed off by a pass, but only if every earlier stage stands signed off at the time of that visit.
      Drains are skipped where the work has no drainage: visits for them are then disregarded for every purpose.
  (b) A fail withdraws any sign-off of that stage and of all later stages.
  (c) A visit at which the inspector could not get in changes no sign-off.
  (d) Each fail or failure to get in is a wasted visit. The first wasted visit is free. After it, a fail costs £60 and
      a failure to get in £40. No such charges are made for work that adapts a home for a disabled person.

  State the next stage to be signed off, or that the work is complete, and the charges due.
contract: |
  inputs:
    has_drainage: {type: boolean}
    disabled_adaptation: {type: boolean}
    visits:
      type: list
      max_length: 10
      of:
        type: group
        fields:
          stage: {type: choice, choices: [foundations, drains, structure, final]}
          result: {type: choice, choices: [pass, fail, no access]}
  outputs:
    next_stage: {type: choice, choices: [foundations, drains, structure, final, complete]}
    charges: {type: integer, unit: pounds}
right:
  rule.py: |
    FEES = {"fail": 60, "no access": 40}


    def rule(has_drainage, disabled_adaptation, visits):
        stages = ["foundations", "drains", "structure", "final"]
        if not has_drainage:
            stages.remove("drains")
        done, wasted = 0, []
        for visit in visits:
            if visit["stage"] not in stages:
                continue
            place, result = stages.index(visit["stage"]), visit["result"]
            if result == "pass":
                if place == done:
                    done += 1
                continue
            wasted.append(FEES[result])
            if result == "fail":
                done = min(done, place)
        charges = 0 if disabled_adaptation else sum(wasted[1:])
        return {"next_stage": (stages + ["complete"])[done], "charges": charges}
planted:
  adaptations are charged: [rule.py, "0 if disabled_adaptation else ", ""]
  no access costs 45: [rule.py, ": 40", ": 45"]
  two wasted visits are free: [rule.py, "wasted[1:]", "wasted[2:]"]
  drains are always required: [rule.py, "    if not has_drainage:\n        stages.remove(\"drains\")\n", ""]
  no access withdraws a sign-off too: [rule.py, "if result == \"fail\":\n            done = min", "done = min"]
other:
  a repeated pass withdraws the later stages:
    [rule.py, "place == done:\n                done += 1", "place <= done:\n                done = place + 1"]
  a fail signs off the stages before it: [rule.py, "done = min(done, place)", "done = place"]
  the cheapest wasted visit is the free one: [rule.py, "sum(wasted[1:])", "sum(sorted(wasted)[1:])"]
  a fail goes back only one stage:
    [rule.py, "done = min(done, place)", "done = done - 1 if place < done else done"]
  nothing after completion is read:
    [rule.py, "    for visit in visits:\n",
     "    for visit in visits:\n        if done == len(stages):\n            break\n"]
