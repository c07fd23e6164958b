"""The gold data in memory, with its references followed and its values as a person would write them."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any, TypeAlias

from rules.errors import InputError, quoted, suggest
from rules.state.contract import StateContract
from rules.state.database import Database, Row, Table
from rules.state.names import spelling
from rules.state.scenarios.declaration import Value
from rules.state.values import Reading, plain

RowId: TypeAlias = tuple[str, tuple[Any, ...]]
_EXACT = Context(prec=200, rounding=ROUND_HALF_UP)


def text_of(value: Any) -> str:
    if isinstance(value, bytes):
        raise InputError("it holds bytes, which nobody can type")
    return "" if value is None else value if isinstance(value, str) else str(plain(value))


def written(stored: Any, value: Value) -> str:
    text = text_of(stored)
    if not text:
        return ""
    if value.labels:
        if text not in value.labels:
            raise InputError(f"the gold holds {quoted(text)}, which `labels` does not name")
        return value.labels[text]
    try:
        if value.date_format:
            return datetime.fromisoformat(text).strftime(value.date_format)
        if value.divided_by or value.places is not None:
            number = _EXACT.divide(Decimal(text), value.divided_by or 1)
            return f"{number if value.places is None else _EXACT.quantize(number, Decimal(10) ** -value.places):f}"
    except (ValueError, ArithmeticError):
        raise InputError(f"{quoted(text)} is not a {'date' if value.date_format else 'number'}") from None
    return text


class GoldRows:
    """Tables and columns go by the contract's names, and those of the plain baseline by the gold's."""

    def __init__(self, contract: StateContract, gold: Database) -> None:
        self.contract, self.gold = contract, gold
        self._rows: dict[str, list[Row]] = {}
        self._indexes: dict[tuple[str, str], dict[str, list[Row]]] = {}
        self._identifying: dict[str, list[tuple[str, Callable[[Any], Any]]]] = {}

    def table(self, name: str) -> Table:
        if (table := self.gold.table(name)) is None:
            raise InputError(f"the gold has no table {quoted(name)}")
        return table

    def rows(self, table: str) -> list[Row]:
        if table not in self._rows:
            columns = None
            if own := self.contract.tables.get(table):
                columns = [name for name in own.columns if name in own.required or self.table(table).column(name)]
            self._rows[table] = list(self.gold.rows(table, columns))
        return self._rows[table]

    def cell(self, table: str, row: Row, column: str) -> Any:
        if (name := spelling(column, row)) is None:
            raise InputError(f"the gold's {table} has no column {quoted(column)}{suggest(column, row)}")
        return row[name]

    def having(self, table: str, column: str, text: str) -> list[Row]:
        if (table, column) not in self._indexes:
            index = self._indexes[table, column] = defaultdict(list)
            for row in self.rows(table):
                index[text_of(self.cell(table, row, column))].append(row)
        return self._indexes[table, column].get(text, [])

    def identity(self, table: str, row: Row) -> RowId:
        """The same for a row as it is read here, and as a finding gives it."""
        if table not in self._identifying:
            own, columns = self.contract.tables[table], self.table(table)
            found = ((name, columns.column(name)) for name in ([own.id] if own.id else own.key))
            self._identifying[table] = [(name, Reading(column).one) for name, column in found if column]
        return table, tuple(read(row.get(name)) for name, read in self._identifying[table])

    def target(self, table: str, column: str) -> tuple[str, str] | None:
        """The table and column that a reference points at."""
        found = self.table(table).column(column)
        key = self.table(table).foreign_keys.get(found.name if found else "")
        if table not in self.contract.tables:
            return key and (spelling(key[0], self.contract.compared_tables) or key[0], key[1])
        if (name := self.contract.tables[table].refers.get(column)) is None:
            return None
        if key and key[0] == self.table(name).name:
            return name, key[1]
        other = self.contract.tables.get(name)
        if not (columns := (other.id or other.key[0],) if other else self.table(name).primary_key):
            raise InputError(f"{table}.{column} refers to {name}, which has no primary key")
        return name, columns[0]

    def referred(self, table: str, row: Row, column: str) -> tuple[str, Row | None]:
        if (target := self.target(table, column)) is None:
            raise InputError(f"{column} refers to no table, so it cannot be followed")
        if (value := self.cell(table, row, column)) is None:
            return target[0], None
        if len(found := self.having(*target, text_of(value))) != 1:
            raise InputError(f"in the gold, {table}.{column} is {quoted(value)}, which is not one row of {target[0]}")
        return target[0], found[0]

    def referring(self, table: str, column: str, row: Row) -> list[Row]:
        """The rows of `table` whose `column` points at this row."""
        name, to = self.target(table, column) or ("", "")
        return self.having(table, column, text_of(self.cell(name, row, to)))

    def follow(self, table: str, row: Row, path: tuple[str, ...]) -> Any:
        for column in path[:-1]:
            table, found = self.referred(table, row, column)
            if found is None:
                return None
            row = found
        if table not in self.contract.tables and self._is_id(table, path[-1]):
            raise InputError(f"{path[-1]} is an id; name what a person would choose the {table} by")
        return self.cell(table, row, path[-1])

    def _is_id(self, name: str, wanted: str) -> bool:
        """A code such as GB is what people choose by, even where it is the primary key."""
        table = self.table(name)
        if (column := table.column(wanted)) is None or column.kind not in ("integer", "uuid"):
            return False
        return table.primary_key == (column.name,) or column.name in table.foreign_keys

    def key(self, table: str, row: Row) -> tuple[str, ...]:
        """Its business key, with each reference replaced by the key of what it points at."""
        own, parts = self.contract.tables.get(table), list[str]()
        for column in own.key if own else self.table(table).primary_key:
            if own and own.refers.get(column, table) != table:
                name, other = self.referred(table, row, column)
                parts += self.key(name, other) if other else [""]
            else:
                parts.append(text_of(row[column]))
        return tuple(parts)
