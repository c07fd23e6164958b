"""A contract's fields for a TCK test file: from the types in its model, and else from its values."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from rules import shapes
from rules.contract.dates import read_date
from rules.contract.fields import RESERVED, Field
from rules.contract.numbers import read_number
from rules.contract.values import Value
from rules.dmn.item_types import ANY, ItemType
from rules.dmn.terms import noun
from rules.dmn.tokens import split, string_value
from rules.errors import InputError, quoted, within
from rules.exchange.tck_tests import Scalar, Written
from rules.oracle.table_guesses import name_from

MAX_VALUES = 2_000_000
TOLERANCE = Fraction(1, 10**8)
UNDECLARED = ItemType(ANY)
_XSD_KINDS = {
    **dict.fromkeys(["decimal", "double", "float", "integer", "int", "long", "short"], "number"),
    "string": "text",
    "boolean": "boolean",
    "date": "date",
}
_READERS = {
    "number": read_number,
    "boolean": shapes.flag,
    "date": read_date,
    "text": shapes.text,
    "choice": shapes.text,
}


def kind_of(written: Written) -> str:
    """ANY where the file does not say."""
    if not isinstance(written, Scalar):
        return ANY if written is None else "list" if isinstance(written, list) else "group"
    if written.xsd_type and written.xsd_type not in _XSD_KINDS:
        raise InputError(f"a contract has no type for {quoted(written.xsd_type)}")
    return _XSD_KINDS.get(written.xsd_type, ANY)


def _guessed_kind(values: list[Written]) -> str:
    stated = next((kind for kind in map(kind_of, values) if kind != ANY), "")
    texts = [value.text.strip() for value in values if isinstance(value, Scalar)]
    patterns = {"number": r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", "boolean": "true|false"}
    fitting = [kind for kind, pattern in patterns.items() if all(re.fullmatch(pattern, text) for text in texts)]
    return stated or (fitting[0] if fitting and texts else "text")


def named_fields(found: dict[str, Field], taken: Iterable[str] = ()) -> dict[str, Field]:
    """Each field under an identifier, with the model's name as its label where that is not one."""
    used = set(taken)
    usable = {name for name in found if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,99}", name)} - RESERVED - used
    used |= usable
    fields = {}
    for name, field in found.items():
        key = name if name in usable else name_from(name, used)
        fields[key] = replace(field, label="" if key == name else name)
        used.add(key)
    return fields


def check_size(holders: int, names: int) -> None:
    """What a case or structure leaves out is null, so each gets a value for every name."""
    if holders * names > MAX_VALUES:
        raise InputError(f"with what they leave out, the cases hold more than the limit of {MAX_VALUES:,} values")


def field_for(declared: ItemType, values: list[Written], *, output: bool) -> Field:
    known: list[Written] = [value for value in values if value is not None]
    kind = _guessed_kind(known) if declared.kind == ANY else declared.kind
    field = Field(kind, may_be_unknown=len(known) < len(values))
    if kind == "list":
        items = [item for value in known if isinstance(value, list) for item in value]
        return replace(field, of=field_for(declared.of or UNDECLARED, items, output=output))
    if kind == "group":
        groups = [value for value in known if isinstance(value, dict)]
        names = dict.fromkeys([*declared.components, *(name for group in groups for name in group)])
        check_size(len(groups), len(names))
        inner = {
            name: field_for(
                declared.components.get(name, UNDECLARED), [each.get(name) for each in groups], output=output
            )
            for name in names
        }
        return replace(field, fields=named_fields(inner))
    if kind not in _READERS:
        raise InputError(f"a contract has no type for {noun(kind)}")
    choices = _choices(declared) if kind == "text" else ()
    if choices and all(isinstance(value, Scalar) and value.text in choices for value in known):
        return replace(field, type="choice", choices=choices)
    return replace(field, tolerance=TOLERANCE) if output and kind == "number" else field


def _choices(declared: ItemType) -> tuple[str, ...]:
    """The allowed values, if they are just a list of strings."""
    tokens = split(declared.allowed[-1]) if declared.allowed else ()
    if set(tokens[1::2]) - {","} or not all(token.startswith('"') for token in tokens[::2]):
        return ()
    choices = tuple(dict.fromkeys(map(string_value, tokens[::2])))
    return choices if all(choice and choice == choice.strip() for choice in choices) else ()


def value_for(field: Field, written: Written) -> Value:
    if written is None:
        return None
    if isinstance(written, list) and field.of:
        return [value_for(field.item, item) for item in written]
    if isinstance(written, dict) and field.fields:
        return values_for(field.fields, written)
    wanted = "text" if field.choices else field.type
    if isinstance(written, Scalar) and field.type in _READERS and kind_of(written) in (ANY, wanted):
        return _READERS[field.type](written.text)
    found = "a single value" if kind_of(written) == ANY else noun(kind_of(written))
    raise InputError(f"it is {found}, where {noun(wanted)} belongs")


def values_for(fields: dict[str, Field], written: dict[str, Written]) -> dict[str, Value]:
    """In DMN, what is left out is null."""
    values = {}
    for name, field in fields.items():
        with within(quoted(field.label or name)):
            values[name] = value_for(field, written.get(field.label or name))
    return values


def may_be_null_anywhere(field: Field) -> Field:
    inner = {name: may_be_null_anywhere(each) for name, each in field.fields.items()}
    return replace(field, may_be_unknown=True, of=field.of and may_be_null_anywhere(field.of), fields=inner)
