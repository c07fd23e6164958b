"""Imports, and the samples by which they may be approved."""

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from rules.oracle import standing


class Batch(models.Model):
    """The records that one import proposed."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="batches")
    name = models.TextField()
    uploader = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    is_whole = models.BooleanField(default=False)
    held_back = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return self.oracle.url("batch", self.pk)


class Sample(models.Model):
    """A batch's one and only draw."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"  # A worker is putting the rest of the batch in force.
        APPROVED = "approved"
        STOPPED = "stopped"
        VOID = "void"  # It was accepted, and a drawn case then proved wrong.

    LIVE = (Status.OPEN, Status.ACCEPTED)

    batch = models.OneToOneField(Batch, models.PROTECT, related_name="sample")
    drawn = models.PositiveIntegerField()
    of = models.PositiveIntegerField()
    at_most_wrong = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    why = models.TextField(default="")  # Why it stopped.
    drawn_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    approvals = models.PositiveIntegerField(default=0)  # How many reviewers answered each drawn case.
    accepted_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    accepted = models.DateTimeField(null=True)
    job = models.OneToOneField(Job, models.PROTECT, null=True, related_name="+")

    @property
    def figures(self) -> standing.Sample:
        return standing.Sample(self.drawn, self.of, self.at_most_wrong)


class Sampling(models.TextChoices):
    DRAWN = "drawn"
    HELD = "held"  # Imported whole, and unchanged since. While a sample of its batch lives, it is out of the queue.
    APPROVED = "approved"  # In force by the sample, with no review of its own.


class SampleApproval(AppendOnly):
    """This proposal was put in force by its batch's sample."""

    proposal = models.OneToOneField("Proposal", models.PROTECT, primary_key=True, related_name="by_sample")
    sample = models.ForeignKey(Sample, models.PROTECT, related_name="+", db_index=False)
