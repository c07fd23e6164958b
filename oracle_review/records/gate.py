"""The one gate through which a case's answer is read. It knows who is looking, and notes that they saw it.

A case's reason, passages, notes and reviews can all give its answer away, so they pass through here with it.
"""

from collections.abc import Iterable

from django.db.models import QuerySet

from oracle_review.accounts.models import User
from oracle_review.history.services import BATCH
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records.models import Action, Exposure, Record, Revision
from oracle_review.records.reading import policy_of

ANSWER_FIRST = "You have yet to answer this case. Answer it first, or choose to look."


def hidden_from(member: Member) -> QuerySet[Record]:
    """The cases that this person has yet to answer blind. A token hides what its owner must not see."""
    return _awaiting_answers(member).filter(oracle=member.oracle).exclude(exposures__user=member.user)


def _awaiting_answers(member: Member) -> QuerySet[Record]:
    if Role.REVIEWER not in member.roles or not policy_of(member.oracle).blind:
        return Record.objects.none()
    return Record.objects.filter(pending__revision__has_answer=True, pending__action__in=[Action.ADOPT, Action.CONFIRM])


def pass_through(member: Member, records: Iterable[Record], *, chosen: bool = False) -> set[int]:
    """The ids of the records that may be shown whole, noting that they were. `chosen` is a choice to look anyway."""
    wanted = list(records)
    shown = {record.pk for record in wanted}
    telling = [record.pk for record in wanted if record.kind == "case" and _gives_something_away(record)]
    for start in range(0, len(telling), BATCH):
        batch = set(telling[start : start + BATCH])
        unseen = batch - set(
            Exposure.objects.filter(user=member.user, record__in=batch).values_list("record", flat=True)
        )
        if unseen and not chosen:
            shown -= set(_awaiting_answers(member).filter(pk__in=unseen).values_list("pk", flat=True))
        note_seen(member.user, unseen & shown)
    return shown


def may_see(member: Member, record: Record, *, chosen: bool = False) -> bool:
    return record.pk in pass_through(member, [record], chosen=chosen)


def _gives_something_away(record: Record) -> bool:
    """A case with no answer is never hidden, but a reason, a passage or an earlier revision of it still counts."""
    assert record.latest is not None
    return record.latest.number > 1 or any(key in record.latest.data for key in ("expect", "because", "cites", "notes"))


def has_seen(user: User, record: Record) -> bool:
    return record.exposures.filter(user=user).exists()


def seen_with_inputs(user: User, inputs: str) -> set[int]:
    twins = list(Revision.objects.filter(inputs=inputs).values_list("record", flat=True).distinct()[:BATCH])
    return (
        set(Exposure.objects.filter(user=user, record__in=twins).values_list("record", flat=True))
        if twins[1:]
        else set()
    )


def sees_for_the_first_time(user: User, record: Record) -> bool:
    """Note that they have now seen its answer. The caller holds the oracle's lock."""
    if is_first := not has_seen(user, record):
        note_seen(user, [record.pk])
    return is_first


def note_seen(user: User, record_ids: Iterable[int]) -> None:
    Exposure.objects.bulk_create((Exposure(record_id=pk, user=user) for pk in record_ids), BATCH, ignore_conflicts=True)
