"""How many inputs there are, and all of them where they are few."""

import math
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from itertools import product

from rules.contract.fields import Field
from rules.contract.numbers import simplest
from rules.contract.values import NONE, Value, Values

SMALL = 50_000


def states(spec: Field) -> list[Value]:
    return [None] * spec.may_be_unknown + [NONE] * spec.may_be_none


def _steps(spec: Field) -> range | None:
    """An ordered field's values as whole steps, or None where they have no end."""
    if spec.min is None or spec.max is None or (spec.type == "number" and spec.places is None):
        return None
    if spec.type == "date":
        return range(spec.min.toordinal(), spec.max.toordinal() + 1)
    scale = 10 ** (spec.places or 0)
    return range(math.ceil(spec.min * scale), math.floor(spec.max * scale) + 1)


def _size(spec: Field, most: int) -> int:
    """Any size past `most` is given as one more than it."""
    count = most + 1
    if spec.type in ("boolean", "choice"):
        count = len(spec.choices) or 2
    elif spec.type == "group":
        count = math.prod(_size(inner, most) for inner in spec.fields.values())
    elif spec.type == "list" and spec.max_length is not None and spec.max_length < 64:
        each = _size(spec.item, most)
        count = sum(each**length for length in range(spec.min_length, spec.max_length + 1))
    elif (steps := _steps(spec)) is not None:
        count = steps.stop - steps.start
    return min(count + len(states(spec)), most + 1)


def is_small(fields: dict[str, Field], most: int = SMALL) -> bool:
    return _size(Field("group", fields=fields), most) <= most


def every_input(fields: dict[str, Field]) -> Iterator[Values]:
    for values in product(*map(every_value, fields.values())):
        yield dict(zip(fields, values, strict=True))


def every_value(spec: Field) -> list[Value]:
    known: list[Value]
    if spec.type in ("boolean", "choice"):
        known = [*spec.choices] or [False, True]
    elif spec.type == "group":
        known = list(every_input(spec.fields))
    elif spec.type == "list":
        items = every_value(spec.item) if spec.max_length else []
        lengths = range(spec.min_length, (spec.max_length or 0) + 1)
        known = [listed for length in lengths for listed in product(items, repeat=length)]
    elif spec.type == "date":
        known = [date.fromordinal(day) for day in _steps(spec) or ()]
    else:
        known = [simplest(Fraction(step, 10 ** (spec.places or 0))) for step in _steps(spec) or ()]
    return known + states(spec)


def complexity(value: Value) -> float:
    """Lower for an input that a person would find simpler to read."""
    if isinstance(value, dict | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return sum(map(complexity, parts)) + 2 * len(parts) * isinstance(value, tuple)
    if value is None or value is NONE:
        return 3
    if isinstance(value, str):
        return len(value)
    if isinstance(value, date):
        return abs(value.year - 2020).bit_length() + (value.day > 1)
    return float(value.numerator.bit_length() + 2 * value.denominator.bit_length() + (value < 0))
