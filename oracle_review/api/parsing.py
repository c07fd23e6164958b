"""Reading JSON as a folder is read: decimals stay exact, and what cannot be stored is refused at the door."""

from typing import IO, Any

from rest_framework.parsers import JSONParser

from rules import shapes
from rules.documents.encoding import decode
from rules.errors import InputError
from rules.oracle.structured_text import read_json

MAX_DEPTH = 60


def _check(data: Any, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"the body is nested more than the limit of {MAX_DEPTH} levels")
    if isinstance(data, str):
        shapes.storable(data.replace("\0", ""))  # A field refuses a NUL itself, under its own name.
    elif isinstance(data, list | dict):
        shapes.storable("".join(data) if isinstance(data, dict) else "")
        for part in data.values() if isinstance(data, dict) else data:
            _check(part, depth + 1)


class ExactJSONParser(JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        data = read_json(decode(stream.read()))
        _check(data)
        return data
