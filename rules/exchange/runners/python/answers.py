"""A candidate's reply, read against the contract's outputs."""

import json
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .values import NONE_ANSWER, UNKNOWN_ANSWER, Field, compare_numbers, same, show, significant

_NUMERAL = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,3})?")


class Invalid(Exception):
    pass


@dataclass(frozen=True)
class Answer:
    """`kind` is outputs, refused, invalid, error, timeout or unstable."""

    kind: str
    message: str = ""
    outputs: Any = None
    from_float: bool = False

    def is_like(self, other: "Answer", outputs: Field) -> bool:
        if self.kind != "outputs" or other.kind != "outputs":
            return self.kind == other.kind
        return bool(same(self.outputs, other.outputs, outputs, self.from_float or other.from_float))

    def __str__(self) -> str:
        return show(self.outputs) if self.kind == "outputs" else f"{self.kind} ({self.message})"


def read_answer(outputs: Field, reply: dict[str, Any]) -> Answer:
    [(kind, content)] = reply.items()
    if kind != "value":
        return Answer(kind, str(content)[:1000])
    reader = _Reader()
    try:
        values = reader.group(outputs["fields"], _as_mapping(outputs["fields"], content))
    except (Invalid, ValueError, TypeError, ZeroDivisionError) as error:
        return Answer("invalid", str(error)[:1000])
    return Answer("outputs", outputs=values, from_float=reader.from_float)


def _as_mapping(fields: dict[str, Field], content: Any) -> dict[str, Any]:
    """The only required output may be returned bare."""
    required = [name for name, field in fields.items() if not field.get("optional")]
    is_mapping = isinstance(content, dict) and not any(key.startswith("$") for key in content)
    if len(required) == 1:
        name, inner = required[0], fields[required[0]].get("fields")
        if not is_mapping or (inner and (name not in content or (name in inner and type(content[name]) is not dict))):
            return {name: content}
    if not is_mapping:
        raise Invalid(f"it returned {json.dumps(content)}, not a mapping of {', '.join(required)}")
    return dict(content)


def _number(text: str) -> Fraction:
    if not _NUMERAL.fullmatch(text.strip()) or len(text) > 400 or len(format(Decimal(text), "f")) > 400:
        raise Invalid(f"{text} is not a number of up to 400 digits")
    return Fraction(Decimal(text))


class _Reader:
    from_float = False

    def group(self, fields: dict[str, Field], raw: dict[str, Any]) -> dict[str, Any]:
        if strays := [name for name in raw if name not in fields]:
            raise Invalid(f"{strays[0]!r} is not an output")
        values = {}
        for name, field in fields.items():
            has_states = field.get("may_be_unknown") or field.get("may_be_none")
            if field.get("optional") and (name not in raw or (raw[name] is None and not has_states)):
                continue
            if name not in raw:
                raise Invalid(f"{name} is left out")
            try:
                values[name] = self.value(field, raw[name])
            except Invalid as error:
                raise Invalid(f"{name}: {error}") from None
        return values

    def value(self, field: Field, raw: Any) -> Any:
        unknown, none = field.get("may_be_unknown"), field.get("may_be_none")
        if raw is None and (unknown or none):
            return UNKNOWN_ANSWER if unknown else NONE_ANSWER
        if raw == "none" and unknown and none:
            return NONE_ANSWER
        value = self.typed(field, raw)
        if not _is_allowed(field, value):
            raise Invalid(f"{show(value)} lies outside the contract")
        return value

    def typed(self, field: Field, raw: Any) -> Any:
        match field["type"], raw:
            case ("boolean", bool()) | ("text" | "choice", str()):
                return raw
            case ("date", {"$date": str(text)}) | ("date", str(text)) if re.fullmatch(r"\s*\d{4}-\d\d-\d\d\s*", text):
                return date.fromisoformat(text.strip())
            case "integer" | "number", {"$number": str(text)}:
                return _number(text)
            case "integer" | "number", {"$fraction": [int(top), int(bottom)]}:
                return _number(str(top)) / _number(str(bottom))
            case ("integer" | "number", {"$float": binary}) | ("integer" | "number", float(binary)):
                value = _number(repr(binary))
                if field["type"] == "integer" and value.denominator == 1:
                    return value
                self.from_float = True
                return significant(value)
            case "integer" | "number", int() if not isinstance(raw, bool):
                return _number(str(raw))
            case "list", list():
                return [self.value(field["of"], item) for item in raw]
            case "group", dict():
                return self.group(field["fields"], raw)
        raise Invalid(f"it returned {json.dumps(raw)}, which is not of type {field['type']}")


def _is_allowed(field: Field, value: Any) -> bool:
    if isinstance(value, list):
        return bool(field.get("min_length", 0) <= len(value) <= field.get("max_length", 10_000))
    if isinstance(value, str):
        if len(value) > 100_000 or re.search("[\x00\ud800-\udfff]", value):
            return False
        is_listed = "choices" not in field or value in field["choices"]
        return is_listed and ("pattern" not in field or bool(re.fullmatch(field["pattern"], value, re.ASCII)))
    if field["type"] == "integer" and value.denominator != 1:
        return False
    # A number that only rounding or tolerance puts outside its range is inside it.
    edges = [field[edge] for edge in ("min", "max") if edge in field]
    if isinstance(value, Fraction) and any(compare_numbers(value, edge, field) == 0 for edge in edges):
        return True
    return not edges or bool(field.get("min", value) <= value <= field.get("max", value))
