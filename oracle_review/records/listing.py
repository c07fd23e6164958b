"""Records a page at a time, read from their shelves."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from oracle_review.records.models import Record, Sampling
from oracle_review.records.reading import with_revisions
from oracle_review.records.shelves import Label, Shelved

MAX_MERGED = 5000

# The states by which records are filtered and counted.
STATES: dict[str, Callable[[Label], bool]] = {
    "awaiting review": lambda label: label.waiting,
    "approved": lambda label: label.state == "approved",
    "approved by sample": lambda label: label.sampling == Sampling.APPROVED,
    "stale": lambda label: label.state == "stale",
    "disputed": lambda label: label.disputed,
    "questioned": lambda label: label.objection == "questioned",
    "held back": lambda label: label.held_back,
    "not in force": lambda label: not label.in_force and not label.waiting,
}


@dataclass(frozen=True)
class Listing:
    """Some shelves' records as one sequence, for a paginator. An early page reads only the start of each shelf."""

    shelves: Sequence[Shelved]
    order: tuple[str, ...] = ("pk",)

    def __len__(self) -> int:
        return sum(shelf.size for shelf in self.shelves)

    def _on(self, *shelves: Shelved) -> QuerySet[Record]:
        return Record.with_held_back.filter(shelf__in=[shelf.pk for shelf in shelves]).order_by(*self.order)

    def _merged(self, stop: int) -> QuerySet[Record]:
        small = [shelf for shelf in self.shelves if shelf.size <= stop]
        parts = [self._on(*small), *(self._on(shelf) for shelf in self.shelves if shelf.size > stop)]
        if len(self) <= MAX_MERGED // 10 or len(self.shelves) == 1 or stop * len(parts) > MAX_MERGED:
            return self._on(*self.shelves)
        ids = [pk for part in parts for pk in part.values_list("pk", flat=True)[:stop]]
        return Record.with_held_back.filter(pk__in=ids).order_by(*self.order)

    def __getitem__(self, part: slice) -> list[Record]:
        return _whole(self._merged(part.stop).values_list("pk", flat=True)[part])

    def matching(self, words: str) -> "Found":
        """This reads every record on the shelves, since any part of a word may be sought."""
        # A database may ignore the case of ASCII letters alone.
        spellings = (
            {words} if words.isascii() else {words, words.lower(), words.upper(), words.capitalize(), words.title()}
        )
        wanted = reduce(or_, (Q(key__icontains=each) | Q(latest__summary__icontains=each) for each in spellings))
        return Found(list(self._on(*self.shelves).filter(wanted).values_list("pk", flat=True)))


@dataclass(frozen=True)
class Found:
    ids: list[int]

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice) -> list[Record]:
        return _whole(self.ids[part])


def _whole(ids: Iterable[int]) -> list[Record]:
    wanted = list(ids)
    records = with_revisions(Record.with_held_back.all()).select_related("batch__sample").in_bulk(wanted)
    return [records[pk] for pk in wanted]
