"""What a test passed to the implementation, in the contract's words. It need not be an accepted input."""

from contextlib import suppress
from typing import Any

from rules.contract.fields import Field
from rules.contract.values import NONE, read_value
from rules.errors import InputError, quoted, shorten
from rules.language.describing import value_words
from rules.wording import escaped

_LONGEST, _DEEPEST = 200, 6


def argument_words(inputs: dict[str, Field], arguments: dict[str, Any]) -> list[tuple[str, str]]:
    """Each with its title. One argument may hold all the inputs."""
    given = dict(arguments)
    for name, value in arguments.items():
        if name not in inputs and isinstance(value, dict) and not value.keys().isdisjoint(inputs):
            given |= given.pop(name)
    return [
        (escaped(_title(inputs, name)), escaped(shorten(_words(inputs.get(name), value, 0), _LONGEST)))
        for name, value in list(given.items())[:50]
    ]


def _title(fields: dict[str, Field], name: str) -> str:
    return fields[name].title(name) if name in fields else shorten(name.replace("_", " "), 50)


def _words(spec: Field | None, value: Any, depth: int) -> str:
    if depth > _DEEPEST:
        return "…"
    if isinstance(value, list):
        return f"({'; '.join(_words(spec and spec.of, each, depth + 1) for each in value)})" if value else "No items"
    if isinstance(value, dict) and len(value) == 1 and (tag := next(iter(value))).startswith("$"):
        is_read = spec and (spec.type == "date" if tag == "$date" else spec.is_numeric and tag != "$other")
        return _read(spec if is_read else None, value[tag])
    if isinstance(value, dict):
        fields = spec.fields if spec else {}
        return (
            ", ".join(
                f"{_title(fields, name)}: {_words(fields.get(name), each, depth + 1)}" for name, each in value.items()
            )
            or "an empty group"
        )
    if value is None:
        is_allowed = spec and (spec.may_be_unknown or spec.may_be_none)
        return value_words(spec, None if spec.may_be_unknown else NONE) if spec and is_allowed else "no value"
    if isinstance(value, bool):
        return value_words(None, value)
    if isinstance(value, str):
        if spec and spec.type == "date":
            return _read(spec, value)
        return value if spec and value in spec.choices else f"the text {quoted(value)}"
    return _read(spec if spec and spec.is_numeric else None, value)


def _read(spec: Field | None, value: Any) -> str:
    with suppress(InputError):
        if spec:
            return value_words(spec, read_value(spec, str(value), outside=True))
    return str(value)
