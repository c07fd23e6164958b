"""A declaration from plain data, whose scalars may all be text."""

from collections.abc import Callable
from typing import Any

from rules import shapes
from rules.errors import InputError, Problems, quoted, suggest
from rules.state.scenarios.actions import NUMBER, check_names, read_actions
from rules.state.scenarios.declaration import (
    BLANK_OR_NOT,
    EACH_VALUE,
    ONE_OR_SEVERAL,
    SAME_AS,
    Declaration,
    Items,
    Projection,
    Step,
    Stored,
    Value,
    Variation,
)
from rules.state.scenarios.templates import NAME, names_in, read_template

MAX_STEPS = 20


def read_declaration(raw: Any, name: str = "") -> Declaration:
    readers: dict[str, Callable[[Any], Any]] = {
        "each": _word,
        "where": shapes.by_name(shapes.text),
        "enters": _values,
        "shows": _values,
        "lists": shapes.by_name(_items),
        "variations": _variations,
        "steps": shapes.each(_step),
    }
    read = _keys(raw, readers, "each", "enters", "steps")
    declaration = Declaration(name, read.pop("each"), _projection(read), **read)
    _check(declaration)
    return declaration


def _keys(raw: Any, readers: dict[str, Callable[[Any], Any]], *required: str) -> dict[str, Any]:
    return shapes.entries(shapes.mapping(raw, readers, required), readers)


def _word(raw: Any) -> str:
    if not (word := shapes.prose(raw)):
        raise InputError("this cannot be blank")
    return word


def whole_number(lowest: int, highest: int) -> Callable[[Any], int]:
    def read(raw: Any) -> int:
        digits = str(raw).strip()
        if not (digits.isascii() and digits.isdigit() and len(digits) < 20 and lowest <= int(digits) <= highest):
            raise InputError(f"expected a whole number from {lowest} to {highest:,}, but found {shapes.describe(raw)}")
        return int(digits)

    return read


def _path(raw: Any) -> tuple[str, ...]:
    return tuple(map(_word, _word(raw).split(".")))


def _value(raw: Any) -> Value:
    if not isinstance(raw, dict):
        return Value(_path(raw))
    readers: dict[str, Callable[[Any], Any]] = {
        "from": _path,
        "labels": shapes.by_name(shapes.text),
        "divided_by": whole_number(1, 10**12),
        "places": whole_number(0, 12),
        "date_format": _word,
    }
    read = _keys(raw, readers, "from")
    return Value(read.pop("from"), **read)


def _values(raw: Any) -> dict[str, Value]:
    for name in shapes.mapping(raw):
        if not NAME.fullmatch(shapes.text(name)) or name == NUMBER:
            raise InputError(f"a value's name is letters, digits and underscores, and is not {NUMBER}", name)
    return dict(sorted(shapes.by_name(_value)(raw).items()))


def _projection(read: dict[str, Any]) -> Projection:
    projection = Projection(read.pop("enters"), read.pop("shows", {}))
    if not projection.enters:
        raise InputError("name at least one value", "enters")
    if both := projection.enters.keys() & projection.shows.keys():
        raise InputError("this is entered too, and what is entered can be expected as it is", "shows", min(both))
    return projection


def _items(raw: Any) -> Items:
    readers: dict[str, Callable[[Any], Any]] = dict.fromkeys(("rows", "by", "order_by"), _word)
    read = _keys(raw, readers | {"enters": _values, "shows": _values}, "rows", "enters")
    return Items(read.pop("rows"), _projection(read), **read)


def _variation(name: str, raw: Any) -> Variation:
    words = " ".join(shapes.text(raw).split())
    if words.startswith(SAME_AS + " "):
        return Variation(name, SAME_AS, words.removeprefix(SAME_AS + " "))
    return Variation(name, shapes.one_of((EACH_VALUE, BLANK_OR_NOT, ONE_OR_SEVERAL, f"{SAME_AS} NAME"))(words))


def _variations(raw: Any) -> tuple[Variation, ...]:
    def read(item: Any) -> list[Variation]:
        return [_variation(name, kind) for name, kind in shapes.mapping(item).items()]

    return tuple(each for group in shapes.each(read)([raw] if isinstance(raw, dict) else raw) for each in group)


def _stored(raw: Any) -> Stored:
    if not isinstance(raw, dict):
        return Stored(_word(raw))
    return Stored(**_keys(raw, {"table": _word, "by": _word, "where": shapes.by_name(read_template)}, "table"))


def _step(raw: Any) -> Step:
    readers: dict[str, Callable[[Any], Any]] = {"do": read_actions, "stores": shapes.each(_stored)}
    return Step(**_keys(raw, {"name": _word, "only_if": _word} | readers, "name", "do"))


def _check(declaration: Declaration) -> None:
    problems, own = Problems(), declaration.projection
    lists = {name: (items.projection.enters, items.projection.shows) for name, items in declaration.lists.items()}
    for name, (entered, shown) in lists.items():
        for repeated in sorted({name, *entered, *shown} & {*own.enters, *own.shows}):
            problems.add(f"{quoted(repeated)} is already the name of one of the scenario's values", "lists", name)
    values = [*own.enters, *(f"{name}.{each}" for name, (entered, _) in lists.items() for each in entered)]
    for variation in declaration.variations:
        known = {ONE_OR_SEVERAL: list(lists), SAME_AS: list(own.enters)}.get(variation.kind, values)
        for name in filter(None, (variation.name, variation.other)):
            if name not in known:
                problems.add(f"{quoted(name)} cannot vary in this way{suggest(name, known)}", "variations")
    if not 0 < len(declaration.steps) <= MAX_STEPS:
        raise InputError(f"list between 1 and {MAX_STEPS} steps", "steps")
    if declaration.steps[0].do[0].verb != "open" or declaration.steps[0].only_if:
        problems.add("the first step is always taken, and starts by opening a page", "steps")
    if not any(each.table == declaration.table for step in declaration.steps for each in step.stores):
        problems.add(f"no step stores the scenario's own row; add `stores: [{declaration.table}]` to one", "steps")
    names = [step.name for step in declaration.steps]
    for step in declaration.steps:
        if names.count(step.name) > 1:
            problems.add("two steps have this name", "steps", step.name)
        with problems.at("steps", step.name, "do"):
            check_names(step.do, own.enters, own.shows, lists)
        used = [name for each in step.stores for template in each.where.values() for name in names_in(template)]
        for name in filter(None, (step.only_if, *used)):
            if name not in (known := [*own.enters, *own.shows]):
                problems.add(f"there is no value {quoted(name)}{suggest(name, known)}", "steps", step.name)
    problems.raise_any()
