source: |
  IT help page: why can't I sign in?

  * Your passphrase works for 180 days after the day that you set it, or 60 days for an administrator. With a hardware
    key these periods are doubled.
  * After that you have 7 more days in which you can sign in only to change it ("must change"). Then the account is
    locked. Administrators get no such days.
  * An account is disabled once more than 90 days have passed since the last sign-in. If you have never signed in, it is
    more than 30 days since the passphrase was set. Service accounts are never disabled for lack of use, and otherwise
    are treated as staff accounts are.
  * Any account with an end date is disabled from the day after that date.
  * Disabled takes precedence over the other states.
contract: |
  inputs:
    role: {type: choice, choices: [staff, administrator, service]}
    hardware_key: {type: boolean}
    set_on: {type: date, min: 2024-06-01, max: 2025-12-31}
    last_sign_in: {type: date, min: 2024-06-01, max: 2025-12-31, may_be_none: true}
    end_date: {type: date, min: 2025-01-01, max: 2026-12-31, may_be_none: true}
    today: {type: date, min: 2025-01-01, max: 2025-12-31}
  outputs:
    state: {type: choice, choices: [active, must change, locked, disabled]}
  accepts: set_on <= today and (last_sign_in is none or last_sign_in <= today)
right:
  rule.py: |
    def rule(role, hardware_key, set_on, last_sign_in, end_date, today):
        age = (today - set_on).days
        if end_date and today > end_date:
            return "disabled"
        unused = (today - last_sign_in).days > 90 if last_sign_in else age > 30
        if unused and role != "service":
            return "disabled"

        life, grace = (60, 0) if role == "administrator" else (180, 7)
        if hardware_key:
            life *= 2
        if age <= life:
            return "active"
        return "must change" if age <= life + grace else "locked"
planted:
  the account is disabled on its end date: [rule.py, "today > end_date", "today >= end_date"]
  service accounts are disabled for lack of use: [rule.py, ' and role != "service"', ""]
  administrators get the seven days: [rule.py, "(60, 0)", "(60, 7)"]
  the passphrase expires a day early: [rule.py, "age <= life:", "age < life:"]
  a new account has 45 days: [rule.py, "age > 30", "age > 45"]
other:
  a key doubles the days of grace too: [rule.py, "life *= 2", "life, grace = life * 2, grace * 2"]
  a service account ignores its end date:
    - rule.py
    - "if end_date and today > end_date:\n        return \"disabled\"\n"
    - "ended = end_date and today > end_date\n"
    - "if unused and"
    - "if (ended or unused) and"
  setting the passphrase counts as a sign-in:
    [rule.py, "(today - last_sign_in)", "(today - max(last_sign_in, set_on))"]
  a key gives everyone 360 days: [rule.py, "life *= 2", "life = 360"]
  the grace comes out of the passphrase's life:
    [rule.py, "age <= life:", "age <= life - grace:", "life + grace", "life"]
