"""Reading JSON as a folder is read: decimals stay exact, and what cannot be stored is refused at the door."""

from typing import IO, Any

from rest_framework.parsers import JSONParser

from rules import shapes
from rules.documents.encoding import decode
from rules.errors import within
from rules.oracle.structured_text import read_json

MAX_DEPTH = 60


def _check(data: Any, place: tuple[str, ...] = ()) -> None:
    if isinstance(data, str | dict):
        with within(*place):  # A field refuses a NUL itself, under its own name.
            shapes.storable(data.replace("\0", "") if isinstance(data, str) else "".join(data))
    if isinstance(data, list | dict):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data, 1):
            _check(part, (*place, str(key)))


class ExactJSONParser(JSONParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        data = read_json(decode(stream.read()), deepest=MAX_DEPTH)
        _check(data)
        return data
