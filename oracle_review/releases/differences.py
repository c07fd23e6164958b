"""The difference between two snapshots, as one person may see it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.models import Record
from oracle_review.records.reading import listed
from oracle_review.releases.models import BULKY, Snapshot
from oracle_review.releases.snapshots import thaw
from rules.difference.changes import Change
from rules.difference.difference import Difference, difference
from rules.oracle.sentences import Sentences

MOST_LINES = 40


def difference_between(old: Snapshot, new: Snapshot) -> Difference:
    """Neither may be withdrawn."""
    return _difference(old.pk, new.pk, new.created)


@lru_cache(maxsize=1)
def _difference(old_id: int, new_id: int, created: datetime) -> Difference:
    """The last one is kept, as each of its pages needs it."""
    old, new = (Snapshot.objects.defer(*BULKY).get(pk=pk) for pk in (old_id, new_id))
    return difference(thaw(old), thaw(new), old.standing, new.standing)


def records_named(member: Member, keys: Iterable[str]) -> tuple[dict[str, Record], set[str]]:
    """A page's worth of records by id, and the ids of those that the gate keeps from this person."""
    records = {record.key: record for record in listed(member.oracle).filter(key__in=set(keys))}
    shown = gate.pass_through(member, records.values())
    return records, {key for key, record in records.items() if record.pk not in shown}


@dataclass(frozen=True)
class Row:
    change: Change
    record: Record | None
    is_hidden: bool = False
    sides: list[tuple[str, Sentences]] = field(default_factory=list)


def rows_for(member: Member, changes: list[Change]) -> list[Row]:
    records, hidden = records_named(member, (change.id for change in changes))
    rows = []
    for change in changes:
        record = records.get(change.id)
        record = record if record and record.kind == change.kind else None  # An input may share a record's name.
        if record and record.key in hidden:
            rows.append(Row(change._replace(what=""), record, is_hidden=True))
        else:
            sides = zip(("Before", "After"), map(_shortened, change.sides()), strict=True)
            rows.append(Row(change, record, sides=[(label, side) for label, side in sides if side]))
    return rows


def _shortened(side: Sentences) -> Sentences:
    return [
        (label, lines[:MOST_LINES] + [f"… and {len(lines) - MOST_LINES:,} more"] * (len(lines) > MOST_LINES))
        for label, lines in side
    ]
