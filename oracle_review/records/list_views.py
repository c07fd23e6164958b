"""The list of records. It shows no answers, so it needs no gate."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records.held_back import open_to, shelves_for
from oracle_review.records.models import CONTRACT, DISPUTED, POLICY, SETTINGS, Record, Sampling
from oracle_review.records.reading import setting, with_revisions
from oracle_review.records.record_forms import forms_of
from oracle_review.records.sampled import samples_among
from oracle_review.records.shelves import Label, Shelved
from oracle_review.web.pages import paged

MAX_MERGED = 5000


class State(NamedTuple):
    rows: Q
    shelves: Callable[[Label], bool]


STATES = {
    "awaiting review": State(Q(pending__isnull=False), lambda label: label.waiting),
    "approved": State(Q(approval__isnull=False, stale=False), lambda label: label.state == "approved"),
    "approved by sample": State(Q(sampling=Sampling.APPROVED), lambda label: label.sampling == Sampling.APPROVED),
    "stale": State(Q(stale=True), lambda label: label.state == "stale"),
    "disputed": State(DISPUTED, lambda label: label.disputed),
    "questioned": State(
        Q(objection="questioned", pending__isnull=False), lambda label: label.objection == "questioned"
    ),
    "held back": State(Q(held_back=True), lambda label: label.held_back),
    "not in force": State(Q(approval=None, pending=None), lambda label: not label.in_force and not label.waiting),
}
_ANY_STATE = State(Q(), lambda label: True)
# Each has an index that starts with the shelf.
ORDERS = {
    "oldest": ("Oldest first", ("pk",)),
    "newest": ("Newest first", ("-pk",)),
    "changed": ("Last changed first", ("-changed", "-pk")),
    "id": ("By id", ("key",)),
    "id-reversed": ("By id, reversed", ("-key",)),
}


def filtered(records: QuerySet[Record], kind: str, state: str) -> QuerySet[Record]:
    return records.filter(STATES.get(state, _ANY_STATE).rows, Q(kind=kind) if kind else Q())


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


@member_view()
def records(request: HttpRequest, member: Member) -> HttpResponse:
    wanted = {key: request.GET.get(key, "").strip() for key in ("kind", "state", "words", "batch")}
    order = request.GET.get("order", "oldest")
    shelves = [
        shelf
        for shelf in shelves_for(member)
        if shelf.label.kind not in SETTINGS
        and wanted["kind"] in ("", shelf.label.kind)
        and wanted["batch"] in ("", str(shelf.label.batch))
        and STATES.get(wanted["state"], _ANY_STATE).shelves(shelf.label)
    ]
    listing = Listing(shelves, ORDERS.get(order, ORDERS["oldest"])[1])
    context = {
        "page": paged(request, listing.matching(wanted["words"]) if wanted["words"] else listing),
        "wanted": wanted | {"order": order},
        "is_filtered": any(wanted.values()),
        "kinds": list(forms_of(member.oracle)),
        "states": [state for state in STATES if member.sees_held_back or state != "held back"],
        "orders": [(name, words) for name, (words, _) in ORDERS.items()],
        "batches": member.oracle.batches.filter(open_to(member)).order_by("-pk"),
        "samples": samples_among(shelves),
        "contract": setting(member.oracle, CONTRACT),
        "policy": setting(member.oracle, POLICY),
    }
    return render(request, "records/list.html", context)
