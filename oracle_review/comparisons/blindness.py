"""The gate through which candidates' answers to a split are read. It knows who is looking, and notes that they saw.

Its discussion, how many gave each answer, and what they all answer next to it would each give it away too.
"""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import F, Q

from oracle_review.comparisons.models import Comparison, Split
from oracle_review.comparisons.standing import case_for, live_cases
from oracle_review.history.services import BATCH
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.records import gate
from oracle_review.records.revisions import inputs_of
from oracle_review.review.models import Glimpse
from oracle_review.review.services import why_not_look
from oracle_review.web.refusals import require

ANSWER_FIRST = "You have yet to answer this split. Answer it first, or choose to look."
_SHOWN_WHILE_BLIND = ("given", "deciding", "count", "share", "region", "question", "decided_by")


def withheld(member: Member, inputs: Collection[str]) -> set[str]:
    """Those inputs that this reviewer may yet be asked about, as a split or a case, and has seen no answer to."""
    if Role.REVIEWER not in member.roles or not inputs:
        return set()
    cases = live_cases().filter(inputs__in=inputs)
    answered = cases.filter(has_answer=True)
    in_force = answered.filter(record__approval__revision=F("pk")).values("inputs")
    undecided = Split.objects.filter(inputs__in=inputs, decided_by="").exclude(inputs__in=in_force)
    hidden = gate.hidden_from(member).filter(pk__in=list(answered.values_list("record", flat=True)[:BATCH]))
    awaiting = cases.filter(Q(has_answer=False) | Q(record__in=list(hidden.values_list("pk", flat=True))))
    seen = {
        *Glimpse.objects.filter(user=member.user, inputs__in=inputs).values_list("inputs", flat=True),
        *answered.filter(record__exposures__user=member.user).values_list("inputs", flat=True),
    }
    return {*undecided.values_list("inputs", flat=True), *awaiting.values_list("inputs", flat=True)} - seen


def note_seen(user_ids: Iterable[int], inputs: Collection[str]) -> None:
    glimpses = (Glimpse(user_id=user_id, inputs=each) for user_id in user_ids for each in inputs)
    Glimpse.objects.bulk_create(glimpses, BATCH, ignore_conflicts=True)


def _may_see_all(member: Member, inputs: set[str]) -> bool:
    """If candidates' answers to these may be shown, it is noted that they were."""
    if withheld(member, inputs):
        return False
    noted = Glimpse.objects.filter(user=member.user, inputs__in=inputs).values_list("inputs", flat=True)
    note_seen([member.user.pk], inputs - set(noted))
    return True


def _inputs_in(member: Member, detail: dict[str, Any]) -> set[str]:
    return {inputs_of(member.oracle.pk, detail[key]) for key in ("given", "given_after") if detail.get(key) is not None}


def _inputs_of_cause(split: Split) -> set[str]:
    return {split.inputs, *(_inputs_of_cause(split.merged_into) if split.merged_into else ())}


def may_see(member: Member, split: Split) -> bool:
    return _may_see_all(member, _inputs_of_cause(split))


def look(member: Member, split: Split) -> None:
    """Choose to see what the candidates answer without giving an answer."""
    with member.acting("review") as log:
        if not may_see(member, split):
            require(why_not_look(case) if (case := case_for(split)) else "")
            note_seen([member.user.pk], _inputs_of_cause(split))
            log.note("chose to see the answers to", split.name)


def visible_detail(member: Member, split: Split, detail: dict[str, Any]) -> dict[str, Any]:
    """What one comparison said of a split, perhaps on another input, less what this person must not see yet."""
    if not _may_see_all(member, _inputs_of_cause(split) | _inputs_in(member, detail)):
        return {key: detail[key] for key in _SHOWN_WHILE_BLIND} | {"answers": {}, "hidden": True}
    nearby = detail["nearby"]
    return detail if nearby is None or _may_see_all(member, _inputs_in(member, nearby)) else detail | {"nearby": None}


def visible_report(member: Member, comparison: Comparison) -> dict[str, Any] | None:
    if not hasattr(comparison, "result"):
        return None
    report, ids = comparison.result.report, comparison.result.split_ids
    splits = Split.objects.in_bulk(ids)
    details = [visible_detail(member, splits[pk], detail) for pk, detail in zip(ids, report["splits"], strict=True)]
    return report | {"splits": details}


def split_behind(member: Member, finding: dict[str, Any]) -> Split | None:
    """A finding shows a candidate's answers, and one may be to a split that this reviewer has yet to answer."""
    splits = list(member.oracle.splits.filter(inputs__in=_inputs_in(member, finding), status=Split.Status.OPEN))
    hidden = withheld(member, [split.inputs for split in splits])
    return next((split for split in splits if split.inputs in hidden), None)


def without_answers_to_splits(member: Member, report: dict[str, Any] | None) -> dict[str, Any] | None:
    """A run's report, less the findings that have such a split behind them."""
    open_splits = member.oracle.splits.filter(status=Split.Status.OPEN)
    hidden = withheld(member, list(open_splits.values_list("inputs", flat=True)))
    if report is None or not hidden:
        return report
    [candidate] = report["candidates"]
    findings = [finding for finding in candidate["findings"] if hidden.isdisjoint(_inputs_in(member, finding))]
    return report | {"candidates": [candidate | {"findings": findings}]}
