import json
from functools import cached_property

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Revision
from rules.oracle.standing import Standing, read_standing


class Archive(AppendOnly):
    """The zipped files of one oracle hash. Snapshots that differ only in how review stands share one."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="archives")
    hash = models.CharField(max_length=71)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "hash"], name="one_archive_of_each_hash")]


class Snapshot(AppendOnly):
    """What was in force at one moment."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="snapshots")
    archive = models.ForeignKey(Archive, models.PROTECT, related_name="+")
    hash = models.CharField(max_length=71)
    edition = models.CharField(max_length=60)
    contract = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    standing_text = models.TextField()
    approvals_text = models.TextField()  # JSON: each record's id, and the id of the proposal that was in force.

    @cached_property
    def standing(self) -> Standing:
        return read_standing(json.loads(self.standing_text))

    @cached_property
    def approval_ids(self) -> dict[str, int]:
        return dict(json.loads(self.approvals_text))


class Release(AppendOnly):
    """`content` is the signed zip, exactly as every download gives it."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="releases")
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="releases")
    sequence = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    key = models.CharField(max_length=80)
    content = models.BinaryField()
    released_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "sequence"], name="one_release_of_each_number")]

    @property
    def filename(self) -> str:
        return f"{self.oracle.slug}-{self.sequence}.zip"
