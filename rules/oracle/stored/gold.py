"""The gold data in canonical form: what it holds, and nothing of how a file lays that out."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from rules import shapes
from rules.canonical import digest, present
from rules.errors import InputError, within
from rules.state.database import identifier

MAX_ROWS_BYTES = 20_000_000
MAX_TABLES = MAX_COLUMNS = 500
TOO_LARGE = f"the gold data is larger than the limit of {MAX_ROWS_BYTES // 10**6} MB"
LITERAL = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?|'([^']|'')*'|TRUE|FALSE|CURRENT_(DATE|TIME|TIMESTAMP)")
Cell = int | float | str | bytes | None


class _Bytes(msgspec.Struct, forbid_unknown_fields=True):
    hex: str


_decode_row = msgspec.json.Decoder(list[int | float | str | _Bytes | None]).decode
_encode_row = json.JSONEncoder(
    separators=(",", ":"), ensure_ascii=False, allow_nan=False, default=lambda blob: {"hex": blob.hex()}
).encode


def row_line(row: tuple[Cell, ...]) -> str:
    return _encode_row(row)


def row_in(line: str) -> list[Cell]:
    return [bytes.fromhex(cell.hex) if isinstance(cell, _Bytes) else cell for cell in _decode_row(line)]


@dataclass(frozen=True)
class Column:
    name: str
    type: str = ""
    default: str = ""  # As SQL writes it.
    required: bool = False

    def to_data(self) -> dict[str, Any]:
        return present(name=self.name, type=self.type, default=self.default, required=self.required)


@dataclass(frozen=True, order=True)
class Link:
    """A foreign key."""

    columns: tuple[str, ...]
    table: str
    to: tuple[str, ...] = ()

    def to_data(self) -> dict[str, Any]:
        return present(columns=list(self.columns), table=self.table, to=list(self.to))


@dataclass(frozen=True)
class GoldTable:
    """`rows` has a JSON list on each line, sorted as text. As one text, it costs little until it is needed."""

    name: str
    columns: tuple[Column, ...]
    primary: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    unique: tuple[tuple[str, ...], ...] = ()
    rows: str = ""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def digest(self) -> str:
        return digest(self.to_data())

    @property
    def lines(self) -> list[str]:
        return self.rows.split("\n") if self.rows else []

    @property
    def size(self) -> int:
        return self.rows.count("\n") + bool(self.rows)

    def to_data(self) -> dict[str, Any]:
        return present(
            name=self.name,
            columns=[column.to_data() for column in self.columns],
            primary=list(self.primary),
            links=[link.to_data() for link in self.links],
            unique=list(map(list, self.unique)),
            rows=self.rows,
        )


Tables = tuple[GoldTable, ...]
_names = shapes.each(shapes.text)


def _read(make: Any, raw: Any, needed: tuple[str, ...], **readers: Any) -> Any:
    return make(**shapes.entries(shapes.mapping(raw, readers, needed), readers))


def _read_default(raw: Any) -> str:
    if not LITERAL.fullmatch(text := shapes.text(raw)):
        raise InputError("a default must be a number or a quoted text")
    return text


def _read_column(raw: Any) -> Any:
    text = shapes.text
    return _read(Column, raw, ("name",), name=text, type=text, default=_read_default, required=shapes.flag)


def _read_link(raw: Any) -> Any:
    return _read(Link, raw, ("columns", "table"), columns=_names, table=shapes.text, to=_names)


def _read_rows(raw: Any) -> str:
    if not isinstance(raw, str):
        raise InputError("expected text, with one row on each line")
    return raw


def _read_table(raw: Any) -> Any:
    return _read(
        GoldTable,
        raw,
        ("name", "columns"),
        name=shapes.text,
        columns=shapes.each(_read_column),
        primary=_names,
        links=shapes.each(_read_link),
        unique=shapes.each(_names),
        rows=_read_rows,
    )


def read_tables(raw: Any) -> Tables:
    if not 0 < len(shapes.sequence(raw)) <= MAX_TABLES:
        raise InputError(f"the gold data must hold from 1 to {MAX_TABLES} tables")
    tables: Tables = tuple(sorted(shapes.each(_read_table)(raw), key=lambda table: table.name))
    if sum(len(table.rows) for table in tables) > MAX_ROWS_BYTES:
        raise InputError(TOO_LARGE)
    if wide := [table.name for table in tables if len(table.columns) > MAX_COLUMNS]:
        raise InputError(f"a table may have at most {MAX_COLUMNS} columns", wide[0])
    as_sqlite(tables)
    return tables


def _listed(names: tuple[str, ...]) -> str:
    return f"({', '.join(map(identifier, names))})" if names else ""


def _creation(table: GoldTable) -> str:
    parts = [
        f"{identifier(column.name)} {column.type and identifier(column.type)}"
        + " NOT NULL" * column.required
        + f" DEFAULT {column.default}" * bool(column.default)
        for column in table.columns
    ]
    parts += [f"PRIMARY KEY {_listed(table.primary)}"] * bool(table.primary)
    parts += [f"UNIQUE {_listed(names)}" for names in table.unique]
    parts += [
        f"FOREIGN KEY {_listed(link.columns)} REFERENCES {identifier(link.table)} {_listed(link.to)}"
        for link in table.links
    ]
    return f"CREATE TABLE {identifier(table.name)} ({', '.join(parts)})"


@lru_cache(maxsize=4)
def as_sqlite(tables: Tables) -> bytes:
    """The content of a SQLite file. Making it is also what shows that the rows fit their tables."""
    with closing(sqlite3.connect(":memory:")) as database:
        for table in tables:
            with within(table.name):
                try:
                    database.execute(_creation(table))
                    places = ", ".join("?" * len(table.columns))
                    database.executemany(
                        f"INSERT INTO {identifier(table.name)} VALUES ({places})", map(row_in, table.lines)
                    )
                except (sqlite3.Error, msgspec.MsgspecError, ValueError, OverflowError) as error:
                    raise InputError(f"the table cannot be built ({error})") from None
        database.commit()
        return database.serialize()


@contextmanager
def in_memory(tables: Tables) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(as_sqlite(tables))
        yield database


@contextmanager
def as_file(tables: Tables) -> Iterator[Path]:
    """In a folder that only this user can enter, and that is gone afterwards."""
    with TemporaryDirectory(prefix="oracle-review-gold-") as folder:
        path = Path(folder) / "gold.sqlite"
        path.write_bytes(as_sqlite(tables))
        path.chmod(0o400)
        yield path
