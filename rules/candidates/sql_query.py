"""The one query in a file, and what it is allowed to do."""

import re
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field

from rules.errors import InputError, quoted

_TOKEN = re.compile(
    r"""--[^\n]* | /\*.*?(?:\*/|\Z) | '[^']*' | "[^"]*" | `[^`]*` | \[[^\]]*\] | [:@$]?\w+ | [\S\xa0]""",
    re.VERBOSE | re.DOTALL,
)
_CLOCK = re.compile(
    r"\b(?:date|time|datetime|julianday|unixepoch|timediff) \( (?:\)|(?:[^()]* , )?'now')"
    r"|\bstrftime \( '[^']*' (?:\)|, 'now')",
    re.IGNORECASE,
)
_NOT_FROM_INPUTS = frozenset(
    ["random", "randomblob", "current_date", "current_time", "current_timestamp", "changes", "total_changes"]
) | {"last_insert_rowid"}
_WRONG_TOKENS = {
    "\xa0": "SQL needs ordinary spaces, and this has no-break ones",
    ";": "it must be one SELECT, but another statement follows",
    "?": "write :name for “?”",
}
_UNSTABLE = "is not allowed, since an answer must follow from the inputs alone"


@dataclass(frozen=True)
class Query:
    text: str
    parameters: tuple[str, ...]


def read_query(source: str) -> Query:
    found = [token for token in _TOKEN.finditer(source) if not token[0].startswith(("--", "/*"))]
    while found and found[-1][0] == ";":
        found.pop()
    tokens = [token[0] for token in found]
    if not tokens:
        raise InputError("the file holds no query")
    for wrong, cause in _WRONG_TOKENS.items():
        if wrong in tokens:
            line = source.count("\n", 0, found[tokens.index(wrong)].start()) + 1
            raise InputError(cause, f"line {line}")
    if tokens[0].upper() not in ("SELECT", "WITH", "VALUES"):
        raise InputError(f"it must be one SELECT, but starts with {quoted(tokens[0])}")
    if _CLOCK.search(" ".join(tokens)):
        raise InputError(f"reading the clock {_UNSTABLE}; make today's date an input")
    parameters = dict.fromkeys(token[1:] for token in tokens if token[0] in ":@$" and token[1:])
    return Query(source[: found[-1].end()], tuple(parameters))


@dataclass
class Guard:
    """SQLite's authorizer, which is asked as each statement is prepared. It also notes the columns that are read."""

    filling: bool = False
    objection: str = ""
    read: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def __call__(self, action: int, first: str | None, second: str | None, *_: str | None) -> int:
        if self.filling or action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE):
            return sqlite3.SQLITE_OK
        if action == sqlite3.SQLITE_READ:
            self.read[(first or "").lower()].add(second or "")
            return sqlite3.SQLITE_OK
        function = (second or "").lower() if action == sqlite3.SQLITE_FUNCTION else ""
        if function in _NOT_FROM_INPUTS:
            self.objection = f"{quoted(function)} {_UNSTABLE}"
        elif function in ("", "load_extension", "fts3_tokenizer"):
            self.objection = "it may only read the inputs"
        else:
            return sqlite3.SQLITE_OK
        return sqlite3.SQLITE_DENY
