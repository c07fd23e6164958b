"""What the names in an expression may stand for."""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from rules.contract.fields import Field
from rules.contract.values import Value
from rules.language.tree import Node

SIDES = ("before", "after")


@dataclass(frozen=True)
class Table:
    """Keys stay text until a lookup reads them by the type of its key."""

    rows: dict[str, Value]
    of: Field


@dataclass(frozen=True)
class Codes:
    labels: dict[str, str]


Term: TypeAlias = Node | Table | Codes


@dataclass(frozen=True)
class Scope:
    inputs: dict[str, Field]
    outputs: dict[str, Field]
    terms: dict[str, Term] = field(default_factory=dict)
    extras: dict[str, Field] = field(default_factory=dict)
    sees_outputs: bool = False
    paired: bool = False

    def judging(self, *, paired: bool = False) -> "Scope":
        """The scope of a `then`: it sees one answer, or those before and after a change."""
        return replace(self, sees_outputs=True, paired=paired)

    def with_extras(self, extras: dict[str, Field]) -> "Scope":
        return replace(self, extras=self.extras | extras)

    @property
    def fields(self) -> dict[str, Field]:
        return self.inputs | self.outputs | self.extras

    def __contains__(self, name: str) -> bool:
        return name in self.inputs or name in self.outputs or name in self.extras or name in self.terms

    @property
    def names(self) -> list[str]:
        return [*self.fields, *self.terms]
