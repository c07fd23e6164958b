"""The form of each reply as a JSON schema, in the subset that strict structured output allows."""

from typing import Any

from rules.contract.fields import Field
from rules.oracle.contract import Contract

Schema = dict[str, Any]
MOST = {"case": 12, "assertion": 8, "relation": 4, "question": 5}  # In one reply.
MOST_FIELDS = {"input": 30, "output": 10}
MAX_TEXT = 600
UNSTATED = {"unstated": True}

_BOUNDS = ("maxLength", "maxItems", "minimum", "maximum", "pattern", "format")
_TEXT: Schema = {"type": "string", "maxLength": MAX_TEXT}
_SHORT: Schema = {"type": "string", "maxLength": 80}
_FLAG: Schema = {"type": "boolean"}
_NULL: Schema = {"type": "null"}


def _object(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _list(item: Schema, most: int) -> Schema:
    return {"type": "array", "items": item, "maxItems": most}


def _word(*words: str) -> Schema:
    return {"type": "string", "enum": list(words)}


def _any(*options: Schema) -> Schema:
    return {"anyOf": list(options)} if options[1:] else options[0]


def _marker(name: str) -> Schema:
    return _object({name: {"type": "boolean", "enum": [True]}})


def _known(spec: Field) -> Schema:
    if spec.type == "group":
        return _object({name: _value(inner) for name, inner in spec.fields.items()})
    if spec.type == "list":
        return _list(_value(spec.item), max(min(spec.max_length or 8, 8), spec.min_length))
    if spec.type == "integer":
        limits = {"minimum": spec.min, "maximum": spec.max}
        return {"type": "integer"} | {key: at for key, at in limits.items() if at is not None and abs(at) < 10**15}
    if spec.type == "date":
        return {"type": "string", "format": "date"}
    return _word(*spec.choices) if spec.choices else _TEXT if spec.type == "text" else {"type": spec.type}


def _value(spec: Field, *also: Schema) -> Schema:
    return _any(_known(spec), *[_NULL] * spec.may_be_unknown, *[_marker("none")] * spec.may_be_none, *also)


def record_forms(contract: Contract) -> dict[str, Schema]:
    """By kind. The quote comes first, so that a model writes the claim with the passage in view."""
    grounds = {"quote": _TEXT, "because": _TEXT, "basis": _word("stated", "interpretation")}
    open_ended = [_marker("unstated")] * (len(contract.outputs) > 1)
    given = _object({name: _value(spec) for name, spec in contract.inputs.items()})
    expect = _object({name: _value(spec, *open_ended) for name, spec in contract.outputs.items()})
    change = _list(_object({"input": _word(*contract.inputs or [""]), "to": _TEXT}), 4)
    return {
        "case": _object(grounds | {"given": given, "expect": expect}),
        "assertion": _object(grounds | {"when": _TEXT, "then": _TEXT}),
        "relation": _object(grounds | {"when": _TEXT, "change": change, "then": _TEXT}),
        "question": _object({"quote": _TEXT, "asks": _TEXT, "covers": _TEXT}),
    }


def field_form(*, inside_a_list: bool = False) -> Schema:
    name = {"type": "string", "pattern": "^[a-z][a-z0-9_]{0,39}$"}
    common = {"name": name, "label": _SHORT, "meaning": _TEXT, "may_be_unknown": _FLAG, "may_be_none": _FLAG}
    common = common if inside_a_list else {"quote": _TEXT} | common
    limit = _any({"type": "number"}, _NULL)
    forms = [
        {"type": _word("boolean", "text", "date")},
        {"type": _word("choice"), "choices": _list(_SHORT, 30)},
        {"type": _word("integer", "number"), "unit": _SHORT, "min": limit, "max": limit},
    ]
    if not inside_a_list:
        forms.append({"type": _word("list"), "fields": _list(field_form(inside_a_list=True), 10)})
    return _any(*(_object(common | form) for form in forms))


def reply_schema(forms: dict[str, Schema], most: dict[str, int]) -> Schema:
    """A list for each kind that has room, under its plural."""
    return _object({f"{kind}s": _list(forms[kind], room) for kind, room in most.items() if room})


def without_bounds(schema: Schema) -> Schema:
    """Bounds stop a small model from running on, but some endpoints turn down a schema that has any."""
    plain = {key: value for key, value in schema.items() if key not in _BOUNDS}
    if "properties" in plain:
        plain["properties"] = {name: without_bounds(each) for name, each in plain["properties"].items()}
    if "items" in plain:
        plain["items"] = without_bounds(plain["items"])
    if "anyOf" in plain:
        plain["anyOf"] = list(map(without_bounds, plain["anyOf"]))
    return plain
