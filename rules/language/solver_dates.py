"""The calendar for z3, over day numbers. It mirrors `rules.contract.dates`."""

from typing import Any

import z3

from rules.language.symbols import Symbols


def _first_of(month_number: Any) -> Any:
    """The day number of the first of a month, where months are counted from March of the year 0."""
    year, month = month_number / 12, month_number % 12
    return 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 - 305


def _month_of(symbols: Symbols, day: Any) -> Any:
    month = symbols.fresh(z3.Int)
    # The mean month is 146097 / 4800 days. Saying so saves the solver a long search.
    estimate = (day + 305) * 4800 / 146097
    symbols.constraints += [_first_of(month) <= day, day < _first_of(month + 1)]
    symbols.constraints += [month >= estimate - 1, month <= estimate + 1]
    return month


def _same_day_in(month: Any, start: Any, start_month: Any) -> Any:
    unclamped, last = _first_of(month) + start - _first_of(start_month), _first_of(month + 1) - 1
    return z3.If(unclamped > last, last, unclamped)


def from_parts(year: Any, month: Any, day: Any) -> Any:
    return _first_of(year * 12 + month - 3) + day - 1


def add_months(symbols: Symbols, start: Any, count: Any) -> Any:
    month = _month_of(symbols, start)
    return _same_day_in(month + count, start, month)


def periods_between(symbols: Symbols, start: Any, end: Any, months_each: int) -> Any:
    start_month, end_month = _month_of(symbols, start), _month_of(symbols, end)

    def forwards(early: Any, early_month: Any, late: Any, late_month: Any) -> Any:
        unfinished = _same_day_in(late_month, early, early_month) > late
        return (late_month - early_month - z3.If(unfinished, 1, 0)) / months_each

    return z3.If(
        start <= end, forwards(start, start_month, end, end_month), -forwards(end, end_month, start, start_month)
    )
