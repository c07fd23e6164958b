"""Which of the contract's fields a model means by a name."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules.contract.fields import Field
from rules.errors import InputError, quoted

T = TypeVar("T")


def loose(name: str) -> str:
    return "".join(character for character in name.casefold() if not (character.isspace() or character in "_-"))


def matching(names: Iterable[str], options: Mapping[T, Iterable[str]]) -> list[T]:
    """The options with one of these names, or else with one that differs only in case, spaces, "_" and "-"."""
    for spelling in (str, loose):
        wanted = {spelling(name) for name in names if name}
        if found := [option for option, known in options.items() if wanted.intersection(map(spelling, known))]:
            return found
    return []


def field_named(name: str, fields: dict[str, Field]) -> str | None:
    found = matching([name], {key: (key, field.label) for key, field in fields.items()})
    if name in found:
        return name
    if len(found) > 1:
        raise InputError(f"{quoted(name)} could be {' or '.join(map(quoted, found))}; give one of them that label")
    return found[0] if found else None
