source: |
  A dairy decides from a cow's medicine record whether her milk may go in the tank today. The record is in no fixed
  order. After a dose, milk is withheld on that day and for a number of days more: 4 for an udder tube, 6 for an
  injection, 2 for a wormer and none at all, not even the day itself, for a vaccine.

  For a dose given off label, other than a vaccine, the number of days is half as long again, rounded up, and at
  least 7. On an organic farm the number of days, after any such change, is doubled. Where doses overlap, the one that
  ends last decides; periods are never added together.

  Milk is also withheld on the day of calving and the 4 days after, on any farm. Report the days to wait until the milk
  may be sold, which is 0 if it may be sold today. A sample must be tested before sale if tubes or injections were given
  on three or more different days, counting today and the 20 days before.
contract: |
  inputs:
    organic: {type: boolean}
    days_since_calving: {type: integer, min: 0, max: 305}
    doses:
      type: list
      max_length: 6
      of:
        type: group
        fields:
          days_ago: {type: integer, min: 0, max: 45}
          medicine: {type: choice, choices: [udder tube, injection, wormer, vaccine]}
          off_label: {type: boolean}
  outputs:
    days_to_wait: {type: integer, min: 0}
    sample: {type: boolean}
right:
  rule.py: |
    from math import ceil

    DAYS = {"udder tube": 4, "injection": 6, "wormer": 2}

    def rule(organic, days_since_calving, doses):
        waits = [0, 5 - days_since_calving]
        for dose in doses:
            if dose["medicine"] == "vaccine":
                continue
            days = DAYS[dose["medicine"]]
            if dose["off_label"]:
                days = max(ceil(days * 1.5), 7)
            if organic:
                days *= 2
            waits.append(days + 1 - dose["days_ago"])
        treated = {d["days_ago"] for d in doses if d["medicine"] in ("udder tube", "injection") and d["days_ago"] <= 20}
        return {"days_to_wait": max(waits), "sample": len(treated) >= 3}
  rule.js: |
    const DAYS = { "udder tube": 4, injection: 6, wormer: 2 };
    exports.rule = ({ organic, days_since_calving, doses }) => {
      const drugs = doses.filter((d) => d.medicine !== "vaccine");
      const factor = organic ? 2 : 1;
      let wait = Math.max(5 - days_since_calving, 0);
      for (const d of drugs) {
        const base = DAYS[d.medicine];
        const days = d.off_label ? Math.max(Math.ceil(base * 1.5), 7) * factor : base * factor;
        wait = Math.max(wait, days + 1 - d.days_ago);
      }
      const recent = drugs.filter((d) => d.medicine !== "wormer" && d.days_ago < 21);
      return { days_to_wait: wait, sample: new Set(recent.map((d) => d.days_ago)).size >= 3 };
    };
planted:
  the sample window takes in day 21: [rule.js, "d.days_ago < 21", "d.days_ago <= 21"]
  a wormer is withheld for 3 days: [rule.py, '"wormer": 2', '"wormer": 3']
  wormers count towards the sample: [rule.js, 'd.medicine !== "wormer" && ', ""]
  three days of treatment need no sample: [rule.py, "len(treated) >= 3", "len(treated) > 3"]
  calving withholds one day too few: [rule.py, "5 - days_since_calving", "4 - days_since_calving"]
other:
  doses are counted instead of days: [rule.js, "new Set(recent.map((d) => d.days_ago)).size", "recent.length"]
  the least of 7 days is applied after doubling:
    [rule.js, "Math.ceil(base * 1.5), 7) * factor", "Math.ceil(base * 1.5) * factor, 7)"]
  only the latest dose is looked at:
    - rule.js
    - "const d of drugs)"
    - "const d of [...drugs].sort((a, b) => a.days_ago - b.days_ago).slice(0, 1))"
  an organic farm doubles the days after calving:
    [rule.py, "5 - days_since_calving", "(9 if organic else 5) - days_since_calving"]
  a vaccine withholds milk on the day:
    - rule.py
    - "            continue\n"
    - "            waits.append(1 - dose[\"days_ago\"])\n            continue\n"
second: |
  DAYS = {"udder tube": 4, "injection": 6, "wormer": 2}


  def rule(organic, days_since_calving, doses):
      wait = max(0, 5 - days_since_calving)
      treated = set()
      for dose in doses:
          if dose["medicine"] == "vaccine":
              continue
          days = DAYS[dose["medicine"]]
          if dose["off_label"]:
              days = max(7, (days * 3 + 1) // 2)
          if organic:
              days *= 2
          wait = max(wait, days + 1 - dose["days_ago"])
          if dose["medicine"] in ("udder tube", "injection") and dose["days_ago"] <= 20:
              treated.add(dose["days_ago"])
      return {"days_to_wait": wait, "sample": len(treated) >= 3}
