"""A list or group on a sheet of its own, with a row for each item and the id of its case."""

from dataclasses import replace
from functools import partial
from typing import Any

from rules.contract.fields import Field
from rules.contract.values import read_value
from rules.errors import InputError, Problem, quoted
from rules.oracle.table_columns import Columns, Headings
from rules.oracle.table_spec import TableSpec, is_joinable, joined_fields
from rules.tables.columns import text_of
from rules.tables.formats import Book
from rules.tables.grid import find_grid
from rules.tables.headers import plain
from rules.tables.sheets import Row

MAX_SHEET_NAME = 31


def sheet_for(name: str, field: Field, book: Book, taken: str) -> str:
    """The visible sheet that is named after the field, if there is one."""
    titles = {plain(title[:length]) for title in (name, field.title(name)) for length in (None, MAX_SHEET_NAME)}
    sheets = [sheet.name for sheet in book if not sheet.hidden] if isinstance(book, list) else []
    return next((sheet for sheet in sheets if sheet != taken and plain(sheet) in titles), "")


def without_joined_sheets(book: Book, fields: dict[str, Field], spec: TableSpec) -> Book:
    """The sheets among which to look for the cases, since a list's own may have more headings that are known."""
    if spec.sheet or not isinstance(book, list):
        return book
    joined = {sheet_for(name, field, book, "") for name, field in fields.items() if is_joinable(field)}
    joined |= {join.sheet for join in spec.join.values() if not join.file}
    others = [sheet for sheet in book if sheet.name not in joined]
    return others if any(sheet.rows and not sheet.hidden for sheet in others) else book


class Join:
    def __init__(self, name: str, field: Field, spec: TableSpec, book: Book, *, output: bool) -> None:
        self.name, self.field, self.output = name, field, output
        self.fields = joined_fields(name, field)
        self.is_of_groups = bool((field.of or field).fields)
        # Where the items have an id of their own, the case's goes in a column headed “case id”.
        self.key = "case id" if "id" in self.fields else "id"
        mapped = {
            heading: self.key if target == "id" != self.key else target for heading, target in spec.columns.items()
        }
        headings = Headings(self.fields, (self.key,), mapped)
        headings.targets = {"case id": self.key, "case": self.key} | headings.targets
        if not self.is_of_groups:
            headings.targets |= dict.fromkeys(["value", "item", plain(field.title(name))], name)
        grid = find_grid(book, headings.recognises, spec.layout)
        self.place = tuple(filter(None, [spec.file, grid.sheet and f"sheet {quoted(grid.sheet)}"]))
        required = [name for name, each in self.fields.items() if not each.optional]
        self.columns = Columns(grid, replace(spec, columns=mapped), headings, required)
        if self.key not in self.columns.index:
            raise InputError(f"no column is headed {quoted(self.key)}, to say which case each row belongs to")
        self.rows: dict[str, list[Row]] = {}
        at = self.columns.index[self.key]
        for number, cells in grid.rows:
            self.rows.setdefault("".join(cells[at : at + 1]).strip(), []).append((number, cells))
        self.claimed: set[str] = set()

    @property
    def warnings(self) -> list[str]:
        unread = [name for name, at in self.columns.notes.items() if any(self.columns.grid.distinct(at))]
        others = [f"the column {quoted(name)} is no part of {self.name}, and is left out" for name in unread]
        return [
            f"{', '.join(self.place)}: {each}"
            for each in [*self.columns.grid.warnings, *self.columns.warnings, *others]
        ]

    def _placed(self, number: int, problem: Problem) -> Problem:
        return self.columns.placed(number, problem).inside(*self.place)

    def raw(self, case_id: str, notes: dict[str, str], *, outside: bool) -> Any:
        items, problems = [], []
        for position, (number, cells) in enumerate(self.rows[case_id], 1):
            converted: dict[str, str] = {}
            try:
                if position > 1 and self.field.type == "group":
                    raise InputError(f"the case {quoted(case_id)} already has a row here, and {self.name} is no list")
                items.append(self._item(self.columns.filled_out(cells), converted, outside))
            except InputError as error:
                problems += [self._placed(number, problem) for problem in error.problems]
            notes |= {f"{self.name}, item {position}, {key}": text for key, text in converted.items()}
        if problems:
            raise InputError(problems)
        return items if self.field.type == "list" else items[0]

    def _item(self, cells: list[str], notes: dict[str, str], outside: bool) -> Any:
        text_of(cells[self.columns.index[self.key]])
        values, problems = {}, []
        for name, field in self.fields.items():
            if field.optional and self.columns.is_blank(name, cells):
                continue
            check = partial(self._checked, field, outside)
            try:
                values[name] = self.columns.value(name, cells, check, notes, outside=outside)
            except InputError as error:
                problems += error.problems
        if problems:
            raise InputError(problems)
        return values if self.is_of_groups else values[self.name]

    def _checked(self, field: Field, outside: bool, raw: Any) -> Any:
        """Read here as well as with its case, so that a problem is placed at its own cell."""
        read_value(field, raw, outside=outside, output=self.output)
        return raw

    def strays(self) -> list[Problem]:
        """The rows that no case has claimed."""
        return [
            self._placed(
                number, Problem(f"no case has the id {quoted(key)}" if key else "the id is blank", (self.key,))
            )
            for key, rows in self.rows.items()
            if key not in self.claimed
            for number, _ in rows
        ]
