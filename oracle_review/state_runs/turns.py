"""Runs of one application take turns, whichever oracles and workers they belong to."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from oracle_review.jobs.models import Job
from oracle_review.state_runs.models import Turn


def _is_taken(turn: Turn) -> bool:
    """A job that was cancelled keeps its turn until its worker has stopped, or its lease would have ended."""
    return turn.job is not None and turn.job.attempt == turn.attempt and turn.job.due > timezone.now()


@contextmanager
def turn_at(application: str, job: Job) -> Iterator[bool]:
    """Gives whether the job has it."""
    turn, _ = Turn.objects.select_related("job").get_or_create(application=application)
    as_read = Turn.objects.filter(application=application, job=turn.job_id, attempt=turn.attempt)
    is_ours = not _is_taken(turn) and bool(as_read.update(job=job, attempt=job.attempt))
    try:
        yield is_ours
    finally:
        Turn.objects.filter(application=application, job=job, attempt=job.attempt).update(job=None)
