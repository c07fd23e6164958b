"""Approving an import by answering a random sample of it blind."""

import secrets
from dataclasses import dataclass
from functools import partial

from django.db.models import Exists, OuterRef
from django.utils import timezone

from oracle_review.history.services import Log, writing
from oracle_review.jobs.models import Job
from oracle_review.jobs.pacing import in_steps
from oracle_review.jobs.services import Lease, enqueue
from oracle_review.oracles.access import Member
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.importing import CHUNK
from oracle_review.records.models import CONTRACT, Batch, Exposure, Record, Revision, Sample, SampleApproval, Sampling
from oracle_review.records.reading import context_of, policy_of
from oracle_review.records.sampled import stop_sample
from oracle_review.records.shelves import Label, Shelved, how_many, mark_for_sample, shelve, shelves_of
from oracle_review.review.deciding import sample_meets
from oracle_review.review.models import DISSENTS, Review
from oracle_review.web.refusals import require
from rules.canonical import digest
from rules.oracle import standing

APPROVE_TASK = "approve_by_sample"


def _is_untouched(label: Label) -> bool:
    return label.sampling == Sampling.HELD and label.state == "proposed" and not (label.reviewed or label.misfit)


@dataclass(frozen=True)
class Progress:
    """How one batch stands."""

    batch: Batch
    sample: Sample | None
    shelves: list[Shelved]

    @classmethod
    def of(cls, batch: Batch, shelves: list[Shelved] | None = None) -> "Progress":
        own = [
            shelf
            for shelf in shelves or shelves_of(batch.oracle, with_held_back=batch.held_back)
            if shelf.label.batch == batch.pk
        ]
        return cls(batch, Sample.objects.filter(batch=batch).first(), own)

    @property
    def size(self) -> int:
        return how_many(self.shelves, lambda label: True)

    @property
    def waiting(self) -> int:
        return how_many(self.shelves, lambda label: label.waiting)

    @property
    def untouched(self) -> int:
        return how_many(self.shelves, _is_untouched)

    @property
    def passed(self) -> int:
        return how_many(self.shelves, lambda label: label.sampling == Sampling.DRAWN and label.state == "approved")

    @property
    def by_sample(self) -> int:
        return how_many(self.shelves, lambda label: label.sampling == Sampling.APPROVED)


def _has_been_faulted(batch: Batch) -> bool:
    """By a dissent that was not undone, overruled or called a slip, even if its case has since been put right."""
    slips = Review.objects.filter(proposal=OuterRef("proposal"), reviewer=OuterRef("reviewer"), slipped=True, undo=None)
    dissents = Review.objects.filter(verdict__in=DISSENTS, undo=None, proposal__record__kind="case")
    return dissents.filter(~Exists(slips), proposal__record__batch=batch).exclude(ruling__upheld=False).exists()


def why_not_draw(member: Member, progress: Progress) -> str:
    policy, batch = policy_of(member.oracle), progress.batch
    if progress.sample:
        return "Its sample has been drawn, and there is no second draw."
    if not policy.sample:
        return "The policy does not allow approval by sample. A lead can propose that it should."
    if not batch.is_whole:
        return "The import has not finished."
    if _has_been_faulted(batch):
        return "A reviewer has disagreed with one of its cases, so the rest are reviewed one by one."
    if progress.untouched <= policy.sample:
        needed = f"more than {policy.sample:,} unreviewed cases that each have an answer, a reason and a passage"
        return f"It needs {needed}, and has {progress.untouched:,}."
    if member.user.pk == batch.uploader_id:
        return "You uploaded its answers, so another reviewer must answer the sample."
    if f":{CONTRACT}" in context_of(member.oracle).unapproved:
        return "The contract must be approved first."
    return member.why_not("review")


def _ids(shelf: Shelved) -> list[int]:
    return list(Record.with_held_back.filter(shelf=shelf.pk).order_by("pk").values_list("pk", flat=True))


