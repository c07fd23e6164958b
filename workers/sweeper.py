"""A thread in every worker that says it is alive and rescues stranded jobs, so that no separate scheduler is needed."""

import logging
import os
import socket
import threading
from contextlib import suppress
from typing import Any

from celery.signals import worker_ready, worker_shutdown
from django.db import Error as DatabaseError
from django.db import connection

from oracle_review.audit.of_releases import ask_for_release_audits
from oracle_review.comparisons.placing import ask_for_placing
from oracle_review.dashboards.digests import ask_for_digests
from oracle_review.dashboards.tallies import take_tallies
from oracle_review.jobs.services import report_alive, report_gone, sweep
from oracle_review.runs.reruns import ask_for_reruns

SWEEP_SECONDS = 2
NAME = f"{socket.gethostname()}:{os.getpid()}"
logger = logging.getLogger(__name__)
_stop = threading.Event()


def _keep_sweeping() -> None:
    while not _stop.is_set():
        try:
            report_alive(NAME)
            sweep()
            ask_for_digests()
            ask_for_reruns()
            ask_for_placing()
            ask_for_release_audits()
            take_tallies()
        except DatabaseError as error:
            logger.warning("The sweeper cannot reach the database: %s", type(error).__name__)
            connection.close()
        _stop.wait(SWEEP_SECONDS)


@worker_ready.connect
def start(**signal: Any) -> None:
    threading.Thread(target=_keep_sweeping, daemon=True, name="sweeper").start()


@worker_shutdown.connect
def stop(**signal: Any) -> None:
    _stop.set()
    with suppress(DatabaseError):
        report_gone(NAME)
