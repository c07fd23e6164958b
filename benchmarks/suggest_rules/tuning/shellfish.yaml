source: |
  Harvesting areas: weekly status decision

  The officer shall consider the E. coli results for the area, in the order taken. A sample taken during a declared storm is disregarded,
  unless its result exceeds 18,000. Of the samples that remain, only the latest four are used.

  The area is CLOSED if any sample used exceeds 18,000, if two consecutive samples used both exceed 4,600, or if the biotoxin test is positive.

  Failing that, the status is UNDETERMINED if fewer than two samples are used or the biotoxin result is not yet known.

  Otherwise the area is OPEN where the mean of the samples used is no more than 700 (for oysters, 400) and no sewage spill has been reported
  in the past 14 days, day 14 included. In all remaining cases the catch must be PURIFIED before sale.
contract: |
  inputs:
    species: {type: choice, choices: [mussels, cockles, oysters]}
    samples:
      type: list
      max_length: 7
      meaning: Oldest first.
      of:
        type: group
        fields:
          result: {type: integer, min: 0, max: 20000, unit: per 100 g}
          storm: {type: boolean}
    biotoxin: {type: boolean, may_be_unknown: true, label: Biotoxin test is positive}
    days_since_spill: {type: integer, min: 0, max: 90, may_be_none: true}
  outputs:
    status: {type: choice, choices: [open, purified, closed, undetermined]}
right:
  rule.py: |
    def rule(species, samples, biotoxin, days_since_spill):
        used = [s["result"] for s in samples if not s["storm"] or s["result"] > 18000][-4:]
        repeated = any(a > 4600 and b > 4600 for a, b in zip(used, used[1:]))
        if biotoxin or repeated or any(result > 18000 for result in used):
            return "closed"
        if len(used) < 2 or biotoxin is None:
            return "undetermined"
        limit = 400 if species == "oysters" else 700
        spill = days_since_spill is not None and days_since_spill <= 14
        if sum(used) / len(used) <= limit and not spill:
            return "open"
        return "purified"
planted:
  an unknown biotoxin result is read as negative: [rule.py, " or biotoxin is None", ""]
  every storm sample is disregarded: [rule.py, ' or s["result"] > 18000', ""]
  one of a pair is enough: [rule.py, "4600 and b", "4600 or b"]
  three samples are needed: [rule.py, "len(used) < 2", "len(used) < 3"]
  day fourteen is clear: [rule.py, "<= 14", "< 14"]
other:
  the first four are used: [rule.py, "[-4:]", "[:4]"]
  four are picked before storms are removed: [rule.py, "18000][-4:]", "18000]", "in samples if", "in samples[-4:] if"]
  the two need not be consecutive: [rule.py, "any(a > 4600 and b > 4600 for a, b in zip(used, used[1:]))", "sum(result > 4600 for result in used) >= 2"]
  too little evidence comes before closure: [rule.py, "    if len(used) < 2 or biotoxin is None:\n        return \"undetermined\"\n", "", "    repeated =", "    if len(used) < 2 or biotoxin is None:\n        return \"undetermined\"\n    repeated ="]
  each sample must meet the limit: [rule.py, "sum(used) / len(used)", "max(used)"]
