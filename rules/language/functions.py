"""The functions that expressions may call, on values that are known."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from rules.contract import dates
from rules.contract.numbers import MAX_DIGITS, Number, numeral, round_places, size
from rules.contract.patterns import matches
from rules.errors import quoted
from rules.language.growth import total


@dataclass(frozen=True)
class Function:
    """`signatures` lists the kinds of arguments it takes. A `gives` of "same" is the type of its numbers or dates."""

    signatures: tuple[tuple[str, ...], ...]
    gives: str
    run: Callable[..., Any]
    words: str


def whole(value: Number) -> int:
    if value.denominator != 1:
        raise ValueError("a whole number is needed")
    return value.numerator


def _round(value: Number, places: Number = 0) -> Number:
    if size(places) > MAX_DIGITS:
        raise ValueError("too many places")
    return round_places(value, whole(places))


def _date(*parts: Any) -> date:
    numbers = list(map(whole, parts)) if parts[1:] else []
    try:
        return date(*numbers) if numbers else date.fromisoformat(parts[0])
    except (ValueError, OverflowError):
        raise ValueError(
            f"{quoted('-'.join(map(numeral, numbers)) or parts[0])} is not a day in the calendar"
        ) from None


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    def run(items: tuple[Any, ...]) -> Any:
        if not items:
            raise ValueError("the list is empty")
        return pick(items)

    return run


def _adding(add: Callable[[date, int], date], unit: str) -> Function:
    def run(start: date, count: Number) -> date:
        steps = whole(count)
        try:
            return add(start, steps)
        except (ValueError, OverflowError):
            raise ValueError("the date is out of range, before the year 1 or after 9999") from None

    return Function((("date", "number"),), "date", run, f"{{1}} {unit} after {{0}}")


def _counting(count: Callable[[date, date], int], unit: str) -> Function:
    return Function((("date", "date"),), "integer", count, f"the number of {unit} from {{0}} to {{1}}")


_ORDERED = (("list of number",), ("list of date",))

FUNCTIONS = {
    # `all` and `any` are three-valued, so the evaluator has its own versions.
    "all": Function((("list of boolean",),), "boolean", all, "all of {0}"),
    "any": Function((("list of boolean",),), "boolean", any, "any of {0}"),
    "sum": Function((("list of number",),), "same", total, "the total of {0}"),
    "min": Function(_ORDERED, "same", _extreme(min), "the least of {0}"),
    "max": Function(_ORDERED, "same", _extreme(max), "the greatest of {0}"),
    "len": Function((("list",), ("text",)), "integer", len, "the length of {0}"),
    "abs": Function((("number",),), "same", abs, "the size of {0}, ignoring its sign"),
    "round": Function((("number",), ("number", "number")), "same", _round, "{0} rounded to {1} decimal places"),
    "floor": Function((("number",),), "integer", math.floor, "{0} rounded down"),
    "ceil": Function((("number",),), "integer", math.ceil, "{0} rounded up"),
    "lower": Function((("text",),), "text", str.lower, "{0} in lower case"),
    "starts_with": Function((("text", "text"),), "boolean", str.startswith, "{0} starts with {1}"),
    "matches": Function((("text", "text"),), "boolean", matches, "{0} has the form {1}"),
    "date": Function((("text",), ("number", "number", "number")), "date", _date, "day {2} of month {1} of {0}"),
    "days_between": _counting(dates.days_between, "days"),
    "months_between": _counting(dates.months_between, "whole months"),
    "years_between": _counting(dates.years_between, "whole years"),
    "add_days": _adding(dates.add_days, "days"),
    "add_months": _adding(dates.add_months, "months"),
    "add_years": _adding(dates.add_years, "years"),
}
