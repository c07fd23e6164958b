"""What a table may declare about a column: a map of its values, or the units that its numbers come in."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules import shapes
from rules.contract.fields import MAX_PLACES, Field
from rules.contract.numbers import Number, numeral, places_of, read_integer, read_number, round_places, simplest
from rules.errors import InputError, quoted, shorten, suggest
from rules.tables.cells import Stored


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


class ValueMap:
    """Every cell must be listed, but for a blank one, which stays blank unless it is."""

    def __init__(self, entries: dict[str, Any]) -> None:
        self.entries = entries
        self.alike: dict[str, list[Any]] = {}
        for written, value in entries.items():
            self.alike.setdefault(_folded(written), []).append(value)

    def lists(self, cell: str) -> bool:
        return bool(self._values(cell))

    def _values(self, cell: str) -> list[Any]:
        for text in (cell.strip(), *([cell.value] if isinstance(cell, Stored) else [])):
            if text in self.entries:
                return [self.entries[text]]
            if len(values := self.alike.get(_folded(text), [])) == 1:
                return values
        return []

    def value(self, cell: str) -> Any:
        if not (values := self._values(cell)):
            text = cell.strip()
            raise InputError(f"{quoted(text)} is not among this column's listed values{suggest(text, self.entries)}")
        return values[0]


def read_value_map(raw: Any) -> ValueMap:
    return ValueMap({shapes.prose(written): value for written, value in shapes.mapping(raw).items()})


def unit_key(unit: str) -> str:
    """Spacing and letter case do not count, but for a leading m, which is a thousandth, and M, which is a million."""
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", unit))
    return text[:1] + text[1:].casefold() if re.match("[mM][A-Za-z]", text) else text.casefold()


def names_other_unit(heading: str, field: Field) -> bool:
    """It ends with one word in brackets, such as (lb) or (in pounds), that is not the field's unit."""
    found = re.search(r"[(\[](?:in )?([^\s()\[\]]+)[)\]]$", heading.strip())
    return bool(found and field.is_numeric and field.unit and not unit_key(found[1]).startswith(unit_key(field.unit)))


@dataclass(frozen=True)
class Conversion:
    add: Number = 0
    times: Number = 1
    divide: Number = 1

    @property
    def changes(self) -> bool:
        return self.add != 0 or self.times != self.divide


def read_factor(raw: Any) -> Number:
    if (factor := read_number(raw)) <= 0:
        raise InputError("a factor must be above zero")
    return factor


def read_conversion(raw: Any) -> Conversion:
    if not isinstance(raw, dict):
        return Conversion(times=read_factor(raw))
    readers = {"add": read_number, "times": read_factor, "divide": read_factor}
    return Conversion(**shapes.entries(shapes.mapping(raw, readers), readers))


@dataclass(frozen=True)
class Units:
    """`column` names each row's unit. A result is exact, unless `round` gives the decimal places to keep."""

    column: str
    factors: dict[str, Conversion]
    round: int | None = None

    def conversion(self, unit: str, field: Field) -> Conversion:
        known = ({field.unit: Conversion()} if field.unit else {}) | self.factors
        alike = [each for name, each in known.items() if unit_key(name) == unit_key(unit)]
        if unit in known or alike:
            return known.get(unit) or alike[-1]
        if not unit:
            raise InputError(f"the value has no unit in the column {quoted(self.column)}")
        listed = f"; the listed units are {shorten(', '.join(known), 200)}" if known else ""
        raise InputError(f"the unit {quoted(unit)} has no conversion{listed} (see units)")

    def convert(self, number: Number, conversion: Conversion) -> Number:
        result = simplest(Fraction(number + conversion.add) * conversion.times / conversion.divide)
        if self.round is not None:
            return round_places(result, self.round)
        if places_of(result) is None:
            raise InputError(
                f"{numeral(number)} converts to {numeral(result)}…, which never ends; say how to round it (see round)"
            )
        return result


def read_places(raw: Any) -> int:
    if not 0 <= (places := read_integer(raw)) <= MAX_PLACES:
        raise InputError(f"expected a number of decimal places from 0 to {MAX_PLACES}")
    return places


def read_units(raw: Any) -> Units:
    readers = {"column": shapes.prose, "factors": shapes.by_name(read_conversion), "round": read_places}
    said = shapes.entries(shapes.mapping(raw, readers, required=["column"]), readers)
    return Units(said["column"], said.get("factors", {}), said.get("round"))
