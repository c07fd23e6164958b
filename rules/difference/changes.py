"""One change, and what it does to the gate."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from rules.oracle.sentences import Sentences


class Effect(IntEnum):
    """The gravest first. Only what is shown to let no more pass is called `STRONGER` or `NEUTRAL`."""

    WEAKER = 0
    UNCLEAR = 1
    STRONGER = 2
    NEUTRAL = 3

    @property
    def heading(self) -> str:
        return ("Weakenings", "Possible weakenings", "Stricter", "No effect on verdicts")[self]


# Each way in which one thing changed, with its effect.
Notes = list[tuple[Effect, str]]
Sides = tuple[Sentences, Sentences]


def no_sides() -> Sides:
    return [], []


class Change(NamedTuple):
    """`sides` words the thing before and after. That is left until it is asked for, as changes may be very many."""

    effect: Effect
    kind: str  # A record's, or else input, output, contract, source, policy or release.
    id: str
    what: str
    sides: Callable[[], Sides] = no_sides

    def __str__(self) -> str:
        return f"{self.title}: {self.what}"

    @property
    def title(self) -> str:
        return f"{self.kind.replace('_', ' ')} {self.id}" if self.id else f"the {self.kind}"


def change_of(kind: str, name: str, notes: Notes, sides: Callable[[], Sides] = no_sides) -> Change:
    notes = sorted(dict.fromkeys(notes), key=lambda note: note[0])
    return Change(notes[0][0], kind, name, "; ".join(words for _, words in notes), sides)


def reach(lost: bool, gained: bool, subject: str, *, wider_is: Effect) -> tuple[Effect, str]:
    """For a set of values or inputs that has certainly lost some, gained some, or both."""
    if lost and gained:
        return Effect.WEAKER, f"{subject} was moved"
    if gained:
        return wider_is, f"{subject} was widened"
    return Effect.STRONGER if wider_is == Effect.WEAKER else Effect.WEAKER, f"{subject} was narrowed"
