"""Undecided regions as a range or some values for each input, read off the inputs that were counted."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from rules.audit.decider import UNDECIDED
from rules.checking.spaces import complexity
from rules.contract.fields import Field
from rules.contract.values import NONE, Value, Values
from rules.language import tree as t

MOST_REGIONS = 5


@dataclass(frozen=True)
class Region:
    """Every counted input that meets all the conditions is undecided. `inputs` is how many those are."""

    conditions: tuple[t.Node, ...]
    example: Values
    inputs: int


def boxes(inputs: dict[str, Field], givens: list[Values], statuses: list[str]) -> Iterator[Region]:
    """From the simplest input not yet described, widen each of its values in turn as far as stays undecided."""
    left = [given for given, status in zip(givens, statuses, strict=True) if status == UNDECIDED]
    others = [given for given, status in zip(givens, statuses, strict=True) if status != UNDECIDED]
    undecided = left
    for _ in range(MOST_REGIONS):
        if not left:
            return
        example = min(left, key=complexity)
        limits: dict[str, _Limit] = {name: _Limit([value]) for name, value in example.items()}
        for name, spec in inputs.items():
            del limits[name]
            if barred := [given[name] for given in _inside(others, limits)]:
                limits[name] = _widened(
                    spec, example[name], barred, [each[name] for each in _inside(undecided, limits)]
                )
        conditions = tuple(node for name, limit in limits.items() for node in limit.conditions(name))
        yield Region(conditions, example, len(_inside(undecided, limits)))
        described = set(map(id, _inside(left, limits)))
        left = [given for given in left if id(given) not in described]


@dataclass(frozen=True)
class _Limit:
    """One of some values, or if there are none, a value between two ends, either of which may be open."""

    values: list[Value]
    low: Value = None
    high: Value = None

    def holds(self, value: Value) -> bool:
        if self.values:
            return value in self.values
        return (
            _is_ordered(value) and (self.low is None or self.low <= value) and (self.high is None or value <= self.high)
        )

    def conditions(self, name: str) -> list[t.Node]:
        subject = t.Name(name)
        if self.values:
            known = [t.Literal(value) for value in self.values if value is not None and value is not NONE]
            ways: list[t.Node] = [t.Compare("in", subject, t.Items(tuple(known)))] if known[1:] else []
            ways += [t.Compare("==", subject, known[0])] if len(known) == 1 else []
            ways += [t.IsState(subject, word, False) for word, state in _STATES if state in self.values]
            return [t.Logic("or", tuple(ways))] if ways[1:] else ways
        ends = [
            t.Compare(sign, subject, t.Literal(end))
            for sign, end in ((">=", self.low), ("<=", self.high))
            if end is not None
        ]
        return [*ends] or [t.IsState(subject, word, True) for word, _ in _STATES[:1]]


_STATES = (("unknown", None), ("none", NONE))


def _is_ordered(value: Value) -> bool:
    return type(value) in (int, Fraction, date)


def _inside(givens: list[Values], limits: dict[str, _Limit]) -> list[Values]:
    for name, limit in limits.items():
        givens = [given for given in givens if limit.holds(given[name])]
    return givens


def _widened(spec: Field, value: Value, barred: list[Value], seen: list[Value]) -> _Limit:
    if spec.type in ("boolean", "choice"):
        return _Limit([each for each in dict.fromkeys([value, *seen]) if each not in barred] or [value])
    if not _is_ordered(value):
        return _Limit([value])
    below = max((each for each in barred if _is_ordered(each) and each < value), default=None)
    above = min((each for each in barred if _is_ordered(each) and each > value), default=None)
    between = [
        each
        for each in filter(_is_ordered, seen)
        if (below is None or below < each) and (above is None or each < above)
    ]
    low, high = None if below is None else min(between), None if above is None else max(between)
    return _Limit([value]) if low == high == value else _Limit([], low, high)
