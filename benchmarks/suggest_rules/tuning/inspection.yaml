source: |
  A vehicle's first inspection is due three years after it was registered, or one year after for a taxi or an ambulance. After
  that, it is due one year after the last pass. An inspection is overdue from the day after it is due.

  A private car registered more than 40 years ago is exempt, unless it has been substantially modified.
contract: |
  inputs:
    today: {type: date, min: 2024-01-01, max: 2028-12-31}
    registered: {type: date, min: 1960-01-01, max: 2028-12-31}
    last_pass: {type: date, min: 2020-01-01, max: 2028-12-31, may_be_none: true}
    use: {type: choice, choices: [private car, van, taxi, ambulance]}
    modified: {type: boolean, label: Substantially modified}
  accepts: registered <= today and (last_pass is none or (registered <= last_pass and last_pass <= today))
  outputs:
    status: {type: choice, choices: [exempt, in date, overdue]}
right:
  rule.py: |
    from datetime import date

    def years_after(day, years):
        day = date.fromisoformat(str(day))
        return (day.year + years, day.month, day.day)

    def rule(today, registered, last_pass, use, modified):
        now = years_after(today, 0)
        if use == "private car" and not modified and now > years_after(registered, 40):
            return "exempt"
        if last_pass is None:
            due = years_after(registered, 1 if use in ("taxi", "ambulance") else 3)
        else:
            due = years_after(last_pass, 1)
        return "overdue" if now > due else "in date"
  rule.js: |
    const plus = (day, years) => String(Number(day.slice(0, 4)) + years) + day.slice(4);
    exports.rule = (v) => {
      const historic = v.use === "private car" && v.today > plus(v.registered, 40);
      if (historic && !v.modified) return "exempt";
      const first = v.use === "taxi" || v.use === "ambulance" ? 1 : 3;
      const due = v.last_pass ? plus(v.last_pass, 1) : plus(v.registered, first);
      return v.today <= due ? "in date" : "overdue";
    };
planted:
  the due day is overdue: [rule.py, "now > due", "now >= due"]
  an ambulance has three years: [rule.js, ' || v.use === "ambulance"', ""]
  a modified car is exempt: [rule.py, " and not modified", ""]
  historic at 30 years: [rule.js, "registered, 40", "registered, 30"]
  the first inspection is after four years: [rule.py, "else 3", "else 4"]
other:
  old vans are exempt too: [rule.js, 'v.use === "private car"', '["private car", "van"].includes(v.use)']
  age is counted in calendar years: [rule.py, "now > years_after(registered, 40)", "now[0] > years_after(registered, 40)[0]"]
  a pass lasts as long as the first period: [rule.js, "plus(v.last_pass, 1)", "plus(v.last_pass, first)"]
  a pass lasts to the end of its month: [rule.py, '"overdue" if now > due', '"overdue" if now[:2] > due[:2]']
  never inspected means overdue: [rule.js, "plus(v.registered, first);", "v.registered;"]
