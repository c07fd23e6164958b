"""The one gate through which a case's answer is read. It knows who is looking, and notes that they saw it.

A case's reason, passages, notes and reviews can all give its answer away, so they pass through here with it.
"""

from collections.abc import Callable, Container, Iterable

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.history.services import BATCH, batches
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records.held_back import within_sight
from oracle_review.records.models import Action, Exposure, Record, Revision
from oracle_review.records.reading import policy_of

ANSWER_FIRST = "You have yet to answer this case. Answer it first, or choose to look."


def hidden_from(member: Member) -> QuerySet[Record]:
    """The cases that this person has yet to answer blind. A token hides what its owner must not see."""
    return _awaiting_answers(member).filter(oracle=member.oracle).exclude(exposures__user=member.user)


def _awaiting_answers(member: Member) -> QuerySet[Record]:
    if Role.REVIEWER not in member.roles or not policy_of(member.oracle).blind:
        return Record.objects.none()
    answered = within_sight(member).filter(pending__revision__has_answer=True)
    return answered.filter(pending__action__in=[Action.ADOPT, Action.CONFIRM])


def pass_through(member: Member, records: Iterable[Record], *, chosen: bool = False) -> set[int]:
    """The ids of the records that may be shown whole, noting that they were. `chosen` is a choice to look anyway."""
    wanted = [record for record in records if member.sees_held_back or not record.held_back]
    shown = {record.pk for record in wanted}
    telling = [record.pk for record in wanted if record.kind == "case" and _gives_something_away(record)]
    for batch in map(set, batches(telling)):
        unseen = batch - set(
            Exposure.objects.filter(user=member.user, record__in=batch).values_list("record", flat=True)
        )
        if unseen and not chosen:
            shown -= set(_awaiting_answers(member).filter(pk__in=unseen).values_list("pk", flat=True))
        note_seen(member.user, unseen & shown)
    return shown


def those_seen(member: Member, records: Iterable[Record]) -> list[Record]:
    """Those that pass through."""
    shown = pass_through(member, wanted := list(records))
    return [record for record in wanted if record.pk in shown]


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


def hand_over(member: Member, keys: Callable[[], Container[str]]) -> None:
    """Note that they chose to see these approved cases, as in a download. The keys are read only if any is unseen."""
    unseen = member.oracle.records.filter(kind="case").exclude(exposures__user=member.user)
    if records := list(unseen.values_list("pk", "key")):
        wanted = keys()
        note_seen(member.user, (pk for pk, key in records if key in wanted))


def note_seen(user: User, record_ids: Iterable[int]) -> None:
    """In SQL, since a download may note a million, and making a model for each takes ten times as long."""
    if not (wanted := list(record_ids)):
        return
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for batch in batches(wanted):
            cursor.execute(
                f"INSERT INTO {Exposure._meta.db_table} (record_id, user_id, created) SELECT id, %s, %s "
                f"FROM {Record._meta.db_table} WHERE id IN ({', '.join(['%s'] * len(batch))}) ON CONFLICT DO NOTHING",
                [user.pk, now, *batch],
            )
