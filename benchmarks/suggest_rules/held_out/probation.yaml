source: |
  Probation runs for six months from the start date, or three months for someone who moves from another post in the
  company. On a fixed-term contract of less than 12 months it runs for a quarter of the term, in whole months rounded
  down, but for at least one month; an internal mover on such a contract serves whichever period is shorter.

  The review falls due on the same day of the month as the start date, or on the month's last day where there is no
  such day. A manager may extend probation once, by two months, counted as part of the same period from the start date.
  Probation on a fixed-term contract of less than 12 months cannot be extended.

  If the employee was absent for more than 14 days in all, the review is then put back by the whole absence. A review
  that would finally fall on a Saturday or Sunday is held on the Friday before.
contract: |
  inputs:
    start: {type: date, min: 2022-01-01, max: 2027-12-31}
    internal_move: {type: boolean}
    term_months: {type: integer, min: 1, max: 48, may_be_none: true, meaning: None for a permanent contract}
    extended: {type: boolean, label: The manager asked to extend probation}
    days_absent: {type: integer, min: 0, max: 90}
  outputs:
    review: {type: date}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta

    def add_months(day, months):
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))

    def rule(start, internal_move, term_months, extended, days_absent):
        months = 3 if internal_move else 6
        if term_months is not None and term_months < 12:
            months = min(months, max(1, term_months // 4))
        elif extended:
            months += 2
        review = add_months(start, months)
        if days_absent > 14:
            review += timedelta(days=days_absent)
        if review.weekday() >= 5:
            review -= timedelta(days=review.weekday() - 4)
        return review
  rule.js: |
    const addDays = (d, n) => new Date(d.getTime() + n * 86400000);
    const addMonths = (d, n) => {
      const last = new Date(Date.UTC(d.getUTCFullYear(), d.getUTCMonth() + n + 1, 0)).getUTCDate();
      return new Date(Date.UTC(d.getUTCFullYear(), d.getUTCMonth() + n, Math.min(d.getUTCDate(), last)));
    };
    const weekday = (d) => addDays(d, d.getUTCDay() === 6 ? -1 : d.getUTCDay() === 0 ? -2 : 0);
    exports.rule = (e) => {
      const short = e.term_months !== null && e.term_months < 12;
      let months = e.internal_move ? 3 : 6;
      if (short) months = Math.max(1, Math.floor(e.term_months / 4));
      const extra = e.extended && !short ? 2 : 0;
      const due = addMonths(new Date(e.start), months + extra);
      const delay = e.days_absent > 14 ? e.days_absent : 0;
      return weekday(addDays(due, delay)).toISOString().slice(0, 10);
    };
planted:
  a term of 12 months counts as short: [rule.py, "term_months < 12", "term_months <= 12"]
  14 days of absence put the review back: [rule.js, "days_absent > 14", "days_absent >= 14"]
  a short contract can be extended: [rule.js, "e.extended && !short", "e.extended"]
  the quarter is rounded to the nearest month: [rule.js, "Math.floor(", "Math.round("]
  an extension is three months: [rule.py, "months += 2", "months += 3"]
other:
  a missing day spills into the next month: [rule.js, "Math.min(d.getUTCDate(), last)", "d.getUTCDate()"]
  the extension is counted from the first review date:
    [rule.js, "addMonths(new Date(e.start), months + extra)", "addMonths(addMonths(new Date(e.start), months), extra)"]
  the weekend is avoided before the absence is added:
    [rule.js, "weekday(addDays(due, delay))", "addDays(weekday(due), delay)"]
  the absence is added before the months:
    - rule.py
    - "        review += timedelta(days=days_absent)"
    - "        review = add_months(start + timedelta(days=days_absent), months)"
  the month's length is taken from the start year: [rule.py, "monthrange(year, ", "monthrange(day.year, "]
second: |
  from calendar import monthrange
  from datetime import date, timedelta


  def add_months(day, months):
      year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
      return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


  def rule(start, internal_move, term_months, extended, days_absent):
      months = 3 if internal_move else 6
      if term_months is not None and term_months < 12:
          months = min(months, max(1, term_months // 4))
      elif extended:
          months += 2
      review = add_months(start, months)
      if days_absent > 14:
          review += timedelta(days=days_absent)
      return review - timedelta(days=max(0, review.weekday() - 4))
