"""The items in a model's reply, whether or not the endpoint held it to a schema."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from rules.drafting.chat import Reply
from rules.drafting.faults import ModelFault
from rules.errors import InputError, shorten
from rules.oracle.structured_text import read_json
from rules.wording import escaped

MAX_DEPTH = 20
MAX_ITEMS = 200
_OPENING = re.compile(r'\{\s*["}]')
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]', re.DOTALL)


@dataclass(frozen=True)
class Item:
    """`kind` is the singular of the list that it stood in, and `raw` is anything at all."""

    kind: str
    raw: Any

    @property
    def content(self) -> str:
        return escaped(shorten(json.dumps(self.raw, ensure_ascii=False), 2_000))


def items_in(reply: Reply, kinds: Collection[str]) -> list[Item]:
    """Of a reply that was cut off, those that are whole. Raises ModelFault if it cannot be read."""
    try:
        data = read_json(_first_object(reply), numbers_as_text=True)
        if not any(f"{kind}s" in data for kind in kinds):
            raise InputError(f"it has none of the lists {', '.join(f'{kind}s' for kind in kinds)}")
        if len(items := list(_items(data))) > MAX_ITEMS:
            raise InputError(f"it has more than the limit of {MAX_ITEMS} items")
    except InputError as error:
        raise (reply.cut_off() if reply.is_cut_off else ModelFault("malformed", str(error))) from None
    return items


def _items(data: dict[str, Any]) -> Iterator[Item]:
    for key, held in data.items():
        for raw in held if isinstance(held, list) else [held] if held else []:
            yield Item(escaped(shorten(key.removesuffix("s"), 30)), raw)


def _first_object(reply: Reply) -> str:
    """Without the prose or fences around it."""
    text, opening = reply.text, _OPENING.search(reply.text)
    if not opening:
        raise InputError("it holds no JSON object")
    inside: list[str] = []
    last_whole = 0
    for token in _TOKEN.finditer(text, opening.start()):
        if token[0] in "[{":
            inside.append(token[0])
            if len(inside) > MAX_DEPTH:
                raise InputError(f"it is nested deeper than the limit of {MAX_DEPTH}")
        elif token[0] in "]}":
            inside.pop()
            if not inside:
                return text[opening.start() : token.end()]
            last_whole = token.end() if inside == ["{", "["] else last_whole
    if reply.is_cut_off and last_whole:
        return text[opening.start() : last_whole] + "]}"
    raise InputError("its JSON is never closed")
