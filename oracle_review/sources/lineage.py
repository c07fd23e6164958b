"""Which revision of each source is in force, and where a quote from an earlier one stands now.

A record is never rewritten when a source is revised. It knows its *era*, which is the last adoption before it was
written, and its quotes are followed from there through each later one.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from django.db.models import Exists, OuterRef, Q

from oracle_review.oracles.models import Oracle
from oracle_review.sources.models import BULKY, Adoption, SourceRevision
from rules.citation import Citation
from rules.documents.document import Document
from rules.documents.passages import cite, locate
from rules.errors import InputError
from rules.oracle.periods import Period, Periods

T = TypeVar("T")


class InForce(dict[str, T]):
    """By name. It lists only the revisions in force, but a replaced one is found under its `former_name`."""

    def __init__(self, current: dict[str, T], replaced: dict[str, T]) -> None:
        super().__init__(current)
        self.replaced = replaced

    def __missing__(self, name: str) -> T:
        return self.replaced[name]

    def get(self, name: str, default: T | None = None) -> T | None:  # type: ignore[override]
        return self[name] if name in self or name in self.replaced else default


@dataclass(frozen=True)
class Place:
    """Where a quote stands. `owed` names the sources whose revision in force lacks it unchanged, and ought not to."""

    source: SourceRevision
    start: int
    end: int
    citation: Citation
    owed: tuple[str, ...] = ()

    @property
    def is_replaced(self) -> bool:
        return self.source.name in self.owed

    @property
    def cited(self) -> Citation:
        return replace(self.citation, source=self.source.former_name) if self.is_replaced else self.citation


@dataclass(frozen=True)
class Trail:
    written: tuple[Place, ...]
    now: tuple[Place, ...]

    @cached_property
    def cites(self) -> tuple[Citation, ...]:
        return tuple(place.cited for place in self.now)


class Lineage:
    def __init__(self, oracle: Oracle) -> None:
        adopted = Q(revises=None) | Exists(Adoption.objects.filter(source=OuterRef("pk")))
        self.revisions = {
            each.pk: each for each in oracle.source_revisions.defer(*BULKY).filter(adopted).order_by("pk")
        }
        current = {each.name: each for each in self.revisions.values()}
        replaced = {each.former_name: each for each in self.revisions.values() if each != current[each.name]}
        self.sources = InForce(current, replaced)
        adoptions = list(Adoption.objects.filter(source__oracle=oracle).defer("kept").order_by("pk"))
        self.steps = [each for each in adoptions if each.previous_id]
        periods = {self.revisions[each.source_id].name: each.period for each in adoptions}
        self.periods: Periods = {name: period for name, period in periods.items() if period != Period()}
        self.era = self.steps[-1].pk if self.steps else None
        self._trails: dict[tuple[tuple[Citation, ...], int | None, bool], Trail] = {}

    @cached_property
    def documents(self) -> InForce[Document]:
        sides = (self.sources, self.sources.replaced)
        return InForce(*({name: source.document for name, source in side.items()} for side in sides))

    def successor_of(self, name: str) -> SourceRevision | None:
        return next((self.sources[other] for other, period in self.periods.items() if period.succeeds == name), None)

    def _steps_after(self, era: int | None) -> list[tuple[Adoption, SourceRevision, SourceRevision]]:
        later = (step for step in self.steps if step.pk > (era or 0))
        return [(step, self.revisions[step.previous_id or 0], self.revisions[step.source_id]) for step in later]

    def as_of(self, era: int | None) -> dict[str, SourceRevision]:
        return {**self.sources, **{old.name: old for _, old, _ in reversed(self._steps_after(era))}}

    def correction_of(self, source: SourceRevision) -> Adoption | None:
        """What replaced this revision, if anything has."""
        steps = self._steps_after(None)
        return next((step for step, old, new in steps if old == source and new.name == old.name), None)

    def trail(self, cites: tuple[Citation, ...], era: int | None, *, timeless: bool = False) -> Trail:
        """The contract and definitions are `timeless`: having no period, they must hold under a successor too."""
        key = (cites, era, timeless)
        if key not in self._trails:
            then = self.as_of(era)
            written = places = tuple(_located(citation, then) for citation in cites)
            for step, old, new in self._steps_after(era):
                if old.name == new.name:
                    places = tuple(_corrected(place, step, new) if place.source == old else place for place in places)
                else:
                    places = _succeeded(places, step, old, new, timeless)
            self._trails[key] = Trail(written, places)
        return self._trails[key]


def _located(citation: Citation, sources: dict[str, SourceRevision]) -> Place:
    passage = locate(citation, {name: source.document for name, source in sources.items()})
    return Place(sources[passage.source], passage.start, passage.end, citation)


def _kept(place: Place, step: Adoption, new: SourceRevision) -> Place | None:
    """Its quote is left as it was written, unless that would now find another place, or two."""
    if (span := step.kept_spans.get((place.start, place.end))) is None:
        return None
    citation = replace(place.citation, source=new.name)
    with suppress(InputError):
        found = locate(citation, {new.name: new.document})
        if found.start < span[1] and span[0] < found.end:
            return Place(new, *span, citation)
    return Place(new, *span, cite(new.name, new.document, *span))


def _corrected(place: Place, step: Adoption, new: SourceRevision) -> Place:
    kept = _kept(place, step, new)
    return replace(kept, owed=place.owed) if kept else replace(place, owed=(*place.owed, new.name))


def _succeeded(
    places: tuple[Place, ...], step: Adoption, old: SourceRevision, new: SourceRevision, timeless: bool
) -> tuple[Place, ...]:
    """A record goes on into the new period only if all of its passages in the old source do."""
    own = [place for place in places if place.source.name == old.name]
    kept = {place: _kept(place, step, new) if place.source == old else None for place in own}
    if not timeless and not all(kept.values()):
        return places
    lacking = [place for place in own if not kept[place]]
    marked = (replace(place, owed=(*place.owed, new.name)) if place in lacking else place for place in places)
    return (*marked, *filter(None, kept.values()))


def owing(places: Iterable[Place]) -> list[Place]:
    return [place for place in places if place.owed]
