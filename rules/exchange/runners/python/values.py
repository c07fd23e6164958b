"""Values, and when two are the same. Numbers are exact fractions, and an unknown input is None."""

from datetime import date
from decimal import ROUND_HALF_EVEN, Context
from enum import Enum
from fractions import Fraction
from typing import Any

Field = dict[str, Any]
_FLOAT = Context(prec=15, rounding=ROUND_HALF_EVEN)


class State(Enum):
    NONE = "none"
    # As answers, these are definite values, unlike an unknown input, which is missing information.
    UNKNOWN_ANSWER = "the answer unknown"
    NONE_ANSWER = "the answer none"


NONE, UNKNOWN_ANSWER, NONE_ANSWER = State
_TAGS: dict[str, Any] = {"$number": Fraction, "$integer": int, "$date": date.fromisoformat, "$state": State}


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(decode, data))
    if not isinstance(data, dict):
        return data
    tag = next(filter(data.__contains__, _TAGS), None)
    return _TAGS[tag](data[tag]) if tag else {name: decode(inner) for name, inner in data.items()}


def is_number(value: Any) -> bool:
    return type(value) in (int, Fraction)


def significant(value: Any) -> Fraction:
    """The 15 digits that a binary float can be trusted with."""
    return Fraction(_FLOAT.divide(value.numerator, value.denominator))


def round_places(value: Any, places: int) -> Fraction:
    """Halves go away from zero."""
    scale = Fraction(10) ** places
    whole = int(abs(value) * scale + Fraction(1, 2))
    return (-whole if value < 0 else whole) / scale


def leeway(value: Any, field: Field, from_float: bool = False) -> Any:
    allowed = field.get("tolerance") or field.get("relative_tolerance", 0) * abs(value)
    return max(allowed, Fraction(abs(value), 10**14)) if from_float else allowed


def compare_numbers(actual: Any, wanted: Any, field: Field | None, from_float: bool = False) -> int:
    """-1, 0 or 1, where 0 means the same within the field's rounding and tolerance."""
    if field is not None:
        if from_float:
            actual, wanted = significant(actual), significant(wanted)
        if "places" in field:
            actual, wanted = round_places(actual, field["places"]), round_places(wanted, field["places"])
        if abs(actual - wanted) <= leeway(max(abs(actual), abs(wanted)), field):
            return 0
    return int(actual > wanted) - int(actual < wanted)


def same(left: Any, right: Any, field: Field | None, from_float: bool) -> bool | None:
    """None where an unknown input leaves it open."""
    if left is UNKNOWN_ANSWER or right is UNKNOWN_ANSWER:
        return all(side is None or side is UNKNOWN_ANSWER for side in (left, right))
    if left is None or right is None:
        return None
    if isinstance(left, State) or isinstance(right, State):
        return isinstance(left, State) and isinstance(right, State)
    if isinstance(left, list) and isinstance(right, list):
        parts = [same(a, b, field and field.get("of"), from_float) for a, b in zip(left, right, strict=False)]
        parts.append(len(left) == len(right))
    elif isinstance(left, dict) and isinstance(right, dict):
        fields = (field or {}).get("fields", {})
        parts = [same(left[name], right[name], fields.get(name), from_float) for name in left if name in right]
    elif field and field["type"] == "number" and is_number(left) and is_number(right):
        return compare_numbers(left, right, field, from_float) == 0
    else:
        return bool(left == right)
    return False if False in parts else None if None in parts else True


def each_number(value: Any, field: Field, change: Any) -> Any:
    """With `change(number, its field)` applied throughout."""
    if isinstance(value, list):
        return [each_number(item, field["of"], change) for item in value]
    if isinstance(value, dict):
        return {name: each_number(inner, field["fields"][name], change) for name, inner in value.items()}
    return change(value, field) if field["type"] == "number" and is_number(value) else value


def show(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {show(inner)}" for name, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    if value is None or isinstance(value, State):
        return "unknown" if value in (None, UNKNOWN_ANSWER) else "none"
    if isinstance(value, Fraction):
        return format(Context(prec=40).divide(value.numerator, value.denominator), "f")
    return repr(value) if isinstance(value, str) else str(value).lower()
