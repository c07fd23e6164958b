source: |
  Requests for information: when the reply is due

  1. A request that arrives at or after 17:00, or on a day that is not a working day, is treated as received on the next working day.
  2. Working days are Monday to Friday, other than 1 January, 25 December and 26 December. No day is given in place of one of those
  that falls at a weekend.
  3. The reply to a general or environmental request is due on the 20th working day after the day of receipt.
  4. If a general request is complex, 10 working days are added; if an environmental one is, 20 are added.
  5. The reply to a request for the person's own data is due one calendar month after the day of receipt, or three if it is complex.
  Where that month has no such date, its last day is used. If the result is not a working day, the reply is due on the next one.
  6. Where we had to ask what the requester meant, the day on which they clarified it takes the place of the day of receipt, whatever
  day or time that was.
contract: |
  inputs:
    arrived_on: {type: date, min: 2025-01-01, max: 2026-12-31}
    arrived_hour: {type: integer, min: 0, max: 23, label: Hour of arrival on the 24-hour clock}
    request_type: {type: choice, choices: [general, environmental, own data]}
    is_complex: {type: boolean, label: Complex request}
    clarified_on: {type: date, min: 2025-01-01, max: 2027-03-31, may_be_none: true}
  accepts: clarified_on is none or clarified_on > arrived_on
  outputs:
    due: {type: date}
right:
  rule.py: |
    """Deadlines for replies to requests for information."""

    import calendar
    from datetime import date, timedelta
    from typing import Optional

    ONE_DAY = timedelta(days=1)
    CLOSE_OF_BUSINESS = 17
    CLOSED_DAYS = {(1, 1), (12, 25), (12, 26)}  # (month, day)

    STANDARD_WORKING_DAYS = 20
    COMPLEX_EXTENSION = {"general": 10, "environmental": 20}
    OWN_DATA_MONTHS = 1
    OWN_DATA_COMPLEX_MONTHS = 3


    def is_working_day(day: date) -> bool:
        return (
            day.weekday() < calendar.SATURDAY
            and (day.month, day.day) not in CLOSED_DAYS
        )


    def roll_forward(day: date) -> date:
        """Return the first working day on or after ``day``."""
        while not is_working_day(day):
            day += ONE_DAY
        return day


    def add_working_days(start: date, count: int) -> date:
        """Count forward from ``start``, which is not itself counted."""
        current = start
        for _ in range(count):
            current = roll_forward(current + ONE_DAY)
        return current


    def add_months(start: date, count: int) -> date:
        """Add calendar months, stopping at the end of a shorter month."""
        year, month_index = divmod(start.year * 12 + start.month - 1 + count, 12)
        last_day = calendar.monthrange(year, month_index + 1)[1]
        return date(year, month_index + 1, min(start.day, last_day))


    def day_of_receipt(day: date, hour: int) -> date:
        """Return the day on which a request is treated as received."""
        if hour >= CLOSE_OF_BUSINESS:
            day += ONE_DAY
        return roll_forward(day)


    def rule(
        arrived_on: date,
        arrived_hour: int,
        request_type: str,
        is_complex: bool,
        clarified_on: Optional[date],
    ) -> date:
        """Return the last day for the reply.

        :raises ValueError: if the clarification is dated before the request.
        """
        if clarified_on is not None and clarified_on < arrived_on:
            raise ValueError("a request cannot be clarified before it arrives")

        # A clarification starts the clock afresh.
        clock_starts = clarified_on or day_of_receipt(arrived_on, arrived_hour)

        if request_type == "own data":
            months = OWN_DATA_COMPLEX_MONTHS if is_complex else OWN_DATA_MONTHS
            return roll_forward(add_months(clock_starts, months))

        allowed = STANDARD_WORKING_DAYS
        if is_complex:
            allowed += COMPLEX_EXTENSION[request_type]
        return add_working_days(clock_starts, allowed)
planted:
  "the hour from 17:00 is in time": [rule.py, "hour >= CLOSE", "hour > CLOSE"]
  26 December is a working day: [rule.py, ", (12, 26)}", "}"]
  a monthly deadline may fall on a closed day:
    - rule.py
    - "roll_forward(add_months(clock_starts, months))"
    - "add_months(clock_starts, months)"
  both extensions are 10 days:
    - rule.py
    - "COMPLEX_EXTENSION = {\"general\": 10, \"environmental\": 20}"
    - "COMPLEX_EXTENSION = 10"
    - "COMPLEX_EXTENSION[request_type]"
    - "COMPLEX_EXTENSION"
  a weekend arrival is not moved:
    - rule.py
    - "        day += ONE_DAY\n    return roll_forward(day)"
    - "        return roll_forward(day + ONE_DAY)\n    return day"
other:
  a month is 30 days:
    - rule.py
    - "def add_months(start: date, count: int) -> date:\n    \"\"\"Add calendar months, stopping at the end of a shorter month.\"\"\"\n    year, month_index = divmod(start.year * 12 + start.month - 1 + count, 12)\n    last_day = calendar.monthrange(year, month_index + 1)[1]\n    return date(year, month_index + 1, min(start.day, last_day))"
    - "def add_months(start: date, count: int) -> date:\n    \"\"\"Return the date ``count`` months after ``start``.\"\"\"\n    return start + timedelta(days=DAYS_PER_MONTH * count)"
    - "CLOSE_OF_BUSINESS = 17"
    - "DAYS_PER_MONTH = 30\nCLOSE_OF_BUSINESS = 17"
  a late weekend arrival is moved twice:
    - rule.py
    - "    if hour >= CLOSE_OF_BUSINESS:\n        day += ONE_DAY"
    - "    day = roll_forward(day)\n    if hour >= CLOSE_OF_BUSINESS:\n        day += ONE_DAY"
  the hour of arrival applies to the clarification:
    - rule.py
    - "clarified_on or day_of_receipt(arrived_on, arrived_hour)"
    - "day_of_receipt(clarified_on or arrived_on, arrived_hour)"
  three months are added to the one:
    - rule.py
    - "OWN_DATA_COMPLEX_MONTHS = 3"
    - "OWN_DATA_EXTENSION_MONTHS = 3"
    - "OWN_DATA_COMPLEX_MONTHS if is_complex else OWN_DATA_MONTHS"
    - "OWN_DATA_MONTHS + (OWN_DATA_EXTENSION_MONTHS if is_complex else 0)"
  the extension is in calendar days:
    - rule.py
    - "    allowed = STANDARD_WORKING_DAYS\n    if is_complex:\n        allowed += COMPLEX_EXTENSION[request_type]\n    return add_working_days(clock_starts, allowed)"
    - "    deadline = add_working_days(clock_starts, STANDARD_WORKING_DAYS)\n    if is_complex:\n        deadline = roll_forward(deadline + timedelta(days=COMPLEX_EXTENSION[request_type]))\n    return deadline"
