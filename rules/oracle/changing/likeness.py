"""How far a field has changed, once its renamings are allowed for."""

from dataclasses import replace
from enum import IntEnum

from rules.contract.fields import Field
from rules.oracle.changing.migration import Migration, inside


class Change(IntEnum):
    NONE = 0
    WORDING = 1  # Names, labels, meanings, units and passages: only a person can tell whether it means the same.
    LIMITS = 2  # Which values it takes, though each that remains is the same value.
    SUBSTANCE = 3


def change_of(path: str, was: Field, now: Field, migration: Migration) -> Change:
    if was == now and path not in migration.renamed:
        return Change.NONE
    renamed = _renamed(path, was, migration)
    if any(len(set(part.choices)) < len(part.choices) for part in renamed.parts()):
        return Change.SUBSTANCE  # Two choices have become one.
    for change in (Change.WORDING, Change.LIMITS):
        if _without(change, renamed) == _without(change, now):
            return change
    return Change.SUBSTANCE


def _renamed(path: str, spec: Field, migration: Migration) -> Field:
    inner = {inside(path, name): part for name, part in spec.fields.items()}
    return replace(
        spec,
        choices=tuple(migration.choice(path, choice) for choice in spec.choices),
        of=spec.of and _renamed(path, spec.of, migration),
        fields={migration.name_of(at): _renamed(at, part, migration) for at, part in inner.items()},
    )


def _without(change: Change, spec: Field) -> Field:
    of, fields = spec.of and _without(change, spec.of), {n: _without(change, part) for n, part in spec.fields.items()}
    if change == Change.LIMITS:
        return Field(spec.type, of=of, fields=fields)
    choices = tuple(sorted(spec.choices))
    return replace(spec, label="", meaning="", unit="", cites=(), choices=choices, of=of, fields=fields)
