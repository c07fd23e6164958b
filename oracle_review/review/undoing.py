"""Taking back one's own last word on a record. The review stays in the history, and what was seen stays seen."""

from django.db.models import Q

from oracle_review.history.services import Log
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.footing import make_stale
from oracle_review.records.models import SETTINGS, TERMS, Action, Proposal, Record, Sample, Sampling
from oracle_review.records.reading import context_of, policy_of
from oracle_review.records.services import current, drop_proposal, revise
from oracle_review.records.shelves import shelve
from oracle_review.review.deciding import is_open_dissent, last_words, meets, reviews_of, settle
from oracle_review.review.models import Review, Ruling, Undo, Verdict
from oracle_review.web.refusals import require


def _why_not_undo(member: Member, review: Review, record: Record) -> str:
    later = Review.objects.filter(proposal__record=record, reviewer=member.user, pk__gt=review.pk, undo=None)
    if review.reviewer_id != member.user.pk or review.verdict == Verdict.MATCHED or later.exists():
        return "You can undo only your own last verdict on a record."
    if Ruling.objects.filter(dissent=review).exists():
        return "It has been ruled on, and so cannot be undone."
    if review.completed and review.answer and review.proposal.reviews.exclude(reviewer=member.user).exists():
        return "A colleague has since reviewed the answer that you gave it. Propose a correction instead."
    if review.proposal_id != record.pending_id and (
        record.kind in SETTINGS or review.proposal_id != record.approval_id
    ):
        return "That has already taken effect or been replaced, and so cannot be undone. Propose a change instead."
    return ""


def _was_never_relied_on(record: Record, review: Review) -> bool:
    """Only then can it leave force without a second review: no run can have failed by it."""
    proposal = review.proposal
    # An undo turns the round back, so one that has been stale may still be in its first.
    stood_before = record.proposals.filter(Q(round__lt=proposal.round) | Q(action=Action.CONFIRM))
    is_first = proposal.action == Action.ADOPT and not review.late and not stood_before.exists()
    drawn_and_accepted = Sample.objects.filter(batch=record.batch_id, accepted__isnull=False)
    return (
        is_first
        and record.kind not in TERMS
        and record.pending_id is None
        and record.carried_id is None
        and not Oracle.objects.filter(pk=record.oracle_id, frozen__gte=review.created).exists()
        and not Proposal.objects.filter(waits_for=record).exists()
        and not (record.sampling == Sampling.DRAWN and drawn_and_accepted.exists())
    )


def _no_longer_holds(record: Record, undone: Review) -> bool:
    """It lacks an approval now, or the undone one had taken back its reviewer's own dissent."""
    own = [
        review
        for review in reviews_of(record)
        if (review.reviewer_id, review.proposal.round) == (undone.reviewer_id, undone.proposal.round)
        and not review.is_undone
    ]
    return any(map(is_open_dissent, last_words(own))) or not meets(undone.proposal, policy_of(record.oracle))


def _unapprove(log: Log, record: Record, review: Review) -> None:
    if record.pending_id is None:
        record.round = review.proposal.round  # So that a dissent which this review had taken back stands again.
    if not _was_never_relied_on(record, review):
        make_stale(log, context_of(record.oracle), [record])
        return
    record.approval = None
    record.await_review(review.proposal)
    shelve(record)
    log.note("sent back to review", record.name)


def undo(member: Member, review: Review) -> Record:
    with member.acting("review") as log:
        record, proposal = current(review.proposal.record), review.proposal
        if Undo.objects.filter(review=review, review__reviewer=member.user).exists():
            return record
        require(_why_not_undo(member, review, record))
        Undo.objects.create(review=review)
        log.note("undid a review of", record.name, review=review.pk)
        if (
            proposal.pk == record.approval_id
            and review.verdict == Verdict.APPROVED
            and _no_longer_holds(record, review)
        ):
            _unapprove(log, record, review)
        untouched = proposal.pk == record.pending_id and not proposal.reviews.exclude(reviewer=member.user).exists()
        is_quotable = review.completed and not context_of(record.oracle).owed(review.completed.revision)
        if review.completed and is_quotable and untouched and record.approval_id is None:
            revise(log, record, review.completed.revision.data, proposal.author, f"{member.user.username} undid that.")
        question = review.question and current(review.question)
        if question and question.approval_id is None and question.pending and question.pending.author == member.user:
            log.note("retracted the proposal for", question.name)
            drop_proposal(log, question, "retracted")
        settle(log, record := current(record))
        return record
