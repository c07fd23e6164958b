"""The pages of a PDF as pictures."""

from datetime import datetime
from functools import lru_cache

from oracle_review.sources.models import SourceRevision
from rules.documents.isolation import call_apart


def picture_of(source: SourceRevision, number: int) -> bytes:
    return _picture(source.pk, source.created, number)


@lru_cache(maxsize=64)
def _picture(source_id: int, created: datetime, number: int) -> bytes:
    original = SourceRevision.objects.values_list("original", flat=True).get(pk=source_id)
    return call_apart("rules.documents.pdf.opening", "picture", bytes(original), number)
