"""A thread in every worker that has releases audited, and each day's backlogs noted."""

import logging
import threading
from typing import Any

from celery.signals import worker_ready, worker_shutdown
from django.db import Error as DatabaseError
from django.db import connection

from oracle_review.audit.of_releases import ask_for_release_audits
from oracle_review.dashboards.tallies import take_tallies

WATCH_SECONDS = 3
logger = logging.getLogger(__name__)
_stop = threading.Event()


def _keep_watching() -> None:
    while not _stop.wait(WATCH_SECONDS):
        try:
            take_tallies()
            ask_for_release_audits()
        except DatabaseError as error:
            logger.warning("The dashboards' figures cannot be taken just now: %s", type(error).__name__)
            connection.close()


@worker_ready.connect
def start(**signal: Any) -> None:
    threading.Thread(target=_keep_watching, daemon=True, name="dashboards").start()


@worker_shutdown.connect
def stop(**signal: Any) -> None:
    _stop.set()
