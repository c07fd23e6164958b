"""Dates as z3 integers, in order. They mirror `rules.contract.dates`.

Counting days is linear in one numbering and counting months in the other, so a query uses whichever suits it.
"""

from collections.abc import Callable
from datetime import date
from typing import Any

import z3

MONTH_FUNCTIONS = frozenset({"months_between", "years_between", "add_months", "add_years", "date"})
_SLOT = 32


class Days:
    """A date is its day number."""

    def encode(self, day: date) -> int:
        return day.toordinal()

    def decode(self, number: int) -> date:
        return date.fromordinal(number)

    def is_valid(self, term: Any) -> Any:
        return term > 0

    def functions(self, new_date: Callable[[], Any], constraints: list[Any]) -> dict[str, Callable[..., Any]]:
        return {"days_between": lambda start, end: end - start, "add_days": lambda start, count: start + count}


class Months(Days):
    """A date is 32 times its month, counted from March of the year 0, plus its day in that month."""

    def encode(self, day: date) -> int:
        return (day.year * 12 + day.month - 3) * _SLOT + day.day

    def decode(self, number: int) -> date:
        year, month = divmod(number // _SLOT + 2, 12)
        return date(year, month + 1, number % _SLOT)

    def is_valid(self, term: Any) -> Any:
        return z3.And(term % _SLOT >= 1, term % _SLOT <= _length(term / _SLOT))

    def functions(self, new_date: Callable[[], Any], constraints: list[Any]) -> dict[str, Callable[..., Any]]:
        def add_days(start: Any, count: Any) -> Any:
            if z3.is_int_value(count) and count.as_long() == 1:
                return z3.If(start % _SLOT < _length(start / _SLOT), start + 1, (start / _SLOT + 1) * _SLOT + 1)
            end = new_date()
            constraints.append(_day_number(end) == _day_number(start) + count)
            return end

        return {
            "days_between": lambda start, end: _day_number(end) - _day_number(start),
            "add_days": add_days,
            "add_months": _add_months,
            "add_years": lambda start, count: _add_months(start, 12 * count),
            "months_between": lambda start, end: _periods_between(start, end, 1),
            "years_between": lambda start, end: _periods_between(start, end, 12),
            "date": lambda year, month, day: (year * 12 + month - 3) * _SLOT + day,
        }


def _length(month: Any) -> Any:
    place, year = month % 12, month / 12 + 1
    leap = z3.And(year % 4 == 0, z3.Or(year % 100 != 0, year % 400 == 0))
    short = z3.Or([place == each for each in (1, 3, 6, 8)])
    return z3.If(place == 11, z3.If(leap, 29, 28), z3.If(short, 30, 31))


def _day_number(term: Any) -> Any:
    year, place = term / _SLOT / 12, term / _SLOT % 12
    return 365 * year + year / 4 - year / 100 + year / 400 + (153 * place + 2) / 5 + term % _SLOT


def _same_day_in(month: Any, start: Any) -> Any:
    return month * _SLOT + z3.If(start % _SLOT > _length(month), _length(month), start % _SLOT)


def _add_months(start: Any, count: Any) -> Any:
    return _same_day_in(start / _SLOT + count, start)


def _periods_between(start: Any, end: Any, months_each: int) -> Any:
    def forwards(early: Any, late: Any) -> Any:
        unfinished = _same_day_in(late / _SLOT, early) > late
        return (late / _SLOT - early / _SLOT - z3.If(unfinished, 1, 0)) / months_each

    return z3.If(start <= end, forwards(start, end), -forwards(end, start))
