"""Questions as dashboards list them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.db.models import Min
from django.http import QueryDict
from django.utils import timezone

from oracle_review.oracles.access import Member
from oracle_review.questions.holding import HeldUp, Holdings
from oracle_review.questions.models import Assignment
from oracle_review.records.held_back import listed_for
from oracle_review.records.models import Record
from oracle_review.records.presenting import Shown
from oracle_review.sources.rendering import Excerpt
from oracle_review.web.figures import Figure, Period, day_words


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
    def days(self) -> Period:
        """From the day on which it was opened to that on which it closed, if it has."""
        return Period(timezone.localdate(self.opened), timezone.localdate(self.closed) if self.closed else date.max)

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


_NOW: dict[str, tuple[str, Callable[[Entry], bool]]] = {
    "": ("Unresolved", lambda entry: True),
    "open": ("Open", lambda entry: entry.record.approval_id is not None),
    "proposed": ("Awaiting approval", lambda entry: entry.record.approval_id is None),
    "overdue": ("Overdue", lambda entry: entry.is_overdue),
    "unowned": ("With no owner", lambda entry: not entry.owner),
}
_THEN: dict[str, Callable[[Period, Period], bool]] = {
    "opened": lambda days, period: period.first <= days.first <= period.last,
    "closed": lambda days, period: period.first <= days.last <= period.last,
    "unresolved": lambda days, period: days.first <= period.last < days.last,
}


@dataclass(frozen=True)
class Wanted:
    """Some of the unresolved questions, or with a `period` some of those of its days. It both counts and lists them."""

    show: str = ""
    period: Period | None = None

    @classmethod
    def of(cls, query: QueryDict) -> "Wanted":
        show = query.get("show", "")
        if show in _THEN:
            with suppress(ValueError):
                return cls(show, Period(*(date.fromisoformat(query.get(key, "")) for key in Period._fields)))
        return cls(show if show in _NOW else "")

    @property
    def query(self) -> dict[str, str]:
        days = {key: day.isoformat() for key, day in self.period._asdict().items()} if self.period else {}
        return {"show": self.show} | days if self.show else {}

    @property
    def words(self) -> str:
        if self.period is None:
            return _NOW[self.show][0]
        first, last = map(day_words, self.period)
        if self.show == "unresolved":
            return f"Unresolved at the end of {last}"
        return f"{self.show.capitalize()} {f'on {last}' if first == last else f'from {first} to {last}'}"

    def among(self, entries: Iterable[Entry]) -> list[Entry]:
        if self.period:
            return [entry for entry in entries if _THEN[self.show](entry.days, self.period)]
        return [entry for entry in entries if entry.is_unresolved and _NOW[self.show][1](entry)]

    def figure(self, entries: Iterable[Entry], url: str, label: str = "") -> Figure:
        return Figure(label or self.words, len(self.among(entries)), f"{url}?{urlencode(self.query)}".rstrip("?"))


def figures_of(entries: Sequence[Entry], url: str) -> dict[str, Figure]:
    return {show or "unresolved": Wanted(show).figure(entries, url) for show in _NOW}


def entries_of(member: Member, only: Record | None = None) -> list[Entry]:
    """Every question that was ever raised, oldest first."""
    questions = listed_for(member).filter(kind="question", **({"pk": only.pk} if only else {}))
    opened = dict(questions.values_list("pk").annotate(first=Min("proposals__created")))
    if not opened:
        return []
    holdings = Holdings(member)
    records = questions.select_related("assignment__owner")
    return [Entry(record, opened[record.pk], holdings) for record in records if record.pk in opened]


def in_order(entries: Iterable[Entry], order: str = "age") -> list[Entry]:
    """Overdue ones come first, whatever the order."""
    key = ORDERS.get(order, ORDERS["age"])
    return sorted(entries, key=lambda entry: (not entry.is_overdue, key(entry), entry.opened))


def unresolved(entries: Iterable[Entry], order: str = "age") -> list[Entry]:
    return in_order(Wanted().among(entries), order)
