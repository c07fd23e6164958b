"""Working out a decision from reviews. `settle` is the only place where a reviewed proposal takes effect."""

from collections.abc import Iterable

from django.db.models import Q

from oracle_review.history.services import Log
from oracle_review.oracles.models import Oracle
from oracle_review.records.footing import BEDROCK, make_stale, refresh, why_it_must_wait
from oracle_review.records.models import ENDINGS, POLICY, SETTINGS, Proposal, Record
from oracle_review.records.reading import context_of, in_force, policy_of
from oracle_review.records.services import current
from oracle_review.records.shelves import shelve
from oracle_review.review.models import DISSENTS, Review, Verdict
from rules.oracle.standing import Policy


def last_words(reviews: Iterable[Review]) -> list[Review]:
    """Each reviewer's latest verdict, from reviews in the order given. Only approving takes back a dissent."""
    latest: dict[int, Review] = {}
    for review in reviews:
        earlier = latest.get(review.reviewer_id)
        doubts_own_dissent = review.verdict == Verdict.UNSURE and earlier and earlier.verdict in DISSENTS
        if review.verdict != Verdict.MATCHED and not doubts_own_dissent:
            latest[review.reviewer_id] = review
    return list(latest.values())


def standing_reviews(record: Record) -> list[Review]:
    """Those of this round, whichever revision they saw, and any that reached the approval in force too late."""
    relevant = Q(proposal=record.approval_id) | (
        Q(proposal__record=record, proposal__round=record.round) if record.pending_id else Q()
    )
    reviews = Review.objects.filter(relevant).select_related("reviewer", "proposal", "ruling")
    return last_words(reviews.order_by("pk"))


def _is_open_dissent(review: Review) -> bool:
    return review.verdict in DISSENTS and not hasattr(review, "ruling")


def open_dissents(record: Record) -> list[Review]:
    return list(filter(_is_open_dissent, standing_reviews(record)))


def approvals_among(reviews: Iterable[Review]) -> list[Review]:
    return [review for review in last_words(reviews) if review.verdict == Verdict.APPROVED]


def approvals_of(proposal: Proposal) -> list[Review]:
    return approvals_among(proposal.reviews.select_related("reviewer").order_by("pk"))


def missing_grounds(proposal: Proposal) -> list[str]:
    """What it lacks of a reason and a passage. A question is its own reason, and a local decision needs no passage."""
    if proposal.record.kind in SETTINGS or proposal.ends_the_record:
        return []
    data = proposal.revision.data
    has = {
        "a reason": "because" in data or "asks" in data,
        "a passage": "cites" in data or data.get("basis") == "local",
    }
    return [need for need, met in has.items() if not met]


def is_unanswered(proposal: Proposal) -> bool:
    return proposal.record.kind == "case" and not proposal.revision.has_answer


def settle(log: Log, record: Record) -> None:
    proposal, standing = record.pending, standing_reviews(record)
    if proposal and not any(map(_is_open_dissent, standing)) and _is_ready(proposal):
        _put_in_force(log, record, proposal)
        standing = standing_reviews(record)
    late = [review for review in standing if review.proposal_id == record.approval_id and review.verdict in DISSENTS]
    # An upheld dissent blocks no correction, but what it faulted stays disputed for as long as it is in force.
    record.contested = any(not hasattr(review, "ruling") or review.ruling.upheld for review in late)
    unsure = any(review.verdict == Verdict.UNSURE and review.proposal_id == record.pending_id for review in standing)
    disputed = any(_is_open_dissent(review) and review not in late for review in standing)
    record.objection = "disputed" if disputed else "questioned" if unsure else ""
    pending = [review for review in standing if review.proposal_id == record.pending_id]
    record.approvals, record.reviewed = sum(review.verdict == Verdict.APPROVED for review in pending), bool(pending)
    shelve(record)


def _meets(proposal: Proposal, policy: Policy) -> bool:
    return sum(policy.team_of_one or not review.is_own for review in approvals_of(proposal)) >= policy.approvals


def _is_ready(proposal: Proposal) -> bool:
    enough = _meets(proposal, policy_of(proposal.record.oracle))
    return enough and not (missing_grounds(proposal) or is_unanswered(proposal) or why_it_must_wait(proposal))


def apply_policy(log: Log, oracle: Oracle) -> None:
    """After the policy has changed, so that a release never states one that its records did not meet."""
    policy, records = policy_of(oracle), list(in_force(oracle).filter(stale=False))
    context = context_of(oracle) if records else None
    if context:
        make_stale(log, context, [each for each in records if each.approval and not _meets(each.approval, policy)])
    for record in oracle.records.filter(pending__reviews__verdict=Verdict.APPROVED).distinct():
        settle(log, current(record))


def _put_in_force(log: Log, record: Record, proposal: Proposal) -> None:
    record.approval = None if proposal.ends_the_record else proposal
    record.ending = ENDINGS.get(proposal.action, "")
    record.stale, record.round = False, record.round + 1
    record.await_review(None)
    shelve(record)
    log.note(
        record.ending or "put in force", record.name, revision=proposal.revision.number, digest=proposal.revision.digest
    )
    if record.kind in BEDROCK:
        refresh(record.oracle, log)
    elif record.kind == POLICY:
        apply_policy(log, record.oracle)
