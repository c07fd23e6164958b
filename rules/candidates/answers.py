"""Inputs as a candidate receives them, and its replies read against the contract."""

import json
from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from math import isfinite
from typing import Any

from msgspec import Struct, field

from rules import shapes
from rules.canonical import canonical_bytes, canonical_rows
from rules.contract.batches import LARGEST_PLAIN_INTEGER, Writer
from rules.contract.comparing import as_answer, same
from rules.contract.dates import read_date
from rules.contract.fields import Field
from rules.contract.numbers import Number, from_binary, is_number, numeral, read_number, round_significant, simplest
from rules.contract.values import NONE, Value, Values, first_violation
from rules.errors import InputError, quoted, shorten, suggest

_BARE, _TAGS = (bool, int, float, str), frozenset({"$float", "$number", "$date"})


class Answer(Struct, frozen=True, gc=False):
    """`kind` is outputs, refused, invalid, error or timeout. An unstable one holds `both` that were given."""

    kind: str
    outputs: Values = field(default_factory=dict)
    message: str = ""
    from_float: bool = False
    both: tuple["Answer", ...] = ()


def differing_outputs(outputs: dict[str, Field], one: Answer, other: Answer) -> tuple[str, ...]:
    """By the contract's tolerances. An optional output counts only where both give it."""
    left, right, from_float = one.outputs, other.outputs, one.from_float or other.from_float
    return tuple(
        name
        for name, value in left.items()
        if name in right
        and value != right[name]
        and not same(as_answer(value), as_answer(right[name]), outputs[name], from_float)
    )


def are_alike(one: Answer, other: Answer, outputs: dict[str, Field]) -> bool:
    """Messages do not count."""
    return one.kind == other.kind and (one.outputs == other.outputs or not differing_outputs(outputs, one, other))


def request(inputs: dict[str, Field], given: Values) -> str:
    """The JSON that the candidate is sent. Equal inputs give equal text, so it also serves as their key."""
    wire = {name: _to_wire(spec, given[name]) for name, spec in inputs.items() if name in given}
    return canonical_bytes(wire).decode()


def requests_for(inputs: dict[str, Field], givens: Sequence[Values]) -> list[str]:
    """The `request` for each."""
    if not inputs or not givens:
        return ["{}"] * len(givens)
    return canonical_rows(Writer(_to_wire, tagged=True).columns(inputs, givens)).decode().split("\n")


def _to_wire(spec: Field, value: Value) -> Any:
    if type(value) is Fraction:
        return {"$number": numeral(value)}
    if value is NONE:
        return "none" if spec.may_be_unknown else None
    if isinstance(value, tuple):
        return [_to_wire(spec.item, item) for item in value]
    if isinstance(value, dict):
        return {name: _to_wire(spec.fields[name], inner) for name, inner in value.items()}
    if isinstance(value, date):
        return {"$date": value.isoformat()}
    if not is_number(value):
        return value
    if spec.type == "number":
        return {"$number": numeral(value)}
    return {"$integer": str(value)} if abs(value) > LARGEST_PLAIN_INTEGER else int(value)


def printable(text: object) -> str:
    return shorten(str(text), 1000).encode(errors="replace").decode().replace("\x00", "?")


def read_answer(outputs: dict[str, Field], reply: dict[str, Any]) -> Answer:
    [(kind, content)] = reply.items()
    if kind != "value":
        return Answer(kind if kind in ("refused", "invalid") else "error", message=printable(content))
    reader = _Reader()
    try:
        if len(outputs) == 1 and _is_bare(outputs, content):
            [(name, spec)] = outputs.items()
            values = {name: reader.named(name, spec, content)}
        else:
            values = reader.group(outputs, _as_mapping(outputs, content))
        if fault := first_violation(outputs, values, output=True):
            raise InputError([fault])
    except InputError as error:
        return Answer("invalid", message=printable(error))
    return Answer("outputs", values, "", reader.from_float)


def _is_bare(outputs: dict[str, Field], content: Any) -> bool:
    if type(content) is dict and not _TAGS.isdisjoint(content):
        return not next(iter(outputs.values())).optional
    return type(content) in _BARE


