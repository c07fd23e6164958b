import json
from functools import lru_cache

from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.oracles.models import Oracle
from rules.documents.document import Block, Document


class SourceRevision(AppendOnly):
    """`text` is extracted once, when the file arrives. Passages point into it."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="source_revisions")
    name = models.CharField(max_length=200)
    number = models.PositiveIntegerField(default=1)
    filename = models.TextField()
    original = models.BinaryField()
    text = models.TextField()
    blocks = models.TextField()
    digest = models.CharField(max_length=71)
    added_by = models.ForeignKey(User, models.PROTECT)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["oracle", "name", "number"], name="one_source_revision_of_each_number")
        ]

    @property
    def document(self) -> Document:
        return _document(self.pk, self.digest)


@lru_cache(maxsize=32)
def _document(revision_id: int, digest: str) -> Document:
    filename, text, blocks = SourceRevision.objects.values_list("filename", "text", "blocks").get(pk=revision_id)
    return Document(filename, text, tuple(Block(**block) for block in json.loads(blocks)))
