"""What awaits review and triage: how much, how old, and who holds it. Records are counted by their shelves."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta
from functools import partial
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from oracle_review.dashboards.selections import Row, Selection, of_records, record_row, triage_rows
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle, Role
from oracle_review.records.listing import Listing
from oracle_review.records.models import Record, Sample, Sampling, Shelf
from oracle_review.records.shelves import Label, Shelved
from oracle_review.review.queue import Queue, lacks_reviewers
from oracle_review.triage.services import Untriaged

# Each band of age: its key, its words, and the most days ago on which a thing in it began to wait.
_AGES = (
    ("today", "Since today", 0),
    ("week", "1 to 7 days", 7),
    ("month", "8 to 30 days", 30),
    ("older", "Over 30 days", None),
)


class Band(NamedTuple):
    key: str
    label: str
    start: datetime | None
    end: datetime | None

    def holds(self, moment: datetime) -> bool:
        return (self.start is None or self.start <= moment) and (self.end is None or moment < self.end)

    def on(self, column: str) -> Q:
        bounds = {f"{column}__gte": self.start, f"{column}__lt": self.end}
        return Q(**{lookup: bound for lookup, bound in bounds.items() if bound})


def _bands() -> list[Band]:
    """By whole days, so that nothing changes band between a page and its list."""
    midnight = timezone.make_aware(datetime.combine(timezone.localdate(), time()))
    starts = [None if days is None else midnight - timedelta(days=days) for _, _, days in _AGES]
    return [Band(*age[:2], start, end) for age, start, end in zip(_AGES, starts, [None, *starts], strict=False)]


def on_shelves(label: str, oracle: Oracle, shelves: Sequence[Shelved], wanted: Callable[[Label], object]) -> Selection:
    listing = Listing([shelf for shelf in shelves if wanted(shelf.label)], ("changed", "pk"))
    return Selection(label, len(listing), lambda part: [record_row(oracle, record) for record in listing[part]])


def _counted(shelf_ids: list[int], column: str, bands: list[Band]) -> dict[str, int]:
    records = Record.with_held_back.filter(shelf__in=shelf_ids)
    return records.aggregate(**{band.key: Count("pk", filter=band.on(column)) for band in bands}) if shelf_ids else {}


def review_by_age(oracle: Oracle, shelves: Sequence[Shelved]) -> dict[str, Selection]:
    """Until someone reviews a proposal, its record was last changed when it was made. That column has an index.

    A shelf whose first and last record are in one band is counted whole, and a large one nearly always is.
    """
    bands, waiting = _bands(), [shelf for shelf in shelves if shelf.label.waiting]
    reviewed = [shelf.pk for shelf in waiting if shelf.label.reviewed]
    fresh = {shelf.pk: shelf.size for shelf in waiting if not shelf.label.reviewed}
    changes = Record.with_held_back.filter(shelf=OuterRef("pk")).values("changed")
    ends = [Subquery(changes.order_by(order)[:1]) for order in ("changed", "-changed")]
    counts, mixed = Counter(_counted(reviewed, "pending__created", bands)), []
    for pk, first, last in Shelf.objects.filter(pk__in=list(fresh)).values_list("pk", *ends):
        if band := first and next((each for each in bands if each.holds(first) and each.holds(last)), None):
            counts[band.key] += fresh[pk]
        else:
            mixed.append(pk)
    counts.update(_counted(mixed, "changed", bands))

    def records(band: Band) -> QuerySet[Record]:
        old = Record.with_held_back.filter(band.on("pending__created"), shelf__in=reviewed).values("pk")
        return Record.with_held_back.filter(Q(band.on("changed"), shelf__in=list(fresh)) | Q(pk__in=old))

    return {band.key: of_records(band.label, oracle, counts[band.key], partial(records, band)) for band in bands}


def queue_of(member: Member, shelves: list[Shelved]) -> Selection:
    queue = Queue(member, shelves)
    return of_records(member.user.username, member.oracle, queue.kinds_waiting().total(), queue.records)


def review_by_holder(oracle: Oracle, shelves: list[Shelved]) -> dict[str, Selection]:
    """Records are not assigned, so one counts under every reviewer who could take it, and all else that it needs."""
    waiting = [shelf for shelf in shelves if shelf.label.waiting]
    if not waiting:
        return {}
    grants = oracle.grants.filter(role=Role.REVIEWER).select_related("user").order_by("user__username")
    reviewers = [Member(grant.user, oracle, frozenset([grant.role])) for grant in grants]
    held = {shelf.label.batch for shelf in waiting if shelf.label.sampling == Sampling.HELD}
    sampled = set(Sample.objects.filter(batch__in=held, status__in=Sample.LIVE).values_list("batch", flat=True))
    others: dict[str, tuple[str, Callable[[Label], object]]] = {
        "ruling": ("A ruling on a dispute", lambda label: label.disputed),
        "question": ("An answer to a question", lambda label: label.objection == "questioned"),
        "edit": ("An edit, to fit the contract or its period", lambda label: label.misfit),
        "sample": (
            "The sample of their import",
            lambda label: label.sampling == Sampling.HELD and label.batch in sampled,
        ),
        "nobody": ("A reviewer yet to be invited", lacks_reviewers(oracle)),
    }
    found = {f"person/{member.user.username}": queue_of(member, waiting) for member in reviewers}
    return found | {key: on_shelves(words, oracle, waiting, wanted) for key, (words, wanted) in others.items()}


def of_untriaged(label: str, oracle: Oracle, items: Sequence[Untriaged]) -> Selection:
    def read(part: slice) -> list[Row]:
        return triage_rows(oracle, [(item.is_split, item.pk, item.since) for item in items[part]])

    return Selection(label, len(items), read)


def triage_by_age(oracle: Oracle, items: Sequence[Untriaged]) -> dict[str, Selection]:
    return {
        band.key: of_untriaged(band.label, oracle, [item for item in items if band.holds(item.since)])
        for band in _bands()
    }


def triage_by_owner(oracle: Oracle, items: Sequence[Untriaged]) -> dict[str, Selection]:
    owned: dict[str, list[Untriaged]] = defaultdict(list)
    for item in sorted(items, key=lambda item: (not item.owner, item.owner or "")):
        owned[item.owner or ""].append(item)
    return {
        f"person/{owner}" if owner else "nobody": of_untriaged(owner or "No owner", oracle, some)
        for owner, some in owned.items()
    }
