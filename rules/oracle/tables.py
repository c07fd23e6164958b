"""Cases from a table: a column for each input and output, a row for each case."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import repeat
from typing import Any

from msgspec import Struct

from rules import shapes
from rules.citation import Citation, read_citations
from rules.contract.values import read_value, values_to_data, word_is_state
from rules.errors import InputError, Problem, Problems, quoted, within
from rules.oracle.contract import Contract
from rules.oracle.expectations import read_expectation
from rules.oracle.exported_rows import DETAILS, ExportedRows
from rules.oracle.oracle import Placer
from rules.oracle.record_reader import read_id
from rules.oracle.records import REFUSED, Case, Origin, Record
from rules.oracle.table_columns import Columns, Headings
from rules.oracle.table_joins import Join, sheet_for, without_joined_sheets
from rules.oracle.table_margins import Margins, filled
from rules.oracle.table_shortcut import Shortcut, id_for
from rules.oracle.table_spec import SPECIAL_COLUMNS, TableSpec, is_joinable
from rules.tables.columns import text_of
from rules.tables.formats import Book
from rules.tables.grid import Grid, find_grid, listed

Seen = dict[str, tuple[str, int, Case]]  # For each id, the table and row that first had it, and its case.


class Reading(Struct, frozen=True):
    """What a row gave: a case, or problems, or for a repeat neither. Row 0 stands for the table as a whole."""

    row: int
    case: Case | None = None
    problems: tuple[Problem, ...] = ()


class _RowPlacer(Struct, frozen=True, gc=False):
    """A fifth of the size of a `partial`, and there is one for every row."""

    table: "Table"
    row: int

    def __call__(self, problem: Problem) -> Problem:
        return self.table.placed(self.row, problem)


class Table:
    """Reads one table, from the files that `open_file` gives. `warnings` is complete once every row has been read."""

    def __init__(
        self,
        spec: TableSpec,
        open_file: Callable[[str], Book],
        contract: Contract,
        sources: list[str],
        origin: Origin,
        grid: Grid | None = None,
    ) -> None:
        self.spec, self.contract, self.sources, self.origin = spec, contract, sources, spec.origin or origin
        self.fields = contract.fields
        self.headings = Headings(self.fields, SPECIAL_COLUMNS, spec.columns)
        with within(spec.file):
            book = open_file(spec.file)
            self.grid = grid or find_grid(
                without_joined_sheets(book, self.fields, spec), self.headings.recognises, spec.layout
            )
        several = isinstance(book, list) and len(book) > 1
        self.place = (spec.file, f"sheet {quoted(self.grid.sheet)}") if several else (spec.file,)
        self.joins = self._open_joins(book, open_file)
        with within(*self.place):
            required = [name for name in contract.inputs if name not in self.joins and not spec.like]
            self.columns = Columns(self.grid, spec, self.headings, required)
            if self.joins and "id" not in self.columns.index:
                raise InputError(f"add an “id” column, by which the rows of {next(iter(self.joins))} find their case")
        self.special = {n: at for n, at in self.columns.index.items() if n in SPECIAL_COLUMNS and n not in self.fields}
        self._warnings = list(self.grid.warnings)
        self._noted: dict[str, str] = {}
        self.cites = lru_cache(maxsize=1024)(self._citations)
        self._readers: dict[tuple[str, bool], Callable[[Any], Any]] = {
            (name, outside): partial(read_value, field, outside=outside)
            for name, field in contract.inputs.items()
            for outside in (False, True)
        } | {(name, False): partial(read_expectation, field) for name, field in contract.outputs.items()}
        self.exported = ExportedRows(self) if DETAILS in self.columns.notes else None

    def _open_joins(self, book: Book, open_file: Callable[[str], Book]) -> dict[str, Join]:
        joins = {}
        for name, field in self.fields.items():
            own_sheet = sheet_for(name, field, book, self.grid.sheet) if is_joinable(field) else ""
            if spec := self.spec.join.get(name) or (own_sheet and TableSpec(sheet=own_sheet)):
                file, output = spec.file or self.spec.file, name in self.contract.outputs
                decimal, dates = spec.decimal or self.spec.decimal, spec.dates or self.spec.dates
                with within(file, *([f"sheet {quoted(spec.sheet)}"] if spec.sheet else [])):
                    whole = replace(
                        spec, file=file, decimal=decimal, dates=dates, blanks=spec.blanks or self.spec.blanks
                    )
                    joins[name] = Join(name, field, whole, open_file(file), output=output)
        return joins

    @property
    def warnings(self) -> list[str]:
        unasked = [name for name in self._noted if name in self.columns.notes and name not in self.spec.notes]
        notes = [f"the column {quoted(name)} is no input or output, and is kept as a note" for name in unasked]
        own = [f"{self.spec.file}: {warning}" for warning in [*self._warnings, *self.columns.warnings, *notes]]
        return own + [warning for join in self.joins.values() for warning in join.warnings]

    def placed(self, row: int, problem: Problem) -> Problem:
        if any(problem.place[: len(join.place)] == join.place for join in self.joins.values()):
            return problem
        return self.columns.placed(row, problem).inside(*self.place)

    def cases(self, seen: Seen) -> list[tuple[Record, Placer]]:
        """Raises every problem at once. `seen` is shared by an oracle's tables. The rows are then let go."""
        problems = Problems()
        found: list[tuple[Record, Placer]] = []
        for reading in self.readings(seen):
            if reading.case:
                found.append((reading.case, _RowPlacer(self, reading.row)))
            else:
                problems.extend(reading.problems)
        self.grid.rows.clear()
        problems.raise_any()
        return found

    def readings(self, seen: Seen) -> Iterator[Reading]:
        columns, margins, file, short = self.columns, Margins(self.columns, self.headings), self.spec.file, []
        last_input = max((columns.index[name] for name in self.contract.inputs if name in columns.index), default=0)
        for (number, cells), quick in zip(self.grid.rows, self._shortcut(), strict=False):
            if quick and number not in margins.rows and seen.setdefault(quick.id, (file, number, quick))[2] is quick:
                if quick.notes:
                    self._noted |= quick.notes
                yield Reading(number, quick)
                continue
            try:
                case = quick or self._case(columns.filled_out(cells))
            except InputError as error:
                if number not in margins.rows:
                    yield Reading(number, problems=tuple(self.placed(number, each) for each in error.problems))
                    continue
                self._warnings.append(f"row {number} is taken as a remark, not a case: {_words(cells)}")
                if clashes := margins.unit_clashes(number):
                    yield Reading(0, problems=tuple(self.placed(number, each) for each in clashes))
                continue
            if number in margins.rows and not case.is_answered and len(filled(cells)) < len(columns.index) - 1:
                self._warnings.append(f"row {number} is read as a case, but may be a remark: {_words(cells)}")
            if len(cells) <= last_input and self.grid.separator:
                short.append(number)
            if case.notes:
                self._noted |= case.notes
            yield self._unless_seen(number, case, seen)
        if strays := [problem for join in self.joins.values() for problem in join.strays()]:
            yield Reading(0, problems=tuple(strays))
        if short:
            self._warnings.append(
                f"these rows end early, and the inputs that they lack are read as blank: {listed(short)}"
            )
        if not self.grid.rows:
            self._warnings.append("the table has no rows")

    def _shortcut(self) -> Iterator[Case | None]:
        """A workbook's cells that look alike may store different values, so they take the long way."""
        is_plain = self.grid.separator and not self.joins and not self.columns.unit_index and not self.exported
        return Shortcut(self).cases(self.grid.rows) if is_plain else repeat(None)

    def _unless_seen(self, number: int, case: Case, seen: Seen) -> Reading:
        file, row, first = seen.setdefault(case.id, (self.spec.file, number, case))
        if first is case:
            return Reading(number, case)
        if (first.like, first.given) != (case.like, case.given):
            problem = Problem(f"this id is already used at {file}, row {row}", ("id",))
        elif (first.expect, first.refused) != (case.expect, case.refused):
            problem = Problem(f"row {row} of {file} gives the same inputs another answer")
        else:
            self._warnings.append(f"row {number} repeats row {row} of {file}, and is counted once")
            return Reading(number)
        return Reading(number, problems=(self.placed(number, problem),))

    def _case(self, cells: list[str]) -> Case:
        if self.exported:
            return self.exported.case(cells)
        notes: dict[str, str] = {}
        problems: list[Problem] = []
        special = {}
        for name, at in self.special.items():
            try:
                if text := shapes.prose(text_of(cells[at])):
                    special[name] = read_id(text) if name == "id" else text
            except InputError as error:
                problems += [problem.inside(name) for problem in error.problems]
        for heading, at in self.columns.notes.items():
            try:
                if text := shapes.prose(str(cells[at])):
                    notes[shapes.text(heading)] = text
            except InputError as error:
                problems += [problem.inside(f"column {quoted(heading)}") for problem in error.problems]
        claim = self._claim(cells, notes, problems)
        try:
            cites = self.cites(special.get("source", ""), special.get("quote", ""))
        except InputError as error:
            problems += [Problem(problem.cause, ("quote",)) for problem in error.problems]
        if problems:
            raise InputError(problems)
        spec = self.spec
        return Case(
            id=special.get("id") or id_for(spec.like, values_to_data(self.contract.inputs, claim["given"])),
            like=spec.like,
            story=special.get("story", ""),
            because=special.get("because") or spec.because,
            basis=spec.basis,
            origin=self.origin,
            cites=cites,
            notes=notes,
            **claim,
        )

    def _citations(self, source: str, quote: str) -> tuple[Citation, ...]:
        if not quote:
            return self.spec.cites
        if not source and len(self.sources) != 1:
            raise InputError("add a “source” column to say which source this quotes" if self.sources else _NO_SOURCE)
        return (*self.spec.cites, *read_citations({"source": source or self.sources[0], "quote": quote}))

    def _claim(self, cells: list[str], notes: dict[str, str], problems: list[Problem]) -> dict[str, Any]:
        columns, key = self.columns, cells[self.columns.index["id"]].strip() if self.joins else ""
        joined = [name for name, join in self.joins.items() if key and key in join.rows]
        for name in joined:
            self.joins[name].claimed.add(key)
        outputs = [name for name in self.contract.outputs if name in joined or not columns.is_blank(name, cells)]
        refused = bool(outputs) and all(name not in joined and self._refuses(name, cells) for name in outputs)
        inputs = [name for name in self.contract.inputs if name in columns.index or name in self.joins]
        values = {}
        for name in inputs if refused else inputs + outputs:
            read = self._readers[name, refused]
            try:
                if name in joined:
                    values[name] = self._joined(name, key, cells, notes, refused)
                elif name in self.joins and columns.is_blank(name, cells):
                    values |= self._without_rows(name, refused)
                else:
                    values[name] = columns.value(name, cells, read, notes, outside=refused)
            except InputError as error:
                problems += error.problems
        expect = {name: values.pop(name) for name in outputs if name in values}
        return {"given": values, "expect": expect, "refused": refused}

    def _refuses(self, name: str, cells: list[str]) -> bool:
        cell, value_map = cells[self.columns.index[name]], self.spec.values.get(name)
        word = value_map.value(cell) if value_map and value_map.lists(cell) else cell
        return str(word).strip().lower() == REFUSED and word_is_state(self.fields[name], REFUSED)

    def _joined(self, name: str, key: str, cells: list[str], notes: dict[str, str], refused: bool) -> Any:
        if not self.columns.is_blank(name, cells):
            raise InputError(f"this is also given by rows of {self.joins[name].place[-1]}; keep one of the two", name)
        raw = self.joins[name].raw(key, notes, outside=refused)
        with within(name):
            return self._readers[name, refused](raw)

    def _without_rows(self, name: str, refused: bool) -> dict[str, Any]:
        """Having no rows is like being blank, so it is never an empty list where it could mean unknown."""
        field = self.fields[name]
        with within(name):
            if field.may_be_unknown or field.type == "list":
                return {name: self._readers[name, refused](None if field.may_be_unknown else [])}
            raise InputError(f"the case has no row in {self.joins[name].place[-1]}")


_NO_SOURCE = "the oracle has no source for this to quote; add one first"


def _words(cells: list[str]) -> str:
    return quoted(" ".join(filled(cells)))