def _as_mapping(outputs: dict[str, Field], content: Any) -> dict[str, Any]:
    if len(outputs) > 1 and type(content) is dict and content.keys() == outputs.keys():
        return content
    required = [name for name, spec in outputs.items() if not spec.optional]
    is_mapping = isinstance(content, dict) and not any(key.startswith("$") for key in content)
    if len(required) == 1:
        name, inner = required[0], outputs[required[0]].fields
        is_bare_group = (
            is_mapping and inner and (name not in content or (name in inner and not isinstance(content[name], dict)))
        )
        if not is_mapping or is_bare_group:
            return {required[0]: content}
    if not is_mapping:
        raise InputError(f"it returned {_describe(content)}, not a mapping of {', '.join(required)}")
    return dict(content)


def _describe(raw: Any) -> str:
    if isinstance(raw, dict) and len(raw) == 1 and next(iter(raw)).startswith("$"):
        return f"the {'date' if '$date' in raw else 'number'} {shorten(str(next(iter(raw.values()))))}"
    if isinstance(raw, str):
        return f"the text {quoted(raw)}"
    return shapes.describe(raw) if isinstance(raw, dict | list) else shorten(json.dumps(raw))


class _Reader:
    """Unlike a file, an answer must already have the right type: the text "3" is not a number."""

    from_float = False

    def group(self, fields: dict[str, Field], raw: dict[str, Any]) -> Values:
        for name in raw:
            if name not in fields:
                raise InputError(f"{quoted(name)} is not an output{suggest(name, fields)}")
        values = {}
        for name, spec in fields.items():
            # Null for an optional output that can be neither unknown nor none means that it is not given.
            if name in raw and not (
                raw[name] is None and spec.optional and not spec.may_be_unknown and not spec.may_be_none
            ):
                values[name] = self.named(name, spec, raw[name])
        return values

    def named(self, name: str, spec: Field, raw: Any) -> Value:
        try:
            return self.value(spec, raw)
        except InputError as error:
            raise InputError(problem.inside(name) for problem in error.problems) from None

    def value(self, spec: Field, raw: Any) -> Value:
        if raw is None:
            return NONE if spec.may_be_none and not spec.may_be_unknown else None
        if spec.may_be_none and spec.may_be_unknown and raw == "none":
            return NONE
        kind, sent = spec.type, type(raw)
        if kind in ("number", "integer"):
            if (number := self.number(spec, raw)) is not None:
                return number
        elif sent is bool and kind == "boolean":
            return raw
        elif sent is str and kind in ("text", "choice"):
            return shapes.text(raw)
        elif kind == "date" and (sent is str or (sent is dict and "$date" in raw)):
            return read_date(raw if sent is str else raw["$date"])
        elif sent is list and kind == "list":
            return shapes.each(lambda item: self.value(spec.item, item))(raw)
        elif sent is dict and kind == "group":
            return self.group(spec.fields, raw)
        raise InputError(f"it returned {_describe(raw)}, which is not of type {spec.type}")

    def number(self, spec: Field, raw: Any) -> Number | None:
        if type(raw) is float:
            return self.binary(spec, raw)
        if type(raw) is int:
            return raw if abs(raw) <= LARGEST_PLAIN_INTEGER else read_number(str(raw))
        if type(raw) is not dict:
            return None
        if "$number" in raw:
            return read_number(raw["$number"])
        match raw.get("$fraction"):
            case [int() as top, int() as bottom] if bottom:
                return simplest(Fraction(read_number(str(top)), read_number(str(bottom))))
        return self.binary(spec, raw["$float"]) if "$float" in raw else None

    def binary(self, spec: Field, raw: Any) -> Number:
        if spec.type == "number" and type(raw) is float and isfinite(raw):
            self.from_float = True
            return from_binary(raw)
        value = raw if type(raw) is int and abs(raw) <= LARGEST_PLAIN_INTEGER else read_number(repr(raw))
        if spec.type == "integer" and value.denominator == 1:
            return value
        self.from_float = True
        return round_significant(value)
