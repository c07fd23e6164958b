"""Inputs as requests, for very many that differ from each other in one value."""

from collections.abc import Callable

from rules.candidates.answers import request
from rules.canonical import canonical_bytes
from rules.contract.fields import Field
from rules.contract.values import Value

MAX_REMEMBERED = 50_000
Writer = Callable[[Value], str]


def writer_for(spec: Field) -> Writer:
    """It writes what `request` does. Such inputs share their parts, so each part's text is kept."""
    fields = [
        (name, canonical_bytes(name).decode() + ":", _remembering(spec.fields[name])) for name in sorted(spec.fields)
    ]
    item = _remembering(spec.of) if spec.of else None

    def write(value: Value) -> str:
        if isinstance(value, dict):
            return "{" + ",".join([key + inner(value[name]) for name, key, inner in fields]) + "}"
        if isinstance(value, tuple) and item:
            return "[" + ",".join(map(item, value)) + "]"
        return request({"": spec}, {"": value})[len('{"":') : -1]

    return write


def _remembering(spec: Field) -> Writer:
    write = writer_for(spec)
    known: dict[int, tuple[str, Value]] = {}  # Holding a value keeps its id from being used again.

    def remembered(value: Value) -> str:
        if (found := known.get(id(value))) is None:
            if len(known) > MAX_REMEMBERED:
                known.clear()
            found = known[id(value)] = write(value), value
        return found[0]

    return remembered
