"""How the records stand in review, as a snapshot states it. Only columns are read, since records may be many."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Count, QuerySet
from django.db.models.functions import Coalesce

from oracle_review.oracles.models import Oracle
from oracle_review.records.models import CONTRACT, Action, Record, Sample, SampleApproval
from oracle_review.records.reading import listed, policy_of, setting
from oracle_review.records.shelves import Label, shelves_of
from oracle_review.review.deciding import approvals_among
from oracle_review.review.models import Review
from rules.oracle.standing import Approval, Carried, Mention, Standing


def _approvals(oracle: Oracle) -> dict[int, tuple[Approval, ...]]:
    by_proposal: dict[int, list[Any]] = defaultdict(list)
    in_force = oracle.records.values(reviewed_id=Coalesce("approval__approved_as", "approval"))
    reviews = Review.objects.filter(proposal__in=in_force, undo=None).order_by("pk")
    columns = ("proposal_id", "reviewer_id", "verdict", "created", "blind", "late", "reviewer__username")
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


def _mentions(waiting: QuerySet[Record]) -> tuple[Mention, ...]:
    asks = {record.key: record.shown.data.get("asks", "") for record in waiting.filter(kind="question")}
    return tuple(Mention(key, kind, asks.get(key, "")) for key, kind in waiting.values_list("key", "kind"))


def standing_of(oracle: Oracle, approval_ids: dict[str, int], displaced: Iterable[str] = ()) -> Standing:
    """`approval_ids` has the proposal that is in force for each record. The `displaced` are stale, marked or not."""
    approvals, contract = _approvals(oracle) | _approvals_by_sample(oracle), setting(oracle, CONTRACT)
    carried = oracle.records.filter(carried__isnull=False, approval__approved_as__isnull=False)
    approvals |= {
        pk: approvals.get(first, ()) for pk, first in carried.values_list("approval", "approval__approved_as")
    }
    shelves = shelves_of(oracle)

    def those(wanted: Callable[[Label], bool]) -> QuerySet[Record]:
        return listed(oracle).filter(shelf__in=[shelf.pk for shelf in shelves if wanted(shelf.label)])

    def keys_of(wanted: Callable[[Label], bool]) -> tuple[str, ...]:
        return tuple(those(wanted).values_list("key", flat=True))

    suspended = those(lambda label: label.state == "suspended")
    reasons = oracle.records.filter(carried__isnull=False, approval__isnull=False, stale=False).values_list(
        "carried__why"
    )
    return Standing(
        policy=policy_of(oracle),
        contract_approvals=approvals.get((contract and contract.approval_id) or 0, ()),
        approvals={key: approvals.get(proposal, ()) for key, proposal in approval_ids.items()},
        stale=tuple(dict.fromkeys([*displaced, *keys_of(lambda label: label.state == "stale")])),
        disputed=keys_of(lambda label: label.in_force and label.disputed),
        suspensions=tuple(
            Mention(record.key, record.kind, record.proposals.filter(action=Action.SUSPEND).latest("pk").note)
            for record in suspended
        ),
        awaiting_review=_mentions(those(lambda label: label.waiting)),
        carried=tuple(Carried(why, count) for why, count in reasons.annotate(Count("pk")).order_by("carried__why")),
    )
