"""A question's page belongs to an earlier app, and so reaches its splits through this tag."""

from typing import Any

from django import template

from oracle_review.comparisons.standing import under
from oracle_review.records.models import Record
from oracle_review.triage.presenting_splits import SplitView
from oracle_review.web.pages import PAGE_SIZE

register = template.Library()


@register.inclusion_tag("triage/splits_under.html")
def splits_under(question: Record) -> dict[str, Any]:
    return {"views": [SplitView(split) for split in under(question)[:PAGE_SIZE]]}
