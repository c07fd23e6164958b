"""A batch of one column's cells as values. Those that the field plainly accepts are read together."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import filterfalse, repeat
from typing import Any

from rules.contract.batches import are_texts, matching
from rules.contract.dates import ISO_DATE
from rules.contract.fields import MAX_PLACES
from rules.contract.numbers import from_numeral, numeral
from rules.contract.patterns import matches
from rules.contract.values import Value, read_value
from rules.errors import InputError
from rules.memo import Memo
from rules.oracle.expectations import Expectation, read_expectation
from rules.oracle.records import REFUSED
from rules.tables.columns import Column

ODD: Any = object()  # Stands for a cell whose whole row the general reader must take.


def _numeral_pattern(column: Column, most_places: int) -> re.Pattern[str]:
    spellings = column.spellings
    mark = "," if spellings.decimal == "comma" else r"\." if spellings.decimal or spellings.point_is_plain else ""
    return re.compile("-?[0-9]{1,30}" + (f"(?:{mark}(?=[0-9])[0-9]{{0,{most_places}}}0{{0,9}})?" if mark else ""))


class CellReader:
    """An output's cells give expectations, or None where they are blank."""

    def __init__(self, column: Column, *, output: bool) -> None:
        self.column, self.field, self.output = column, column.field, output
        self.is_plain = not column.value_map and not any(map(re.compile("[0-9]").search, column.blanks))
        places = MAX_PLACES if output or self.field.places is None else self.field.places
        self.numeral = _numeral_pattern(column, places if self.field.type == "number" else 0)
        self.singly = Memo(self._read_one)

    def read(self, cells: Sequence[str]) -> list[Any]:
        distinct = list(dict.fromkeys(cells))
        plain, values = self._plain(distinct)
        if self.output:
            values = list(map(Expectation, repeat("exactly"), zip(values)))
        if len(plain) == len(cells):
            return values
        known = dict(zip(plain, values, strict=True))
        known |= {cell: self.singly[cell] for cell in filterfalse(known.__contains__, distinct)}
        return list(map(known.__getitem__, cells))

    def _read_one(self, cell: str) -> Any:
        try:
            if not self.output:
                return read_value(self.field, self.column.raw(cell))
            if self.column.is_blank(cell):
                return None
            raw = self.column.raw(cell)
            return ODD if str(raw).strip().lower() == REFUSED else read_expectation(self.field, raw)
        except InputError:
            return ODD

    def _plain(self, cells: list[str]) -> tuple[list[str], list[Value]]:
        """Some of the cells, in order, and their values."""
        if self.is_plain and self.field.is_numeric:
            return self._numbers(cells)
        if self.is_plain and self.field.type == "date":
            return self._dates(cells)
        if self.is_plain and self.field.type == "text" and are_texts(cells):
            pattern = self.field.pattern
            plain = [
                cell for cell in cells if cell and cell == cell.strip() and (not pattern or matches(cell, pattern))
            ]
            return plain, plain
        return [], []

    def _numbers(self, cells: list[str]) -> tuple[list[str], list[Value]]:
        field, whole = self.field, "".join(cells)
        are_whole = whole.isascii() and whole.isdigit() and all(cells) and max(map(len, cells)) <= 30
        plain = cells if are_whole else matching(self.numeral, cells)
        texts = [cell.replace(",", ".") for cell in plain] if "," in whole else plain
        if field.min is not None or field.max is not None:
            # Rounding to a float keeps the order, so what is strictly inside as a float is inside.
            low = float("-inf" if field.min is None else numeral(field.min))
            high = float("inf" if field.max is None else numeral(field.max))
            inside = [at for at, near in enumerate(map(float, texts)) if low < near < high]
            if len(inside) < len(plain):
                plain, texts = [plain[at] for at in inside], [texts[at] for at in inside]
        return plain, list(map(int if are_whole else from_numeral, texts))

    def _dates(self, cells: list[str]) -> tuple[list[str], list[Value]]:
        low, high = (self.field.min or date.min).isoformat(), (self.field.max or date.max).isoformat()
        plain = [cell for cell in matching(ISO_DATE, cells) if low <= cell <= high]
        try:
            return plain, list(map(date.fromisoformat, plain))
        except ValueError:  # One is not in the calendar.
            return [], []
