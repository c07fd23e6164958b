"""Gold data from a SQLite file or from SQL. Either is opened only in memory, in a capped process."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from rules import shapes
from rules.documents.encoding import decode
from rules.documents.isolation import call_apart
from rules.documents.reader_process import still_working
from rules.errors import InputError, quoted, within
from rules.oracle.files import Files
from rules.oracle.stored import gold
from rules.oracle.stored.gold import Column, GoldTable, Link
from rules.oracle.stored.gold_sql import run_script
from rules.state.database import identifier

ENDINGS = (".sqlite", ".sqlite3", ".db", ".sql")
_SQLITE = b"SQLite format 3\0"
_ADVICE = "make it smaller or simpler"


def is_sqlite(content: bytes) -> bool:
    return content.startswith(_SQLITE)


def read_gold_file(content: bytes) -> list[dict[str, Any]]:
    """The `tables` of a gold record."""
    return list(json.loads(_read_apart(content)))


def with_tables(raw: Any, files: Files) -> Any:
    """In a folder, the gold record names its file, and the record holds what is in it."""
    if not isinstance(raw, dict) or raw.get("kind") != "gold":
        return raw
    if "tables" in raw:
        raise InputError("the gold data is read from the file that `file` names", "tables")
    path = shapes.entry(shapes.mapping(raw, required=["file"]), "file", shapes.prose, "")
    with within("file", path):
        content = files.read(path)
        if any(files.has(path + ending) and any(files.read(path + ending)[:8]) for ending in ("-wal", "-journal")):
            raise InputError("it is open, and the latest rows may not be in it yet; close the program that uses it")
        return {key: value for key, value in raw.items() if key != "file"} | {"tables": read_gold_file(content)}


@lru_cache(maxsize=2)
def _read_apart(content: bytes) -> bytes:
    return call_apart(__name__, "read", content, advice=_ADVICE)


def read(content: bytes) -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, gold.MAX_ROWS_BYTES)
        database.execute("PRAGMA temp_store = MEMORY")
        try:
            if is_sqlite(content):
                database.execute("PRAGMA trusted_schema = OFF")
                # Two bytes mark a write-ahead log, which a database in memory cannot have.
                database.deserialize(content[:18] + b"\1\1" + content[20:])
            else:
                run_script(database, _as_text(content))
            return json.dumps([table.to_data() for table in _tables(database)], ensure_ascii=False).encode()
        except sqlite3.Error as error:
            raise InputError(f"the database cannot be read ({error})") from None
        except UnicodeDecodeError:  # Of SQLite's own message, which quotes the damage.
            raise InputError("the database cannot be read, since it is damaged") from None
        except MemoryError:
            raise InputError(gold.TOO_LARGE) from None


def _as_text(content: bytes) -> str:
    try:
        text = decode(content)
    except InputError:
        text = "\0"
    if "\0" in text:
        raise InputError("this is neither a SQLite file nor a text file of SQL")
    return text


def _tables(database: sqlite3.Connection) -> Iterator[GoldTable]:
    listed = database.execute(
        r"SELECT name, rootpage FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'"
    ).fetchall()
    if not 0 < len(listed) <= gold.MAX_TABLES:
        raise InputError(f"it holds {len(listed):,} tables, and gold data must hold from 1 to {gold.MAX_TABLES}")
    room, spelt = gold.MAX_ROWS_BYTES, {name.lower(): name for name, _ in listed}
    for name, page in sorted(listed):
        with within(f"table {quoted(name)}"):
            if not page:
                raise InputError("a virtual table cannot be gold data; drop it from this copy")
            table = _shape(database, name, spelt)
            lines = _lines(database, table, room)
        room -= sum(map(len, lines)) + len(lines)
        yield replace(table, rows="\n".join(sorted(lines)))


def _shape(database: sqlite3.Connection, name: str, spelt: dict[str, str]) -> GoldTable:
    def asked(columns: str, pragma: str, of: str = name, rest: str = "") -> list[Any]:
        return database.execute(f"SELECT {columns} FROM pragma_{pragma}(?) {rest}", [of]).fetchall()

    def primary_of(table: str) -> tuple[str, ...]:
        return tuple(row[0] for row in asked("name", "table_xinfo", table, "WHERE pk ORDER BY pk"))

    columns = tuple(_column(*row) for row in asked('name, type, dflt_value, "notnull"', "table_xinfo"))
    links = set()
    for _, parts in groupby(
        asked('id, "table", "from", "to"', "foreign_key_list", rest="ORDER BY id, seq"), lambda row: row[0]
    ):
        _, tables, own, theirs = zip(*parts, strict=True)
        parent = spelt.get(tables[0].lower(), tables[0])
        links.add(Link(own, parent, theirs if all(theirs) else primary_of(parent)))
    indexes = asked("name", "index_list", rest='WHERE "unique" AND NOT partial')
    unique = {tuple(row[0] for row in asked("name", "index_info", index, "ORDER BY seqno")) for (index,) in indexes}
    plain = sorted(names for names in unique if all(names) and names != primary_of(name))
    return GoldTable(name, columns, primary_of(name), tuple(sorted(links)), tuple(plain))


def _column(name: str, declared: str, default: str | None, required: int) -> Column:
    kind = re.sub(r" ?([(),]) ?", r"\1", " ".join(declared.upper().split()))
    literal = default if default and default.startswith("'") else (default or "").upper()
    # Outside a strict table, the type ANY would turn the text 007 into 7.
    return Column(
        name, "" if kind == "ANY" else kind, literal if gold.LITERAL.fullmatch(literal) else "", bool(required)
    )


def _lines(database: sqlite3.Connection, table: GoldTable, room: int) -> list[str]:
    lines = []
    for row in database.execute(f"SELECT {', '.join(map(identifier, table.names))} FROM {identifier(table.name)}"):
        still_working()
        try:
            lines.append(gold.row_line(row))
        except ValueError:
            raise InputError("it holds an infinite number, which cannot be stored") from None
        if (room := room - len(lines[-1]) - 1) < 0:
            raise InputError(gold.TOO_LARGE)
    return lines
