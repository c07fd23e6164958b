"""Emptying what was worked out from something that is redacted. The caller holds the oracle's lock."""

from django.utils import timezone

from oracle_review.audit import models as audits
from oracle_review.comparisons import models as comparisons
from oracle_review.history.services import batches
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import cancel
from oracle_review.records.models import Proposal
from oracle_review.redaction.erasing import REMOVED
from oracle_review.redaction.planning import Plan
from oracle_review.redaction.rows import among, delete, ids_of, unguarded
from oracle_review.releases.models import Archive, Latest, Release, Snapshot
from oracle_review.runs import models as runs
from oracle_review.workflows.models import Upload


def withdraw_snapshots(plan: Plan) -> None:
    oracle = plan.oracle
    # No later snapshot is taken for one of this edition, and the candidates that ran against it run again.
    emptied = {"standing_text": "{}", "approvals_text": "{}", "edition": "0-withdrawn", "withdrawn": timezone.now()}
    for batch in batches(plan.snapshots):
        unguarded(Snapshot).filter(pk__in=batch).update(**emptied)
        unguarded(Release).filter(snapshot__in=batch).update(content=b"")
        comparisons.Split.objects.filter(snapshot__in=batch).update(decided_by="")
    in_use = set(oracle.snapshots.filter(withdrawn=None).values_list("archive", flat=True))
    for pk in ids_of(oracle.archives.all()) - in_use:
        unguarded(Archive).filter(pk=pk).update(content=b"", hash=f"withdrawn:{pk}")
    Latest.objects.filter(oracle=oracle).delete()


def erase_results(plan: Plan, number: int) -> None:
    """The rows stay, so that no number is used again. A job that is under way loses its lease, and stores nothing."""
    work, said = plan.work, f"its results were removed by redaction {number}."
    for model, ids in work.items():
        for batch in batches(among(model.objects.all(), "pk", ids, "job")):
            jobs = Job.objects.filter(pk__in=batch).exclude(status=Job.Status.CANCELLED)
            jobs.filter(finished=None).update(finished=timezone.now())
            # One that an earlier redaction emptied keeps what that said.
            jobs.exclude(error__startswith=said.rpartition(" ")[0]).update(status=Job.Status.FAILED, error=said)
    for batch in batches(work[runs.Run]):
        for job_id, verdict in runs.Result.objects.filter(run__in=batch).values_list("run__job", "verdict"):
            Job.objects.filter(pk=job_id).update(error=f"{said} Its verdict was {verdict}.")
        parts = Job.objects.filter(chunk__run__in=batch)
        parts.filter(status__in=Job.ACTIVE).update(status=Job.Status.CANCELLED, finished=timezone.now())
        parts.update(error="")
    for batch in batches(work[audits.Suggesting]):
        suggested = unguarded(audits.Suggested).filter(suggesting__in=batch)
        for revision_id, why in suggested.values_list("revision", "why"):
            unguarded(Proposal).filter(revision=revision_id, note=why).update(note=REMOVED)
        suggested.update(why=REMOVED)
    delete(runs.Finding, plan.findings)
    delete(comparisons.Split, plan.splits)
    delete(audits.SuiteReport, plan.reports)
    for part, link, whole in (
        (runs.Chunk, "run", runs.Run),
        (runs.Result, "run", runs.Run),
        (comparisons.Result, "comparison", comparisons.Comparison),
        (audits.Result, "audit", audits.Audit),
    ):
        delete(part, among(unguarded(part), link, work[whole]))


def erase_uploads(plan: Plan) -> None:
    """All of the oracle's, since nothing says which file holds what, and they would soon have expired."""
    uploads = list(plan.oracle.uploads.select_related("job", "expiry"))
    jobs = [job for upload in uploads for job in (upload.job, upload.expiry) if job]
    cancel(*jobs)
    Job.objects.filter(pk__in=[job.pk for job in jobs]).update(error="")
    delete(Upload, [upload.pk for upload in uploads])
