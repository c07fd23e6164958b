"""The static types of expressions, and which of them go together."""

from dataclasses import dataclass, replace

from rules.contract.dates import read_date
from rules.contract.fields import Field
from rules.errors import InputError, quoted, suggest
from rules.language import tree as t

BOOLEAN, INTEGER, NUMBER, TEXT, DATE = map(Field, ("boolean", "integer", "number", "text", "date"))
ANYTHING = Field("anything")  # The type of `unknown`, `none`, and the items of an empty list.
_NOUNS = {"boolean": "true or false", "number": "a number", "date": "a date", "list": "a list", "group": "a group"}


@dataclass(frozen=True)
class Typed:
    """A bound tree with its type. `measure` is the output, if any, whose value it carries."""

    tree: t.Node
    field: Field
    measure: Field | None = None


def kind(field: Field) -> str:
    return {"integer": "number", "choice": "text"}.get(field.type, field.type)


def noun(kind_name: str) -> str:
    if kind_name.startswith("list of "):
        return "a list of " + {"boolean": "conditions"}.get(kind_name[8:], kind_name[8:] + "s")
    return _NOUNS.get(kind_name, kind_name)


def is_kind(field: Field, wanted: str) -> bool:
    if wanted.startswith("list of "):
        return field.type == "list" and (field.item is ANYTHING or is_kind(field.item, wanted[8:]))
    return kind(field) == wanted


def list_of(item: Field) -> Field:
    return Field("list", of=item)


def compatible(left: Field, right: Field) -> bool:
    if ANYTHING in (left, right):
        return True
    if left.type == right.type == "list":
        return compatible(left.item, right.item)
    if left.type == right.type == "group":
        return left.fields.keys() == right.fields.keys() and all(
            compatible(inner, right.fields[name]) for name, inner in left.fields.items()
        )
    return kind(left) == kind(right)


def common_type(parts: list[Typed]) -> Field:
    result = ANYTHING
    for part in parts:
        if not compatible(result, part.field):
            raise InputError(f"it mixes {noun(kind(result))} with {noun(kind(part.field))}")
        if result is ANYTHING:
            result = part.field
        elif result.of and part.field.of:
            result = list_of(common_type([replace(part, field=result.of), replace(part, field=part.field.of)]))
        elif part.field is not ANYTHING and result != part.field:
            widest = {"number": INTEGER if result.type == part.field.type == "integer" else NUMBER, "text": TEXT}
            result = widest.get(kind(result), result)
    return result


def carried_measure(parts: list[Typed]) -> Field | None:
    """A value calculated from an output may come from a float, but has no places or tolerance of its own."""
    return (
        NUMBER
        if any(inner.type == "number" for part in parts if part.measure for inner in part.measure.parts())
        else None
    )


def fit_literals(value: Typed, wanted: Field) -> Typed:
    """Read written text by the type that it meets: as a date, or as one of the choices."""
    node = value.tree
    if isinstance(node, t.Literal) and isinstance(node.value, str):
        if wanted.type == "date":
            return Typed(t.Literal(read_date(node.value)), DATE)
        if wanted.type == "choice" and node.value not in wanted.choices:
            raise InputError(f"{quoted(node.value)} is not a choice{suggest(node.value, wanted.choices)}")
    if isinstance(node, t.Items) and wanted.of and value.field.of and node.items:
        items = [fit_literals(Typed(item, value.field.of), wanted.of) for item in node.items]
        return Typed(t.Items(tuple(item.tree for item in items)), list_of(common_type(items)), value.measure)
    if isinstance(node, t.Conditional) and wanted.type == "choice":
        for branch in (node.then, node.otherwise):
            fit_literals(Typed(branch, value.field), wanted)
    return value
