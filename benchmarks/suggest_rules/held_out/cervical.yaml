source: |
  After a negative cervical test, the next is due in three years for someone who was under 50 on the day of the test,
  and in five years otherwise. For someone who is immunosuppressed it is due in one year, at any age. After a positive
  test it is due in one year. An inadequate sample is repeated after three months.

  After a negative test, screening ends if the due date so found is on or after the 65th birthday. It does not end for
  someone who is immunosuppressed.

  If a birth is expected, a test that would fall due from 280 days before the expected date to 83 days after it is
  moved to 84 days after it. This never ends screening. A test that follows a positive result is not moved.

  Where a month lacks the day needed, use its last day. The same goes for birthdays.
contract: |
  inputs:
    born: {type: date, min: 1958-01-01, max: 1998-12-31}
    tested: {type: date, min: 2023-01-01, max: 2025-12-31}
    result: {type: choice, choices: [negative, positive, inadequate]}
    immunosuppressed: {type: boolean}
    birth_expected: {type: date, min: 2023-01-01, max: 2029-12-31, may_be_none: true}
  outputs:
    due: {type: date, may_be_none: true, meaning: None when screening ends}
right:
  rule.py: |
    from calendar import monthrange
    from datetime import date, timedelta

    def add_months(day, months):
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))

    def rule(born, tested, result, immunosuppressed, birth_expected):
        if result == "positive":
            return add_months(tested, 12)
        if result == "inadequate":
            due = add_months(tested, 3)
        elif immunosuppressed:
            due = add_months(tested, 12)
        else:
            young = tested < add_months(born, 50 * 12)
            due = add_months(tested, 36 if young else 60)
            if due >= add_months(born, 65 * 12):
                return None
        if birth_expected and -280 <= (due - birth_expected).days <= 83:
            due = birth_expected + timedelta(days=84)
        return due
  rule.js: |
    const DAY = 86400000;
    const plus = (text, months) => {
      const [y, m, d] = text.split("-").map(Number);
      const last = new Date(Date.UTC(y, m + months, 0)).getUTCDate();
      return Date.UTC(y, m - 1 + months, Math.min(d, last));
    };
    exports.rule = (p) => {
      const routine = p.result === "negative" && !p.immunosuppressed;
      let months = p.result === "inadequate" ? 3 : 12;
      if (routine) months = Date.parse(p.tested) < plus(p.born, 600) ? 36 : 60;
      let due = plus(p.tested, months);
      if (routine && due >= plus(p.born, 780)) return null;
      if (p.birth_expected !== null && p.result !== "positive") {
        const birth = Date.parse(p.birth_expected);
        if (due >= birth - 280 * DAY && due < birth + 84 * DAY) due = birth + 84 * DAY;
      }
      return new Date(due).toISOString().slice(0, 10);
    };
planted:
  a test due on the 65th birthday is kept: [rule.py, "due >= add_months", "due > add_months"]
  a test after a positive result is moved too: [rule.js, ' && p.result !== "positive"', ""]
  screening ends for the immunosuppressed too: [rule.js, "routine && due", 'p.result === "negative" && due']
  a pregnancy is 270 days: [rule.py, "-280", "-270"]
  the longer interval starts at 51: [rule.py, "50 * 12", "51 * 12"]
other:
  age is the difference between the years:
    [rule.py, "tested < add_months(born, 50 * 12)", "tested.year - born.year < 50"]
  three months are 90 days: [rule.py, "add_months(tested, 3)", "tested + timedelta(days=90)"]
  the end of screening goes by age at the test:
    [rule.js, "due >= plus(p.born, 780)", "Date.parse(p.tested) >= plus(p.born, 780)"]
  immunosuppression overrides an inadequate sample:
    [rule.js, 'p.result === "inadequate" ? 3 : 12', 'p.immunosuppressed ? 12 : p.result === "inadequate" ? 3 : 12']
  a missing day spills into the next month: [rule.js, "Math.min(d, last)", "d"]
second: |
  from calendar import monthrange
  from datetime import date, timedelta


  def add_months(day, months):
      year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
      return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


  def rule(born, tested, result, immunosuppressed, birth_expected):
      if result == "inadequate":
          months = 3
      elif result == "positive" or immunosuppressed:
          months = 12
      else:
          months = 36 if tested < add_months(born, 50 * 12) else 60
      due = add_months(tested, months)
      if result == "negative" and not immunosuppressed and due >= add_months(born, 65 * 12):
          return None
      if birth_expected is not None and result != "positive" and -280 <= (due - birth_expected).days <= 83:
          return birth_expected + timedelta(days=84)
      return due
