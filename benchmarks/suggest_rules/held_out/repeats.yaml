source: |
  A pharmacy works out when a repeat prescription may next be collected. Its record lists the collections in any order.
  A supply that was brought back unopened is disregarded for every purpose.

  Each supply lasts for its number of days. It starts on the day of collection, or on the day that the earlier supplies
  run out if that is later: 28 days' supply that starts on 1 March runs out on 29 March. An emergency supply counts
  towards this like any other.

  The next collection may be made 7 days before the supplies run out, or 2 days before for a controlled drug, but never
  before the day after the latest collection. If nothing has been supplied, it may be made on the day of issue.

  There is no next collection once the authorised number of collections has been made, not counting emergency supplies.
  Nor is there one if it would fall more than 180 days after the day of issue, or 90 days for a controlled drug.
contract: |
  inputs:
    issued: {type: date, min: 2025-01-01, max: 2025-03-31}
    controlled: {type: boolean}
    authorised: {type: integer, min: 1, max: 6, label: Authorised number of collections}
    collections:
      type: list
      max_length: 6
      of:
        type: group
        fields:
          date: {type: date, min: 2025-01-01, max: 2025-09-30}
          days: {type: integer, min: 1, max: 56, label: Days of supply}
          emergency: {type: boolean}
          returned: {type: boolean, label: Brought back unopened}
  accepts: all(each.date >= issued for each in collections)
  outputs:
    next_collection: {type: date, may_be_none: true}
right:
  rule.py: |
    from datetime import timedelta

    def rule(issued, controlled, authorised, collections):
        kept = [each for each in collections if not each["returned"]]
        kept.sort(key=lambda each: each["date"])
        if not kept:
            return issued
        if sum(not each["emergency"] for each in kept) >= authorised:
            return None
        runs_out = issued
        for each in kept:
            runs_out = max(runs_out, each["date"]) + timedelta(each["days"])
        early = runs_out - timedelta(2 if controlled else 7)
        day = max(early, kept[-1]["date"] + timedelta(1))
        return None if (day - issued).days > (90 if controlled else 180) else day
  rule.js: |
    const number = (date) => Date.parse(date) / 86400000;
    exports.rule = (p) => {
      const kept = p.collections.filter((c) => !c.returned).sort((a, b) => number(a.date) - number(b.date));
      if (kept.length === 0) return p.issued;
      const used = kept.filter((c) => !c.emergency).length;
      if (used >= p.authorised) return null;
      let end = 0, latest = 0;
      for (const c of kept) {
        latest = number(c.date);
        end = Math.max(end, latest) + c.days;
      }
      const next = Math.max(end - (p.controlled ? 2 : 7), latest + 1);
      if (next - number(p.issued) > (p.controlled ? 90 : 180)) return null;
      return new Date(next * 86400000).toISOString().slice(0, 10);
    };
planted:
  the last valid day is too late: [rule.py, ".days > (90", ".days >= (90"]
  emergency supplies use up the authority: [rule.js, "kept.filter((c) => !c.emergency).length", "kept.length"]
  a controlled drug may be collected 3 days early: [rule.js, "? 2 : 7", "? 3 : 7"]
  a controlled drug has the full 180 days: [rule.py, "(90 if controlled else 180)", "180"]
  a second collection may be on the same day: [rule.js, "latest + 1", "latest"]
other:
  supplies left over are forgotten: [rule.js, "Math.max(end, latest) + c.days", "latest + c.days"]
  the record is taken to be in order: [rule.py, "    kept.sort(key=lambda each: each[\"date\"])\n", ""]
  gaps between supplies are ignored:
    [rule.py, "runs_out = issued", 'runs_out = kept[0]["date"]', 'max(runs_out, each["date"])', "runs_out"]
  a returned supply uses up the authority: [rule.js, "used = kept.filter", "used = p.collections.filter"]
  the prescription lasts from the first collection: [rule.py, "(day - issued)", '(day - kept[0]["date"])']
second: |
  from datetime import timedelta


  def rule(issued, controlled, authorised, collections):
      kept = sorted((each for each in collections if not each["returned"]), key=lambda each: each["date"])
      if not kept:
          return issued
      if sum(not each["emergency"] for each in kept) >= authorised:
          return None
      runs_out = issued
      for each in kept:
          runs_out = max(runs_out, each["date"]) + timedelta(days=each["days"])
      due = max(runs_out - timedelta(days=2 if controlled else 7), kept[-1]["date"] + timedelta(days=1))
      return None if (due - issued).days > (90 if controlled else 180) else due
