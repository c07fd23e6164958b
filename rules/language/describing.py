"""Values and fields in plain words."""

import re
from datetime import date

from rules.contract.fields import Field
from rules.contract.numbers import is_number, numeral, places_of
from rules.contract.values import NONE, State, Value
from rules.wording import counted

_COUNTED_UNITS = ("seconds", "minutes", "hours", "days", "weeks", "months", "years", "points")
_CURRENCY = re.compile(r"([A-Z]{0,2}[£$€¥₹])((?:k|m|bn)?(?:[ /].*)?)")  # Such as "£ a week", but not "£000".


def with_unit(amount: str, unit: str) -> str:
    if currency := _CURRENCY.fullmatch(unit):
        digits = amount.lstrip("-−")
        return f"{amount.removesuffix(digits)}{currency[1]}{digits}{currency[2]}"
    if unit.startswith("%"):
        return amount + unit
    return f"{amount} {unit[:-1] if amount == '1' and unit in _COUNTED_UNITS else unit}".rstrip()


def unit_of_lower_end(unit: str) -> str:
    """A range gives its unit once, at its end, but each end has a currency's sign."""
    return currency[1] + re.split("[ /]", currency[2])[0] if (currency := _CURRENCY.fullmatch(unit)) else ""


def _length_words(spec: Field) -> str:
    least, most = spec.min_length, spec.max_length
    if most is None:
        return f"at least {counted(least, 'item')}" if least else "any number of items"
    return f"{'exactly' if least == most else f'{least} to' if least else 'up to'} {counted(most, 'item')}"


def value_words(spec: Field | None, value: Value) -> str:
    if value is None or value is State.UNKNOWN_ANSWER:
        return "Unknown"
    if value is NONE or value is State.NONE_ANSWER:
        return "Does not apply"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, date):
        return f"{value.day} {value:%B} {value.year}"
    if isinstance(value, tuple):
        return "; ".join(value_words(spec and spec.of, item) for item in value) or "No items"
    if isinstance(value, dict) and spec:
        parts = ((spec.fields[name].title(name), value_words(spec.fields[name], held)) for name, held in value.items())
        return ", ".join(f"{title}: {words}" for title, words in parts)
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')}: {value_words(None, held)}" for name, held in value.items())
    if is_number(value):
        is_money_like = spec is not None and spec.places == 2 and places_of(value) == 1
        return with_unit(numeral(value) + "0" * is_money_like, spec.unit if spec else "")
    return str(value) or "Empty text"


def field_words(spec: Field) -> str:
    """What a field may hold."""
    nouns = {"boolean": "yes or no", "integer": "a whole number", "number": "a number", "date": "a date"}
    parts = [nouns.get(spec.type, "text")]
    if spec.choices:
        parts = ["one of: " + ", ".join(spec.choices)]
    elif spec.of:
        parts = [f"a list of {_length_words(spec)}, each {field_words(spec.of)}"]
    elif spec.fields:
        inner = (
            f"{held.title(name)} ({'; '.join(filter(None, [field_words(held), held.meaning]))})"
            for name, held in spec.fields.items()
        )
        parts = ["a group of " + ", ".join(inner)]
    details = [
        ("in {}", spec.unit),
        ("from {}", spec.min),
        ("up to {}", spec.max),
        ("to {} decimal places", spec.places),
        ("compared within {}", spec.tolerance),
        ("compared within {}%", spec.relative_tolerance and spec.relative_tolerance * 100),
    ]
    parts += [words.format(value_words(None, value)) for words, value in details if value not in (None, "")]
    flags = [
        ("in a fixed form", spec.pattern),
        ("or unknown", spec.may_be_unknown),
        ("or “does not apply”", spec.may_be_none),
        ("which a program may leave out", spec.optional),
    ]
    return ", ".join(parts + [words for words, holds in flags if holds])
