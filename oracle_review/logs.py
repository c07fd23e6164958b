"""Logs, as one JSON object to a line. They hold no case data and no secrets, whoever wrote the message.

An exception's text can quote an input, and an address can hold a secret link, so neither is ever written.
"""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

_OURS = ("oracle_review.", "workers.")
_WITH_BLANKS = ("django.", "celery", "kombu")  # These keep values apart from their messages.


def _place(filename: str, line: int | None, function: str) -> str:
    return f"{'/'.join(PurePath(filename).parts[-3:])}:{line} in {function}"


def causes_of(error: BaseException | None) -> list[BaseException]:
    """Itself, then what led to it."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _errors(error: BaseException | None) -> list[dict[str, Any]]:
    return [
        {
            "type": f"{type(each).__module__}.{type(each).__qualname__}",
            **({"errno": each.errno} if isinstance(each, OSError) and each.errno else {}),
            "frames": [_place(at.filename, at.lineno, at.name) for at in traceback.extract_tb(each.__traceback__)],
        }
        for each in causes_of(error)
    ]


def _message(record: logging.LogRecord) -> str:
    """A library's message is given with its blanks unfilled, or else left out: `at` still says which it was."""
    if record.name.startswith(_OURS):
        return record.getMessage()
    return record.msg if record.name.startswith(_WITH_BLANKS) and record.args and isinstance(record.msg, str) else ""


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _message(record),
            "at": _place(record.pathname, record.lineno, record.funcName),
        }
        if match := getattr(getattr(record, "request", None), "resolver_match", None):
            entry["route"] = match.route
        if record.name.startswith(_OURS):
            entry |= getattr(record, "facts", {})
        if record.exc_info:
            entry["errors"] = _errors(record.exc_info[1])
        return json.dumps(entry)
