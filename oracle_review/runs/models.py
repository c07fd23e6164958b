import json
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import F
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.candidates.models import Candidate, Version
from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Proposal, Record
from oracle_review.releases.models import Snapshot
from oracle_review.runs.packing import unpack


class Run(AppendOnly):
    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="runs")
    number = models.PositiveIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, related_name="runs")
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="runs")
    seed = models.BigIntegerField(default=0)
    job = models.OneToOneField(Job, models.PROTECT, related_name="run")
    started_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # Nobody, for a rerun.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_run_of_each_number")]

    @property
    def verdict(self) -> str | None:
        return self.result.verdict if hasattr(self, "result") else None

    @cached_property
    def progress(self) -> tuple[int, int]:
        """Inputs answered, and how many there are. A chunk that has not begun counts one for each record."""
        chunks = list(self.chunks.values_list("job__done", "job__total", F("stop") - F("start")))
        if not chunks:
            return self.job.done, self.job.total
        return sum(done for done, _, _ in chunks), sum(total or records for _, total, records in chunks)

    def get_absolute_url(self) -> str:
        return self.oracle.url("run", self.number)


class Chunk(models.Model):
    """One part of a run's records, which any worker may take. Its results are written once, as its job ends."""

    run = models.ForeignKey(Run, models.PROTECT, related_name="chunks", db_index=False)
    start = models.PositiveIntegerField()
    stop = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.PROTECT, related_name="chunk")
    summary_text = models.TextField(default="")
    # Compressed JSON: see `packing`.
    outcomes = models.BinaryField(default=b"")
    entries = models.BinaryField(default=b"")
    findings = models.BinaryField(default=b"")
    sightings = models.BinaryField(default=b"")

    class Meta:
        ordering = ["start"]
        constraints = [models.UniqueConstraint(fields=["run", "start"], name="one_chunk_at_each_place")]


class Result(AppendOnly):
    """At most one for a run, however often its job was delivered.

    `report_text` is what `check --json` would print, less the records and findings that the run's chunks hold.
    """

    run = models.OneToOneField(Run, models.PROTECT, related_name="result")
    verdict = models.CharField(max_length=12)
    tally = models.JSONField()  # For each kind of record, how many passed and how many there are.
    open_questions = models.PositiveIntegerField()
    report_text = models.TextField()
    unfollowed = models.PositiveIntegerField(default=0)  # Failing cases that have no finding of their own.
    held_back = models.JSONField(null=True)  # As in the report, for lists that do not read that.

    @cached_property
    def head(self) -> dict[str, Any]:
        return dict(json.loads(self.report_text))

    @cached_property
    def report(self) -> dict[str, Any]:
        """The whole of it, which may be large."""
        [candidate] = self.head["candidates"]
        records, findings = list(candidate["records"]), list(candidate["findings"])
        for entries, found in self.run.chunks.values_list("entries", "findings"):
            records += unpack(entries)
            findings += unpack(found)
        return self.head | {"candidates": [candidate | {"records": records, "findings": findings}]}


class Watch(models.Model):
    """What was last seen of an oracle that has candidates, so that they run again when it changes."""

    oracle = models.OneToOneField(Oracle, models.PROTECT, primary_key=True, related_name="+")
    events = models.PositiveBigIntegerField(default=0)  # The length of its history.
    not_before = models.DateTimeField()


class Attempt(models.Model):
    """One use of the oracle's allowance of held-back runs. It is written before the candidate is asked."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="attempts", db_index=False)
    run = models.OneToOneField(Run, models.PROTECT, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    subject = models.CharField(max_length=71)  # A salted digest of the version, the cases and what they rest on.
    failed = models.JSONField(null=True)  # The ids of those cases' rows, once the run has its result.

    class Meta:
        indexes = [models.Index(fields=["oracle", "created"], name="attempts_by_time")]


class _VisibleFindings(models.Manager["Finding"]):
    def get_queryset(self) -> models.QuerySet["Finding"]:
        return super().get_queryset().filter(held_back=False)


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
    came_back = models.DateTimeField(null=True)  # When it last failed again after being fixed.
    detail_text = models.TextField()
    digest = models.CharField(max_length=71)  # Of the record's revision and the detail: what a triage verdict judges.
    failing = models.PositiveIntegerField(default=1)
    first_run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    last_run = models.ForeignKey(Run, models.PROTECT, related_name="findings")  # The latest in which it failed.
    # For good, even once its case is visible: the candidate saw other cases, and its answer could spell them out.
    held_back = models.BooleanField(default=False)

    objects = _VisibleFindings()
    with_held_back = models.Manager["Finding"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["candidate", "record", "input_key", "held_back"], name="one_finding_for_each_input"
            )
        ]

    @classmethod
    def of(cls, oracle: Oracle, *, with_held_back: bool) -> models.QuerySet["Finding"]:
        return cls.with_held_back.filter(oracle=oracle) if with_held_back else oracle.findings.all()

    @cached_property
    def detail(self) -> dict[str, Any]:
        return dict(json.loads(self.detail_text))
