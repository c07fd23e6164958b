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
        data = _lists_in(read_json(_longest_object(reply), numbers_as_text=True), kinds)
        if len(items := list(_items(data))) > MAX_ITEMS:
            raise InputError(f"it has more than the limit of {MAX_ITEMS} items")
    except InputError as error:
        raise (reply.cut_off() if reply.is_cut_off else ModelFault("malformed", str(error))) from None
    return items


def _items(data: dict[str, Any]) -> Iterator[Item]:
    for key, held in data.items():
        for raw in held if isinstance(held, list) else [held] if held else []:
            yield Item(escaped(shorten(key.removesuffix("s"), 30)), raw)


def _lists_in(data: dict[str, Any], kinds: Collection[str]) -> dict[str, Any]:
    """A model may wrap them in one more object, named as the schema was."""
    for each in (data, *data.values()) if len(data) == 1 else (data,):
        if isinstance(each, dict) and any(f"{kind}s" in each for kind in kinds):
            return each
    raise InputError(f"it has none of the lists {', '.join(f'{kind}s' for kind in kinds)}")


def _longest_object(reply: Reply) -> str:
    """Without the prose or fences around it, where a short one may stand as an example."""
    text, longest, start = reply.text, "", 0
    while opening := _OPENING.search(text, start):
        found, start = _object_at(reply, opening.start())
        longest = max(longest, found, key=len)
    if not longest:
        raise InputError("its JSON is never closed" if start else "it holds no JSON object")
    return longest


def _object_at(reply: Reply, start: int) -> tuple[str, int]:
    """With where it ends. It is empty if it is never closed, unless a cut left whole items."""
    text, last_whole = reply.text, 0
    inside: list[str] = []
    for token in _TOKEN.finditer(text, start):
        if token[0] in "[{":
            inside.append(token[0])
            if len(inside) > MAX_DEPTH:
                raise InputError(f"it is nested deeper than the limit of {MAX_DEPTH}")
        elif token[0] in "]}":
            inside.pop()
            if not inside:
                return text[start : token.end()], token.end()
            last_whole = token.end() if inside == ["{", "["] else last_whole
    return text[start:last_whole] + "]}" if reply.is_cut_off and last_whole else "", len(text)
