"""A record, and the rows that say how it came to stand as it does."""

import json
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly, index_where_set
from oracle_review.oracles.models import Oracle
from oracle_review.records.models.batches import Batch, Sampling
from oracle_review.sources.models import SourceRevision
from rules.oracle.records import STATE_KINDS

CONTRACT, POLICY, SOURCE = "contract", "policy", "source"
# Reviewed like records, but no part of an oracle's list of them. Their keys start with a colon, which no id may.
SETTINGS = (CONTRACT, POLICY, SOURCE)
TERMS = ("definition", *STATE_KINDS)  # The records that others are read against.


LIVE = models.Q(approval__isnull=False) | models.Q(pending__isnull=False)
_GROUNDS = ("because", "basis", "origin", "tags", "cites", "notes", "story")


def claim_of(data: dict[str, Any]) -> dict[str, Any]:
    """What a record requires, apart from why."""
    return {key: value for key, value in data.items() if key not in _GROUNDS}


def grounds_lacking(data: dict[str, Any]) -> list[str]:
    """A question is its own reason, and a local decision needs no passage."""
    has = {
        "a reason": "because" in data or "asks" in data,
        "a passage": "cites" in data or data.get("basis") == "local",
    }
    return [need for need, met in has.items() if not met]


class Shelf(models.Model):
    """See `shelves`."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="+", db_index=False)
    label = models.CharField(max_length=200)
    size = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "label"], name="one_shelf_of_each_label")]


class _Visible(models.Manager["Record"]):
    def get_queryset(self) -> models.QuerySet["Record"]:
        return super().get_queryset().filter(held_back=False)


class Record(models.Model):
    """The one row about a record that changes. It points at the immutable ones that say how it came to stand so."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="records")
    key = models.CharField(max_length=200)
    kind = models.CharField(max_length=20)
    latest = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    approval = models.ForeignKey("Proposal", models.PROTECT, null=True, related_name="+")
    pending = models.ForeignKey("Proposal", models.PROTECT, null=True, related_name="+")
    carried = models.ForeignKey("Carry", models.PROTECT, null=True, related_name="+", db_index=False)  # The latest.
    # Goes up when a proposal is approved or ruled against. A dissent holds for the whole round, across edits.
    round = models.PositiveIntegerField(default=1)
    stale = models.BooleanField(default=False)
    # Worked out from reviews: an objection to this round's proposal, and a dispute over the approval in force.
    objection = models.CharField(max_length=20, default="")
    contested = models.BooleanField(default=False)
    ending = models.CharField(max_length=20, default="")  # Why it is not in force, once nothing is pending.
    # Of the pending proposal: its approvals so far, and whether anyone has had their say on it.
    approvals = models.PositiveIntegerField(default=0)
    reviewed = models.BooleanField(default=False)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="+", db_index=False)
    sampling = models.CharField(max_length=10, choices=Sampling, default="")
    shelf = models.ForeignKey(Shelf, models.PROTECT, null=True, related_name="+", db_index=False)
    changed = models.DateTimeField(default=timezone.now)
    held_back = models.BooleanField(default=False)  # Set only as it is written. See `held_back`.

    objects = _Visible()  # Also `oracle.records`, so a query that gives no thought to held-back records has none.
    with_held_back = models.Manager["Record"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "key"], name="one_record_of_each_key")]
        indexes = [
            models.Index(fields=["oracle", "kind"], name="records_by_kind"),
            models.Index(fields=["shelf", "id"], name="shelved_by_id"),
            models.Index(fields=["shelf", "key"], name="shelved_by_key"),
            models.Index(fields=["shelf", "changed", "id"], name="shelved_by_change"),
            index_where_set("carried"),
        ]

    def await_review(self, proposal: "Proposal | None") -> None:
        self.pending, self.approvals, self.reviewed = proposal, 0, False

    def take_effect(self, proposal: "Proposal") -> None:
        """The caller notes the event, and shelves the record."""
        self.approval = None if proposal.ends_the_record else proposal
        self.ending = ENDINGS.get(proposal.action, "")
        self.stale, self.carried, self.round = False, None, self.round + 1
        self.sampling = self.sampling if self.sampling == Sampling.DRAWN else ""
        self.await_review(None)

    @property
    def footing(self) -> str:
        """What its approval rests on: the footing that was approved, or the one that it was last carried to."""
        holder = self.carried or self.approval
        return holder.footing if holder else ""

    def is_approved_by(self, proposal: "Proposal") -> bool:
        """Reviews of this proposal are reviews of what is in force."""
        first = self.approval.approved_as_id if (self.carried_id or self.stale) and self.approval else None
        return proposal.pk == self.approval_id or (first is not None and first == proposal.reviewed_id)

    @property
    def name(self) -> str:
        """What any member may be told, as in the history."""
        if self.held_back:
            return f"held-back {self.kind} {self.pk}"
        return f"the {self.key[1:]}" if self.kind in SETTINGS else self.key

    @property
    def title(self) -> str:
        if self.kind in SETTINGS:
            return f"T{self.name[1:]}"
        return f"{self.kind} {self.key}" if self.key.isdigit() else self.key  # “Fails 537” would read as a count.

    @property
    def called(self) -> str:
        """Its name within a sentence."""
        return self.title if self.key.isdigit() and not self.held_back else self.name

    @property
    def last_proposal(self) -> "Proposal":
        return self.proposals.latest("pk")

    @property
    def state(self) -> str:
        if self.approval_id:
            return "stale" if self.stale else "approved"
        return (self.objection or "proposed") if self.pending_id else self.ending

    @property
    def is_disputed(self) -> bool:
        return self.contested or (self.pending_id is not None and self.objection == "disputed")

    @property
    def shown(self) -> "Revision":
        """The revision in force, or else the latest."""
        revision = self.approval.revision if self.approval else self.latest
        assert revision is not None
        return revision

    def get_absolute_url(self) -> str:
        return self.oracle.url("record", self.pk)


