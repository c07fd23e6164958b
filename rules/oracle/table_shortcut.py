"""The quick way through a text table's ordinary rows. Each distinct cell is read once, by the general rules."""

import re
from collections.abc import Callable, Sequence
from operator import getitem, itemgetter
from typing import TYPE_CHECKING, Any

from rules import shapes
from rules.canonical import canonical_bytes, present, sha256
from rules.citation import Citation
from rules.contract.dates import ISO_DATE, read_date
from rules.contract.fields import MAX_PLACES
from rules.contract.numbers import PLAIN_NUMERAL, from_digits
from rules.contract.values import Value, read_value, value_to_data
from rules.errors import InputError
from rules.memo import Memo
from rules.oracle.expectations import Expectation, read_expectation
from rules.oracle.record_reader import is_plain_id
from rules.oracle.records import REFUSED, Case
from rules.tables.columns import Column

if TYPE_CHECKING:
    from rules.oracle.tables import Table

_WORDS = ("because", "story", "source", "quote")


def id_for(like: str, given_as_data: dict[str, Any]) -> str:
    """The id of a row that has none."""
    return f"case-{sha256(canonical_bytes(present(like=like, given=given_as_data)))[7:19]}"


def _picker(places: Sequence[int]) -> Callable[[list[str]], tuple[str, ...]]:
    if len(places) > 1:
        return itemgetter(*places)
    return (lambda cells: (cells[places[0]],)) if places else (lambda cells: ())


def _plain_value(column: Column) -> Callable[[str], Value]:
    """Reads a bare numeral or ISO date that the field plainly accepts, and gives None for any other cell."""
    field, spellings = column.field, column.spellings
    if column.value_map or any(map(re.compile("[0-9]").search, column.blanks)):
        return lambda cell: None
    has_point = field.type == "number" and spellings.point_is_plain and spellings.decimal != "comma"
    places = (MAX_PLACES if field.places is None else field.places) if has_point else 0
    low, high = field.min, field.max

    def number(cell: str) -> Value:
        if len(cell) < 20 and cell.isdigit() and cell.isascii():
            return int(cell)
        found = PLAIN_NUMERAL.fullmatch(cell)
        return from_digits(*found.groups("")) if found and len(found[2] or "") <= places else None

    def day(cell: str) -> Value:
        return read_date(cell) if ISO_DATE.fullmatch(cell) else None

    read = number if field.is_numeric else day if field.type == "date" else lambda cell: None

    def bounded(cell: str) -> Value:
        value = read(cell)
        is_outside = value is None or (low is not None and value < low) or (high is not None and value > high)
        return None if is_outside else value

    return read if low is None and high is None else bounded


def _input_reader(column: Column) -> Callable[[str], Value]:
    plain = _plain_value(column)
    return lambda cell: read_value(column.field, column.raw(cell)) if (value := plain(cell)) is None else value


def _output_reader(column: Column) -> Callable[[str], Expectation | None]:
    plain = _plain_value(column)

    def read(cell: str) -> Expectation | None:
        if (value := plain(cell)) is not None:
            return Expectation("exactly", (value,))
        if column.is_blank(cell):
            return None
        if str(raw := column.raw(cell)).strip().lower() == REFUSED:
            raise InputError("the general reader tells whether this is a refusal")
        return read_expectation(column.field, raw)

    return read


class Shortcut:
    def __init__(self, table: "Table") -> None:
        columns, self.table, self.spec = table.columns, table, table.spec
        self.width, self.id_at = len(table.grid.headings), table.special.get("id")
        self.inputs = [name for name in table.contract.inputs if name in columns.index]
        self.outputs = [name for name in table.contract.outputs if name in columns.index]
        self.words = [name for name in _WORDS if name in table.special]
        self.input_cells, self.output_cells, self.word_cells = (
            _picker([columns.index[name] for name in names]) for names in (self.inputs, self.outputs, self.words)
        )
        self.values = [Memo(_input_reader(columns.readers[name])) for name in self.inputs]
        self.data = [
            Memo(lambda cell, name=name, values=values: value_to_data(table.fields[name], values[cell]))  # type: ignore[misc]
            for name, values in zip(self.inputs, self.values, strict=True)
        ]
        self.expectations = {name: _output_reader(columns.readers[name]) for name in self.outputs}
        self.expects, self.grounds = Memo(self._expect), Memo(self._grounds)
        self.notes = columns.notes
        self.no_notes: dict[str, str] = {}

    def _expect(self, cells: tuple[str, ...]) -> dict[str, Expectation]:
        expect = {}
        for at, name in enumerate(self.outputs):
            if (wanted := self.expectations[name](cells[at])) is not None:
                expect[name] = wanted
        return expect

    def _grounds(self, cells: tuple[str, ...]) -> tuple[str, str, tuple[Citation, ...]]:
        words = dict.fromkeys(_WORDS, "") | dict(zip(self.words, map(shapes.prose, cells), strict=True))
        return words["because"] or self.spec.because, words["story"], self.table.cites(words["source"], words["quote"])

    def case(self, cells: list[str]) -> Case | None:
        """None for a row that the general reader must take, which also says what is wrong with it."""
        if len(cells) != self.width:
            return None
        written, notes = self.input_cells(cells), self.no_notes
        try:
            expect = self.expects[self.output_cells(cells)]
            given = dict(zip(self.inputs, map(getitem, self.values, written)))  # noqa: B905
            because, story, cites = self.grounds[self.word_cells(cells)]
            if self.notes:
                notes = {
                    shapes.text(name): text for name, at in self.notes.items() if (text := shapes.prose(cells[at]))
                }
        except InputError:
            return None
        if self.id_at is None or not (key := cells[self.id_at]):
            key = id_for(self.spec.like, dict(zip(self.inputs, map(getitem, self.data, written), strict=True)))
        elif not is_plain_id(key):
            return None
        return Case(
            id=key,
            given=given,
            expect=expect,
            like=self.spec.like,
            story=story,
            because=because,
            basis=self.spec.basis,
            origin=self.table.origin,
            cites=cites,
            notes=notes,
        )
