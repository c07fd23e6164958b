"""The single values inside an input, reached through its groups and lists, and the order of those that have one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import TypeAlias

from rules.checking.spaces import states
from rules.contract.fields import Field
from rules.contract.numbers import simplest
from rules.contract.values import NONE, Value, Values

Path: TypeAlias = tuple[str | int, ...]
LENGTH, PRESENCE = (
    "#length",
    "#presence",
)  # They end the path to a list's length, and to whether it or a group is known.
MAX_ITEMS = 4  # Of each list, that are looked into.
PLACES = 6  # For a number that declares none.
ABSENT: Value = object()


@dataclass(frozen=True)
class Slot:
    path: Path
    spec: Field = field(compare=False)  # For a length or presence, that of the list or group.

    @property
    def role(self) -> Path:
        """The same for every item of a list."""
        return tuple(0 if isinstance(step, int) else step for step in self.path)

    @property
    def input(self) -> str:
        return str(self.path[0])

    @property
    def is_length(self) -> bool:
        return self.path[-1] == LENGTH

    @property
    def is_leaf(self) -> bool:
        return self.path[-1] not in (LENGTH, PRESENCE)

    @property
    def is_ordered(self) -> bool:
        return self.is_length or self.spec.is_numeric or self.spec.type == "date"

    @property
    def list_path(self) -> Path:
        """The outermost list that it is an item of, or nothing."""
        return next((self.path[:at] for at, step in enumerate(self.path) if isinstance(step, int)), ())

    @property
    def scale(self) -> int:
        return (
            int(10 ** (PLACES if self.spec.places is None else self.spec.places)) if self.spec.type == "number" else 1
        )

    def step_of(self, value: Value) -> int:
        """An ordered value as a count of its smallest steps."""
        return value.toordinal() if isinstance(value, date) else math.floor(value * self.scale)

    def value_at(self, step: int) -> Value:
        if self.spec.type == "date":
            return date.fromordinal(step)
        return simplest(Fraction(step, self.scale)) if self.spec.type == "number" else step

    def read(self, given: Values) -> Value:
        if self.is_leaf:
            return value_at(given, self.path)
        whole = value_at(given, self.path[:-1])
        if self.is_length:
            return len(whole) if isinstance(whole, tuple) else ABSENT
        return True if isinstance(whole, tuple | dict) else whole


def is_known(value: Value) -> bool:
    return value is not None and value is not NONE and value is not ABSENT


def value_at(value: Value, path: Path) -> Value:
    try:
        for step in path:
            value = value[step]
    except (TypeError, IndexError):
        return ABSENT
    return value


def replaced(whole: Value, path: Path, value: Value) -> Value:
    """A copy with the value in that place, where there is such a place."""
    if not path:
        return value
    step = path[0]
    if isinstance(whole, dict):
        return {**whole, step: replaced(whole[step], path[1:], value) if path[1:] else value}
    if isinstance(whole, tuple) and isinstance(step, int) and step < len(whole):
        return (*whole[:step], replaced(whole[step], path[1:], value), *whole[step + 1 :])
    return whole


def slots_of(fields: dict[str, Field], given: Values, path: Path = ()) -> list[Slot]:
    return [slot for name, spec in fields.items() for slot in _slots(spec, given[name], (*path, name))]


def _slots(spec: Field, value: Value, path: Path) -> Iterator[Slot]:
    if not spec.of and not spec.fields:
        yield Slot(path, spec)
        return
    if states(spec):
        yield Slot((*path, PRESENCE), spec)
    if isinstance(value, dict):
        yield from slots_of(spec.fields, value, path)
    elif isinstance(value, tuple):
        yield Slot((*path, LENGTH), spec)
        for at, item in enumerate(value[:MAX_ITEMS]):
            yield from _slots(spec.item, item, (*path, at))
