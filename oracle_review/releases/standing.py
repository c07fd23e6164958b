"""How the records stand in review, as a snapshot states it. Only columns are read, since records may be many."""

from collections import defaultdict
from typing import Any

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import CONTRACT, DISPUTED, Action, Sample, SampleApproval
from oracle_review.records.reading import in_force, listed, policy_of, setting
from oracle_review.review.deciding import approvals_among
from oracle_review.review.models import Review
from rules.oracle.standing import Approval, Mention, Standing


def _approvals(oracle: Oracle) -> dict[int, tuple[Approval, ...]]:
    by_proposal: dict[int, list[Any]] = defaultdict(list)
    reviews = Review.objects.filter(proposal__in=oracle.records.values("approval"), undo=None).order_by("pk")
    columns = ("proposal_id", "reviewer_id", "verdict", "created", "blind", "reviewer__username")
    for review in reviews.values_list(*columns, "proposal__author_id", "proposal__first_writer_id", named=True):
        by_proposal[review.proposal_id].append(review)

    def approval(review: Any) -> Approval:
        own = review.reviewer_id in (review.proposal__author_id, review.proposal__first_writer_id)
        return Approval(review.reviewer__username, review.created.isoformat(timespec="seconds"), review.blind, own)

    return {proposal: tuple(map(approval, approvals_among(given))) for proposal, given in by_proposal.items()}


def _approvals_by_sample(oracle: Oracle) -> dict[int, tuple[Approval, ...]]:
    approvals: dict[int, tuple[Approval, ...]] = {}
    for sample in Sample.objects.filter(batch__oracle=oracle).select_related("accepted_by"):
        if sample.accepted_by and sample.accepted:
            given = Approval(
                sample.accepted_by.username, sample.accepted.isoformat(timespec="seconds"), sample=sample.figures
            )
            approvals |= dict.fromkeys(
                SampleApproval.objects.filter(sample=sample).values_list("proposal", flat=True), (given,)
            )
    return approvals


def _waiting(oracle: Oracle) -> tuple[Mention, ...]:
    waiting = listed(oracle).filter(pending__isnull=False)
    asks = {record.key: record.shown.data.get("asks", "") for record in waiting.filter(kind="question")}
    return tuple(Mention(key, kind, asks.get(key, "")) for key, kind in waiting.values_list("key", "kind"))


def standing_of(oracle: Oracle, approval_ids: dict[str, int]) -> Standing:
    """`approval_ids` has the proposal that is in force for each record."""
    approvals, contract = _approvals(oracle) | _approvals_by_sample(oracle), setting(oracle, CONTRACT)
    suspended = listed(oracle).filter(approval=None, ending="suspended")
    return Standing(
        policy=policy_of(oracle),
        contract_approvals=approvals.get((contract and contract.approval_id) or 0, ()),
        approvals={key: approvals.get(proposal, ()) for key, proposal in approval_ids.items()},
        stale=tuple(in_force(oracle).filter(stale=True).values_list("key", flat=True)),
        disputed=tuple(in_force(oracle).filter(DISPUTED).values_list("key", flat=True)),
        suspensions=tuple(
            Mention(record.key, record.kind, record.proposals.filter(action=Action.SUSPEND).latest("pk").note)
            for record in suspended
        ),
        awaiting_review=_waiting(oracle),
    )
