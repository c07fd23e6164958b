import json
from functools import cached_property
from typing import Any

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.candidates.models import Candidate, Version
from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Proposal, Record
from oracle_review.releases.models import Snapshot


class Run(AppendOnly):
    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="runs")
    number = models.PositiveIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, related_name="runs")
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="runs")
    seed = models.BigIntegerField(default=0)
    job = models.OneToOneField(Job, models.PROTECT, related_name="run")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_run_of_each_number")]

    @property
    def verdict(self) -> str | None:
        return self.result.verdict if hasattr(self, "result") else None

    def get_absolute_url(self) -> str:
        return self.oracle.url("run", self.number)


class Result(AppendOnly):
    """At most one for a run, however often its job was delivered. `report_text` is what `check --json` would print."""

    run = models.OneToOneField(Run, models.PROTECT, related_name="result")
    verdict = models.CharField(max_length=12)
    tally = models.JSONField()  # For each kind of record, how many passed and how many there are.
    open_questions = models.PositiveIntegerField()
    report_text = models.TextField()
    unfollowed = models.PositiveIntegerField(default=0)  # Failing cases that have no finding of their own.

    @cached_property
    def report(self) -> dict[str, Any]:
        return dict(json.loads(self.report_text))


class Finding(models.Model):
    """One problem of one candidate, followed across runs by its input. With no record, the candidate did not load."""

    class Status(models.TextChoices):
        OPEN = "open"
        FIXED = "fixed"  # Its own input passed.
        UNCHECKED = "unchecked"  # No record in force covers its input any more, which is not a fix.

    class Trend(models.TextChoices):
        """How it stood in the latest run that it failed in."""

        NEW = "new"
        STILL_THERE = "still there"
        BACK_AGAIN = "back again"

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="findings")
    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="findings")
    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="+")
    approval = models.ForeignKey(Proposal, models.PROTECT, null=True, related_name="+")
    input_key = models.CharField(max_length=71)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    trend = models.CharField(max_length=12, choices=Trend, default=Trend.NEW)
    detail_text = models.TextField()
    digest = models.CharField(max_length=71)  # Of the record's revision and the detail: what a triage verdict judges.
    failing = models.PositiveIntegerField(default=1)
    first_run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    last_run = models.ForeignKey(Run, models.PROTECT, related_name="findings")  # The latest in which it failed.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["candidate", "record", "input_key"], name="one_finding_for_each_input")
        ]

    @cached_property
    def detail(self) -> dict[str, Any]:
        return dict(json.loads(self.detail_text))
