from django.db import models

from oracle_review.accounts.models import User
from oracle_review.candidates.models import Version
from oracle_review.comparisons.models import Comparison
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Revision
from oracle_review.sources.models import SourceRevision
from rules.drafting.results import REASONS
from rules.drafting.sections import Section

# What a model says of these gives no case's answer. Anything else that it returns may.
_UNTELLING = ("input", "output", "assertion", "relation", "question")


class Draft(models.Model):
    """One request for a model's work on a source. Each of its steps is a job, so other work gets its turn between."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="drafts")
    number = models.PositiveIntegerField()
    source = models.ForeignKey(SourceRevision, models.PROTECT, null=True, related_name="+")  # Until it is redacted.
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    is_whole_source = models.BooleanField()
    of_candidates = models.BooleanField(default=False)
    pauses = models.BooleanField(default=False)  # Once the contract is proposed.
    # Where the page said that the text would go. A worker sends it nowhere else.
    url = models.TextField()
    model = models.TextField()
    reply_format = models.CharField(max_length=20, default="")  # The strictest that the endpoint has accepted.
    fields_text = models.TextField(default="")  # The contract so far, until it is proposed.
    contract = models.ForeignKey(Revision, models.PROTECT, null=True, related_name="+")  # The one that it proposed.
    is_halted = models.BooleanField(default=False)  # No further step is taken until someone resumes it.
    comparison = models.ForeignKey(Comparison, models.PROTECT, null=True, related_name="+")
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")  # The latest.
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")  # The writer of all that it proposes.
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "number"], name="one_draft_of_each_number")]

    @property
    def action(self) -> str:
        return "run" if self.of_candidates else "propose"

    def get_absolute_url(self) -> str:
        return self.oracle.url("draft", self.number)


class Step(models.Model):
    """One request to the model, with its round of repair. All that holds the source's words hangs on this row."""

    class Kind(models.TextChoices):
        CONTRACT = "contract"
        RECORDS = "records"
        CANDIDATE = "candidate"

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"
        SKIPPED = "skipped"  # The oracle got its contract without it.

    LEFT = (Status.WAITING, Status.FAILED)
    ORDER = ("kind", "start", "pk")  # The contract comes before the records.

    draft = models.ForeignKey(Draft, models.PROTECT, related_name="steps")
    source = models.ForeignKey(SourceRevision, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    number = models.PositiveIntegerField()  # Among those of its kind, as the draft was first cut.
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    fault = models.TextField(default="")
    notes = models.JSONField(default=list)
    model = models.TextField(default="")
    prompt_id = models.CharField(max_length=100, default="")
    prompt = models.TextField(default="")
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    @property
    def section(self) -> Section:
        return Section(self.start, self.end, self.source.document.section(self.start))


class Proposed(models.Model):
    """A record's first revision, as a model wrote it. `mistakes` and `contradicts` may tell a case's answer."""

    step = models.ForeignKey(Step, models.PROTECT, related_name="proposed")
    revision = models.OneToOneField(Revision, models.PROTECT, related_name="drafted")
    caught = models.PositiveIntegerField()
    mistakes = models.JSONField()
    contradicts = models.ManyToManyField(Revision, related_name="+")
    is_repaired = models.BooleanField()


class Dropped(models.Model):
    step = models.ForeignKey(Step, models.PROTECT, related_name="dropped")
    kind = models.TextField()
    reason = models.CharField(max_length=20)
    detail = models.TextField()
    content = models.TextField()
    inputs = models.CharField(max_length=32, default="")  # As `Revision.inputs`, where a case's could be read.
    was_sent_back = models.BooleanField(default=False)

    @property
    def why(self) -> str:
        return REASONS[self.reason]

    @property
    def may_tell_an_answer(self) -> bool:
        return self.kind not in _UNTELLING

    @property
    def noun(self) -> str:
        """The model chose the name of any other kind, so that is shown only with its text."""
        return self.kind if self.kind in (*_UNTELLING, "case") else "something else"
