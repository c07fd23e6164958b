"""What awaits one person's review, in the order that makes sense to do it."""

from collections.abc import Collection
from itertools import count

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from oracle_review.oracles.access import Member
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.models import CONTRACT, SETTINGS, Record
from oracle_review.records.reading import context_of, policy_of, with_revisions
from oracle_review.review.models import Review, Verdict

_AT_A_TIME = 25
# What others rest on comes first. Cases come before the rules that would give their answers away.
_ORDER = [SETTINGS, ("definition",), ("case",), ("assertion", "relation", "unspecified")]


def waiting_for(member: Member) -> QuerySet[Record]:
    if member.why_not("review"):
        return Record.objects.none()
    reviewed = Review.objects.filter(proposal=OuterRef("pending"), reviewer=member.user).exclude(
        verdict=Verdict.MATCHED
    )
    records = member.oracle.records.filter(~Exists(reviewed), pending__misfit="")
    if policy_of(member.oracle).team_of_one:
        return records
    return records.filter(~Q(pending__author=member.user), ~Q(pending__first_writer=member.user))


def next_for(member: Member, skipped: Collection[int] = ()) -> Record | None:
    rank = Case(*(When(kind__in=kinds, then=at) for at, kinds in enumerate(_ORDER)), default=len(_ORDER))
    waiting = with_revisions(waiting_for(member)).exclude(pk__in=skipped).order_by(rank, "pk")
    if not waiting.exists():
        return None
    context = context_of(member.oracle)
    if f":{CONTRACT}" in context.unapproved:
        waiting = waiting.filter(kind__in=SETTINGS)
    for start in count(0, _AT_A_TIME):
        batch = list(waiting[start : start + _AT_A_TIME])
        ready = next(
            (record for record in batch if record.pending and not why_it_must_wait(record.pending, context)), None
        )
        if ready or not batch:
            break
    return ready
