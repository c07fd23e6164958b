"""The quick way through a text table's ordinary rows. They are read in batches, and each distinct cell once."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import TYPE_CHECKING, Any, TypeVar

from rules import shapes
from rules.canonical import canonical_bytes, present, sha256
from rules.citation import Citation
from rules.contract.batches import written_together
from rules.contract.dates import ISO_DATE, read_date
from rules.contract.fields import MAX_PLACES
from rules.contract.numbers import PLAIN_NUMERAL, Number, from_digits
from rules.contract.values import Value, Values, read_value, value_to_data
from rules.errors import InputError
from rules.memo import Memo
from rules.oracle.expectations import Expectation, read_expectation
from rules.oracle.record_reader import is_plain_id
from rules.oracle.records import REFUSED, Case
from rules.tables.columns import Column
from rules.tables.sheets import Row

if TYPE_CHECKING:
    from rules.oracle.tables import Table

T = TypeVar("T")
BATCH, FEW = 512, 4
_WORDS = ("because", "story", "source", "quote")


def id_for(like: str, given_as_data: dict[str, Any]) -> str:
    """The id of a row that has none."""
    return f"case-{sha256(canonical_bytes(present(like=like, given=given_as_data)))[7:19]}"


def _reader(column: Column, general: Callable[[str], Value]) -> Callable[[str], Value]:
    """Reads a bare numeral or ISO date that the field plainly accepts, and leaves any other cell to `general`."""
    field, spellings = column.field, column.spellings
    if column.value_map or any(map(re.compile("[0-9]").search, column.blanks)):
        return general
    has_point = field.type == "number" and spellings.point_is_plain and spellings.decimal != "comma"
    places = (MAX_PLACES if field.places is None else field.places) if has_point else 0
    low, high = field.min, field.max

    def number(cell: str) -> Value:
        value: Number
        if len(cell) < 20 and cell.isdigit() and cell.isascii():
            value = int(cell)
        elif (found := PLAIN_NUMERAL.fullmatch(cell)) and len(found[2] or "") <= places:
            value = from_digits(*found.groups(""))
        else:
            return general(cell)
        return value if (low is None or value >= low) and (high is None or value <= high) else general(cell)

    def day(cell: str) -> Value:
        if not ISO_DATE.fullmatch(cell):
            return general(cell)
        value = read_date(cell)
        return value if (low is None or value >= low) and (high is None or value <= high) else general(cell)

    return number if field.is_numeric else day if field.type == "date" else general


def _input_reader(column: Column) -> Callable[[str], Value]:
    return _reader(column, lambda cell: read_value(column.field, column.raw(cell)))


def _output_reader(column: Column) -> Callable[[str], Value]:
    """It gives an expectation, None for a blank, or a number or date that is expected exactly."""

    def general(cell: str) -> Expectation | None:
        if column.is_blank(cell):
            return None
        if str(raw := column.raw(cell)).strip().lower() == REFUSED:
            raise InputError("the general reader tells whether this is a refusal")
        return read_expectation(column.field, raw)

    return _reader(column, general)


def _across(columns: list[Iterable[T]], count: int) -> Iterable[tuple[T, ...]]:
    return zip(*columns, strict=True) if columns else repeat((), count)


class Shortcut:
    def __init__(self, table: "Table") -> None:
        readers, self.table, self.spec, self.index = table.columns.readers, table, table.spec, table.columns.index
        self.inputs = {name: Memo(_input_reader(readers[name])) for name in table.contract.inputs if name in readers}
        self.outputs = {name: _output_reader(readers[name]) for name in table.contract.outputs if name in readers}
        self.words = [name for name in _WORDS if name in table.special]
        self.expects, self.grounds = Memo(self._expect), Memo(self._grounds)

    def _expect(self, cells: tuple[str, ...]) -> dict[str, Expectation]:
        expect = {}
        for at, (name, read) in enumerate(self.outputs.items()):
            if (wanted := read(cells[at])) is not None:
                expect[name] = wanted if type(wanted) is Expectation else Expectation("exactly", (wanted,))
        return expect

    def _grounds(self, cells: tuple[str, ...]) -> tuple[str, str, tuple[Citation, ...]]:
        words = dict.fromkeys(_WORDS, "") | dict(zip(self.words, map(shapes.prose, cells), strict=True))
        return words["because"] or self.spec.because, words["story"], self.table.cites(words["source"], words["quote"])

    def cases(self, rows: Sequence[Row]) -> Iterator[Case | None]:
        """One for each row, or None for a row that the general reader must take. That also says what is wrong."""
        for start in range(0, len(rows), BATCH):
            yield from self._halving([cells for _, cells in rows[start : start + BATCH]])

    def _halving(self, rows: list[list[str]]) -> Sequence[Case | None]:
        with suppress(InputError):
            return self._batch(rows)
        if len(rows) <= FEW:
            return [None] * len(rows)
        return [*self._halving(rows[: len(rows) // 2]), *self._halving(rows[len(rows) // 2 :])]

    def _batch(self, rows: list[list[str]]) -> list[Case]:
        if set(map(len, rows)) != {len(self.table.grid.headings)}:
            raise InputError("a row is too short or too long")
        columns, count, index = list(zip(*rows, strict=True)), len(rows), self.index
        # Outputs come first: the inputs of a row that must be refused are read by other rules.
        expects = list(map(self.expects.__getitem__, _across([columns[index[name]] for name in self.outputs], count)))
        values = _across([map(known.__getitem__, columns[index[name]]) for name, known in self.inputs.items()], count)
        givens = list(map(dict, map(zip, repeat(tuple(self.inputs)), values)))
        grounds = map(self.grounds.__getitem__, _across([columns[index[name]] for name in self.words], count))
        like, basis, origin = self.spec.like, self.spec.basis, self.table.origin
        return [
            Case(
                id=key,
                given=given,
                expect=expect,
                like=like,
                story=story,
                because=because,
                basis=basis,
                origin=origin,
                cites=cites,
                notes=notes,
            )
            for key, given, expect, (because, story, cites), notes in zip(
                self._ids(columns, givens), givens, expects, grounds, self._notes(rows), strict=True
            )
        ]

    def _ids(self, columns: list[tuple[str, ...]], givens: list[Values]) -> Sequence[str]:
        written = columns[self.index["id"]] if "id" in self.table.special else ("",) * len(givens)
        if not all(map(is_plain_id, filter(None, written))):
            raise InputError("an id needs tidying, or is none")
        if all(written):
            return written
        data = written_together(self.table.contract.inputs, givens, value_to_data)
        return [key or id_for(self.spec.like, given) for key, given in zip(written, data, strict=True)]

    def _notes(self, rows: list[list[str]]) -> Iterable[dict[str, str]]:
        if not (noted := self.table.columns.notes):
            return repeat({}, len(rows))
        return [
            {shapes.text(name): text for name, at in noted.items() if (text := shapes.prose(cells[at]))}
            for cells in rows
        ]
