"""What a figure counts and its list shows are one object, so that the two cannot disagree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record
from oracle_review.records.reading import with_revisions
from oracle_review.triage.listing import findings_of, splits_of
from oracle_review.triage.presenting import FindingView
from oracle_review.triage.presenting_splits import SplitView


class Row(NamedTuple):
    """It names a thing, and never holds an answer."""

    oracle: Oracle
    title: str
    url: str = ""
    detail: str = ""
    state: str = ""
    since: datetime | None = None


@dataclass(frozen=True)
class Selection:
    """`read` gives a slice of the rows. With `good`, the figure is that many of them."""

    label: str
    size: int
    read: Callable[[slice], Sequence[Row]]
    good: int | None = None

    @classmethod
    def of(cls, label: str, rows: Sequence[Row]) -> "Selection":
        return cls(label, len(rows), rows.__getitem__)


@dataclass(frozen=True)
class Joined:
    """Several oracles' selections as one sequence, for a paginator."""

    selections: Sequence[Selection]

    def __len__(self) -> int:
        return sum(each.size for each in self.selections)

    def __getitem__(self, part: slice) -> list[Row]:
        start, stop, rows = part.start, part.stop, list[Row]()
        for each in self.selections:
            if max(start, 0) < min(stop, each.size):
                rows += each.read(slice(max(start, 0), min(stop, each.size)))
            start, stop = start - each.size, stop - each.size
        return rows


def removed(oracle: Oracle) -> Row:
    return Row(oracle, "This has since been removed")


def record_row(oracle: Oracle, record: Record, state: str = "") -> Row:
    since = record.pending.created if record.pending and record.reviewed else record.changed
    state = state or ("disputed" if record.is_disputed else record.state)
    url = oracle.url("record", record.pk)
    return Row(oracle, record.title, url, record.shown.summary, state, since if record.pending else None)


def record_rows(oracle: Oracle, ids: Sequence[int]) -> list[Row]:
    found = with_revisions(Record.with_held_back.all()).in_bulk(ids)
    return [record_row(oracle, found[pk]) if pk in found else removed(oracle) for pk in ids]


def of_records(label: str, oracle: Oracle, size: int, records: Callable[[], QuerySet[Record]]) -> Selection:
    """Oldest first. The query is not even built until the list is wanted."""

    def read(part: slice) -> list[Row]:
        return record_rows(oracle, list(records().order_by("changed", "pk").values_list("pk", flat=True)[part]))

    return Selection(label, size, read)


def triage_rows(oracle: Oracle, items: Sequence[tuple[bool, int, datetime | None]]) -> list[Row]:
    """Each item says whether it is a split, its id, and since when it has waited."""
    findings = findings_of(oracle, with_held_back=True).in_bulk([pk for is_split, pk, _ in items if not is_split])
    splits = splits_of(oracle).in_bulk([pk for is_split, pk, _ in items if is_split])
    rows = []
    for is_split, pk, since in items:
        item: Any = (splits if is_split else findings).get(pk)
        if item is None:
            rows.append(removed(oracle))
            continue
        view = SplitView(item) if is_split else FindingView(item)
        state = item.trend if item.status == "open" else item.status
        rows.append(Row(oracle, view.title, oracle.url(view.route, pk), view.subtitle, state, since))
    return rows
