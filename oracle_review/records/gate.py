"""The one gate through which a case's answer is read. It knows who is looking, and notes that they saw it.

A case's reason, passages, notes and reviews can all give its answer away, so they pass through here with it.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from oracle_review.accounts.models import User
from oracle_review.history.services import BATCH
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records.models import Action, Exposure, Record
from oracle_review.records.reading import policy_of


def hidden_from(member: Member) -> QuerySet[Record]:
    """The cases that this person has yet to answer blind. A token hides what its owner must not see."""
    if Role.REVIEWER not in member.roles or not policy_of(member.oracle).blind:
        return Record.objects.none()
    waiting = member.oracle.records.filter(kind="case", pending__action__in=[Action.ADOPT, Action.CONFIRM])
    return waiting.exclude(exposures__user=member.user)


def pass_through(member: Member, records: Iterable[Record], *, chosen: bool = False) -> set[int]:
    """The ids of the records that may be shown whole, noting that they were. `chosen` is a choice to look anyway."""
    wanted = list(records)
    cases = [record for record in wanted if record.kind == "case"]
    hidden = set() if chosen or not cases else set(hidden_from(member).values_list("pk", flat=True))
    note_seen(member.user, (case.pk for case in cases if case.pk not in hidden and _gives_something_away(case)))
    return {record.pk for record in wanted} - hidden


def may_see(member: Member, record: Record, *, chosen: bool = False) -> bool:
    """A case with no answer is never hidden, but seeing a reason or passage on it still counts."""
    if record.kind != "case" or not _gives_something_away(record):
        return True
    if (
        not chosen
        and record.pending
        and "expect" in record.pending.revision.data
        and hidden_from(member).filter(pk=record.pk).exists()
    ):
        return False
    if not has_seen(member.user, record):
        note_seen(member.user, [record.pk])
    return True


def _gives_something_away(record: Record) -> bool:
    """An edit may have removed the answer, and the earlier revision would still show it."""
    assert record.latest is not None
    return record.latest.number > 1 or any(key in record.latest.data for key in ("expect", "because", "cites", "notes"))


def has_seen(user: User, record: Record) -> bool:
    return record.exposures.filter(user=user).exists()


def note_seen(user: User, record_ids: Iterable[int]) -> None:
    Exposure.objects.bulk_create((Exposure(record_id=pk, user=user) for pk in record_ids), BATCH, ignore_conflicts=True)
