"""The operators and functions of expressions, on values that are known."""

import math
import operator
import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from fractions import Fraction
from typing import Any

from .values import round_places


def _whole(value: Any, largest: int = 10**7) -> int:
    if value.denominator != 1 or abs(value) > largest:
        raise ValueError(f"a whole number of up to {largest:,} is needed")
    return int(value)


def _power(base: Any, exponent: Any) -> Fraction:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    return Fraction(base) ** _whole(exponent, 10_000 // bits)


def _months_on(start: date, months: int) -> date:
    """It stops at the month's end."""
    year, month = divmod(12 * start.year + start.month - 1 + months, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


def _periods(start: date, end: date, months: int) -> int:
    """How many whole periods of so many months lie between them."""
    first, last = sorted((start, end))
    count = 12 * (last.year - first.year) + last.month - first.month
    count = (count - (_months_on(first, count) > last)) // months
    return count if start <= end else -count


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Fraction(left) / right,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
    "sum": sum,
    "min": min,
    "max": max,
    "len": len,
    "abs": abs,
    "round": lambda value, places=0: round_places(value, _whole(places, 400)),
    "floor": math.floor,
    "ceil": math.ceil,
    "lower": str.lower,
    "starts_with": str.startswith,
    "matches": lambda text, pattern: bool(re.fullmatch(pattern, text, re.ASCII)),
    "date": lambda *parts: date(*map(_whole, parts)) if parts[1:] else date.fromisoformat(parts[0]),
    "days_between": lambda start, end: (end - start).days,
    "months_between": lambda start, end: _periods(start, end, 1),
    "years_between": lambda start, end: _periods(start, end, 12),
    "add_days": lambda start, count: start + timedelta(_whole(count)),
    "add_months": lambda start, count: _months_on(start, _whole(count)),
    "add_years": lambda start, count: _months_on(start, 12 * _whole(count)),
}
