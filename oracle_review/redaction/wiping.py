"""What deleted rows leave behind: in the database's files, and in each process's caches."""

import gc
from functools import lru_cache
from typing import Any

from django.apps import apps
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Max

from oracle_review.jobs.models import Job
from oracle_review.jobs.services import Lease, LeaseLost
from oracle_review.redaction.columns import ERASED
from oracle_review.redaction.models import Redaction

WIPE_TASK = "wipe_free_space"
_CACHE = type(lru_cache(len))
_forgotten_up_to = [0]


def wipe(lease: Lease) -> None:
    """Rewrite the files. Overwriting on deletion would miss the copies that earlier updates left in free pages."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
        else:
            for table in sorted(apps.get_model(label)._meta.db_table for label in ERASED):
                cursor.execute(f"VACUUM (FULL, ANALYZE) {connection.ops.quote_name(table)}")
    try:
        lease.finish()
    except LeaseLost:  # It kept the heartbeat waiting, but the work is done.
        Job.objects.filter(pk=lease.job.pk).update(status=Job.Status.DONE, error="")


def forget() -> None:
    """Empty every bounded cache of ours. The unbounded ones hold nothing of any oracle."""
    cache.clear()
    gc.unfreeze()  # Frozen objects are not listed.
    for each in gc.get_objects():
        is_ours = type(each) is _CACHE and str(each.__module__).startswith(("oracle_review.", "rules."))
        if is_ours and each.cache_info().maxsize:
            each.cache_clear()


def forget_if_redacted(**signal: Any) -> None:
    """Before each request and job, for the processes that did not do the redacting."""
    try:
        latest = Redaction.objects.aggregate(latest=Max("pk"))["latest"] or 0
    except DatabaseError:
        return  # Whatever comes next will meet the same fault, and say so.
    if latest != _forgotten_up_to[0]:
        forget()
        _forgotten_up_to[0] = latest
