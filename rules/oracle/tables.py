"""Cases from a table: a column for each input and output, a row for each case."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rules import shapes
from rules.canonical import digest, present
from rules.citation import Citation, read_citations
from rules.contract.fields import Field, read_name
from rules.contract.patterns import matches
from rules.contract.values import values_to_data, word_is_state
from rules.errors import InputError, Problem, Problems, quoted, shorten, suggest
from rules.oracle.contract import Contract
from rules.oracle.grid import Grid, read_grid
from rules.oracle.oracle import Placer
from rules.oracle.record_reader import read_record
from rules.oracle.records import REFUSED, Case, Origin, Record
from rules.oracle.spellings import DATE_ORDERS, DECIMAL_MARKS, Spellings
from rules.oracle.structured_text import read_json

SPECIAL_COLUMNS = ("id", "because", "story", "quote", "source")


@dataclass(frozen=True)
class TableSpec:
    file: str
    sheet: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    ignore: tuple[str, ...] = ()
    like: str = ""
    because: str = ""
    cites: tuple[Citation, ...] = ()
    decimal: str = ""
    dates: str = ""


def read_table_spec(raw: Any, contract: Contract) -> TableSpec:
    if isinstance(raw, str):
        return TableSpec(shapes.prose(raw))
    readers = {
        "file": shapes.prose,
        "sheet": shapes.prose,
        "columns": shapes.by_name(shapes.one_of([*contract.fields, *SPECIAL_COLUMNS])),
        "ignore": shapes.each(shapes.prose),
        "like": read_name,
        "because": shapes.prose,
        "cites": read_citations,
        "decimal": shapes.one_of(DECIMAL_MARKS),
        "dates": shapes.one_of(DATE_ORDERS),
    }
    return TableSpec(**shapes.entries(shapes.mapping(raw, readers, required=["file"]), readers))


def _plain(heading: str) -> str:
    return " ".join(re.split(r"[\s_-]+", unicodedata.normalize("NFKC", heading).casefold())).strip()


class Table:
    """Reads one table. `cases` raises every problem at once; `warnings` is complete once it has returned."""

    def __init__(self, spec: TableSpec, content: bytes, contract: Contract, sources: list[str], origin: Origin) -> None:
        self.spec, self.contract, self.sources, self.origin = spec, contract, sources, origin
        self.fields = contract.fields
        self.warnings: list[str] = []
        targets = self._targets()
        self.grid: Grid = read_grid(
            spec.file, content, lambda cell: cell.strip() in self.fields or _plain(cell) in targets
        )
        self.columns, self.notes = self._bind_columns(targets)
        self.spellings = Spellings.of_table(
            Spellings(spec.decimal, spec.dates),
            self.grid.separator,
            self._cells("integer", "number"),
            self._cells("date"),
        )

    def _targets(self) -> dict[str, str]:
        """Later entries win: a field comes before a special column, and `columns` before both."""
        targets = {name: name for name in SPECIAL_COLUMNS}
        for name, spec in self.fields.items():
            titles = [spec.label, f"{spec.title(name)} ({spec.unit})" if spec.unit else ""]
            targets |= {_plain(title): name for title in titles if title}
        targets |= {_plain(name): name for name in self.fields}
        return targets | {_plain(heading): name for heading, name in self.spec.columns.items()}

    def _bind_columns(self, targets: dict[str, str]) -> tuple[dict[str, int], dict[str, int]]:
        columns: dict[str, int] = {}
        notes: dict[str, int] = {}
        problems, row = Problems(), f"row {self.grid.header_row}"
        ignored, mapped = set(map(_plain, self.spec.ignore)), set(map(_plain, self.spec.columns))
        for index, heading in enumerate(self.grid.headings):
            exact = heading in self.fields and _plain(heading) not in mapped
            target = heading if exact else targets.get(_plain(heading))
            if _plain(heading) in ignored:
                continue
            if target is None:
                notes[heading if heading and heading not in notes else f"column {index + 1}"] = index
            elif target in columns:
                problems.add(f"columns {columns[target] + 1} and {index + 1} both hold {target}", row)
            else:
                columns[target] = index
        for heading in self.spec.columns:
            if _plain(heading) not in map(_plain, self.grid.headings):
                problems.add(f"there is no column {quoted(heading)}{suggest(heading, self.grid.headings)}", row)
        for name in self.contract.inputs:
            if name not in columns and not self.spec.like:
                problems.add(
                    f"no column holds the input {name}; the headings are {quoted(', '.join(self.grid.headings))}", row
                )
        problems.raise_any()
        return columns, notes

    def _cells(self, *types: str) -> set[str]:
        indexes = [
            index for name, index in self.columns.items() if name in self.fields and self.fields[name].type in types
        ]
        return {cells[index].strip() for _, cells in self.grid.rows for index in indexes if index < len(cells)}

    def cases(self, unnamed: dict[str, tuple[str, Case]]) -> list[tuple[Record, Placer]]:
        """`unnamed` holds the rows with no id that this and earlier tables have had, and where."""
        problems = Problems()
        found: list[tuple[Record, Placer]] = []
        for number, cells in self.grid.rows:
            place = partial(self._place, number)
            try:
                case, named = self._case(cells)
            except InputError as error:
                problems.extend(map(place, error.problems))
                continue
            here = f"row {number} of {self.spec.file}"
            first_row, first = (here, case) if named else unnamed.setdefault(case.id, (here, case))
            if first is case:
                found.append((case, place))
            elif (first.expect, first.refused) == (case.expect, case.refused):
                self.warnings.append(f"{self.spec.file}: row {number} repeats {first_row}, and is counted once")
            else:
                problems.extend([place(Problem(f"{first_row} gives the same inputs another answer"))])
        problems.raise_any()
        last_input = max((self.columns[name] for name in self.contract.inputs if name in self.columns), default=0)
        if short := [number for number, cells in self.grid.rows if len(cells) <= last_input]:
            rows = shorten(", ".join(map(str, short)))
            self.warnings.append(
                f"{self.spec.file}: these rows end early, and the inputs that they lack are read as blank: {rows}"
            )
        for heading in dict.fromkeys(heading for case, _ in found for heading in case.notes):
            self.warnings.append(
                f"{self.spec.file}: the column {quoted(heading)} is no input or output, and is kept as a note"
            )
        if not found:
            self.warnings.append(f"{self.spec.file}: the table has no rows")
        return found

    def _place(self, row: int, problem: Problem) -> Problem:
        path = problem.place[1:] if problem.place[:1] in (("given",), ("expect",)) else problem.place
        name = {"cites": "quote"}.get(path[0], path[0]) if path else ""
        if name in self.columns:
            path = (f"column {quoted(self.grid.headings[self.columns[name]])}", *path[1:])
        return Problem(problem.cause, (self.spec.file, f"row {row}", *path))

    def _case(self, cells: list[str]) -> tuple[Case, bool]:
        width = len(self.grid.headings)
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"the row has more values than the header's {width}; put quotes around text that holds a separator"
            )
        cells = cells + [""] * (width - len(cells))
        row = {name: cells[index] for name, index in self.columns.items()}
        special = {name: row[name].strip() for name in SPECIAL_COLUMNS if name in row and name not in self.fields}
        problems = Problems()
        raw = present(
            id=special.get("id") or "unnamed",
            kind="case",
            like=self.spec.like,
            story=special.get("story"),
            because=special.get("because") or self.spec.because,
            notes={heading: cells[index] for heading, index in self.notes.items() if cells[index].strip()},
            cites=self._citations(special),
            **self._values(row, problems),
        )
        with problems.at():
            case = read_record({"given": {}} | raw, self.contract, self.origin)
        problems.raise_any()
        assert isinstance(case, Case)
        if special.get("id"):
            return case, True
        inputs = present(like=case.like, given=values_to_data(self.contract.inputs, case.given))
        return replace(case, id=f"case-{digest(inputs)[7:19]}"), False

    def _citations(self, special: dict[str, str]) -> list[dict[str, Any]]:
        shared = [citation.to_data() for citation in self.spec.cites]
        if not special.get("quote"):
            return shared
        if not special.get("source") and len(self.sources) != 1:
            raise InputError("add a “source” column to say which source this quotes", "quote")
        return [*shared, {"source": special.get("source") or self.sources[0], "quote": special["quote"]}]

    def _values(self, row: dict[str, str], problems: Problems) -> dict[str, Any]:
        outputs = {name: row[name] for name in self.contract.outputs if row.get(name, "").strip()}
        refusals = [
            cell.strip().lower() == REFUSED and word_is_state(self.fields[name], REFUSED)
            for name, cell in outputs.items()
        ]
        refused = bool(refusals) and all(refusals)
        wanted = {name: row[name] for name in self.contract.inputs if name in row} | ({} if refused else outputs)
        values = {}
        for name, cell in wanted.items():
            with problems.at(name):
                values[name] = self._value(self.fields[name], cell, refused)
        expect = REFUSED if refused else {name: values.pop(name) for name in outputs if name in values}
        return {"given": values, "expect": expect}

    def _value(self, spec: Field, cell: str, outside: bool) -> Any:
        text = cell.strip()
        if not text:
            if not spec.may_be_unknown and spec.type != "text":
                raise InputError("the cell is blank, and this input may not be unknown")
            return None if spec.may_be_unknown else cell
        if spec.type == "text":
            return text if spec.pattern and not outside and not matches(cell, spec.pattern) else cell
        if text.lower() == "null" and word_is_state(spec, "null"):
            return None
        if text[0] in "[{" and text not in spec.choices:
            return read_json(text, numbers_as_text=True)
        if spec.is_numeric:
            return self.spellings.number(text)
        return self.spellings.date(text) if spec.type == "date" else text
