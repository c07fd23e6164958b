"""When each revision of a source is in force, and so where the records that cite it apply."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from rules import shapes
from rules.canonical import present
from rules.contract.dates import read_date
from rules.errors import InputError, Problems, quoted, suggest
from rules.language import tree as t
from rules.oracle.records import Relation

PERIOD_KEYS = ("from", "until", "succeeds")
# How a snapshot names a replaced revision that stale records still quote. It shares its source's period.
_REPLACED = re.compile(r"^\[revision [0-9]+\] ")


@dataclass(frozen=True)
class Period:
    """`start` and `end` are its first and last day. `succeeds` names the source that was in force before it."""

    start: date | None = None
    end: date | None = None
    succeeds: str = ""

    def __contains__(self, day: date) -> bool:
        return (self.start or date.min) <= day <= (self.end or date.max)

    def to_data(self) -> dict[str, str]:
        first, last = (day and day.isoformat() for day in (self.start, self.end))
        return present(**{"from": first}, until=last, succeeds=self.succeeds)

    def words(self) -> str:
        limits = [f"{word} {day.isoformat()}" for word, day in (("from", self.start), ("until", self.end)) if day]
        return " ".join(limits) or "at any date"


Periods = dict[str, Period]
# A record applies on a day that lies in some period of every line. A line holds revisions of one document.
Lines = list[list[Period]]


def read_period(raw: Any) -> Period:
    found = shapes.entries(shapes.mapping(raw), {"from": read_date, "until": read_date, "succeeds": shapes.prose})
    return Period(found.get("from"), found.get("until"), found.get("succeeds", ""))


def periods_to_data(periods: Periods) -> dict[str, dict[str, str]]:
    return {name: period.to_data() for name, period in periods.items() if period != Period()}


def closed_by_successors(periods: Periods) -> Periods:
    """A revision with no end of its own ends the day before its successor begins."""
    closed = dict(periods)
    for period in periods.values():
        if period.succeeds and period.start and period.start > date.min:
            earlier = closed.get(period.succeeds, Period())
            closed[period.succeeds] = replace(earlier, end=earlier.end or period.start - timedelta(days=1))
    return closed


def check_periods(periods: Periods, sources: Iterable[str], as_of: str) -> None:
    names, problems, successors = list(sources), Problems(), dict[str, str]()
    for name, period in periods.items():
        if name not in names or period == Period():
            continue  # Whoever succeeds a source that is missing is told so.
        with problems.at("sources", name):
            if not as_of:
                raise InputError("it has a period in force, so the contract must name its as_of date")
            if period.start and period.end and period.end < period.start:
                raise InputError(f"it ends on {period.end}, before it begins on {period.start}", "until")
            if period.succeeds:
                _check_succession(period, periods.get(period.succeeds, Period()), names)
                if (rival := successors.setdefault(period.succeeds, name)) != name:
                    raise InputError(f"{quoted(rival)} succeeds that source already", "succeeds")
    problems.raise_any()


def _check_succession(period: Period, earlier: Period, names: list[str]) -> None:
    if period.succeeds not in names:
        raise InputError(f"no source is named {quoted(period.succeeds)}{suggest(period.succeeds, names)}", "succeeds")
    if period.start is None:
        raise InputError("a successor needs the day from which it is in force", "from")
    if earlier.end is None or earlier.end >= period.start:
        raise InputError(f"{quoted(period.succeeds)} is still in force on {period.start}", "from")


def lines_of(cited: Iterable[str], periods: Periods) -> Lines:
    lines: dict[str, list[Period]] = {}
    for name in dict.fromkeys(_REPLACED.sub("", name) for name in cited):
        if (period := periods.get(name, Period())) != Period():
            lines.setdefault(_first_revision(name, periods), []).append(period)
    return list(lines.values())


def _first_revision(name: str, periods: Periods) -> str:
    for _ in periods:  # Bounded, since a circle is refused only when the contract is examined.
        name = periods.get(name, Period()).succeeds or name
    return name


def lines_words(lines: Lines) -> str:
    return ", and also ".join(" or ".join(period.words() for period in line) for line in lines)


def guard(lines: Lines, days: list[t.Node]) -> t.Node:
    """All the days lie under one revision of each document."""

    def inside(period: Period) -> t.Node:
        limits = [(sign, limit) for sign, limit in ((">=", period.start), ("<=", period.end)) if limit]
        return t.all_of(*(t.Compare(sign, day, t.Literal(limit)) for day in days for sign, limit in limits))

    return t.all_of(*(t.Logic("or", tuple(map(inside, line))) if line[1:] else inside(line[0]) for line in lines))


def day_after_change(relation: Relation, as_of: str) -> t.Node | None:
    """The as-of date of a pair's second input, where the relation moves it."""
    if as_of in relation.set:
        return t.Literal(relation.set[as_of])
    if as_of in relation.change:
        return relation.change[as_of]
    if relation.edit and relation.edit.by:
        return t.Call(f"add_{relation.edit.unit}", (t.Name(as_of), relation.edit.by))
    return None
