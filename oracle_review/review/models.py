from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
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

    @property
    def is_own(self) -> bool:
        return self.reviewer_id in self.proposal.writer_ids


class Ruling(AppendOnly):
    dissent = models.OneToOneField(Review, models.PROTECT, related_name="ruling")
    adjudicator = models.ForeignKey(User, models.PROTECT, related_name="+")
    upheld = models.BooleanField()
    reason = models.TextField()
