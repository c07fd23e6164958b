source: |
  A dental policy pays for the treatments of one policy year, taken in the order listed, which is the order in which the
  claims arrived. Each gives the month of the policy year in which the work was done.

  Check-ups are paid in full, up to £60 each, for the first two only. They are outside the deductible and the annual
  limit. Fillings are paid at 80% and crowns at 50%. In a member's first year there is no cover for a filling in months
  1 to 3 or a crown in months 1 to 6, unless the work was needed because of an accident.

  The member bears the first £75 of the year's covered fillings and crowns, before the percentage is applied. Work that
  is not covered does not count towards this deductible. Payments for fillings and crowns stop at £1,200 for the year,
  and the claim that reaches the limit is paid in part.
contract: |
  inputs:
    first_year: {type: boolean}
    treatments:
      type: list
      max_length: 7
      of:
        type: group
        fields:
          kind: {type: choice, choices: [check-up, filling, crown]}
          month: {type: integer, min: 1, max: 12}
          cost: {type: integer, min: 20, max: 900, unit: pounds}
          accident: {type: boolean}
  outputs:
    pounds: {type: number, places: 2}
right:
  rule.py: |
    WAIT = {"filling": 3, "crown": 6}
    SHARE = {"filling": 80, "crown": 50}

    def rule(first_year, treatments):
        checkups, routine, major, deductible = 0, 0, 0, 75
        for each in treatments:
            kind, cost = each["kind"], each["cost"]
            if kind == "check-up":
                checkups += 1
                if checkups <= 2:
                    routine += min(cost, 60) * 100
                continue
            if first_year and each["month"] <= WAIT[kind] and not each["accident"]:
                continue
            borne = min(cost, deductible)
            deductible -= borne
            major += (cost - borne) * SHARE[kind]
        return (routine + min(major, 120000)) / 100
  rule.js: |
    exports.rule = ({ first_year, treatments }) => {
      const checks = treatments.filter((t) => t.kind === "check-up").slice(0, 2);
      const routine = checks.reduce((sum, t) => sum + Math.min(t.cost, 60) * 100, 0);
      let left = 75, paid = 0;
      for (const t of treatments.filter((t) => t.kind !== "check-up")) {
        const waiting = first_year && t.month < (t.kind === "crown" ? 7 : 4);
        if (waiting && !t.accident) continue;
        const due = Math.max(t.cost - left, 0) * (t.kind === "crown" ? 50 : 80);
        left = Math.max(left - t.cost, 0);
        paid += Math.min(due, 120000 - paid);
      }
      return (routine + paid) / 100;
    };
planted:
  the last month of the wait is covered: [rule.py, "<= WAIT[kind]", "< WAIT[kind]"]
  an accident does not lift the wait: [rule.js, "waiting && !t.accident", "waiting"]
  three check-ups are paid: [rule.js, "slice(0, 2)", "slice(0, 3)"]
  the annual limit is 1250: [rule.py, "120000", "125000"]
  fillings wait for four months: [rule.js, "7 : 4", "7 : 5"]
other:
  the first claim uses up the deductible however small: [rule.js, "left = Math.max(left - t.cost, 0)", "left = 0"]
  the claim that passes the limit is refused whole:
    [rule.js, "paid += Math.min(due, 120000 - paid);", "if (paid + due <= 120000) paid += due;"]
  check-ups count towards the limit: [rule.py, "routine + min(major, 120000)", "min(routine + major, 120000)"]
  claims are taken in order of month:
    [rule.py, "in treatments:", 'in sorted(treatments, key=lambda each: each["month"]):']
  uncovered work wears down the deductible:
    - rule.py
    - "not each[\"accident\"]:\n"
    - "not each[\"accident\"]:\n            deductible = max(0, deductible - cost)\n"
second: |
  from decimal import Decimal


  def rule(first_year, treatments):
      checkups = []
      deductible = 75
      pence = 0
      for each in treatments:
          if each["kind"] == "check-up":
              checkups.append(min(each["cost"], 60))
              continue
          percent, waiting = (80, 3) if each["kind"] == "filling" else (50, 6)
          if first_year and each["month"] <= waiting and not each["accident"]:
              continue
          borne = min(deductible, each["cost"])
          deductible -= borne
          pence += (each["cost"] - borne) * percent
      return Decimal(min(pence, 120000)) / 100 + sum(checkups[:2])
