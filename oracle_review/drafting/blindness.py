"""The gate through which a draft is read.

What a case contradicts, and which mistakes it catches, tell its answer. So does the text of a dropped case, which may
repeat a proposed one, or be what it said before its repair.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from oracle_review.comparisons.blindness import note_seen
from oracle_review.comparisons.standing import inputs_in_open_samples
from oracle_review.drafting.models import Draft, Dropped
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records import gate
from oracle_review.records.models import Record
from oracle_review.records.reading import policy_of
from oracle_review.review.models import Glimpse


def _cases_of(draft: Draft) -> QuerySet[Record]:
    return draft.oracle.records.filter(kind="case", revisions__drafted__step__draft=draft).select_related("latest")


def hidden_cases(member: Member, draft: Draft) -> int:
    return gate.hidden_from(member).filter(revisions__drafted__step__draft=draft).count()


def readable(member: Member, draft: Draft, dropped: Sequence[Dropped]) -> set[int]:
    """The ids of those whose text may be shown, noting that it was."""
    telling = [each for each in dropped if each.may_tell_an_answer]
    inputs = {each.inputs for each in telling} - {""}
    seen = set(Glimpse.objects.filter(user=member.user, inputs__in=inputs).values_list("inputs", flat=True))
    if Role.REVIEWER in member.roles and policy_of(member.oracle).blind:
        telling = [] if hidden_cases(member, draft) else [each for each in telling if each.inputs in {"", *seen}]
    elif telling:
        note_seen([member.user.pk], inputs - seen)
    if telling:
        gate.pass_through(member, _cases_of(draft))
    return {each.pk for each in dropped if not each.may_tell_an_answer} | {each.pk for each in telling}


def look(member: Member, draft: Draft) -> None:
    """Choose to see every answer in it. The repeat of a case that was drawn for a sample stays hidden."""
    with member.acting("review") as log:
        dropped = Dropped.objects.filter(step__draft=draft).exclude(inputs="")
        inputs = dropped.exclude(inputs__in=inputs_in_open_samples(member.oracle))
        note_seen([member.user.pk], set(inputs.values_list("inputs", flat=True)))
        gate.pass_through(member, _cases_of(draft), chosen=True)
        log.note("chose to see the answers in draft", str(draft.number))
