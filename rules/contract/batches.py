"""Many values at once. Each column is examined whole, and most need no change."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from itertools import repeat
from operator import truediv
from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from rules import shapes
from rules.contract.fields import Field
from rules.contract.numbers import FLOAT_DIGITS, Number, numeral, places_for
from rules.contract.values import Value, Values, value_to_data
from rules.errors import InputError

LARGEST_PLAIN_INTEGER = 2**53
_AS_TEXT: dict[str, set[type]] = {"number": {int, Fraction}, "date": {date}}


def numerals(values: Sequence[Number]) -> list[str]:
    """The `numeral` of each. A float gives back a decimal of up to 15 digits exactly, and is far quicker to write."""
    tops, bottoms = [value.numerator for value in values], [value.denominator for value in values]
    places = max(FLOAT_DIGITS if count is None else count for count in map(places_for, {1, *bottoms}))
    if places < FLOAT_DIGITS and 0 < max(map(abs, tops), default=0) < 10**FLOAT_DIGITS:
        floats = list(map(truediv, tops, bottoms))
        text = msgspec.json.encode(floats).decode()
        if max(map(abs, floats)) < 10 ** (FLOAT_DIGITS - places) and "e" not in text:
            return f"{text[1:-1]},".replace(".0,", ",").split(",")[:-1]
    return list(map(numeral, values))


def are_texts(texts: Sequence[str]) -> bool:
    """Whether `shapes.text` takes them all."""
    try:
        if not (whole := "".join(texts)).isascii() or "\0" in whole:
            shapes.storable(whole)
    except InputError:
        return False
    return len(whole) <= shapes.MAX_TEXT or max(map(len, texts)) <= shapes.MAX_TEXT


def matching(pattern: re.Pattern[str], texts: list[str]) -> list[str]:
    """Those that it matches in full. Mostly all do, which one match can tell. It must match no line break."""
    lines = "\n".join(texts) + "\n"
    # The repeat is possessive, or one odd text would have every way of matching those before it tried.
    if lines.count("\n") == len(texts) and re.fullmatch(f"(?:(?:{pattern.pattern})\n)*+", lines):
        return texts
    return list(filter(pattern.fullmatch, texts))


def column_of(rows: Iterable[dict[str, Any]], name: str) -> list[Any]:
    """With UNSET where a row lacks it."""
    return list(map(dict.get, rows, repeat(name), repeat(UNSET)))


def rows_of(columns: Mapping[str, Iterable[Any]], count: int, absent: object = UNSET) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = [{} for _ in range(count)]
    for name, column in columns.items():
        for row, value in zip(rows, column, strict=True):
            if value is not absent:
                row[name] = value
    return rows


@dataclass(frozen=True)
class Writer:
    """Gives what `write` would for each value of a column.

    `write` must leave unknown, truths, text and an integer field's small values as they are. A number field's numbers
    and a date field's dates it must write as text, or if they are `tagged`, as {"$number": text} and {"$date": text}.
    """

    write: Callable[[Field, Value], Any]
    tagged: bool = False

    def columns(self, fields: dict[str, Field], rows: Sequence[Values]) -> dict[str, list[Any]]:
        return {name: self.column(field, column_of(rows, name)) for name, field in fields.items()}

    def column(self, field: Field, values: list[Value]) -> list[Any]:
        kinds, usual = set(map(type, values)), _AS_TEXT.get(field.type, set())
        if kinds <= usual:
            return self._texts(field, values)
        if _are_plain(field, values, kinds - {type(None), UnsetType}):
            return values
        texts = iter(self._texts(field, [value for value in values if type(value) in usual]))
        others = {id(value): value for value in values if type(value) not in usual}  # Equal cells share one value.
        data = {key: value if value is UNSET else self.write(field, value) for key, value in others.items()}
        return [next(texts) if type(value) in usual else data[id(value)] for value in values]

    def _texts(self, field: Field, values: list[Value]) -> list[Any]:
        texts, tag = msgspec.to_builtins(values) if field.type == "date" else numerals(values), f"${field.type}"
        return [{tag: text} for text in texts] if self.tagged else texts


def _are_plain(field: Field, values: list[Value], kinds: set[type]) -> bool:
    if kinds == {int} and field.type == "integer":
        return bool(max(map(abs, filter(None, values)), default=0) <= LARGEST_PLAIN_INTEGER)
    return kinds <= {bool, str}


AS_DATA = Writer(value_to_data)


def all_to_data(fields: dict[str, Field], rows: Sequence[Values]) -> list[dict[str, Any]]:
    """The `values_to_data` of each."""
    return rows_of(AS_DATA.columns(fields, rows), len(rows))
