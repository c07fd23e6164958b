from dataclasses import replace
from datetime import datetime
from functools import cached_property, lru_cache

import msgspec
from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Revision
from rules.memo import Memo
from rules.oracle.standing import Approval, Standing, read_approval, read_standing

# A snapshot's columns that grow with the oracle, for `defer`: as its own, and from a row that points at it.
BULKY = ("standing_text", "approvals_text")
BULKY_IN_SNAPSHOT = tuple(f"snapshot__{column}" for column in BULKY)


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
    # When a redaction emptied it. It then has no records and no standing, and cannot be thawed.
    withdrawn = models.DateTimeField(null=True)

    @cached_property
    def standing(self) -> Standing:
        return Standing() if self.withdrawn else _standing_of(self.pk, self.created)

    @cached_property
    def approval_ids(self) -> dict[str, int]:
        return msgspec.json.decode(self.approvals_text, type=dict[str, int])


@lru_cache(maxsize=1)
def _standing_of(snapshot_id: int, created: datetime) -> Standing:
    """The last one is kept, as every part of a run needs it."""
    text = Snapshot.objects.values_list("standing_text", flat=True).get(pk=snapshot_id, created=created)
    parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    approvals = msgspec.json.decode(parts.pop("approvals"), type=dict[str, msgspec.Raw])
    known: Memo[bytes, tuple[Approval, ...]] = Memo(lambda given: tuple(map(read_approval, msgspec.json.decode(given))))
    standing = read_standing({key: msgspec.json.decode(part) for key, part in parts.items()} | {"approvals": {}})
    return replace(standing, approvals={record: known[bytes(given)] for record, given in approvals.items()})


class HeldBackSet(AppendOnly):
    """The held-back cases that were in force at a snapshot, where there were any. Nothing here says what they hold."""

    snapshot = models.OneToOneField(Snapshot, models.PROTECT, primary_key=True, related_name="+")
    cases = models.PositiveIntegerField()
    digest = models.CharField(max_length=80)
    approval_ids = models.JSONField()


class Latest(models.Model):
    """The snapshot that serves for as long as the oracle has this mark. Losing the row would only cost time."""

    oracle = models.OneToOneField(Oracle, models.PROTECT, primary_key=True, related_name="+")
    mark = models.CharField(max_length=71)
    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="+")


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

    @property
    def is_withdrawn(self) -> bool:
        return self.snapshot.withdrawn is not None

    def get_absolute_url(self) -> str:
        return self.oracle.url("release", self.sequence)


class Rotation(AppendOnly):
    """The installation's signing key was replaced. After a leak, the old key gives no `endorsement`."""

    old = models.CharField(max_length=80)
    new = models.CharField(max_length=80, unique=True)
    endorsement = models.CharField(max_length=128, default="")
