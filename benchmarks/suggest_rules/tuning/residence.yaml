source: |
  Settlement

  An applicant may settle 5 years after arriving, or 3 if married to a citizen. Time as a student does not lead to
  settlement. No single absence may be longer than 90 days, and absences may not total more than 180 days. Absences for
  medical care are disregarded. Those on a work visa must earn at least 26,000. The language test is needed unless the
  applicant is under 18, or 65 or over.
contract: |
  inputs:
    born: {type: date, min: 1930-01-01, max: 2020-12-31}
    arrived: {type: date, min: 2005-01-01, max: 2027-12-31}
    applied: {type: date, min: 2024-01-01, max: 2027-12-31}
    visa: {type: choice, choices: [work, spouse, refugee, student]}
    salary: {type: integer, min: 0, max: 300000}
    passed_language: {type: boolean}
    absences:
      type: list
      max_length: 5
      of:
        type: group
        fields:
          days: {type: integer, min: 1, max: 400}
          reason: {type: choice, choices: [holiday, business, medical]}
  outputs:
    may_settle: {type: boolean}
  accepts: born <= arrived <= applied
right:
  rule.js: |
    const years = (from, to) => to.slice(0, 4) - from.slice(0, 4) - (to.slice(5) < from.slice(5) ? 1 : 0);
    exports.rule = (a) => {
      if (a.visa === "student") return false;
      if (years(a.arrived, a.applied) < (a.visa === "spouse" ? 3 : 5)) return false;
      const away = a.absences.filter((each) => each.reason !== "medical").map((each) => each.days);
      if (away.some((days) => days > 90)) return false;
      if (away.reduce((sum, days) => sum + days, 0) > 180) return false;
      if (a.visa === "work" && a.salary < 26000) return false;
      const age = years(a.born, a.applied);
      return a.passed_language || age < 18 || age >= 65;
    };
planted:
  90 days is too long: [rule.js, "> 90", ">= 90"]
  65 needs the test: [rule.js, ">= 65", "> 65"]
  the salary is 25000: [rule.js, "26000", "25000"]
  everyone needs the salary: [rule.js, 'a.visa === "work" && ', ""]
  children need the test: [rule.js, " || age < 18", ""]
other:
  no limit on the total: [rule.js, "  if (away.reduce((sum, days) => sum + days, 0) > 180) return false;\n", ""]
  long medical absences count: [rule.js, "away.some((days) => days > 90)", "a.absences.some(({ days }) => days > 90)"]
  age on arrival: [rule.js, "years(a.born, a.applied)", "years(a.born, a.arrived)"]
  years by the calendar: [rule.js, " - (to.slice(5) < from.slice(5) ? 1 : 0)", ""]
  refugees need three years: [rule.js, 'a.visa === "spouse"', 'a.visa !== "work"']
