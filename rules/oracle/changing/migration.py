"""A migration: what a person has decided about the records that were written for an earlier contract.

A field's path is its name, after those of the groups that hold it, as in `visits.kind`. Lists add nothing to a path.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.canonical import present
from rules.contract.fields import Field
from rules.oracle.contract import Contract


@dataclass(frozen=True)
class Migration:
    renamed: dict[str, str] = field(default_factory=dict)  # An old path, and the field's new name.
    choices: dict[str, dict[str, str]] = field(default_factory=dict)  # By old path: a lost choice, and its successor.
    filled: dict[str, Any] = field(default_factory=dict)  # A new input's path, and the value that old cases get.
    refuse_outside: bool = False  # A case that is no longer accepted must now be refused. Otherwise it is suspended.
    same_meaning: list[str] = field(default_factory=list)  # The old names of changed fields that mean what they did.

    def to_data(self) -> dict[str, Any]:
        return present(**vars(self))

    def name_of(self, path: str) -> str:
        return self.renamed.get(path, path.rpartition(".")[2])

    def choice(self, path: str, old: Any) -> Any:
        return self.choices.get(path, {}).get(old, old) if isinstance(old, str) else old


def inside(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def innermost(spec: Field) -> Field:
    """A list's items, however deep."""
    return innermost(spec.of) if spec.of else spec


@dataclass(frozen=True)
class Place:
    """A field of one contract. `title` includes the groups that hold it."""

    path: str
    title: str
    spec: Field

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def parts(self) -> list["Place"]:
        return [
            Place(inside(self.path, name), f"{self.title}: " * bool(self.title) + spec.title(name), spec)
            for name, spec in innermost(self.spec).fields.items()
        ]


@dataclass(frozen=True)
class Level:
    """Fields that stand side by side, before and after a change: the inputs, the outputs, or those of one group."""

    is_input: bool
    pairs: list[tuple[Place, Place]]
    lost: list[Place]  # With no namesake in the new contract, whether or not they have been renamed.
    gained: list[Place]  # With no namesake in the old one.

    @property
    def added(self) -> list[Place]:
        return [place for place in self.gained if all(place != new for _, new in self.pairs)]

    @property
    def removed(self) -> list[Place]:
        return [place for place in self.lost if all(place != old for old, _ in self.pairs)]


def levels(old: Contract, new: Contract, migration: Migration) -> Iterator[Level]:
    def descend(is_input: bool, was: Place, now: Place) -> Iterator[Level]:
        before, after = ({part.name: part for part in side.parts} for side in (was, now))
        pairs = [(part, after[name]) for part in before.values() if (name := migration.name_of(part.path)) in after]
        lost = [part for name, part in before.items() if name not in after]
        yield Level(is_input, pairs, lost, [part for name, part in after.items() if name not in before])
        for pair in pairs:
            if all(place.parts for place in pair):
                yield from descend(is_input, *pair)

    for is_input, sides in ((True, (old.inputs, new.inputs)), (False, (old.outputs, new.outputs))):
        yield from descend(is_input, *(Place("", "", Field("group", fields=fields)) for fields in sides))


def lost_choices(was: Place, now: Place) -> list[str]:
    remaining = innermost(now.spec).choices
    return [choice for choice in innermost(was.spec).choices if remaining and choice not in remaining]
