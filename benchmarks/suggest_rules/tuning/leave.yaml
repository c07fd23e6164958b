source: |
  Parental pay. You qualify if you started at least 26 weeks before the due date and earn £125 a week or more. Agency
  staff need 52 weeks. Contractors never qualify. We pay 90% of earnings for the first 6 weeks. After that we pay £185
  a week, or 90% of earnings if that is less, up to week 39. For twins or more, 4 more weeks are paid at that lower
  rate. Weeks that a partner has taken come off the end.
contract: |
  inputs:
    started: {type: date, min: 2000-01-01, max: 2027-12-31}
    due: {type: date, min: 2024-01-01, max: 2027-12-31}
    weekly_earnings: {type: number, min: 0, max: 4000, places: 2}
    employment: {type: choice, choices: [permanent, fixed term, agency, contractor]}
    babies: {type: integer, min: 1, max: 4}
    weeks_taken: {type: integer, min: 2, max: 52}
    partner_weeks: {type: integer, min: 0, max: 30}
  outputs:
    pay: {type: number, places: 2, tolerance: 0.01}
  accepts: started <= due
right:
  rule.js: |
    function rule(c) {
      const service = (Date.parse(c.due) - Date.parse(c.started)) / (7 * 864e5);
      if (c.employment === "contractor" || c.weekly_earnings < 125) return 0;
      if (service < (c.employment === "agency" ? 52 : 26)) return 0;
      const allowed = 39 + (c.babies > 1 ? 4 : 0) - c.partner_weeks;
      const weeks = Math.min(c.weeks_taken, allowed);
      const high = 0.9 * c.weekly_earnings;
      const total = Math.min(weeks, 6) * high + Math.max(weeks - 6, 0) * Math.min(185, high);
      return Math.round(total * 100) / 100;
    }
    module.exports = { rule };
planted:
  125 is too little: [rule.js, "< 125", "<= 125"]
  26 weeks to the day is too short: [rule.js, "service <", "service <="]
  the flat rate is 184: [rule.js, "185", "184"]
  twins get nothing more: [rule.js, "babies > 1", "babies > 2"]
  contractors qualify: [rule.js, 'c.employment === "contractor" || ', ""]
other:
  the flat rate is always paid: [rule.js, "Math.min(185, high)", "185"]
  four weeks for each further baby: [rule.js, "(c.babies > 1 ? 4 : 0)", "(c.babies - 1) * 4"]
  the partner's weeks come off those taken: [rule.js, " - c.partner_weeks;", ";", "Math.min(c.weeks_taken, allowed)", "Math.max(0, Math.min(c.weeks_taken, allowed) - c.partner_weeks)"]
  fixed terms need a year: [rule.js, 'c.employment === "agency"', 'c.employment !== "permanent"']
  six weeks are always paid: [rule.js, "Math.min(weeks, 6)", "6"]
