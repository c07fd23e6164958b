import json
from datetime import datetime
from functools import lru_cache

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.oracles.models import Oracle
from rules.documents.document import Document

BULKY = ("original", "text", "blocks", "pages", "notices")  # Deferred wherever a revision is loaded.


class SourceRevision(AppendOnly):
    """`text` is extracted once, when the file arrives. Passages point into it."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="source_revisions")
    name = models.CharField(max_length=200)
    number = models.PositiveIntegerField(default=1)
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
