"""What `--json` prints."""

import json
import re
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

_BATCH = 2000
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def _json(data: Any) -> str:
    """In ASCII, which no pipe's encoding can garble."""
    try:
        text = msgspec.json.format(msgspec.json.encode(data), indent=0).decode()
    except (TypeError, UnicodeError):  # A file name need not be valid Unicode.
        return json.dumps(data)
    return text if text.isascii() else _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)


def _json_pieces(data: Any, depth: int) -> Iterator[str]:
    if isinstance(data, dict) and depth:
        yield "{"
        for number, (key, value) in enumerate(data.items()):
            yield f"{', ' if number else ''}{_json(key)}: "
            yield from _json_pieces(value, depth - 1)
        yield "}"
    elif isinstance(data, Iterator) or (isinstance(data, list) and depth):
        items, separator = iter(data), ""
        yield "["
        while batch := list(islice(items, 1 if depth and isinstance(data, list) else _BATCH)):
            yield separator
            yield from _json_pieces(batch[0], depth - 1) if len(batch) == 1 and depth else [_json(batch)[1:-1]]
            separator = ", "
        yield "]"
    else:
        yield _json(data)


def print_json(data: dict[str, Any], depth: int = 0) -> None:
    """An iterator within `depth` levels is written as a list, a batch at a time."""
    sys.stdout.writelines(_json_pieces(data, depth))
    print()
