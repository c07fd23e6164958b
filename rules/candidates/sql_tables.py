"""The inputs as SQLite tables."""

import json
import sqlite3
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from rules.contract.fields import Field
from rules.errors import InputError, quoted

INPUTS = "inputs"
# A number is REAL even when it is whole, so that `amount / 12` is never an integer division.
_COLUMN_TYPES = {"boolean": "INTEGER", "integer": "INTEGER", "number": "REAL"}
_TAGS: dict[str, Callable[[str], Any]] = {"$number": float, "$integer": int, "$date": str}
Given = dict[str, Any]


def _plain(raw: Any) -> Any:
    if isinstance(raw, list):
        return [_plain(item) for item in raw]
    if not isinstance(raw, dict):
        return raw
    for tag, read in _TAGS.items():
        if tag in raw:
            return read(raw[tag])
    return {name: _plain(inner) for name, inner in raw.items()}


def cell(raw: Any) -> Any:
    """A value from the wire as SQLite holds it. A list or group is JSON."""
    if not isinstance(raw, dict | list):
        return raw
    plain = _plain(raw)
    return json.dumps(plain, ensure_ascii=False) if isinstance(plain, dict | list) else plain


@dataclass(frozen=True)
class Table:
    """`rows` gives, for one input, each row as a mapping from column to value."""

    name: str
    columns: dict[str, Field]
    rows: Callable[[Given], list[Any]]

    def create(self, connection: sqlite3.Connection) -> None:
        columns = ", ".join(f'"{name}" {_COLUMN_TYPES.get(spec.type, "TEXT")}' for name, spec in self.columns.items())
        try:
            connection.execute(f'CREATE TABLE "{self.name}" ({columns or "[no inputs]"})')
        except sqlite3.Error as error:
            raise InputError(f"the table {quoted(self.name)} cannot be made ({error}); rename the field") from None

    def filler(self, connection: sqlite3.Connection, read: Collection[str]) -> Callable[[Given], None]:
        """Fills in only the columns that the query reads."""
        names = [name for name in self.columns if name in read]
        listed, marks = ", ".join(f'"{name}"' for name in names), ", ".join("?" * len(names))
        empty = f'DELETE FROM "{self.name}"'
        insert = f'INSERT INTO "{self.name}" ' + (f"({listed}) VALUES ({marks})" if names else "DEFAULT VALUES")

        def fill(given: Given) -> None:
            connection.execute(empty)
            connection.executemany(insert, [[cell(row.get(name)) for name in names] for row in self.rows(given)])

        return fill


def tables_for(inputs: dict[str, Field]) -> list[Table]:
    own = [_table(name, spec) for name, spec in inputs.items() if spec.of or spec.fields]
    if any(table.name.lower() == INPUTS for table in own):
        return own
    return [Table(INPUTS, inputs, lambda given: [given]), *own]


def _table(name: str, spec: Field) -> Table:
    columns = (spec.of or spec).fields

    def rows(given: Given) -> list[Any]:
        held: Any = given.get(name)
        if not isinstance(held, list if spec.of else dict):
            return []
        if not columns:
            return [{"value": item} for item in held]
        return [item if isinstance(item, dict) else {} for item in held] if spec.of else [held]

    return Table(name, columns or {"value": spec.item}, rows)
