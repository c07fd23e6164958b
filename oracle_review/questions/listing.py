"""Questions as dashboards list them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any

from django.db.models import Min
from django.utils import timezone

from oracle_review.oracles.access import Member
from oracle_review.questions.holding import HeldUp, Holdings
from oracle_review.questions.models import Assignment
from oracle_review.records.models import Record
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import listed
from oracle_review.sources.rendering import Excerpt


@dataclass
class Entry:
    record: Record
    opened: datetime
    holdings: Holdings

    @cached_property
    def assignment(self) -> Assignment:
        return getattr(self.record, "assignment", Assignment())

    @property
    def owner(self) -> str:
        return self.assignment.owner.username if self.assignment.owner else ""

    @property
    def due(self) -> date | None:
        return self.assignment.due

    @property
    def is_unresolved(self) -> bool:
        return not self.record.ending

    @property
    def is_overdue(self) -> bool:
        return self.is_unresolved and self.due is not None and self.due < timezone.localdate()

    @property
    def closed(self) -> datetime | None:
        return None if self.is_unresolved else self.record.changed

    @cached_property
    def held_up(self) -> HeldUp:
        return self.holdings.of(self.record)

    @cached_property
    def passage(self) -> Excerpt | None:
        return next(iter(Shown(self.record.shown, self.holdings.context).excerpts), None)


ORDERS: dict[str, Callable[[Entry], Any]] = {
    "age": lambda entry: entry.opened,
    "owner": lambda entry: (not entry.owner, entry.owner.lower()),
    "passage": lambda entry: (0, entry.passage.source.pk, entry.passage.start) if entry.passage else (1,),
    "holds": lambda entry: -entry.held_up.count,
    "due": lambda entry: entry.due or date.max,
}


def entries_of(member: Member, only: Record | None = None) -> list[Entry]:
    """Every question that was ever raised, oldest first."""
    questions = listed(member.oracle).filter(kind="question", **({"pk": only.pk} if only else {}))
    opened = dict(questions.values_list("pk").annotate(first=Min("proposals__created")))
    if not opened:
        return []
    holdings = Holdings(member)
    records = questions.select_related("assignment__owner")
    return [Entry(record, opened[record.pk], holdings) for record in records if record.pk in opened]


def unresolved(entries: Iterable[Entry], order: str = "age") -> list[Entry]:
    """Overdue ones come first, whatever the order."""
    key = ORDERS.get(order, ORDERS["age"])
    wanted = [entry for entry in entries if entry.is_unresolved]
    return sorted(wanted, key=lambda entry: (not entry.is_overdue, key(entry), entry.opened))
