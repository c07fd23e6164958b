source: |
  ARTICLE 9. NOTICE TO QUIT

  (a) A tenant shall give one month's notice. A landlord shall give two months' notice, or four months where the tenancy
  began five years or more before the notice was given.

  (b) Notwithstanding (a), a landlord may give 14 days' notice where the rent is 8 weeks or more in arrears, save where
  the arrears are due to a delayed benefit.

  (c) No notice, by either party, shall take effect before the fixed term ends, other than a notice under (b).

  (d) A period of months ends on the same day of the month or, where there is no such day, on the month's last day.
contract: |
  inputs:
    began: {type: date, min: 2005-01-01, max: 2028-12-31}
    notice_given: {type: date, min: 2023-01-01, max: 2028-12-31}
    fixed_term_ends: {type: date, min: 2005-01-01, max: 2030-12-31, may_be_none: true}
    given_by: {type: choice, choices: [tenant, landlord]}
    arrears_weeks: {type: integer, min: 0, max: 52}
    benefit_delayed: {type: boolean}
  outputs:
    takes_effect: {type: date}
  accepts: began <= notice_given and (fixed_term_ends is none or began <= fixed_term_ends)
right:
  rule.py: |
    import datetime as dt

    def shift(day, months):
        index = day.year * 12 + day.month + months
        last = dt.date(index // 12, index % 12 + 1, 1) - dt.timedelta(days=1)
        return last.replace(day=min(day.day, last.day))

    def rule(began, notice_given, fixed_term_ends, given_by, arrears_weeks, benefit_delayed):
        by_landlord = given_by == "landlord"
        if by_landlord and arrears_weeks >= 8 and not benefit_delayed:
            return notice_given + dt.timedelta(days=14)
        months = 1
        if by_landlord:
            months = 4 if shift(began, 60) <= notice_given else 2
        end = shift(notice_given, months)
        return max(end, fixed_term_ends or end)
  rule.js: |
    const iso = (y, m, d) => new Date(Date.UTC(y, m - 1, d)).toISOString().slice(0, 10);
    const parts = (text) => text.split("-").map(Number);
    function later(text, months) {
      const [y, m, d] = parts(text);
      return [iso(y, m + months, d), iso(y, m + months + 1, 0)].sort()[0];
    }
    exports.rule = (t) => {
      const [y, m, d] = parts(t.notice_given);
      const landlord = t.given_by === "landlord";
      if (landlord && !t.benefit_delayed && t.arrears_weeks >= 8) return iso(y, m, d + 14);
      const settled = later(t.began, 60) <= t.notice_given;
      const end = later(t.notice_given, landlord ? (settled ? 4 : 2) : 1);
      return t.fixed_term_ends && t.fixed_term_ends > end ? t.fixed_term_ends : end;
    };
planted:
  8 weeks is not enough: [rule.py, ">= 8", "> 8"]
  five years to the day is too short: [rule.js, "60) <=", "60) <"]
  long tenancies get 3 months: [rule.py, "months = 4", "months = 3"]
  a delayed benefit is no excuse: [rule.js, "!t.benefit_delayed && ", ""]
  tenants in arrears give 14 days: [rule.py, "by_landlord and arrears", "arrears"]
other:
  month ends overflow: [rule.js, "[iso(y, m + months, d), iso(y, m + months + 1, 0)].sort()[0]", "iso(y, m + months, d)"]
  the fixed term outranks arrears:
    [rule.py, "return notice_given + dt.timedelta(days=14)", "return max(notice_given + dt.timedelta(days=14), fixed_term_ends or began)"]
  the fixed term binds only landlords: [rule.js, "return t.fixed_term_ends &&", "return landlord && t.fixed_term_ends &&"]
  years by the calendar year: [rule.py, "shift(began, 60) <= notice_given", "notice_given.year - began.year >= 5"]
  no longer notice for long tenancies: [rule.js, "(settled ? 4 : 2)", "2"]
