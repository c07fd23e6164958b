"""Gold rows as a reviewer reads them: a reference is shown by the business key of the row that it points at."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rules.errors import shorten
from rules.oracle.stored.gold import Cell, GoldTable, Tables, in_memory
from rules.oracle.stored.records import Terms, classification_in
from rules.state.database import identifier
from rules.wording import counted

Row = dict[str, Cell]
MAX_DEPTH, MAX_CELL = 3, 120
NOTHING = "nothing"


@dataclass(frozen=True)
class Shown:
    text: str
    is_blank: bool = False


def cell_words(cell: Cell) -> Shown:
    if cell is None or cell == "":
        return Shown(NOTHING if cell is None else "empty text", is_blank=True)
    return Shown(counted(len(cell), "byte") if isinstance(cell, bytes) else shorten(str(cell), MAX_CELL))


class GoldRows:
    """Where a table is not classified yet, its foreign and unique keys stand in."""

    def __init__(self, database: sqlite3.Connection, tables: Tables, terms: Terms) -> None:
        self.database, self.tables, self.terms = database, {table.name: table for table in tables}, terms

    def _select(self, table: GoldTable, rest: str, *values: Cell) -> list[Row]:
        rows = self.database.execute(f"SELECT * FROM {identifier(table.name)} {rest}", values)
        return [dict(zip(table.names, row, strict=True)) for row in rows]

    def sample(self, name: str, count: int, filled: str = "") -> list[Row]:
        """Spread evenly over the table, or over the rows in which the column `filled` holds something."""
        table = self.tables[name]
        where = f"WHERE {identifier(filled)} IS NOT NULL" if filled else ""
        [size] = self.database.execute(f"SELECT count(*) FROM {identifier(name)} {where}").fetchone()
        places = sorted({at * size // count for at in range(count)})
        return [row for at in places for row in self._select(table, f"{where} LIMIT 1 OFFSET ?", at)]

    def between(self, name: str, start: int, stop: int) -> list[Row]:
        return self._select(self.tables[name], "LIMIT ? OFFSET ?", stop - start, start)

    def key_of(self, name: str) -> tuple[str, ...]:
        table, own = self.tables[name], classification_in(self.terms, name)
        if own and own.columns and set(own.columns.key) <= set(table.names):
            return own.columns.key
        texts = [each.name for each in table.columns if "CHAR" in each.type or "TEXT" in each.type]
        return (
            min(table.unique, key=len, default=())
            or tuple(dict.fromkeys([*texts[:1], *table.primary]))
            or tuple(table.names[:1])
        )

    def _target(self, name: str, column: str) -> tuple[GoldTable, str] | None:
        """The table that a column points at, and the column there that it matches."""
        own = classification_in(self.terms, name)
        link = next((link for link in self.tables[name].links if link.columns == (column,)), None)
        declared = own.columns.refers.get(column) if own and own.columns else None
        if (parent := self.tables.get(declared or (link.table if link else ""))) is None:
            return None
        theirs = classification_in(self.terms, parent.name)
        choices = [
            *([theirs.columns.id or theirs.columns.key[0]] if declared and theirs and theirs.columns else []),
            *(link.to if link and link.table == parent.name else ()),
            *parent.primary,
        ]
        return next(((parent, each) for each in choices if each in parent.names), None)

    def name_of(self, table: str, row: Row, depth: int = 0) -> str:
        parts = [self.shown(table, column, row[column], depth) for column in self.key_of(table)]
        return ", ".join(part.text for part in parts if not part.is_blank) or NOTHING

    def shown(self, table: str, column: str, cell: Cell, depth: int = 0) -> Shown:
        if cell is None or depth >= MAX_DEPTH or not (target := self._target(table, column)):
            return cell_words(cell)
        parent, matched = target
        if not (found := self._select(parent, f"WHERE {identifier(matched)} = ? LIMIT 1", cell)):
            return Shown(f"{cell_words(cell).text}, which is no row of {parent.name}")
        return Shown(self.name_of(parent.name, found[0], depth + 1))

    def cells(self, table: str, row: Row, columns: Sequence[str]) -> list[Shown]:
        return [self.shown(table, column, row[column]) for column in columns]


@contextmanager
def gold_rows(tables: Tables, terms: Terms) -> Iterator[GoldRows]:
    with in_memory(tables) as database:
        yield GoldRows(database, tables, terms)
