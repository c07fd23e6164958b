"""Every write happens inside `writing`, and notes its event there.

This is the whole concurrency model: writers to one oracle take turns, by updating its chain's row. That works alike on
SQLite, which ignores `select_for_update`, and on PostgreSQL. A writer reads what it depends on after taking the lock.
"""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from oracle_review.history.models import Chain, Event
from oracle_review.history.verifying import examine
from rules.batching import batched
from rules.canonical import canonical, present, sha256

INSTALLATION = "installation"
BATCH = 500


class Log:
    def __init__(self, actor: str) -> None:
        self.actor = actor
        self.entries: list[str] = []

    def note(self, kind: str, subject: str = "", **details: Any) -> None:
        """Every member can read events, so they hold digests, and never an expected answer."""
        at = timezone.now().isoformat()
        self.entries.append(canonical(present(at=at, actor=self.actor, kind=kind, subject=subject, details=details)))

    def note_many(self, kind: str, first: str, count: int, **details: Any) -> None:
        """One event for a run of records that were written together."""
        self.note(kind, f"{first} and {count - 1:,} more" if count > 1 else first, **details)


@contextmanager
def writing(key: object, actor: str) -> Iterator[Log]:
    with transaction.atomic():
        chains = Chain.objects.filter(key=str(key))
        if not chains.update(length=F("length")):
            Chain.objects.get_or_create(key=str(key))
            chains.update(length=F("length"))
        log = Log(actor)
        yield log
        if log.entries:
            _append(chains.get(), log.entries)


def batches(ids: Iterable[Any]) -> Iterator[list[Any]]:
    """In order, and few enough at a time for one query."""
    return batched(sorted(ids), BATCH)


def next_number(rows: QuerySet[Any]) -> int:
    """For one more of an oracle's numbered rows. The caller holds its lock."""
    return int(rows.aggregate(last=Max("number"))["last"] or 0) + 1


def _append(chain: Chain, entries: list[str]) -> None:
    events = []
    for content in entries:
        salt = secrets.token_hex(16)
        digest = sha256(salt + content)
        chain.length, chain.head = chain.length + 1, sha256(chain.head + digest)
        events.append(
            Event(chain=chain, sequence=chain.length, content=content, salt=salt, digest=digest, link=chain.head)
        )
    Event.objects.bulk_create(events, BATCH)
    chain.save()


def first_break(key: object) -> int | None:
    """The place of the first event that is missing or altered, or None where the chain is whole."""
    found = examine(Chain.objects.get(key=str(key))).broken
    return found.place if found else None
