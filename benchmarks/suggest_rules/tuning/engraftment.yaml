source: |
  Registry manual: reporting neutrophil recovery after a stem cell transplant.

  List the blood counts in the order taken, one a day, the first being on day 8. Recovery is three counts in a row of
  0.5 or more, and its day is that of the first of the three. A count taken on a day when growth factor was given must
  be 1.0 or more to qualify. A day with no count neither qualifies nor breaks the run.

  Report the earliest recovery. If after its third count there are two counts in a row below 0.5 (again passing over
  days with no count), report the graft as "lost", still giving the day. Otherwise it is "sustained". Where there is no
  recovery, report "not recovered" and no day.
contract: |
  inputs:
    days:
      type: list
      max_length: 12
      of:
        type: group
        fields:
          count: {type: number, min: 0, max: 2, places: 1, may_be_unknown: true, meaning: Unknown if not taken}
          growth_factor: {type: boolean}
  outputs:
    graft: {type: choice, choices: [sustained, lost, not recovered]}
    day: {type: integer, may_be_none: true}
right:
  rule.py: |
    def qualifies(entry):
        return entry["count"] >= (1.0 if entry["growth_factor"] else 0.5)


    def rule(days):
        taken = [(day, entry) for day, entry in enumerate(days, 8) if entry["count"] is not None]
        for i in range(len(taken) - 2):
            if all(qualifies(entry) for _, entry in taken[i:i + 3]):
                low = [entry["count"] < 0.5 for _, entry in taken[i + 3:]]
                lost = any(a and b for a, b in zip(low, low[1:]))
                return {"graft": "lost" if lost else "sustained", "day": taken[i][0]}
        return {"graft": "not recovered", "day": None}
planted:
  a count on the limit does not qualify: [rule.py, ">= (1.0", "> (1.0"]
  growth factor makes no difference: [rule.py, '(1.0 if entry["growth_factor"] else 0.5)', "0.5"]
  either of two counts loses the graft: [rule.py, "a and b", "a or b"]
  a count of 0.5 is low: [rule.py, "< 0.5", "<= 0.5"]
  growth factor calls for 1.5: [rule.py, "1.0 if", "1.5 if"]
other:
  the day is that of the third count: [rule.py, "taken[i][0]", "taken[i + 2][0]"]
  a count of zero is taken for no count: [rule.py, ' is not None]', "]"]
  the low counts need not be in a row: [rule.py, "any(a and b for a, b in zip(low, low[1:]))", "sum(low) >= 2"]
  days with no count are left out of the numbering: [rule.py, "taken[i][0]", "8 + i"]
  the growth factor limit is used for loss too: [rule.py, 'entry["count"] < 0.5', "not qualifies(entry)"]
