"""Seeded values for a field, leaning toward its edges and the constants that records mention."""

import math
from calendar import monthrange
from collections.abc import Iterable
from datetime import date
from fractions import Fraction
from random import Random

from rules.checking.spaces import states
from rules.contract import patterns
from rules.contract.fields import Field, usual_span
from rules.contract.numbers import Number, is_number, simplest
from rules.contract.values import Value, Values, violation

MAX_EDGES = 5000
LONGEST_LIST = 300
MAX_TEXT = 2000
_ANY_TEXT = patterns.shape_of("[A-Za-z0-9 .-]*")
_TEXTS = ["", "a", "A", "0", "a b", "é"]
_AWKWARD_DAYS = [(2020, 2, 29), (2000, 2, 29), (2021, 2, 28), (2021, 3, 1), (2019, 12, 31), (2020, 1, 1), (2021, 1, 31)]


class Drawer:
    def __init__(self, random: Random, constants: Iterable[Value]) -> None:
        self.random = random
        known = list(dict.fromkeys(value for value in constants if not isinstance(value, bool | dict | tuple)))
        self.numbers = [value for value in known if is_number(value)]
        self.dates = [value for value in known if isinstance(value, date)]
        texts = [value for value in known if isinstance(value, str)]
        self.texts = texts + [recased(text) for text in texts for recased in (str.upper, str.lower, str.title)]
        small = [number for number in self.numbers if isinstance(number, int) and 0 <= number < LONGEST_LIST][:10]
        self.lengths = sorted({max(number + shift, 0) for number in small for shift in (-1, 0, 1)})
        self._edges: dict[int, list[Value]] = {}

    def edges(self, spec: Field) -> list[Value]:
        """The values that every check should try: limits, each side of each constant, unknown and none."""
        if id(spec) not in self._edges:
            found = self._lists(spec) if spec.of else dict.fromkeys(self._candidates(spec))
            valid = [value for value in found if not violation(spec, value)]
            self._edges[id(spec)] = states(spec) + valid[:MAX_EDGES]
        return self._edges[id(spec)]

    def _lists(self, spec: Field) -> list[Value]:
        longest = min(max(spec.min_length, 25) if spec.max_length is None else spec.max_length, LONGEST_LIST)
        lengths = sorted({spec.min_length, longest, *self.lengths})
        return [
            tuple(self.value(spec.item) for _ in range(length))
            for length in lengths
            if length <= (spec.max_length or length)
        ]

    def _candidates(self, spec: Field) -> list[Value]:
        limits = [limit for limit in (spec.min, spec.max) if limit is not None]
        if spec.is_numeric:
            step = _step(spec)
            centres = [*limits, *self.numbers, 0]
            on_grid = [
                centre if spec.places is None and spec.type == "number" else centre // step * step for centre in centres
            ]
            return [simplest(centre + shift * step) for shift in (0, -1, 1) for centre in on_grid]
        if spec.type == "date":
            days = [day.toordinal() + shift for day in limits + self.dates for shift in (0, -1, 1)]
            near = [date.fromordinal(day) for day in days if 0 < day <= date.max.toordinal()]
            low = usual_span(spec, self.dates)[0]
            leap_days = [
                date(year, 2, 29) for year in range(low.year, min(low.year + 8, 9999)) if monthrange(year, 2)[1] == 29
            ]
            return near + [date(*day) for day in _AWKWARD_DAYS] + (leap_days if spec.min else [])
        by_type: dict[str, list[Value]] = {
            "boolean": [False, True],
            "choice": [*spec.choices],
            "text": self.texts + _TEXTS + [letter * length for length in self.lengths for letter in "a1A"],
        }
        return by_type.get(spec.type, [])

    def values(self, fields: dict[str, Field]) -> Values:
        values: Values = {}
        for name, spec in fields.items():
            # Equal values in two fields are a boundary too, and one that chance seldom meets.
            twins = [
                value
                for other, value in values.items()
                if fields[other].type == spec.type and not spec.fields and not spec.of
            ]
            twin = self.random.choice(twins) if twins and self.random.random() < 0.15 else None
            values[name] = self.value(spec) if twin is None or violation(spec, twin) else twin
        return values

    def value(self, spec: Field) -> Value:
        random = self.random
        if states(spec) and random.random() < 0.1:
            return random.choice(states(spec))
        if spec.type == "group":
            return self.values(spec.fields)
        if spec.type == "list":
            length = spec.min_length + random.choice([0, 1, 1, 2, 2, 3, 4, 6])
            return tuple(
                self.value(spec.item)
                for _ in range(length if spec.max_length is None else min(length, spec.max_length))
            )
        known = self.edges(spec)[len(states(spec)) :]
        if known and (spec.type in ("boolean", "choice") or random.random() < 0.35):
            return random.choice(known)
        if spec.type == "text":
            return self._text(patterns.shape_of(spec.pattern) if spec.pattern else _ANY_TEXT, MAX_TEXT)
        return self._date(spec) if spec.type == "date" else self._number(spec)

    def _number(self, spec: Field) -> Number:
        reach = self.random.choice([10, 200, 2 * max([100, *map(abs, self.numbers)])])
        low = spec.min if spec.min is not None else min(spec.max or 0, 0) - (reach if self.random.random() < 0.3 else 0)
        high = spec.max if spec.max is not None else max(low, 0) + reach
        if spec.min is None and low == high:
            low -= reach
        step = _step(spec) if self.random.random() < 0.6 or high - low < 1 else 1
        if spec.type == "number" and spec.places is None and (high - low < 1 or self.random.random() < 0.3):
            step = Fraction(1, 10 ** (5 + len(str(int(1 / (high - low)))) if high > low else 0))
        first = math.ceil(Fraction(low) / step)
        return simplest(self.random.randint(first, max(first, high // step)) * step)

    def _date(self, spec: Field) -> date:
        low, high = usual_span(spec, self.dates)
        day = date.fromordinal(self.random.randint(low.toordinal(), high.toordinal()))
        month_end = day.replace(day=monthrange(day.year, day.month)[1])
        return month_end if month_end <= high and self.random.random() < 0.2 else day

    def _text(self, shape: patterns.Shape, room: int) -> str:
        match shape:
            case patterns.Characters(members):
                return self.random.choice(members)
            case patterns.Either(options):
                return self._text(self.random.choice(options), room)
            case patterns.Series(parts):
                return "".join(self._text(part, room) for part in parts)
        count = shape.least + self.random.choice([0, 0, 1, 1, 2, 3, 5])
        count = min(count if shape.most is None else min(count, shape.most), room)
        return "".join(self._text(shape.part, room // (count or 1)) for _ in range(count))


def _step(spec: Field) -> Number:
    return 1 if spec.type == "integer" else Fraction(1, 10 ** (2 if spec.places is None else spec.places))
