"""Candidates run again by themselves when what is approved has changed."""

import logging
from datetime import timedelta

from django.utils import timezone

from oracle_review.candidates.models import Candidate, Version
from oracle_review.candidates.services import why_not_run
from oracle_review.history.models import Chain
from oracle_review.history.services import writing
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import Lease, enqueue_unless_active
from oracle_review.oracles.models import Oracle
from oracle_review.records.shelves import how_many, shelves_of
from oracle_review.releases.services import why_nothing_to_check
from oracle_review.releases.snapshots import edition
from oracle_review.runs.models import Watch
from oracle_review.runs.services import latest_runs, queue_run
from oracle_review.web.refusals import Refused
from rules.errors import InputError

RERUN_TASK = "rerun_candidates"
# Each approval is a change, and each snapshot holds up the oracle's writers, so reruns keep a distance.
PAUSE_SECONDS, RECORDS_FOR_ANOTHER_SECOND = 10, 200
logger = logging.getLogger(__name__)


def _stirred() -> dict[Oracle, int]:
    """The oracles with candidates whose history has grown since they were last seen to, with its length."""
    # An application runs only when it is asked to, since a run empties and fills its store.
    candidates = Candidate.objects.filter(versions__application="")
    oracles = {str(oracle.pk): oracle for oracle in Oracle.objects.filter(pk__in=candidates.values("oracle"))}
    watches, now = {str(watch.pk): watch for watch in Watch.objects.all()}, timezone.now()
    return {
        oracles[key]: length
        for key, length in Chain.objects.values_list("key", "length")
        if key in oracles and (key not in watches or (watches[key].events != length and watches[key].not_before <= now))
    }


def _outdated(oracle: Oracle) -> list[tuple[Version, int]]:
    """Each with the seed of its last run. One that is running is left until that ends."""
    runs, now, found = latest_runs(oracle), edition(oracle), []
    for candidate in [] if why_nothing_to_check(oracle) else oracle.candidates.order_by("name"):
        run, version = runs.get(candidate.pk), candidate.latest_version()
        if (run is None or (run.snapshot.edition != now and not run.job.is_active)) and not why_not_run(version):
            found.append((version, run.seed if run else 0))
    return found


def _see_to(oracle: Oracle, events: int, pause: float = 0) -> None:
    not_before = timezone.now() + timedelta(seconds=pause)
    Watch.objects.update_or_create(oracle=oracle, defaults={"events": events, "not_before": not_before})


def ask_for_reruns() -> None:
    """The sweeper calls this. It reads little unless something has happened."""
    for oracle, events in _stirred().items():
        if _outdated(oracle):
            enqueue_unless_active(RERUN_TASK)
        elif not oracle.runs.filter(job__status__in=Job.ACTIVE).exists():
            _see_to(oracle, events)


def _rerun(oracle: Oracle) -> bool:
    """Gives whether any was due. That is settled under the lock, since the sweeper's look may be out of date."""
    try:
        with writing(oracle.pk, "a worker") as log:
            due = _outdated(oracle)
            for version, seed in due:
                queue_run(log, oracle, version, seed, None)
    except (Refused, InputError) as refusal:  # Whoever starts a run by hand is told the same.
        logger.info("The candidates of oracle %s cannot run again yet: %s", oracle.pk, type(refusal).__name__)
        return True
    return bool(due)


def perform_reruns(lease: Lease) -> None:
    for oracle, events in _stirred().items():
        if _rerun(oracle):
            size = how_many(shelves_of(oracle), lambda label: label.in_force)
            _see_to(oracle, events, PAUSE_SECONDS + size / RECORDS_FOR_ANOTHER_SECOND)
    lease.finish()
