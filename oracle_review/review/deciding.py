"""Working out a decision from reviews. `settle` is the only place where a reviewed proposal takes effect."""

from collections.abc import Iterable, Sequence

from oracle_review.history.services import Log
from oracle_review.oracles.models import Oracle
from oracle_review.records.adopting import adopt
from oracle_review.records.following import follow_change
from oracle_review.records.footing import BEDROCK, make_stale, why_it_must_wait
from oracle_review.records.models import (
    ENDINGS,
    POLICY,
    SETTINGS,
    SOURCE,
    Proposal,
    Record,
    Sample,
    SampleApproval,
    Sampling,
    claim_of,
    grounds_lacking,
)
from oracle_review.records.reading import Context, context_of, in_batches, in_force, policy_of
from oracle_review.records.sampled import stop_sample
from oracle_review.records.services import current
from oracle_review.records.shelves import label_of, shelve
from oracle_review.review.models import DISSENTS, Review, Verdict
from rules.canonical import digest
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


def reviews_of(record: Record) -> list[Review]:
    """All that it has ever had, in order."""
    reviews = Review.objects.filter(proposal__record=record).select_related("proposal", "ruling", "undo")
    return list(reviews.order_by("pk"))


def standing_among(record: Record, reviews: Iterable[Review]) -> list[Review]:
    """Those of this round, whichever revision they saw, and any that reached the approval in force too late."""
    words = last_words(
        review
        for review in reviews
        if not review.is_undone
        and (record.is_approved_by(review.proposal) or (record.pending_id and review.proposal.round == record.round))
    )
    # A doubt lapses when its question closes, but an approval that it took back does not return.
    return [review for review in words if not (review.question and review.question.ending)]


def is_open_dissent(review: Review) -> bool:
    return review.verdict in DISSENTS and not hasattr(review, "ruling")


def open_dissents(record: Record) -> list[Review]:
    return list(filter(is_open_dissent, standing_among(record, reviews_of(record))))


def approvals_among(reviews: Iterable[Review]) -> list[Review]:
    """Those to list for one proposal. Once it is in force it may rest on any of them, so only an undo removes one."""
    words = last_words(review for review in reviews if review.verdict == Verdict.APPROVED or not review.late)
    return [review for review in words if review.verdict == Verdict.APPROVED]


def _reviews_behind(proposal: Proposal) -> Iterable[Review]:
    reviews = Review.objects.filter(proposal=proposal.reviewed_id, undo=None)
    return [] if proposal.is_migrated else reviews.select_related("reviewer").order_by("pk")


def approvals_of(proposal: Proposal) -> list[Review]:
    return approvals_among(_reviews_behind(proposal))


def sample_behind(proposal: Proposal | None) -> Sample | None:
    rows = SampleApproval.objects.select_related("sample__accepted_by")
    found = proposal and not proposal.is_migrated and rows.filter(proposal=proposal.reviewed_id).first()
    return found.sample if found else None


def is_stand_in(record: Record) -> bool:
    """The question that a redaction leaves is the only record that comes into force with no review."""
    in_doubt = record.kind == "question" and record.stale and record.approval
    return bool(in_doubt and not Review.objects.filter(proposal=in_doubt.reviewed_id).exists())


def missing_grounds(proposal: Proposal) -> list[str]:
    needs_none = proposal.record.kind in SETTINGS or proposal.ends_the_record
    return [] if needs_none else grounds_lacking(proposal.revision.data)


def is_unanswered(proposal: Proposal) -> bool:
    return proposal.record.kind == "case" and not proposal.revision.has_answer


def settle(log: Log, record: Record, reviews: list[Review] | None = None) -> None:
    """`record` must have been read since it was last saved. Pass all its `reviews` if they are at hand."""
    proposal, was = record.pending, label_of(record)
    standing = standing_among(record, reviews or reviews_of(record))
    if proposal and not any(map(is_open_dissent, standing)) and _is_ready(proposal, standing):
        log.note(
            ENDINGS.get(proposal.action, "put in force"),
            record.name,
            revision=proposal.revision.number,
            digest=proposal.revision.digest,
        )
        replaced = record.approval if record.sampling == Sampling.DRAWN else None
        before = context_of(record.oracle) if record.kind in BEDROCK else None
        _put_in_force([(record, standing)])
        _weigh_objections(record, [review for review in standing if review.proposal_id == record.approval_id])
        shelve(record)
        if before:
            follow_change(log, proposal, before)
        elif record.kind == SOURCE:
            adopt(log, record.oracle, proposal)
        elif record.kind == POLICY:
            apply_policy(log, record.oracle)
        elif record.kind == "question":
            release_holds(log, record)
        elif replaced and (record.ending or claim_of(replaced.revision.data) != claim_of(proposal.revision.data)):
            _void_sample(log, record)
        return
    objection = record.objection, record.contested
    _weigh_objections(record, standing)
    if (label_of(record), record.objection, record.contested) != (was, *objection):
        shelve(record)


def _put_in_force(ready: Sequence[tuple[Record, list[Review]]]) -> None:
    """A case that a sample approved stays approved by it, where it was confirmed only along with its passage."""
    unread = {
        record: record.approval.reviewed_id
        for record, standing in ready
        if record.approval and record.sampling == Sampling.APPROVED
        if any(review.together and review.proposal_id == record.pending_id for review in standing)
    }
    rows = SampleApproval.objects.filter(proposal__in=unread.values())
    samples = dict(rows.values_list("proposal", "sample"))
    SampleApproval.objects.bulk_create(
        SampleApproval(proposal_id=record.pending_id, sample_id=samples[old]) for record, old in unread.items()
    )
    for record, _ in ready:
        assert record.pending is not None
        record.take_effect(record.pending)
        record.sampling = Sampling.APPROVED if record in unread else record.sampling


