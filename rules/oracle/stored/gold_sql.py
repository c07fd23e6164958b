"""Running someone's SQL so that it reaches no file, and gives the same rows every time."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from rules.documents.reader_process import still_working
from rules.errors import InputError
from rules.oracle.stored.gold import TOO_LARGE

_STEPS = 100_000
MAX_STEPS = 200_000_000
_COMMENT = r"--[^\n]*+|/\*.*?(?:\*/|\Z)"
_QUOTED_OR_END = re.compile(rf"""'[^']*+'?|"[^"]*+"?|`[^`]*+`?|\[[^\]]*+\]?|{_COMMENT}|;""", re.DOTALL)
_BLANK = re.compile(rf"(?:\s|{_COMMENT})*+", re.DOTALL)
_ALWAYS_VARY = ("random", "randomblob", "current_date", "current_time", "current_timestamp")
_CLOCKS = ("date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff")
_VARYING_WORDS = ("now", "localtime", "utc", "subsec", "subsecond")
_FORBIDDEN = {
    sqlite3.SQLITE_ATTACH: "gold data may not open or write another file",
    sqlite3.SQLITE_CREATE_VTABLE: "a virtual table cannot be gold data",
}


def _statements(script: str) -> Iterator[tuple[int, str]]:
    """Each with where it starts. A trigger holds semicolons of its own."""
    start = 0
    for found in _QUOTED_OR_END.finditer(script):
        if found[0] == ";" and sqlite3.complete_statement(statement := script[start : found.end()]):
            yield start, statement
            start = found.end()
    yield start, script[start:]


class _Guard:
    """SQLite passes on no reason from a callback, so it is kept here."""

    def __init__(self, database: sqlite3.Connection, plain: sqlite3.Connection) -> None:
        self.reason, self.steps, self.plain = "", 0, plain
        database.set_authorizer(self.authorise)
        database.set_progress_handler(self.count, _STEPS)
        for name in (*_ALWAYS_VARY, *_CLOCKS):
            database.create_function(name, -1, partial(self.call, name), deterministic=True)

    def authorise(self, action: int, *details: Any) -> int:
        if action in _FORBIDDEN:
            self.reason = _FORBIDDEN[action]
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_IGNORE if action == sqlite3.SQLITE_PRAGMA else sqlite3.SQLITE_OK

    def count(self) -> bool:
        still_working()
        self.steps += _STEPS
        if self.steps > MAX_STEPS:
            self.reason = f"the SQL takes more than the limit of {MAX_STEPS:,} steps"
        return self.steps > MAX_STEPS

    def call(self, name: str, *arguments: Any) -> Any:
        times = arguments[name == "strftime" :]
        if name in _ALWAYS_VARY or not times or any(str(each).lower() in _VARYING_WORDS for each in times):
            self.reason = f"{name} would give other gold data each time; write the value out, even for a default"
            raise ValueError(self.reason)
        return self.plain.execute(f"SELECT {name}({', '.join('?' * len(arguments))})", arguments).fetchone()[0]


def run_script(database: sqlite3.Connection, script: str) -> None:
    with closing(sqlite3.connect(":memory:")) as plain:
        guard = _Guard(database, plain)
        for start, statement in _statements(script):
            still_working()
            try:
                database.execute(statement)
            except sqlite3.Error as error:
                blank = _BLANK.match(script, start)
                line = script.count("\n", 0, blank.end() if blank else start) + 1
                cause = TOO_LARGE if isinstance(error, sqlite3.DataError) else f"SQLite cannot run this ({error})"
                raise InputError(guard.reason or cause, f"line {line}") from None
    database.set_authorizer(None)
    database.set_progress_handler(None, 0)
