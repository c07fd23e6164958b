import json
from functools import cached_property
from typing import Any

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.candidates.models import Candidate, Version
from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Revision
from oracle_review.releases.models import Release, Snapshot
from oracle_review.sources.models import SourceRevision


class Audit(AppendOnly):
    """One with no snapshot takes in the proposals too, and looks only for contradictions."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="audits")
    number = models.PositiveIntegerField()
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, null=True, related_name="+")
    release = models.ForeignKey(Release, models.PROTECT, null=True, related_name="audits")  # Whose snapshot that is.
    contract = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    author = models.CharField(max_length=200, default="")  # The model or person that wrote the candidate.
    edition = models.CharField(max_length=71)  # Of all that it rests on, when it was asked for.
    seed = models.BigIntegerField(default=0)
    job = models.OneToOneField(Job, models.PROTECT, related_name="audit")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_audit_of_each_number")]

    @property
    def authors(self) -> list[str]:
        """Whoever is known to have written the candidate, whether its versions say so or a person did."""
        known = [*self.version.models_behind(), *map(str.strip, self.author.split(","))] if self.version else []
        return list(dict.fromkeys(filter(None, known)))

    @property
    def of_proposals(self) -> bool:
        return self.snapshot_id is None

    def get_absolute_url(self) -> str:
        return self.oracle.url("audit", self.number)


class Result(AppendOnly):
    """Read `report_text` through `blindness.visible_report`. The `summary` holds only counts, which anyone may see."""

    audit = models.OneToOneField(Audit, models.PROTECT, related_name="result")
    summary = models.JSONField()
    report_text = models.TextField()

    @property
    def report(self) -> dict[str, Any]:
        return dict(json.loads(self.report_text))


class Suggesting(AppendOnly):
    """One request for suggested cases."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="suggestings")
    number = models.PositiveIntegerField()
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")
    version_ids = models.JSONField()
    count = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.PROTECT, related_name="suggesting")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_suggesting_of_each_number")]

    def get_absolute_url(self) -> str:
        return self.oracle.url("suggesting", self.number)


class Suggested(AppendOnly):
    """A case as it was suggested, with no answer."""

    suggesting = models.ForeignKey(Suggesting, models.PROTECT, related_name="cases")
    revision = models.OneToOneField(Revision, models.PROTECT, related_name="+")
    why = models.TextField()

    class Meta:
        ordering = ["pk"]


class Mark(AppendOnly):
    """A reviewer's word that a sentence holds no requirement, or with `taken_back` that it may. The latest stands."""

    source = models.ForeignKey(SourceRevision, models.PROTECT, related_name="marks")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    taken_back = models.BooleanField(default=False)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")


class NamedMistake(AppendOnly):
    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="named_mistakes")
    description = models.TextField()
    cites = models.JSONField()
    old = models.TextField()
    new = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")


class Removal(AppendOnly):
    mistake = models.OneToOneField(NamedMistake, models.PROTECT, related_name="removal")


class SuiteReport(AppendOnly):
    """What the pages show of a file that `audit-tests --json` wrote."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="suite_reports")
    number = models.PositiveIntegerField()
    suite = models.TextField()
    content = models.TextField()
    uploaded_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_suite_report_of_each_number")]

    @cached_property
    def data(self) -> dict[str, Any]:
        return dict(json.loads(self.content))

    def get_absolute_url(self) -> str:
        return self.oracle.url("suite-report", self.number)