class Revision(AppendOnly):
    """`content` is the canonical text that `digest` covers. `summary` never holds an expected answer."""

    record = models.ForeignKey(Record, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    content = models.TextField()
    digest = models.CharField(max_length=71)
    summary = models.TextField()
    has_answer = models.BooleanField()  # It is a case, and expects something.
    inputs = models.CharField(max_length=32, default="", db_index=True)  # A digest of a case's, to find repeats by.
    contract = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")  # The one it was written against.
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    era = models.PositiveBigIntegerField(null=True)  # Its place among the adoptions of sources. See `sources.lineage`.
    # Of the contract or a definition: where its quotes only follow those of an earlier revision, that one's id.
    # Other records' footings go on counting the earlier quotes, so that moving one makes none of them stale.
    first_quoted = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["record", "number"], name="one_revision_of_each_number")]

    @cached_property
    def data(self) -> dict[str, Any]:
        return dict(json.loads(self.content))


class Passage(AppendOnly):
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="passages")
    source = models.ForeignKey(SourceRevision, models.PROTECT, related_name="passages")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["source", "start", "end"], name="passages_by_place")]


class Action(models.TextChoices):
    ADOPT = "adopt"
    CONFIRM = "confirm"  # A stale approval, asked for again.
    SUSPEND = "suspend"
    WITHDRAW = "withdraw"
    ANSWER = "answer"  # Closes a question.


class Outcome(models.TextChoices):
    """How a question closes."""

    RECORDS = "records", "New records"
    CLARIFIED = "clarified", "A clarified meaning"
    UNSPECIFIED = "unspecified", "Deliberately unspecified"


ENDINGS: dict[str, str] = {Action.SUSPEND: "suspended", Action.WITHDRAW: "withdrawn", Action.ANSWER: "answered"}


class Proposal(AppendOnly):
    """Exactly what a reviewer is asked to approve: this action, on this revision, resting on this footing.

    If any of them changes, a new proposal replaces it, and earlier approvals do not carry over.
    """

    record = models.ForeignKey(Record, models.PROTECT, related_name="proposals")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    action = models.CharField(max_length=10, choices=Action)
    round = models.PositiveIntegerField()
    footing = models.CharField(max_length=71, default="")
    misfit = models.TextField(default="")  # Why it no longer makes sense under the contract and definitions.
    note = models.TextField(default="")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    # Whoever first wrote this claim. A colleague's rewording of its reason does not let them approve it.
    first_writer = models.ForeignKey(User, models.PROTECT, related_name="+")
    waits_for = models.ManyToManyField(Record, related_name="+")
    outcome = models.CharField(max_length=12, choices=Outcome, default="")
    clarifies = models.CharField(max_length=100, default="")  # The field whose meaning an answer changes.
    # It is the proposal before it, with only its quotes moved to a source's new revision.
    moved_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    # It was never reviewed itself: the approval of this earlier one was carried over to it.
    approved_as = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [index_where_set("approved_as")]

    @property
    def writer_ids(self) -> set[int]:
        return {self.author_id, self.first_writer_id}

    @property
    def reviewed_id(self) -> int:
        """The proposal that holds its approvals, or its sample's."""
        return self.approved_as_id or self.pk

    @property
    def is_migrated(self) -> bool:
        """A migration changed what it says, so the approvals of the one before it are not approvals of this."""
        return bool(self.approved_as_id and self.note)

    @property
    def effects(self) -> models.QuerySet[Record]:
        """All that it `waits_for`. Only the answer to a held-back question waits for held-back records."""
        return self.waits_for(manager="with_held_back").all()

    @property
    def ends_the_record(self) -> bool:
        return self.action in ENDINGS

    @property
    def words(self) -> str:
        if self.outcome:
            return f"proposed to close it ({self.get_outcome_display().lower()})"
        if self.moved_by:
            return f"wrote revision {self.revision.number}, but for its quotes, which {self.moved_by.username} moved"
        if self.approved_as_id:
            return f"wrote what became revision {self.revision.number}"
        if self.action == Action.CONFIRM:
            return f"wrote revision {self.revision.number}, which went stale"
        if self.record.kind == CONTRACT and hasattr(self, "migrating"):
            return f"proposed revision {self.revision.number} with a migration"
        return f"proposed to {self.action} it" if self.ends_the_record else f"proposed revision {self.revision.number}"


class Carry(AppendOnly):
    """This approval holds on another footing, through a change that reviewers approved. See `carrying`."""

    approval = models.ForeignKey(Proposal, models.PROTECT, related_name="carries")
    footing = models.CharField(max_length=71)
    cause = models.ForeignKey(Proposal, models.PROTECT, related_name="carried_over")
    why = models.TextField()
