from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly, index_where_set
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Proposal, Record


class Verdict(models.TextChoices):
    MATCHED = "matched", "gave the same answer"  # Not yet an approval: they have still to see its passages.
    DIFFERED = "differed", "gave another answer"
    APPROVED = "approved", "approved"
    CHANGE = "change", "asked for a change"
    REJECTED = "rejected", "rejected"
    UNSURE = "unsure", "could not tell"


DISSENTS = (Verdict.DIFFERED, Verdict.CHANGE, Verdict.REJECTED)


class Review(AppendOnly):
    """One person's word on one proposal. A later one of theirs supersedes it, and none is ever changed."""

    proposal = models.ForeignKey(Proposal, models.PROTECT, related_name="reviews")
    reviewer = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=10, choices=Verdict)
    answer = models.TextField(default="")  # Canonical JSON, in the form of a case's `expect`.
    answer_words = models.TextField(default="")
    reason = models.TextField(default="")
    blind = models.BooleanField(default=False)
    question = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    slipped = models.BooleanField(default=False)  # They gave another answer, saw this one, and approved after all.
    together = models.BooleanField(null=True)  # They confirmed a changed passage for all of its records at once.
    late = models.BooleanField(null=True)  # The proposal was in force already. Null counts as no.
    # The proposal that lacked an answer, reason or passage, where this review supplied it.
    completed = models.ForeignKey(Proposal, models.PROTECT, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [index_where_set("completed")]

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undo")

    @property
    def is_own(self) -> bool:
        return self.reviewer_id in self.proposal.writer_ids


class Undo(AppendOnly):
    review = models.OneToOneField(Review, models.PROTECT, related_name="undo")


class Glimpse(AppendOnly):
    """This person has seen what candidates answer to these inputs, so no later answer of theirs to them is blind."""

    inputs = models.CharField(max_length=32)  # As `Revision.inputs`, which tells one oracle's from another's.
    user = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["inputs", "user"], name="one_glimpse_for_each_person")]


class Desk(models.Model):
    """Where one reviewer has got to. It is no part of the history, and losing it would lose no review."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+", db_index=False)
    since = models.DateTimeField()
    skipped = models.JSONField(default=list)
    done = models.PositiveIntegerField(default=0)  # In this sitting.
    last = models.ForeignKey(Review, models.PROTECT, null=True, related_name="+", db_index=False)
    last_name = models.CharField(max_length=200, default="")  # Its record's, for the button that undoes it.
    timed = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)  # A running mean of the time that they take over a case.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "user"], name="one_desk_for_each_reviewer")]


class Ruling(AppendOnly):
    dissent = models.OneToOneField(Review, models.PROTECT, related_name="ruling")
    adjudicator = models.ForeignKey(User, models.PROTECT, related_name="+")
    upheld = models.BooleanField()
    reason = models.TextField()
