"""Calendar arithmetic. Adding months clamps to the month's end, and counting them follows the same rule."""

import re
from calendar import monthrange
from datetime import date, timedelta
from typing import Any

from rules.errors import InputError, quoted
from rules.shapes import describe

_IN_ENGLISH = "january february march april may june july august september october november december"
MONTHS = _IN_ENGLISH.split()  # Those of `calendar` follow the locale.
WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ISO_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def read_date(raw: Any) -> date:
    if isinstance(raw, date):
        return raw
    if not isinstance(raw, str) or not ISO_DATE.fullmatch(raw.strip()):
        raise InputError(f"expected a date such as 2026-03-31, but found {describe(raw)}")
    try:
        return date.fromisoformat(raw.strip())
    except ValueError:
        raise InputError(f"{quoted(raw)} is not a day in the calendar") from None


def add_days(start: date, days: int) -> date:
    return start + timedelta(days=days)


def add_months(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    first = date(year, month + 1, 1)
    return first.replace(day=min(start.day, monthrange(year, month + 1)[1]))


def add_years(start: date, years: int) -> date:
    return add_months(start, 12 * years)


def days_between(start: date, end: date) -> int:
    return (end - start).days


def months_between(start: date, end: date) -> int:
    if end < start:
        return -months_between(end, start)
    months = (end.year - start.year) * 12 + end.month - start.month
    return months - (add_months(start, months) > end)


def years_between(start: date, end: date) -> int:
    return months_between(start, end) // 12 if start <= end else -years_between(end, start)
