"""Records that stand alike share a shelf, which knows its size. Counting and queueing then never scan the records.

Every change to a `Record` row is saved by `shelve`, which is what keeps the sizes true.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import F
from django.utils import timezone

from oracle_review.history.services import batches
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import renew_stamp
from oracle_review.records.models import SETTINGS, TERMS, Record, Shelf
from rules.canonical import canonical

_CACHED_KINDS = (*SETTINGS, *TERMS, "question")
_FIXED = ("id", "oracle", "key", "kind", "batch", "changed")
_SAVED = [field.attname for field in Record._meta.fields if field.name not in _FIXED]
_UPDATE = (
    f"UPDATE records_record SET {', '.join(f'{column} = %s' for column in _SAVED)}, changed = %s "
    "WHERE id = %s AND changed = %s"
)


class Label(NamedTuple):
    kind: str
    state: str
    disputed: bool
    objection: str
    writers: tuple[int, ...]  # Of the proposal that awaits review; none if nothing does.
    misfit: bool
    approvals: int
    reviewed: bool
    batch: int
    sampling: str
    held_back: bool = False

    @property
    def text(self) -> str:
        return canonical(self if self.held_back else self[:-1])

    @property
    def in_force(self) -> bool:
        return self.state in ("approved", "stale")

    @property
    def waiting(self) -> bool:
        return bool(self.writers)


class Shelved(NamedTuple):
    pk: int
    label: Label
    size: int


def label_of(record: Record) -> str:
    pending = record.pending
    label = Label(
        kind=record.kind,
        state=record.state,
        disputed=record.is_disputed,
        objection=record.objection if pending else "",
        writers=tuple(sorted(pending.writer_ids)) if pending else (),
        misfit=bool(pending and pending.misfit),
        approvals=record.approvals,
        reviewed=record.reviewed,
        batch=record.batch_id or 0,
        sampling=record.sampling,
        held_back=record.held_back,
    )
    return label.text


@lru_cache(maxsize=4096)
def _read(label: str) -> Label:
    read = Label(*json.loads(label))
    return read._replace(writers=tuple(read.writers))


def shelves_of(oracle: Oracle, *, with_held_back: bool = False) -> list[Shelved]:
    rows = Shelf.objects.filter(oracle=oracle, size__gt=0).values_list("pk", "label", "size")
    shelves = (Shelved(pk, _read(label), size) for pk, label, size in sorted(rows))
    return [shelf for shelf in shelves if with_held_back or not shelf.label.held_back]


def how_many(shelves: Iterable[Shelved], wanted: Callable[[Label], object]) -> int:
    return sum(shelf.size for shelf in shelves if wanted(shelf.label))


def _shelf_id(oracle_id: UUID, label: str) -> int:
    found = Shelf.objects.filter(oracle_id=oracle_id, label=label).values_list("pk", flat=True)[:1]
    return found[0] if found else Shelf.objects.create(oracle_id=oracle_id, label=label).pk


def _resize(moves: Counter[int | None]) -> None:
    for shelf_id, change in moves.items():
        if shelf_id and change:
            Shelf.objects.filter(pk=shelf_id).update(size=F("size") + change)


def shelve(*records: Record) -> None:
    """Save records of one oracle. The caller holds its lock, and read them after taking it."""
    labels, now = [label_of(record) for record in records], timezone.now()
    shelf_ids = {label: _shelf_id(records[0].oracle_id, label) for label in set(labels)}
    moves: Counter[int | None] = Counter()
    rows, stored = [], connection.ops.adapt_datetimefield_value
    for record, label in zip(records, labels, strict=True):
        moves[record.shelf_id] -= 1
        moves[shelf_ids[label]] += 1
        record.shelf_id = shelf_ids[label]
        rows.append([*(getattr(record, column) for column in _SAVED), stored(now), record.pk, stored(record.changed)])
        record.changed = now
    with connection.cursor() as cursor:
        cursor.executemany(_UPDATE, rows)  # `bulk_update` cannot check each row's `changed`.
        if rows and cursor.rowcount != len(rows):
            raise RuntimeError("A record was saved from a copy that is out of date")
    _resize(moves)
    if any(record.kind in _CACHED_KINDS for record in records):
        renew_stamp(records[0].oracle_id)


def mark_for_sample(oracle: Oracle, shelf: Shelved, sampling: str, record_ids: Sequence[int]) -> None:
    """Move some of one shelf's records, without reading them."""
    target = _shelf_id(oracle.pk, shelf.label._replace(sampling=sampling).text)
    for ids in batches(record_ids):
        Record.with_held_back.filter(pk__in=ids).update(shelf_id=target, sampling=sampling)
    _resize(Counter({shelf.pk: -len(record_ids), target: len(record_ids)}))
