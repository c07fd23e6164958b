source: |
  Ferry crew medical certificates: period of validity

  A certificate runs for 24 months. It runs for 12 months if the holder is under 18, or is 60 or over, on the day of the
  examination. A restricted certificate runs for 6 months at any age.

  The period is counted from the day of the examination. However, where the examination takes place on the expiry date of the
  previous certificate or no more than 45 days before it, the period is counted from that expiry date. This concession does not
  apply to a restricted certificate.

  The certificate expires on the same day of the month as the day from which it is counted, or on the last day of the month if
  there is no such day. It is valid on its expiry date. A holder who is at sea on a voyage that began while the certificate was
  valid is in a period of grace for 30 days after that date. Otherwise the certificate has lapsed.

  A person born on 29 February reaches each new age on 1 March in a common year.
contract: |
  inputs:
    born: {type: date, min: 1955-01-01, max: 2008-12-31, label: Date of birth}
    examined: {type: date, min: 2024-01-01, max: 2026-12-31, label: Day of the examination}
    previous_expiry: {type: date, min: 2023-01-01, max: 2027-12-31, may_be_none: true}
    restricted: {type: boolean}
    checked_on: {type: date, min: 2024-01-01, max: 2029-12-31}
    at_sea: {type: boolean, label: On a voyage that began while the certificate was valid}
  accepts: checked_on >= examined
  outputs:
    expires: {type: date}
    status: {type: choice, choices: [valid, grace, lapsed]}
right:
  rule.py: |
    """Validity of ferry crew medical certificates."""

    from __future__ import annotations

    import calendar
    from datetime import date, timedelta
    from enum import Enum

    STANDARD_TERM_MONTHS = 24
    SHORT_TERM_MONTHS = 12
    RESTRICTED_TERM_MONTHS = 6

    ADULT_AGE = 18
    SENIOR_AGE = 60

    EARLY_RENEWAL_WINDOW = timedelta(days=45)
    GRACE_PERIOD = timedelta(days=30)


    class Status(Enum):
        VALID = "valid"
        GRACE = "grace"
        LAPSED = "lapsed"


    def add_months(start: date, months: int) -> date:
        """Move ``start`` on by calendar months, clamping to the end of the month."""
        year, month_index = divmod(start.year * 12 + start.month - 1 + months, 12)
        last_day = calendar.monthrange(year, month_index + 1)[1]
        return date(year, month_index + 1, min(start.day, last_day))


    def age_on(birth: date, day: date) -> int:
        """Age in years on ``day``."""
        birthday_to_come = (day.month, day.day) < (birth.month, birth.day)
        return day.year - birth.year - int(birthday_to_come)


    def term_months(age: int, is_restricted: bool) -> int:
        if is_restricted:
            return RESTRICTED_TERM_MONTHS
        if age < ADULT_AGE or age >= SENIOR_AGE:
            return SHORT_TERM_MONTHS
        return STANDARD_TERM_MONTHS


    def counted_from(exam: date, old_expiry: date | None, is_restricted: bool) -> date:
        """The day from which the new term runs."""
        if (
            old_expiry is not None
            and not is_restricted
            and timedelta(0) <= old_expiry - exam <= EARLY_RENEWAL_WINDOW
        ):
            return old_expiry
        return exam


    def status_on(day: date, expiry: date, on_voyage: bool) -> Status:
        if day <= expiry:
            return Status.VALID
        if on_voyage and day <= expiry + GRACE_PERIOD:
            return Status.GRACE
        return Status.LAPSED


    def rule(
        born: date,
        examined: date,
        previous_expiry: date | None,
        restricted: bool,
        checked_on: date,
        at_sea: bool,
    ) -> dict[str, str]:
        """Give a certificate's expiry date and its status on ``checked_on``.

        :raises ValueError: if the dates are out of order.
        """
        if not born < examined <= checked_on:
            raise ValueError("expected born < examined <= checked_on")

        start = counted_from(examined, previous_expiry, restricted)
        months = term_months(age_on(born, examined), restricted)
        expires = add_months(start, months)

        return {
            "expires": expires.isoformat(),
            "status": status_on(checked_on, expires, at_sea).value,
        }
planted:
  it is not valid on its expiry date: [rule.py, "if day <= expiry:", "if day < expiry:"]
  60 gets the full term: [rule.py, "age >= SENIOR_AGE", "age > SENIOR_AGE"]
  restricted certificates get the concession:
    - rule.py
    - "        and not is_restricted\n"
    - ""
    - "date | None, is_restricted: bool)"
    - "date | None)"
    - "previous_expiry, restricted)"
    - "previous_expiry)"
  grace lasts 28 days: [rule.py, "days=30", "days=28"]
  minors get the full term: [rule.py, "ADULT_AGE = 18\n", "", "age < ADULT_AGE or ", ""]
other:
  age is the difference of the years:
    - rule.py
    - |2
          birthday_to_come = (day.month, day.day) < (birth.month, birth.day)
          return day.year - birth.year - int(birthday_to_come)
    - "    return day.year - birth.year\n"
  a late renewal is backdated: [rule.py, "timedelta(0) <= old_expiry - exam <=", "abs(old_expiry - exam) <="]
  age is taken on the day of the check: [rule.py, "age_on(born, examined)", "age_on(born, checked_on)"]
  a missing day rolls into the next month:
    - rule.py
    - "import calendar\n"
    - ""
    - ", clamping to the end of the month."
    - "."
    - |2
          last_day = calendar.monthrange(year, month_index + 1)[1]
          return date(year, month_index + 1, min(start.day, last_day))
    - "    return date(year, month_index + 1, 1) + timedelta(days=start.day - 1)\n"
  it expires the day before the anniversary:
    - rule.py
    - "    expires = add_months(start, months)\n"
    - |2
          # The first day counts towards the term.
          expires = add_months(start, months) - timedelta(days=1)
