"""Jobs are claimed under a lease. Messages may be lost or repeated; results are stored once, by the lease's holder."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from oracle_review.jobs.broker import celery_app
from oracle_review.jobs.models import Job, Worker
from oracle_review.web.outages import FULL_DISK, outage_behind
from oracle_review.web.refusals import Refused
from rules.errors import InputError

LEASE_SECONDS = 15
REPUBLISH_SECONDS = 15
WORKER_SILENCE_SECONDS = 10
HEARTBEAT_SECONDS = 1
MAX_ATTEMPTS = 3
logger = logging.getLogger(__name__)


class LeaseLost(Exception):
    """The job was cancelled, or another attempt has taken it over, so this one must store nothing."""


def _in(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


def enqueue(task: str, *, wake: bool = True) -> Job:
    """Without `wake`, no worker hears of it unless it is left for the sweeper to find."""
    job = Job.objects.create(task=task, due=_in(REPUBLISH_SECONDS))
    if wake:
        transaction.on_commit(partial(publish, job))
    return job


def enqueue_unless_active(task: str) -> Job | None:
    """For a task that finds its own work, so that one job is enough."""
    return None if Job.objects.filter(task=task, status__in=Job.ACTIVE).exists() else enqueue(task)


def publish(job: Job) -> None:
    try:
        celery_app().send_task(job.task, args=[job.pk])
    except Exception as error:  # The row is safe, whatever the broker raised.
        logger.warning("Job %s is not published yet, and the sweeper will try again: %s", job.pk, type(error).__name__)


def cancel(*jobs: Job) -> bool:
    """Whether any was still under way. Its worker loses the lease at the next heartbeat, and stores nothing."""
    active = Job.objects.filter(pk__in=[job.pk for job in jobs], status__in=Job.ACTIVE)
    return bool(active.update(status=Job.Status.CANCELLED, finished=timezone.now()))


class Lease:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.lost = False

    @property
    def held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, status=Job.Status.RUNNING, attempt=self.job.attempt)

    def progress(self, done: int, total: int) -> None:
        if self.lost:
            raise LeaseLost
        self.job.done, self.job.total = done, total

    def advance(self, more: int, total: int) -> None:
        self.progress(min(self.job.done + more, total), total)

    def renew(self) -> None:
        self.lost = not self.held.update(due=_in(LEASE_SECONDS), done=self.job.done, total=self.job.total)

    def postpone(self, seconds: float) -> None:
        """Give the job back untried, for the sweeper to publish again, so that waiting holds up no worker."""
        self.held.update(status=Job.Status.QUEUED, attempt=F("attempt") - 1, due=_in(seconds))

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The transaction in which results are stored. It goes ahead only while this attempt holds the job."""
        with transaction.atomic():
            ending = {"finished": timezone.now(), "done": self.job.done, "total": self.job.total}
            if not self.held.update(status=Job.Status.DONE, **ending):
                raise LeaseLost
            yield

    def finish(self) -> None:
        """For a job that has nothing left to store."""
        with self.finishing():
            pass


def claim(job_id: int) -> Lease | None:
    with transaction.atomic():
        queued = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED)
        if not queued.update(status=Job.Status.RUNNING, attempt=F("attempt") + 1, due=_in(LEASE_SECONDS), done=0):
            return None
        return Lease(Job.objects.get(pk=job_id))


@contextmanager
def _heartbeat(lease: Lease) -> Iterator[None]:
    stop = threading.Event()

    def beat() -> None:
        while not stop.wait(HEARTBEAT_SECONDS):
            try:
                lease.renew()
            except DatabaseError:
                connection.close()
        connection.close()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def execute(job_id: int, work: Callable[[Lease], None]) -> None:
    """`work` must store its results inside `lease.finishing()`, or else call `lease.finish()`."""
    lease = claim(job_id)
    if lease is None:
        return
    try:
        with _heartbeat(lease):
            work(lease)
    except LeaseLost:
        logger.info("Job %s was cancelled, or taken over by a later attempt", job_id)
    except (InputError, Refused) as error:
        lease.held.update(status=Job.Status.FAILED, error=str(error), finished=timezone.now())
    except Exception as error:
        logger.exception("Job %s went wrong on attempt %s", job_id, lease.job.attempt)
        if outage_behind(error) == FULL_DISK:
            advice = f"{FULL_DISK.heading}. {FULL_DISK.advice}"
            lease.held.update(status=Job.Status.FAILED, error=advice, finished=timezone.now())
        else:
            lease.held.update(due=timezone.now())


def sweep() -> None:
    """Take back jobs whose lease ran out, and publish again those that nobody has picked up."""
    overdue = Job.objects.filter(status__in=Job.ACTIVE, due__lte=timezone.now())
    for job in overdue.order_by("pk"):
        unchanged = overdue.filter(pk=job.pk, status=job.status, attempt=job.attempt)
        if job.attempt >= MAX_ATTEMPTS:
            error = f"The worker stopped or went wrong {job.attempt} times. The server's log may say why."
            unchanged.update(status=Job.Status.FAILED, error=error, finished=timezone.now())
        elif unchanged.update(status=Job.Status.QUEUED, due=_in(REPUBLISH_SECONDS)):
            publish(job)


def report_alive(name: str) -> None:
    Worker.objects.update_or_create(name=name, defaults={"seen": timezone.now()})


def report_gone(name: str) -> None:
    (Worker.objects.filter(name=name) | Worker.objects.filter(seen__lt=_in(-3600))).delete()


def live_workers() -> int:
    return Worker.objects.filter(seen__gte=_in(-WORKER_SILENCE_SECONDS)).count()
