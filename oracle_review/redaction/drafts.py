"""Emptying what a model wrote. A draft's steps, which hold the source's words, go with the source's own row."""

from django.db.models import Q

from oracle_review.candidates.models import Version
from oracle_review.comparisons.models import Split
from oracle_review.drafting.models import Draft, Dropped, Proposed
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import cancel
from oracle_review.records.models import Revision
from oracle_review.redaction.erasing import REMOVED
from oracle_review.redaction.planning import Plan
from oracle_review.redaction.rows import among, delete, unguarded
from oracle_review.review.models import Glimpse
from rules.canonical import sha256

_NO_CODE = f"# {REMOVED}\n".encode()


def erase_drafts(plan: Plan) -> None:
    """What was dropped, and the words of planted mistakes, may repeat or name any record that there was at the time."""
    drafts = plan.oracle.drafts.filter(Q(job__status__in=Job.ACTIVE) | Q(job__finished__gte=plan.since))
    touched = list(drafts.select_related("job"))
    cancel(*(draft.job for draft in touched))
    Job.objects.filter(pk__in=[draft.job_id for draft in touched]).exclude(error="").update(error=REMOVED)
    dropped = Dropped.objects.filter(step__draft__in=touched)
    inputs = set(dropped.values_list("inputs", flat=True))
    for model in (Revision, Split):
        inputs -= among(model.objects.all(), "inputs", inputs, "inputs")
    delete(Glimpse, among(Glimpse.objects.all(), "inputs", inputs))
    dropped.update(detail=REMOVED, content="", inputs="")
    dropped.filter(reason="not_allowed").update(kind="")
    Proposed.objects.filter(step__draft__in=touched).update(mistakes=[])
    read_it = Draft.objects.filter(source__in=plan.sources)
    read_it.update(fields_text="")
    written = list(read_it.values_list("steps__version", flat=True))
    unguarded(Version).filter(pk__in=written).update(code=_NO_CODE, digest=sha256(_NO_CODE))
