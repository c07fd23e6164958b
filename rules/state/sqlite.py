"""A SQLite file, opened so that it cannot be created or changed."""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from rules.errors import InputError
from rules.state.database import Batches, Database, Table, identifier
from rules.state.names import spelling
from rules.state.values import Column

SECONDS_TO_WAIT = 10
_KINDS = (
    ("timestamp", "DATETIME|TIMESTAMP"),
    ("date", "^DATE"),
    ("time", "^TIME"),
    ("boolean", "^BOOL"),
    ("json", "^JSON"),
    ("uuid", "UUID|GUID"),
    ("integer", r"^(?:UNSIGNED )?(?:BIG|SMALL|TINY|MEDIUM)? ?INT(?!ERVAL)"),
    ("text", "CHAR|CLOB|TEXT"),
    ("bytes", "BLOB|BINARY|BYTEA"),
    ("float", "REAL|FLOA|DOUB"),
    ("decimal", "DEC|NUM|MONEY"),
)


def kind_of(declared: str) -> str:
    return next((kind for kind, pattern in _KINDS if re.search(pattern, declared.upper())), "any")


def _text_or_bytes(content: bytes) -> str | bytes:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        self.label = str(path)
        if not path.is_file():
            raise InputError(
                "this is a folder, not a database" if path.is_dir() else "there is no such file", self.label
            )
        path = path.resolve()
        # A database in WAL mode needs files beside it. Where none is there and none can be made, nobody is writing.
        frozen = not os.access(path.parent, os.W_OK) and _is_idle_wal(path)
        with self._explained():
            self._connection = sqlite3.connect(
                f"{path.as_uri()}?mode=ro{'&immutable=1' * frozen}",
                uri=True,
                timeout=SECONDS_TO_WAIT,
                isolation_level=None,
            )
            try:
                self._connection.execute("PRAGMA query_only = ON")
                self._connection.execute("BEGIN")  # Held until closing, so that every table is read at one moment.
                self.tables = self._read_schema()
            except BaseException:
                self.close()
                raise

    @contextmanager
    def _explained(self, *place: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise InputError(f"it cannot be read: {error}", self.label, *place) from None

    def _ask(self, query: str, *arguments: str) -> list[Any]:
        return self._connection.execute(query, arguments).fetchall()

    def _read_schema(self) -> dict[str, Table]:
        listed = self._ask(
            r"SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view') "
            r"AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name"
        )
        shadows = {row[1] for row in self._ask("PRAGMA table_list") if row[2] == "shadow"}
        tables = {}
        for name, sort in listed:
            if sort == "view":
                with suppress(sqlite3.OperationalError):  # A view of something that has gone stores nothing.
                    tables[name] = self._read_table(name, is_view=True)
            elif name not in shadows:
                tables[name] = self._read_table(name, is_view=False)
        for table in tables.values():
            table.foreign_keys.update(self._foreign_keys(table, tables))
        return tables

    def _read_table(self, name: str, *, is_view: bool) -> Table:
        rows = self._ask(
            'SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1', name
        )
        columns = {
            column: Column(column, kind_of(declared), declared, not needed, default, kind_of(declared) != "text")
            for column, declared, needed, default, _ in rows
        }
        primary_key = tuple(row[0] for row in sorted(rows, key=lambda row: row[4]) if row[4])
        indexes = self._ask(
            "SELECT list.name, info.name FROM pragma_index_list(?) list, pragma_index_info(list.name) info "
            "WHERE list.\"unique\" AND NOT list.partial AND list.origin <> 'pk' ORDER BY list.name, info.seqno",
            name,
        )
        unique = [tuple(row[1] for row in index) for _, index in groupby(indexes, lambda row: row[0])]
        return Table(name, columns, primary_key, tuple(key for key in unique if all(key)), is_view=is_view)

    def _foreign_keys(self, table: Table, tables: dict[str, Table]) -> Iterator[tuple[str, tuple[str, str]]]:
        query = 'SELECT "from", "table", "to" FROM pragma_foreign_key_list(?) GROUP BY id HAVING count(*) = 1'
        for column, written, to in self._ask(query, table.name):
            if target := tables.get(spelling(written, tables) or ""):
                found = target.column(to or "".join(target.primary_key[:1]))
                if found and (own := table.column(column)):
                    yield own.name, (target.name, found.name)

    def _batches(self, table: Table, columns: Sequence[Column], size: int) -> Batches:
        # The table is named each time, or SQLite would take an unknown column for a string.
        listed = ", ".join(f"t.{identifier(column.name)}" for column in columns)
        query, done = f"SELECT {listed} FROM {identifier(table.name)} t LIMIT -1 OFFSET ?", 0
        with self._explained(table.name):
            while True:
                try:
                    cursor = self._connection.execute(query, [done])
                    while batch := cursor.fetchmany(size):
                        done += len(batch)
                        yield batch
                    return
                except sqlite3.OperationalError as error:
                    if "decode" not in str(error) or self._connection.text_factory is _text_or_bytes:
                        raise
                    self._connection.text_factory = _text_or_bytes  # Slower, so kept for text that is not UTF-8.

    def _count(self, table: Table) -> int:
        with self._explained(table.name):
            return int(self._ask(f"SELECT count(*) FROM {identifier(table.name)}")[0][0])

    def close(self) -> None:
        self._connection.close()


def _is_idle_wal(path: Path) -> bool:
    with suppress(OSError), closing(path.open("rb")) as file:
        return file.read(20)[18:] == b"\x02\x02" and not Path(f"{path}-wal").exists()
    return False
