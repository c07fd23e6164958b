import json
from functools import cached_property
from typing import Any

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.candidates.models import Version
from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record, Revision
from oracle_review.releases.models import Snapshot
from oracle_review.runs.models import Finding


class Comparison(AppendOnly):
    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="comparisons")
    number = models.PositiveIntegerField()
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    # The snapshot's own, so that no page loads a row that grows with the oracle.
    contract = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    seed = models.BigIntegerField(default=0)
    job = models.OneToOneField(Job, models.PROTECT, related_name="comparison")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_comparison_of_each_number")]

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants.all()]

    def get_absolute_url(self) -> str:
        return self.oracle.url("comparison", self.number)


class Entrant(AppendOnly):
    """One version in a comparison, under the name that its report uses."""

    comparison = models.ForeignKey(Comparison, models.PROTECT, related_name="entrants")
    version = models.ForeignKey(Version, models.PROTECT, related_name="+")
    name = models.TextField()

    class Meta:
        ordering = ["pk"]


class Result(AppendOnly):
    """`report_text` is what `compare --json` would print. Read it through `blindness.visible_report`."""

    comparison = models.OneToOneField(Comparison, models.PROTECT, related_name="result")
    verdict = models.CharField(max_length=12)
    report_text = models.TextField()
    split_ids = models.JSONField()  # The Split that follows each of the report's, in order.

    @cached_property
    def report(self) -> dict[str, Any]:
        return dict(json.loads(self.report_text))


class Split(models.Model):
    """One cause of candidates differing, followed across comparisons by its simplest input."""

    class Status(models.TextChoices):
        OPEN = "open"
        GONE = "gone"  # The same candidates, compared again, agreed on its input.
        MERGED = "merged"  # It proved to have the cause of another.

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="splits")
    inputs = models.CharField(max_length=32, unique=True)  # As `Revision.inputs`, so that its case can be found.
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    trend = models.CharField(max_length=12, choices=Finding.Trend, default=Finding.Trend.NEW)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    detail_text = models.TextField()
    rank = models.PositiveIntegerField()  # Its place in the report of `comparison`.
    comparison = models.ForeignKey(Comparison, models.PROTECT, related_name="+")  # The one that gave the detail.
    followed_to = models.PositiveIntegerField()  # The number of the latest comparison that changed it.
    # Each set of candidates that differed on it and has not agreed since, as a list of their ids.
    seen_among = models.JSONField(default=list)
    # How the approved oracle bears on it, as of one snapshot.
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    question = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    decided_by = models.TextField(default="")  # Records' ids, one to a line.
    raised = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")  # By "the source doesn't say".

    class Meta:
        indexes = [models.Index(fields=["oracle", "status"], name="splits_by_status")]

    @property
    def detail(self) -> dict[str, Any]:
        """Show its answers only to those whom `blindness` allows."""
        return dict(json.loads(self.detail_text))

    @property
    def name(self) -> str:
        return f"split {self.pk}"

    def get_absolute_url(self) -> str:
        return self.oracle.url("split", self.pk)
