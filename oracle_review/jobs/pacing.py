"""How a long job leaves room for an oracle's other writers.

SQLite's waiting writers do not queue, but try again now and then, so they need a gap to get in by.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection

from oracle_review.history.services import Log
from oracle_review.jobs.services import Lease

PAUSE_SECONDS = 0.11  # A little over the longest that SQLite sleeps between tries.


def in_steps(lease: Lease, lock: Callable[[], AbstractContextManager[Log]], step: Callable[[Log], bool]) -> None:
    """Each `step` has the lock, and says whether any work is left. The job ends in the last one's transaction."""
    while True:
        with lock() as log:
            if not step(log):
                lease.finish()
                return
        time.sleep(PAUSE_SECONDS)


@contextmanager
def leaving_a_gap() -> Iterator[None]:
    """Around each of an import's writes, which may be so many and so short that a whole pause would slow it."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite":
        time.sleep(min((time.monotonic() - began) / 2, PAUSE_SECONDS))
