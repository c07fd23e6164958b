"""Levers: the ways in which a candidate's answer to an input would change, if the candidate were a little different."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from rules.audit.suggesting.scales import Scale
from rules.comparing.slots import Path, Slot
from rules.contract.values import Value

Reason: TypeAlias = tuple[str, ...]  # A sentence of `explaining`, and what fills it.
NO_REASON = ("plain",)


@dataclass(frozen=True, eq=False)
class Lever:
    """There is one object for each, so they are quick to look up."""

    kind: str
    scale: Scale | None
    reason: Reason
    share: float
    values: tuple[Value, ...]  # Figures or choices by which the source would speak of it.
    reads: tuple[Scale, ...]  # For a change to the code, the inputs on its line.


class Levers:
    def __init__(self) -> None:
        self._known: dict[Hashable, Lever] = {}

    def __call__(
        self,
        kind: str,
        scale: Scale | None,
        name: Hashable,
        reason: str | Reason = NO_REASON,
        share: float = 1,
        values: tuple[Value, ...] = (),
        reads: tuple[Scale, ...] = (),
    ) -> Lever:
        if (found := self._known.get((kind, scale, name))) is None:
            words = reason if isinstance(reason, tuple) else (reason, scale.title) if scale else (reason,)
            found = self._known[kind, scale, name] = Lever(kind, scale, words, share, values, reads)
        return found


# Each with the item of a list that it lies in, or nothing.
Pulled: TypeAlias = Iterator[tuple[Lever, Path]]


def item_of(slot: Slot) -> Path:
    path = slot.path
    return next((path[: at + 1] for at, step in enumerate(path) if isinstance(step, int)), ()) if path[1:] else ()
