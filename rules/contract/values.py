"""Values, read by their declared type and written back as JSON data.

Unknown is `None`, and "does not apply" is `NONE`. Numbers are exact, lists are tuples and groups are dicts.
"""

import unicodedata
from collections.abc import Callable
from datetime import date
from enum import Enum
from fractions import Fraction
from typing import Any, TypeAlias

from rules import shapes
from rules.contract.dates import read_date
from rules.contract.fields import MAX_LIST_LENGTH, Field
from rules.contract.measuring import compare_numbers
from rules.contract.numbers import is_number, numeral, places_of, read_integer, read_number
from rules.contract.patterns import matches
from rules.errors import InputError, Problem, Problems, quoted, suggest

Value: TypeAlias = Any
Values: TypeAlias = dict[str, Value]


class State(Enum):
    NONE = "none"
    # As answers, these are definite values, unlike an unknown input, which is missing information.
    UNKNOWN_ANSWER = "the answer unknown"
    NONE_ANSWER = "the answer none"


NONE = State.NONE
_SCALAR_READERS: dict[str, Callable[[Any], Value]] = {
    "boolean": shapes.flag,
    "integer": read_integer,
    "number": read_number,
    "text": shapes.text,
    "date": read_date,
}


def read_value(field: Field, raw: Any, *, outside: bool = False, output: bool = False) -> Value:
    """With `outside`, a value that the contract does not accept is kept, for a case that must be refused."""
    value = _parse(field, raw, outside)
    if not outside and (fault := violation(field, value, output=output)):
        raise InputError([fault])
    return value


def read_values(fields: dict[str, Field], raw: Any, *, outside: bool = False) -> Values:
    """Read the values that are given, in the contract's order. Whether any is left out is the caller's concern."""
    given = shapes.mapping(raw, fields)
    values, problems = {}, Problems()
    for name, field in fields.items():
        if name in given:
            with problems.at(name):
                values[name] = read_value(field, given[name], outside=outside)
    problems.raise_any()
    return values


def word_is_state(field: Field, word: str) -> bool:
    return field.type != "text" and not any(choice.lower() == word for choice in field.choices)


def _parse(field: Field, raw: Any, outside: bool) -> Value:
    if raw is None or raw is NONE:
        return raw
    if isinstance(raw, dict) and list(raw) == ["none"] and shapes.flag(raw["none"]):
        return NONE
    if isinstance(raw, str) and (word := raw.strip().lower()) in ("unknown", "none") and word_is_state(field, word):
        return None if word == "unknown" else NONE
    try:
        return _parse_known(field, raw, outside)
    except InputError:
        if outside and isinstance(raw, str):
            return shapes.text(raw)
        raise


def _parse_known(field: Field, raw: Any, outside: bool) -> Value:
    if field.type == "list":
        return shapes.each(lambda item: _parse(field.item, item, outside))(raw)
    if field.type == "group":
        given = shapes.mapping(raw, field.fields)
        values, problems = {}, Problems()
        for name in filter(given.__contains__, field.fields):
            with problems.at(name):
                values[name] = _parse(field.fields[name], given[name], outside)
        problems.raise_any()
        return values
    if field.type == "choice":
        return _read_choice(field, shapes.text(raw), outside)
    return _SCALAR_READERS["number" if outside and field.is_numeric else field.type](raw)


def _plain(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split()


def _read_choice(field: Field, word: str, outside: bool) -> str:
    if outside or word in field.choices:
        return word
    alike = [choice for choice in field.choices if _plain(choice) == _plain(word)]
    return alike[0] if len(alike) == 1 else word


def violation(field: Field, value: Value, *, output: bool = False) -> Problem | None:
    """Why the field does not accept this value, which must already be of its type."""
    if value is None:
        return None if field.may_be_unknown else Problem("this may not be unknown (see may_be_unknown)")
    if value is NONE:
        return None if field.may_be_none else Problem("this may not be none (see may_be_none)")
    if field.type == "list":
        return _list_violation(field, value, output)
    if field.type == "group":
        return first_violation(field.fields, value, output=output)
    cause = _scalar_violation(field, value, output)
    return Problem(cause) if cause else None


def first_violation(fields: dict[str, Field], values: Values, *, output: bool = False) -> Problem | None:
    for name, field in fields.items():
        if name not in values:
            if not field.optional:
                return Problem("this is left out", (name,))
        elif fault := violation(field, values[name], output=output):
            return fault.inside(name)
    return None


def _list_violation(field: Field, items: tuple[Value, ...], output: bool) -> Problem | None:
    most = MAX_LIST_LENGTH if field.max_length is None else field.max_length
    if not field.min_length <= len(items) <= most:
        return Problem(f"the list has {len(items)} items, but needs from {field.min_length} to {most}")
    for number, item in enumerate(items, 1):
        if fault := violation(field.item, item, output=output):
            return fault.inside(f"item {number}")
    return None


def _scalar_violation(field: Field, value: Value, output: bool) -> str:
    if field.type == "choice" and value not in field.choices:
        return f"{quoted(value)} is not a choice{suggest(value, field.choices)}"
    if field.pattern and not matches(value, field.pattern):
        return f"{quoted(value)} does not match the pattern {quoted(field.pattern)}"
    if field.is_numeric and type(value) is not int and not (output and field.type == "number"):
        places, allowed = places_of(value), 0 if field.type == "integer" else field.places
        if places is None or (allowed is not None and places > allowed):
            return f"{numeral(value)} has more decimal places than the {allowed or 0} allowed"
    if field.min is not None and value < field.min:
        cause = f"{show(value)} is below the minimum of {show(field.min)}"
    elif field.max is not None and value > field.max:
        cause = f"{show(value)} is above the maximum of {show(field.max)}"
    else:
        return ""
    # An output that only rounding or tolerance puts outside its range is inside it.
    edges = (field.min, field.max) if output and field.is_numeric else ()
    return "" if any(edge is not None and compare_numbers(value, edge, field) == 0 for edge in edges) else cause


def value_to_data(field: Field, value: Value) -> Any:
    if type(value) is Fraction:
        return numeral(value)
    if value is NONE:
        return "none" if word_is_state(field, "none") else {"none": True}
    if isinstance(value, tuple):
        return [value_to_data(field.item, item) for item in value]
    if isinstance(value, dict):
        return values_to_data(field.fields, value)
    if isinstance(value, date):
        return value.isoformat()
    return str(value) if type(value) is int and field.type == "number" else value


def values_to_data(fields: dict[str, Field], values: Values) -> dict[str, Any]:
    return {name: value_to_data(field, values[name]) for name, field in fields.items() if name in values}


def show(value: Value) -> str:
    """A value on one line, for a message or the terminal."""
    if value is None or value is State.UNKNOWN_ANSWER:
        return "unknown"
    if isinstance(value, State):
        return "none"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, dict):
        return f"{{{show_values(value)}}}"
    if isinstance(value, str) and (value != value.strip() or value in ("", "unknown")):
        return f'"{value}"'
    return numeral(value) if is_number(value) else str(value)


def show_values(values: Values) -> str:
    return ", ".join(f"{name} = {show(value)}" for name, value in values.items())
