"""Working out a decision from reviews. `settle` is the only place where a reviewed proposal takes effect."""

from collections.abc import Iterable

from django.db.models import Q

from oracle_review.history.services import Log
from oracle_review.records.footing import BEDROCK, refresh, why_it_must_wait
from oracle_review.records.models import ENDINGS, POLICY, SETTINGS, Proposal, Record
from oracle_review.records.reading import policy_of, with_revisions
from oracle_review.review.models import DISSENTS, Review, Verdict


def last_words(reviews: Iterable[Review]) -> list[Review]:
    """Each reviewer's latest verdict, from reviews in the order that they were given."""
    return list({review.reviewer_id: review for review in reviews if review.verdict != Verdict.MATCHED}.values())


def standing_reviews(record: Record) -> list[Review]:
    """Those of this round, whichever revision they saw, and any that reached the approval in force too late."""
    relevant = Q(proposal=record.approval_id) | (
        Q(proposal__record=record, proposal__round=record.round) if record.pending_id else Q()
    )
    reviews = Review.objects.filter(relevant).select_related("reviewer", "proposal", "ruling")
    return last_words(reviews.order_by("pk"))


def open_dissents(record: Record) -> list[Review]:
    return [
        review for review in standing_reviews(record) if review.verdict in DISSENTS and not hasattr(review, "ruling")
    ]


def approvals_of(proposal: Proposal) -> list[Review]:
    reviews = proposal.reviews.select_related("reviewer").order_by("pk")
    return [review for review in last_words(reviews) if review.verdict == Verdict.APPROVED]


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
    return proposal.record.kind == "case" and "expect" not in proposal.revision.data


def settle(log: Log, record: Record) -> None:
    proposal = record.pending
    if proposal and not open_dissents(record) and _has_enough_approvals(proposal) and not why_it_must_wait(proposal):
        _put_in_force(log, record, proposal)
    unsure = any(
        review.verdict == Verdict.UNSURE and review.proposal_id == record.pending_id
        for review in standing_reviews(record)
    )
    record.objection = "disputed" if open_dissents(record) else "questioned" if unsure else ""
    record.save(update_fields=["objection"])


def _has_enough_approvals(proposal: Proposal) -> bool:
    policy = policy_of(proposal.record.oracle)
    counted = [review for review in approvals_of(proposal) if policy.team_of_one or not review.is_own]
    return len(counted) >= policy.approvals and not missing_grounds(proposal) and not is_unanswered(proposal)


def _put_in_force(log: Log, record: Record, proposal: Proposal) -> None:
    record.approval = None if proposal.ends_the_record else proposal
    record.ending = ENDINGS.get(proposal.action, "")
    record.pending, record.stale, record.round = None, False, record.round + 1
    record.save()
    log.note(
        record.ending or "put in force", record.name, revision=proposal.revision.number, digest=proposal.revision.digest
    )
    if record.kind in BEDROCK:
        refresh(record.oracle, log)
    elif record.kind == POLICY:  # Proposals that lacked an approval may now have enough.
        for other in with_revisions(
            record.oracle.records.filter(pending__reviews__verdict=Verdict.APPROVED).distinct()
        ):
            settle(log, with_revisions(Record.objects.all()).get(pk=other.pk))
