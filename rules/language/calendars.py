"""Dates as z3 integers, in order. They mirror `rules.contract.dates`.

Counting days is linear in one numbering and counting months in the other, so a query uses whichever suits it.
"""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

import z3

MONTH_FUNCTIONS = frozenset({"months_between", "years_between", "add_months", "add_years", "date"})


class Days:
    """A date is its day number."""

    def __init__(self, new_integer: Callable[[], Any], constraints: list[Any]) -> None:
        self.new_integer, self.constraints = new_integer, constraints

    def encode(self, day: date) -> int:
        return day.toordinal()

    def decode(self, number: int) -> date:
        return date.fromordinal(number)

    def new_date(self) -> Any:
        return self.new_integer()

    def functions(self) -> dict[str, Callable[..., Any]]:
        return {"days_between": lambda start, end: end - start, "add_days": lambda start, count: start + count}


class _Parts(NamedTuple):
    year: Any
    month: Any
    day: Any

    @property
    def month_length(self) -> Any:
        leap = z3.And(self.year % 4 == 0, z3.Or(self.year % 100 != 0, self.year % 400 == 0))
        short = z3.Or([self.month == month for month in (4, 6, 9, 11)])
        return z3.If(self.month == 2, z3.If(leap, 29, 28), z3.If(short, 30, 31))

    @property
    def clamped_day(self) -> Any:
        return z3.If(self.day > self.month_length, self.month_length, self.day)

    @property
    def day_number(self) -> Any:
        year, from_march = (
            z3.If(self.month < 3, self.year - 1, self.year),
            z3.If(self.month < 3, self.month + 9, self.month - 3),
        )
        return 365 * year + year / 4 - year / 100 + year / 400 + (153 * from_march + 2) / 5 + self.day


class Months(Days):
    """A date is its digits, as in 20260331. Its parts are remembered, since the solver is slow at dividing them out."""

    def __init__(self, new_integer: Callable[[], Any], constraints: list[Any]) -> None:
        super().__init__(new_integer, constraints)
        self._known: dict[int, tuple[Any, _Parts]] = {}

    def encode(self, day: date) -> int:
        return day.year * 10_000 + day.month * 100 + day.day

    def decode(self, number: int) -> date:
        return date(number // 10_000, number // 100 % 100, number % 100)

    def _join(self, year: Any, month: Any, day: Any) -> Any:
        term = year * 10_000 + month * 100 + day
        self._known[term.get_id()] = (term, _Parts(year, month, day))
        return term

    def _split(self, term: Any) -> _Parts:
        if term.get_id() in self._known:
            return self._known[term.get_id()][1]
        return _Parts(*map(z3.simplify, (term / 10_000, term / 100 % 100, term % 100)))

    def new_date(self) -> Any:
        parts = _Parts(self.new_integer(), self.new_integer(), self.new_integer())
        self.constraints += [parts.year >= 0, parts.year <= 10_000, parts.month >= 1, parts.month <= 12]
        self.constraints += [parts.day >= 1, parts.day <= parts.month_length]
        return self._join(*parts)

    def _days_between(self, start: Any, end: Any) -> Any:
        return self._split(end).day_number - self._split(start).day_number

    def _add_days(self, start: Any, count: Any) -> Any:
        if z3.is_int_value(count) and count.as_long() == 1:
            year, month, day = parts = self._split(start)
            month_ends, year_ends = day == parts.month_length, z3.And(month == 12, day == 31)
            next_month = z3.If(year_ends, 1, z3.If(month_ends, month + 1, month))
            return self._join(z3.If(year_ends, year + 1, year), next_month, z3.If(month_ends, 1, day + 1))
        end = self.new_date()
        self.constraints.append(self._days_between(start, end) == count)
        return end

    def _add_years(self, start: Any, count: Any) -> Any:
        year, month, day = self._split(start)
        return self._join(year + count, month, _Parts(year + count, month, day).clamped_day)

    def _add_months(self, start: Any, count: Any) -> Any:
        year, month, day = self._split(start)
        years, rest = z3.simplify(count / 12), z3.simplify(count % 12)
        carry = z3.If(month + rest > 12, 1, 0)
        moved = _Parts(year + years + carry, month + rest - 12 * carry, day)
        return self._join(moved.year, moved.month, moved.clamped_day)

    def _between(self, start: Any, end: Any, *, years: bool) -> Any:
        def forwards(early: _Parts, late: _Parts) -> Any:
            day_not_reached = _Parts(late.year, late.month, early.day).clamped_day > late.day
            if not years:
                return 12 * (late.year - early.year) + late.month - early.month - z3.If(day_not_reached, 1, 0)
            unfinished = z3.Or(early.month > late.month, z3.And(early.month == late.month, day_not_reached))
            return late.year - early.year - z3.If(unfinished, 1, 0)

        first, second = self._split(start), self._split(end)
        return z3.If(start <= end, forwards(first, second), -forwards(second, first))

    def functions(self) -> dict[str, Callable[..., Any]]:
        return {
            "days_between": self._days_between,
            "add_days": self._add_days,
            "add_months": self._add_months,
            "add_years": self._add_years,
            "months_between": lambda start, end: self._between(start, end, years=False),
            "years_between": lambda start, end: self._between(start, end, years=True),
            "date": self._join,
        }
