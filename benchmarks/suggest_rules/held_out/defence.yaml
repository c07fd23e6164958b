source: |
  A business day of the civil court is any day but a Saturday, a Sunday, 1 January, 25 December or 26 December.

  A claim sent by post is treated as served on the second business day after the day of posting. One delivered by hand
  or by email is served that same day if it is a business day and the claim arrives before 16:00. Otherwise it is served
  on the next business day.

  The defence is due 14 days after service, or 28 days after if the defendant has acknowledged the claim. A defendant
  who lives abroad has 21 days more in either case. The parties may agree on extra days, of which the court allows no
  more than 28. If the day so reached is not a business day, the defence is due on the next one.
contract: |
  inputs:
    sent: {type: date, min: 2024-01-01, max: 2027-12-31, label: Day of posting or delivery}
    method: {type: choice, choices: [post, hand, email]}
    hour: {type: integer, min: 0, max: 23, meaning: The hour of posting or delivery on the 24-hour clock}
    acknowledged: {type: boolean}
    abroad: {type: boolean}
    agreed_days: {type: integer, min: 0, max: 60}
  outputs:
    due: {type: date}
right:
  rule.py: |
    from datetime import timedelta

    HOLIDAYS = {(1, 1), (12, 25), (12, 26)}
    DAY = timedelta(days=1)

    def is_open(day):
        return day.weekday() < 5 and (day.month, day.day) not in HOLIDAYS

    def first_open(day):
        while not is_open(day):
            day += DAY
        return day

    def rule(sent, method, hour, acknowledged, abroad, agreed_days):
        if method == "post":
            served = first_open(first_open(sent + DAY) + DAY)
        elif is_open(sent) and hour < 16:
            served = sent
        else:
            served = first_open(sent + DAY)
        days = 28 if acknowledged else 14
        if abroad:
            days += 21
        return first_open(served + (days + min(agreed_days, 28)) * DAY)
  rule.js: |
    const plus = (day, count) => new Date(day.getTime() + count * 86400000);
    const holiday = (day) => ["01-01", "12-25", "12-26"].includes(day.toISOString().slice(5, 10));
    const weekend = (day) => [0, 6].includes(day.getUTCDay());
    const closed = (day) => weekend(day) || holiday(day);
    const next = (day) => {
      do day = plus(day, 1);
      while (closed(day));
      return day;
    };
    exports.rule = (c) => {
      let served = new Date(c.sent);
      if (c.method === "post") served = next(next(served));
      else if (closed(served) || c.hour >= 16) served = next(served);
      const period = (c.acknowledged ? 28 : 14) + (c.abroad ? 21 : 0);
      let due = plus(served, period);
      due = plus(due, Math.min(c.agreed_days, 28));
      if (closed(due)) due = next(due);
      return due.toISOString().slice(0, 10);
    };
planted:
  the hour from 16:00 is in time: [rule.py, "hour < 16", "hour <= 16"]
  a claim can be served on a closed day: [rule.js, "closed(served) || ", ""]
  the court allows 30 agreed days: [rule.js, "c.agreed_days, 28", "c.agreed_days, 30"]
  a holiday does not move the due date: [rule.js, "if (closed(due))", "if (weekend(due))"]
  a defendant abroad has 28 days more: [rule.py, "days += 21", "days += 28"]
other:
  post takes two calendar days and then moves to a business day:
    [rule.py, "first_open(first_open(sent + DAY) + DAY)", "first_open(sent + 2 * DAY)"]
  a late posting counts from the next business day:
    [rule.js, "next(next(served));", "next(next(c.hour >= 16 ? next(served) : served));"]
  the due date moves before the agreed days too:
    [rule.js, "plus(served, period);", "plus(served, period);\n  if (closed(due)) due = next(due);"]
  the holidays are those of two years only:
    - rule.py
    - "{(1, 1), (12, 25), (12, 26)}"
    - '{f"{year}-{day}" for year in (2024, 2025) for day in ("01-01", "12-25", "12-26")}'
    - "(day.month, day.day)"
    - "day.isoformat()"
  too long an agreement counts for nothing:
    [rule.py, "min(agreed_days, 28)", "(agreed_days if agreed_days <= 28 else 0)"]
second: |
  from datetime import timedelta


  def is_business(day):
      return day.weekday() < 5 and (day.month, day.day) not in ((1, 1), (12, 25), (12, 26))


  def next_business(day):
      day += timedelta(days=1)
      while not is_business(day):
          day += timedelta(days=1)
      return day


  def rule(sent, method, hour, acknowledged, abroad, agreed_days):
      if method == "post":
          served = next_business(next_business(sent))
      elif is_business(sent) and hour < 16:
          served = sent
      else:
          served = next_business(sent)
      days = (28 if acknowledged else 14) + (21 if abroad else 0) + min(agreed_days, 28)
      due = served + timedelta(days=days)
      return due if is_business(due) else next_business(due)
