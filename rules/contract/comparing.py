"""The one definition of when two values are the same."""

from rules.contract.fields import Field
from rules.contract.measuring import compare_numbers, leeway
from rules.contract.numbers import is_number
from rules.contract.values import NONE, State, Value


def same(left: Value, right: Value, field: Field | None = None, from_float: bool = False) -> bool | None:
    """Three-valued: None where an unknown input leaves it open. An unknown answer equals only unknown."""
    if left is State.UNKNOWN_ANSWER or right is State.UNKNOWN_ANSWER:
        return all(side is None or side is State.UNKNOWN_ANSWER for side in (left, right))
    if left is None or right is None:
        return None
    if isinstance(left, State) or isinstance(right, State):
        return isinstance(left, State) and isinstance(right, State)
    if isinstance(left, tuple) and isinstance(right, tuple):
        inner = field and field.of
        parts = [same(*pair, inner, from_float) for pair in zip(left, right, strict=False)]
        return len(left) == len(right) and _all_same(parts)
    if isinstance(left, dict) and isinstance(right, dict):
        fields = field.fields if field else {}
        return _all_same([same(left[key], right[key], fields.get(key), from_float) for key in left if key in right])
    if field is not None and field.type == "number" and is_number(left) and is_number(right):
        return compare_numbers(left, right, field, from_float) == 0
    return bool(left == right)


def _all_same(parts: list[bool | None]) -> bool | None:
    return False if False in parts else None if None in parts else True


def nudged(value: Value, field: Field, direction: int, from_float: bool) -> Value:
    """The output with each number in it moved to one end of its tolerance."""
    if isinstance(value, tuple):
        return tuple(nudged(item, field.item, direction, from_float) for item in value)
    if isinstance(value, dict):
        return {name: nudged(inner, field.fields[name], direction, from_float) for name, inner in value.items()}
    return (
        value + direction * leeway(value, field, from_float) if field.type == "number" and is_number(value) else value
    )


def as_answer(value: Value) -> Value:
    """An output as expressions see it."""
    if value is None:
        return State.UNKNOWN_ANSWER
    if value is NONE:
        return State.NONE_ANSWER
    if isinstance(value, tuple):
        return tuple(map(as_answer, value))
    if isinstance(value, dict):
        return {name: as_answer(inner) for name, inner in value.items()}
    return value


def as_input(value: Value) -> Value:
    """The result of an expression, as an input holds it."""
    if isinstance(value, State):
        return None if value is State.UNKNOWN_ANSWER else NONE
    if isinstance(value, tuple):
        return tuple(map(as_input, value))
    if isinstance(value, dict):
        return {name: as_input(inner) for name, inner in value.items()}
    return value.numerator if is_number(value) and value.denominator == 1 else value
