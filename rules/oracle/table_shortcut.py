"""The quick way through a text table's ordinary rows. They are read in batches, a column at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, repeat
from operator import is_
from typing import TYPE_CHECKING, Any

from rules.canonical import canonical_bytes, canonical_rows, objects_of, present, sha256
from rules.contract.batches import AS_DATA, are_texts, rows_of
from rules.errors import InputError
from rules.oracle.record_reader import is_plain_id
from rules.oracle.records import Case
from rules.oracle.table_cells import ODD, CellReader
from rules.tables.sheets import Row

if TYPE_CHECKING:
    from rules.oracle.tables import Table

BATCH = 2_000
Columns = dict[str, list[Any]]


def _id_from(text: bytes) -> str:
    return f"case-{sha256(text)[7:19]}"


def id_for(like: str, given_as_data: dict[str, Any]) -> str:
    """The id of a row that has none."""
    return _id_from(canonical_bytes(present(like=like, given=given_as_data)))


def _prose(cells: Sequence[str]) -> list[str]:
    if are_texts(cells):
        return [cell.replace("\r\n", "\n").strip() for cell in cells]
    return [_prose([cell])[0] if are_texts([cell]) else ODD for cell in cells]


class _OddRows(Exception):
    def __init__(self, flags: list[bool]) -> None:
        self.flags = flags


def _unless_odd(columns: Columns) -> Columns:
    if odd := [column for column in columns.values() if any(map(is_, column, repeat(ODD)))]:
        raise _OddRows([any(map(is_, row, repeat(ODD))) for row in zip(*odd, strict=True)])
    return columns


class Shortcut:
    def __init__(self, table: "Table") -> None:
        readers, contract = table.columns.readers, table.contract
        self.table, self.spec, self.index = table, table.spec, table.columns.index
        self.inputs = {name: CellReader(readers[name], output=False) for name in contract.inputs if name in readers}
        self.outputs = {name: CellReader(readers[name], output=True) for name in contract.outputs if name in readers}

    def cases(self, rows: Sequence[Row]) -> Iterator[Case | None]:
        """One for each row, or None for a row that the general reader must take. That also says what is wrong."""
        if not self.inputs or not are_texts(list(self.table.columns.notes)):
            return repeat(None)
        batches = ([cells for _, cells in rows[start : start + BATCH]] for start in range(0, len(rows), BATCH))
        return chain.from_iterable(map(self._batch, batches))

    def _batch(self, rows: list[list[str]]) -> Sequence[Case | None]:
        width = len(self.table.grid.headings)
        try:
            if set(map(len, rows)) != {width}:
                raise _OddRows([len(cells) != width for cells in rows])
            return self._cases(list(zip(*rows, strict=True)), len(rows))
        except _OddRows as odd:
            usual = [not flag for flag in odd.flags]
        cases = iter(self._batch(list(compress(rows, usual))) if any(usual) else ())
        return [next(cases) if flag else None for flag in usual]

    def _cases(self, cells: list[tuple[str, ...]], count: int) -> list[Case]:
        table, spec, index = self.table, self.spec, self.index
        # Outputs come first: the inputs of a row that must be refused are read by other rules.
        outputs = _unless_odd({name: reader.read(cells[index[name]]) for name, reader in self.outputs.items()})
        inputs = _unless_odd({name: reader.read(cells[index[name]]) for name, reader in self.inputs.items()})
        notes = _unless_odd({name: _prose(cells[at]) for name, at in table.columns.notes.items()})
        words = _unless_odd({name: _prose(cells[at]) for name, at in table.special.items()})
        words = _unless_odd(words | {"id": self._ids(words.get("id"), inputs), "cites": self._cites(words, count)})
        like, basis, origin, usual_because = spec.like, spec.basis, table.origin, spec.because
        return [
            Case(
                id=key,
                given=given,
                expect=expect,
                like=like,
                story=story,
                because=because or usual_because,
                basis=basis,
                origin=origin,
                cites=cites,
                notes=noted,
            )
            for key, given, expect, because, story, cites, noted in zip(
                words["id"],
                rows_of(inputs, count),
                _expects(outputs, count),
                words.get("because", repeat("")),
                words.get("story", repeat("")),
                words["cites"],
                rows_of({name: [text or None for text in texts] for name, texts in notes.items()}, count, None)
                if notes
                else repeat({}),
                strict=False,
            )
        ]

    def _ids(self, written: list[str] | None, inputs: Columns) -> list[str]:
        if written and all(map(is_plain_id, written)):
            return written
        fields, like = self.table.contract.inputs, self.spec.like
        givens = objects_of({name: AS_DATA.column(fields[name], values) for name, values in inputs.items()})
        made = map(_id_from, canonical_rows({"given": givens} | ({"like": repeat(like)} if like else {})).split(b"\n"))
        if written is None:
            return list(made)
        return [key if is_plain_id(key) else ODD if key else other for key, other in zip(written, made, strict=True)]

    def _cites(self, words: Columns, count: int) -> list[Any]:
        if "quote" not in words:
            return [self.spec.cites] * count
        return list(map(self._cited, words.get("source", repeat("")), words["quote"]))

    def _cited(self, source: str, quote: str) -> Any:
        try:
            return self.table.cites(source, quote)
        except InputError:
            return ODD


def _expects(outputs: Columns, count: int) -> list[dict[str, Any]]:
    """Rows whose cells are equal have the very same expectations, and share one mapping of them."""
    ids = [map(id, column) for column in outputs.values()]
    keys = list(ids[0] if len(ids) == 1 else zip(*ids, strict=True)) or [0] * count
    places = dict(zip(keys, range(count), strict=True))
    if len(places) > count // 2:
        return rows_of(outputs, count, None)
    distinct = {name: [column[at] for at in places.values()] for name, column in outputs.items()}
    return list(map(dict(zip(places, rows_of(distinct, len(places), None), strict=True)).__getitem__, keys))
