source: |
  An appeal is due one month after the notice is served, or three months for someone who lives abroad. A notice sent by
  post is served 2 days after it is sent, and any other on the day. A due date on a Saturday or Sunday moves to Monday.
  An extension adds up to 28 days, before that move.
contract: |
  inputs:
    sent_on: {type: date, min: 2020-01-01, max: 2029-12-31}
    method: {type: choice, choices: [post, email, hand]}
    lives_abroad: {type: boolean}
    extension_days: {type: integer, min: 0, max: 90}
  outputs:
    due: {type: date}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import timedelta

    def months_later(day, count):
        year, month = day.year + (day.month + count - 1) // 12, (day.month + count - 1) % 12 + 1
        return day.replace(year=year, month=month, day=min(day.day, monthrange(year, month)[1]))

    def rule(sent_on, method, lives_abroad, extension_days):
        served = sent_on + timedelta(days=2 if method == "post" else 0)
        due = months_later(served, 3 if lives_abroad else 1)
        extra = timedelta(days=min(extension_days, 28))
        due += extra
        while due.weekday() >= 5:
            due += timedelta(days=1)
        return due
  rule.js: |
    exports.rule = ({ sent_on, method, lives_abroad, extension_days }) => {
      const d = new Date(sent_on);
      const addDays = (n) => d.setUTCDate(d.getUTCDate() + n);
      if (method === "post") addDays(2);
      const day = d.getUTCDate();
      d.setUTCMonth(d.getUTCMonth() + (lives_abroad ? 3 : 1));
      if (d.getUTCDate() !== day) d.setUTCDate(0);
      addDays(Math.min(extension_days, 28));
      if (d.getUTCDay() === 6) addDays(2);
      if (d.getUTCDay() === 0) addDays(1);
      return d.toISOString().slice(0, 10);
    };
planted:
  Saturday stands: [rule.py, ">= 5", "> 5"]
  30 days of extension: [rule.js, "28", "30"]
  post takes 3 days: [rule.py, "days=2", "days=3"]
  Sunday stands: [rule.js, "  if (d.getUTCDay() === 0) addDays(1);\n", ""]
other:
  month ends overflow: [rule.js, "  if (d.getUTCDate() !== day) d.setUTCDate(0);\n", ""]
  months of 30 days: [rule.py, "months_later(served, 3 if lives_abroad else 1)", "served + timedelta(days=90 if lives_abroad else 30)"]
  extended after the move: [rule.py, "    due += extra\n", "", "return due", "return due + extra"]
  email is slow too: [rule.js, 'method === "post"', 'method !== "hand"']
