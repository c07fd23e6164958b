source: |
  # Raised blood pressure register

  Only readings taken in the 365 days up to and including the review date count; later ones do not. Readings taken in
  the emergency department never count. A reading is raised if it is 140 or more, or 135 or more when taken at home.

  A patient is on the register if they have raised readings on at least two different days. If the latest reading that
  counts is below 120, they are instead marked as resolved. Where several share the latest day, take the highest.
contract: |
  inputs:
    review_date: {type: date, min: 2022-01-01, max: 2027-12-31}
    readings:
      type: list
      max_length: 8
      of:
        type: group
        fields:
          taken: {type: date, min: 2020-01-01, max: 2027-12-31}
          systolic: {type: integer, min: 70, max: 240, unit: mmHg}
          setting: {type: choice, choices: [clinic, home, emergency]}
  outputs:
    status: {type: choice, choices: [not listed, listed, resolved]}
right:
  rule.py: |
    def is_raised(r):
        return r["systolic"] >= (135 if r["setting"] == "home" else 140)

    def rule(review_date, readings):
        valid = [r for r in readings if 0 <= (review_date - r["taken"]).days < 365 and r["setting"] != "emergency"]
        days = {r["taken"] for r in valid if is_raised(r)}
        if len(days) < 2:
            return "not listed"
        latest = max(valid, key=lambda r: (r["taken"], r["systolic"]))
        return "resolved" if latest["systolic"] < 120 else "listed"
  rule.js: |
    function rule({ review_date, readings }) {
      const days = new Set();
      let latest = null;
      for (const r of readings) {
        const age = (Date.parse(review_date) - Date.parse(r.taken)) / 864e5;
        if (age < 0 || age >= 365) continue;
        if (r.setting === "emergency") continue;
        if (r.systolic >= 140 || (r.setting === "home" && r.systolic >= 135)) days.add(r.taken);
        if (!latest || r.taken > latest.taken || (r.taken === latest.taken && r.systolic > latest.systolic)) latest = r;
      }
      if (days.size < 2) return "not listed";
      return latest.systolic < 120 ? "resolved" : "listed";
    }
    module.exports = { rule };
planted:
  day 365 counts: [rule.py, "< 365", "<= 365"]
  135 at home is not raised: [rule.js, ">= 135", "> 135"]
  120 is resolved: [rule.py, "< 120", "<= 120"]
  the review day is left out: [rule.js, "age < 0", "age <= 0"]
  three days are needed: [rule.py, "len(days) < 2", "len(days) < 3"]
other:
  one day counts twice: [rule.py, '{r["taken"] for r in valid if is_raised(r)}', '[r for r in valid if is_raised(r)]']
  last in the list for latest: [rule.py, 'max(valid, key=lambda r: (r["taken"], r["systolic"]))', "valid[-1]"]
  later readings count: [rule.js, "age < 0 || ", ""]
  emergency readings count: [rule.js, "    if (r.setting === \"emergency\") continue;\n", ""]
  no limit for home: [rule.py, '(135 if r["setting"] == "home" else 140)', "140"]
  the latest need not count: [rule.py, "max(valid,", "max(readings,"]
