"""A database that is open for reading, at one moment, whichever kind it is."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self, TypeAlias

from rules.errors import InputError, quoted, suggest
from rules.state.names import spelling
from rules.state.values import Column, plain

Row: TypeAlias = dict[str, Any]
Batches: TypeAlias = Generator[Sequence[tuple[Any, ...]], None, None]

BATCH, BATCH_WITH_BYTES = 2000, 100


@dataclass(frozen=True)
class Table:
    """`foreign_keys` has each reference that is one column wide, with the table and column that it points at."""

    name: str
    columns: dict[str, Column]
    primary_key: tuple[str, ...] = ()
    unique: tuple[tuple[str, ...], ...] = ()
    foreign_keys: dict[str, tuple[str, str]] = field(default_factory=dict)
    is_view: bool = False

    def column(self, name: str) -> Column | None:
        return self.columns.get(spelling(name, self.columns) or "")


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class Database(ABC):
    """`label` names it without its password. Dates, times, JSON and UUIDs are read as text."""

    label: str
    tables: dict[str, Table]

    @abstractmethod
    def _batches(self, table: Table, columns: Sequence[Column], size: int) -> Batches: ...

    @abstractmethod
    def _count(self, table: Table) -> int: ...

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def table(self, name: str) -> Table | None:
        return self.tables.get(spelling(name, self.tables) or "")

    def _needed(self, name: str) -> Table:
        if (table := self.table(name)) is None:
            raise InputError(f"there is no table {quoted(name)}{suggest(name, self.tables)}", self.label)
        return table

    def batches(self, name: str, columns: Sequence[str]) -> Batches:
        table, found = self._needed(name), []
        for wanted in columns:
            if (column := table.column(wanted)) is None:
                cause = f"{name} has no column {quoted(wanted)}{suggest(wanted, table.columns)}"
                raise InputError(cause, self.label)
            found.append(column)
        return self._batches(table, found, BATCH_WITH_BYTES if any(one.kind == "bytes" for one in found) else BATCH)

    def rows(self, name: str, columns: Sequence[str] | None = None) -> Iterator[Row]:
        """Each under the column names as asked for, or else as the database spells them."""
        names = list(self._needed(name).columns if columns is None else columns)
        with closing(self.batches(name, names)) as batches:
            for batch in batches:
                yield from (dict(zip(names, row, strict=True)) for row in batch)

    def sample(self, name: str, count: int = 5) -> list[Row]:
        """The first rows, ready for a page or for JSON."""
        columns = self._needed(name).columns
        return [
            {column: plain(value, columns[column].kind) for column, value in row.items()}
            for row in islice(self.rows(name), count)
        ]

    def count(self, name: str) -> int:
        return self._count(self._needed(name))