def settle_confirmed(log: Log, context: Context, reviewed: dict[Record, list[Review]]) -> int:
    """`settle` for many undisputed records, with all their reviews, of which only the quotes have changed.

    None is the contract or a definition. It gives how many are now in force.
    """
    if not reviewed:
        return 0
    policy, ready = policy_of(next(iter(reviewed)).oracle), []
    for record, reviews in reviewed.items():
        standing = standing_among(record, reviews)
        if (
            record.pending
            and not any(map(is_open_dissent, standing))
            and _is_ready(record.pending, standing, policy, context)
        ):
            ready.append((record, standing))
        else:
            _weigh_objections(record, standing)
    _put_in_force(ready)
    for record, _ in ready:
        _weigh_objections(record, [])
    shelve(*reviewed)
    if ready:
        digests = digest([record.shown.digest for record, _ in ready])
        log.note_many("put in force", ready[0][0].name, len(ready), digest=digests)
    return len(ready)


def release_holds(log: Log, question: Record) -> None:
    """Once it has closed, what it held up goes back to those who could not tell."""
    for hold in question.holds.filter(question__approval=None, question__pending=None):
        settle(log, current(hold.record))


def _void_sample(log: Log, drawn: Record) -> None:
    """The bound rested on every drawn case being right."""
    why = f"{drawn.name} was drawn, and has since been corrected or taken out of force."
    samples = Sample.objects.filter(batch=drawn.batch_id, accepted__isnull=False).exclude(status=Sample.Status.VOID)
    if samples.update(status=Sample.Status.VOID, why=why):
        log.note("voided a sample by changing", drawn.name)
        resting = in_force(drawn.oracle, with_held_back=True).filter(batch=drawn.batch_id, sampling=Sampling.APPROVED)
        for records in in_batches(list(resting.values_list("pk", flat=True))):
            make_stale(log, context_of(drawn.oracle), records)


def _weigh_objections(record: Record, standing: list[Review]) -> None:
    late = [review for review in standing if record.is_approved_by(review.proposal) and review.verdict in DISSENTS]
    # An upheld dissent blocks no correction, but what it faulted stays disputed for as long as it is in force.
    record.contested = any(not hasattr(review, "ruling") or review.ruling.upheld for review in late)
    verdicts = [review.verdict for review in standing if review.proposal_id == record.pending_id]
    disputed = any(is_open_dissent(review) and review not in late for review in standing)
    record.objection = "disputed" if disputed else "questioned" if Verdict.UNSURE in verdicts else ""
    record.approvals, record.reviewed = verdicts.count(Verdict.APPROVED), bool(verdicts)


def are_enough(reviews: Iterable[Review], proposal: Proposal, policy: Policy) -> bool:
    approvers = {review.reviewer_id for review in reviews if review.verdict == Verdict.APPROVED}
    return len(approvers if policy.team_of_one else approvers - proposal.writer_ids) >= policy.approvals


def meets(proposal: Proposal, policy: Policy) -> bool:
    """Counting afresh, which leaves out an approver who has since dissented or doubted."""
    if (sample := sample_behind(proposal)) and sample_meets(sample, policy):
        return True
    return are_enough(last_words(_reviews_behind(proposal)), proposal, policy)


def sample_meets(sample: Sample, policy: Policy) -> bool:
    return policy.allows_sample(sample.drawn) and policy.approvals <= sample.approvals


def _is_ready(
    proposal: Proposal, standing: list[Review], policy: Policy | None = None, context: Context | None = None
) -> bool:
    own = [review for review in standing if review.proposal_id == proposal.pk]
    if not own or not are_enough(own, proposal, policy or policy_of(proposal.record.oracle)):
        return False
    if proposal.record.kind not in (POLICY, SOURCE) and not proposal.ends_the_record:
        context = context or context_of(proposal.record.oracle)
        if context.is_displaced(proposal.revision):
            return False
    return not (missing_grounds(proposal) or is_unanswered(proposal) or why_it_must_wait(proposal, context))


def apply_policy(log: Log, oracle: Oracle) -> None:
    """After the policy has changed, so that a release never states one that its records did not meet."""
    policy = policy_of(oracle)
    for sample in Sample.objects.filter(batch__oracle=oracle, status=Sample.Status.OPEN):
        if not policy.allows_sample(sample.drawn):
            stop_sample(log, sample.batch_id, "The policy no longer allows a sample of its size.")
    sound = [sample.batch_id for sample in Sample.objects.filter(batch__oracle=oracle) if sample_meets(sample, policy)]
    doubtful = (
        in_force(oracle, with_held_back=True).filter(stale=False).exclude(sampling=Sampling.APPROVED, batch__in=sound)
    )
    for records in in_batches(list(doubtful.values_list("pk", flat=True))):
        short = [record for record in records if record.approval and not meets(record.approval, policy)]
        make_stale(log, context_of(oracle), short)
    for record in Record.with_held_back.filter(oracle=oracle, approvals__gt=0):
        settle(log, current(record))
