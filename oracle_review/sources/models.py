import json
from datetime import datetime
from functools import cached_property, lru_cache

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.oracles.models import Oracle
from rules.documents.document import Document
from rules.oracle.periods import Period

BULKY = ("original", "text", "blocks", "pages", "notices")  # Deferred wherever a revision is loaded.


class SourceRevision(AppendOnly):
    """`text` is extracted once, when the file arrives. Passages point into it."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="source_revisions")
    name = models.CharField(max_length=200)
    number = models.PositiveIntegerField(default=1)
    # What was in force when it was uploaded as a correction or successor. It then awaits an `Adoption`.
    revises = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    filename = models.TextField()
    original = models.BinaryField()
    text = models.TextField()
    blocks = models.TextField()
    pages = models.TextField(default="[]")
    notices = models.TextField(default="[]")
    digest = models.CharField(max_length=71)
    added_by = models.ForeignKey(User, models.PROTECT)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["oracle", "name", "number"], name="one_source_revision_of_each_number")
        ]

    @property
    def document(self) -> Document:
        return _document(self.pk, self.created)

    @property
    def is_pdf(self) -> bool:
        return self.filename.lower().endswith(".pdf")

    @property
    def title(self) -> str:
        return f"revision {self.number} of {self.name}"

    @property
    def label(self) -> str:
        return f"{self.name}, revision {self.number}" if self.number > 1 else self.name

    @property
    def former_name(self) -> str:
        """Once it is replaced, a snapshot holds it under this name for as long as a stale record quotes it."""
        return f"[revision {self.number}] {self.name}"

    def get_absolute_url(self) -> str:
        return self.oracle.url("source", self.pk)


class Adoption(AppendOnly):
    """From here on, this revision is in force, for this period. With no `previous`, only the period is new."""

    source = models.ForeignKey(SourceRevision, models.PROTECT, related_name="adoptions")
    previous = models.ForeignKey(SourceRevision, models.PROTECT, null=True, related_name="+", db_index=False)
    start = models.DateField(null=True)
    end = models.DateField(null=True)
    succeeds = models.CharField(max_length=200, default="")
    kept = models.TextField(default="[]")  # JSON: the start and end of each unchanged passage, before and after.

    @property
    def period(self) -> Period:
        return Period(self.start, self.end, self.succeeds)

    @cached_property
    def kept_spans(self) -> dict[tuple[int, int], tuple[int, int]]:
        return {(start, end): (first, last) for start, end, first, last in json.loads(self.kept)}


class Successor(AppendOnly):
    """A person's choice of the passage that took the place of another. The latest is offered to reviewers."""

    old = models.ForeignKey(SourceRevision, models.PROTECT, related_name="+")
    old_start = models.PositiveIntegerField()
    old_end = models.PositiveIntegerField()
    new = models.ForeignKey(SourceRevision, models.PROTECT, related_name="+", db_index=False)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    chosen_by = models.ForeignKey(User, models.PROTECT, related_name="+")


class PrintedPage(AppendOnly):
    """Where the words of one page of a PDF stand. A source that came in a release has no original, and no such rows."""

    source = models.ForeignKey(SourceRevision, models.PROTECT, related_name="printed_pages", db_index=False)
    number = models.PositiveIntegerField()
    boxes = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "number"], name="one_printed_page_of_each_number")]


@lru_cache(maxsize=128)
def _document(revision_id: int, created: datetime) -> Document:
    """Kept with all that is worked out from it. The id alone is no key, as one that was rolled back is used again."""
    row = SourceRevision.objects.values("filename", "text", "blocks", "pages", "notices").get(pk=revision_id)
    structure = {key: json.loads(row[key]) for key in ("blocks", "pages", "notices")}
    return Document.from_structure(row["text"], structure | {"filename": row["filename"]})
