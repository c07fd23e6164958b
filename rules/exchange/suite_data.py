"""Values, fields and expressions as the JSON that a suite's runner reads."""

import dataclasses
from datetime import date
from typing import Any

from rules.contract.batches import LARGEST_PLAIN_INTEGER
from rules.contract.fields import Field
from rules.contract.numbers import is_number, numeral, places_of
from rules.contract.values import State, Value, Values
from rules.exchange.portable_patterns import portable_pattern
from rules.language import tree as t

_AS_THEY_ARE = ("type", "may_be_unknown", "may_be_none", "optional", "places", "choices", "min_length", "max_length")


def value_data(value: Value, field: Field | None = None) -> Any:
    """With its `field`, an input is tagged as a candidate's host needs it, and none says how it is sent."""
    if isinstance(value, State):
        return {"$state": value.value} | ({"sent": "none" if field.may_be_unknown else None} if field else {})
    if isinstance(value, tuple):
        return [value_data(item, field and field.item) for item in value]
    if isinstance(value, dict):
        return values_data(value, field.fields if field else {})
    if isinstance(value, date):
        return {"$date": value.isoformat()}
    if not is_number(value):
        return value
    if value.denominator == 1 and not (field and field.type == "number"):
        return int(value) if abs(value) <= LARGEST_PLAIN_INTEGER else {"$integer": str(value)}
    return {"$number": str(value) if places_of(value) is None else numeral(value)}


def values_data(values: Values, fields: dict[str, Field]) -> dict[str, Any]:
    """Sorted, as `check` sends them."""
    return {name: value_data(values[name], fields.get(name)) for name in sorted(values)}


def field_data(field: Field) -> dict[str, Any]:
    written = field.to_data()
    data = {key: written[key] for key in _AS_THEY_ARE if key in written}
    limits = ("min", "max", "tolerance", "relative_tolerance")
    data |= {key: value_data(getattr(field, key)) for key in limits if key in written}
    data |= {"pattern": portable_pattern(field.pattern)} if field.pattern else {}
    data |= {"of": field_data(field.of)} if field.of else {}
    return data | ({"fields": {name: field_data(each) for name, each in field.fields.items()}} if field.fields else {})


def tree_data(part: Any) -> Any:
    """A bound node is its kind, followed by its slots in order."""
    match part:
        case t.Call("matches", (text, t.Literal(pattern))):
            return ["Call", "matches", [tree_data(text), ["Literal", portable_pattern(pattern)]]]
        case t.Node():
            return [type(part).__name__, *(tree_data(getattr(part, slot.name)) for slot in dataclasses.fields(part))]
        case Field():
            return field_data(part)
        case tuple():
            return list(map(tree_data, part))
    return value_data(part)