def draw(member: Member, batch: Batch) -> Sample:
    """Freeze the cases that nobody has reviewed, and whose answers this member has not seen, then draw from them."""
    with member.acting("review") as log:
        progress = Progress.of(Batch.objects.get(pk=batch.pk))
        if progress.sample:
            return progress.sample
        require(why_not_draw(member, progress))
        known = Exposure.objects.filter(user=member.user, record__oracle=member.oracle).values("record__latest__inputs")
        seen = set(Revision.objects.filter(inputs__in=known).values_list("record", flat=True))
        held = {shelf: _ids(shelf) for shelf in progress.shelves if shelf.label.sampling == Sampling.HELD}
        frozen = {pk for shelf, ids in held.items() if _is_untouched(shelf.label) for pk in ids} - seen
        size = policy_of(member.oracle).sample
        require("You have seen too many of its answers to answer a sample blind." if len(frozen) <= size else "")
        drawn = set(secrets.SystemRandom().sample(sorted(frozen), size))
        for shelf, ids in held.items():
            mark_for_sample(member.oracle, shelf, "", [pk for pk in ids if pk not in frozen])
            mark_for_sample(member.oracle, shelf, Sampling.DRAWN, [pk for pk in ids if pk in drawn])
        figures = standing.Sample.of_size(size, len(frozen))
        log.note("drew a sample of", batch.name, drawn=size, of=len(frozen), frozen=digest(sorted(frozen)))
        return Sample.objects.create(
            batch=batch, drawn=size, of=figures.of, at_most_wrong=figures.at_most_wrong, drawn_by=member.user
        )


def why_not_accept(member: Member, progress: Progress) -> str:
    sample, policy = progress.sample, policy_of(member.oracle)
    stalled = (
        sample and sample.status == Sample.Status.ACCEPTED and sample.job and sample.job.status == Job.Status.FAILED
    )
    if sample is None or not (sample.status == Sample.Status.OPEN or stalled):
        return "It has no open sample."
    if progress.passed < sample.drawn:
        return f"{sample.drawn - progress.passed:,} of the drawn cases have yet to be answered and approved."
    if not policy.allows_sample(sample.drawn):
        return "The policy no longer allows a sample of this size."
    if member.user.pk == progress.batch.uploader_id:
        return "You uploaded it, so another reviewer must approve it."
    return member.why_not("review")


def accept(member: Member, batch: Batch) -> None:
    with member.acting("review") as log:
        progress = Progress.of(batch)
        sample = progress.sample
        if sample and sample.job and sample.job.status != Job.Status.FAILED:
            return
        require(why_not_accept(member, progress))
        assert sample is not None
        sample.status, sample.accepted_by, sample.accepted = Sample.Status.ACCEPTED, member.user, timezone.now()
        sample.approvals, sample.job = policy_of(member.oracle).approvals, enqueue(APPROVE_TASK)
        sample.save()
        log.note("approved by sample", batch.name, drawn=sample.drawn, of=sample.of)


def give_up(member: Member, batch: Batch) -> None:
    """Send the cases that an open sample holds back to the queue."""
    with member.acting("adjudicate") as log:
        stop_sample(log, batch.pk, f"{member.user.username} chose to have its cases reviewed one by one.")


def _approve_some(log: Log, progress: Progress, sample: Sample) -> bool:
    """Whether there were any."""
    shelf = next((shelf for shelf in progress.shelves if _is_untouched(shelf.label)), None)
    if shelf is None:
        return False
    context = context_of(progress.batch.oracle)
    records = list(
        Record.with_held_back.filter(shelf=shelf.pk).select_related("pending__revision").order_by("pk")[:CHUNK]
    )
    approved = []
    for record in records:
        record.sampling = ""
        proposal = record.pending
        assert proposal is not None
        proposal.record = record
        if not why_it_must_wait(proposal, context) and not context.is_displaced(proposal.revision):
            approved.append(proposal)
            record.take_effect(proposal)
            record.sampling = Sampling.APPROVED
    shelve(*records)
    SampleApproval.objects.bulk_create(SampleApproval(proposal=proposal, sample=sample) for proposal in approved)
    if approved:
        digests = digest([proposal.revision.digest for proposal in approved])
        log.note_many("put in force by sample", approved[0].record.name, len(approved), digest=digests)
    return True


def approve_rest(lease: Lease) -> None:
    """A few at a time, each time making sure that nothing has stopped the sample meanwhile."""
    batch = Batch.objects.select_related("oracle", "sample__accepted_by").get(sample__job=lease.job)
    assert batch.sample.accepted_by is not None

    def step(log: Log) -> bool:
        progress = Progress.of(batch)
        sample = progress.sample
        assert sample is not None
        lease.progress(progress.by_sample, sample.of - sample.drawn)
        if not sample_meets(sample, policy_of(batch.oracle)):
            stop_sample(log, batch.pk, "The policy became stricter before all of it was approved.")
        live = Sample.objects.filter(pk=sample.pk, status=Sample.Status.ACCEPTED)
        if live.exists() and _approve_some(log, progress, sample):
            return True
        live.update(status=Sample.Status.APPROVED)
        return False

    in_steps(lease, partial(writing, batch.oracle_id, batch.sample.accepted_by.username), step)
