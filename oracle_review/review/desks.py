"""Handing out work: one record at a time, and not to more people than it needs."""

from collections import Counter
from datetime import timedelta

from django.utils import timezone

from oracle_review.history.services import writing
from oracle_review.oracles.access import Member
from oracle_review.records.models import SETTINGS
from oracle_review.records.shelves import Shelved
from oracle_review.review.models import Desk, Review, Verdict
from oracle_review.review.queue import Queue, Workload

HOLD = timedelta(minutes=10)  # After this, someone who walked away holds nothing up.
SITTING = timedelta(hours=1)
MAX_SKIPPED = 200
_PACE_AFTER, _PACE_WEIGHT = 3, 0.2


def desk_of(member: Member) -> Desk:
    return _own(member, list(Desk.objects.filter(oracle=member.oracle, user=member.user)))


def _own(member: Member, desks: list[Desk]) -> Desk:
    desk = next((each for each in desks if each.user_id == member.user.pk), None)
    desk = desk or Desk(oracle=member.oracle, user=member.user, since=timezone.now())
    if timezone.now() - desk.since > SITTING:
        desk.done, desk.skipped, desk.last = 0, [], None
    return desk


def _in_hand(member: Member, desks: list[Desk]) -> Counter[int]:
    recent = (desk for desk in desks if desk.user_id != member.user.pk and timezone.now() - desk.since < HOLD)
    return Counter(desk.record_id for desk in recent if desk.record_id)


def with_colleagues(member: Member) -> Counter[int]:
    return _in_hand(member, list(Desk.objects.filter(oracle=member.oracle)))


def _note(desk: Desk, review: Review) -> None:
    if desk.last_id == review.pk:
        return
    taken, record = timezone.now() - desk.since, review.proposal.record
    if record.kind == "case" and desk.record_id == record.pk and taken < HOLD:
        desk.timed += 1
        desk.seconds += (taken.total_seconds() - desk.seconds) * max(1 / desk.timed, _PACE_WEIGHT)
    desk.last_name = record.called[:200]
    is_final = record.pending_id is None and (record.kind in SETTINGS or record.approval_id is None)
    desk.last, desk.done = None if is_final else review, desk.done + 1


def hand_out(member: Member, *, after: Review | None = None, skip: int = 0, anyway: bool = False) -> int | None:
    """The id of the record that is now this member's. `anyway` takes back skips, and minds no colleague."""
    with writing(member.oracle.pk, member.name):
        desks = list(Desk.objects.filter(oracle=member.oracle))
        desk = _own(member, desks)
        if after:
            _note(desk, after)
        desk.skipped = [] if anyway else [*desk.skipped, skip][-MAX_SKIPPED:] if skip else desk.skipped
        desk.record_id = Queue(member).first(desk.skipped, Counter() if anyway else _in_hand(member, desks))
        desk.since = timezone.now()
        desk.save()
        return desk.record_id


def note_differing(member: Member, review: Review) -> None:
    """It is what undo takes back, though the record stays in this member's hands."""
    with writing(member.oracle.pk, member.name):
        desk = desk_of(member)
        desk.last, desk.last_name = review, review.proposal.record.called[:200]
        desk.record_id, desk.since = review.proposal.record_id, timezone.now()
        desk.save()


def take_back(member: Member, review: Review) -> None:
    """After an undo, its record is in this member's hands again."""
    with writing(member.oracle.pk, member.name):
        desk = desk_of(member)
        if desk.last_id == review.pk:
            earlier = Review.objects.filter(proposal=review.proposal, reviewer=member.user, undo=None)
            desk.last = earlier.exclude(verdict=Verdict.MATCHED).order_by("pk").last()
            desk.done = max(desk.done - (review.verdict != Verdict.DIFFERED), 0)
        desk.record_id, desk.since = review.proposal.record_id, timezone.now()
        desk.save()


def workload_of(member: Member, shelves: list[Shelved] | None = None, desk: Desk | None = None) -> Workload:
    kinds = Queue(member, shelves).kinds_waiting()
    desk = desk or (desk_of(member) if kinds["case"] else None)
    return Workload(kinds, desk.seconds if desk and desk.timed >= _PACE_AFTER else None)
