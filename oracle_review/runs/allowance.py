"""How often an oracle's held-back cases may be run, since enough counts would give their answers away.

There is one allowance for the oracle, whoever asks and for whichever candidate. It is spent under the oracle's lock,
before the candidate is asked, so that neither asking at once nor cancelling gets more.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.runs.models import Attempt, Run
from oracle_review.web.pages import posted_id
from rules.errors import InputError, within
from rules.wording import counted

WINDOW = timedelta(days=1)
USUAL_RUNS = 10


def runs_allowed() -> int:
    with within("ORACLE_REVIEW_HELD_BACK_RUNS"):
        written = settings.HELD_BACK_RUNS.strip() or str(USUAL_RUNS)
        if not (most := posted_id(written)):
            raise InputError("expected a whole number of runs in 24 hours, 1 or more")
    return most


def _recent(run: Run) -> QuerySet[Attempt]:
    return Attempt.objects.filter(oracle=run.oracle_id, created__gt=timezone.now() - WINDOW).order_by("-created")


def runs_left(run: Run) -> int:
    """Of its oracle's allowance."""
    return max(runs_allowed() - _recent(run).count(), 0)


def was_asked_for(run: Run) -> bool:
    """Every candidate runs by itself, and those that a model wrote only to be compared would leave others none."""
    return Run.objects.filter(version__candidate=run.version.candidate_id).exclude(started_by=None).exists()


def next_chance(run: Run) -> datetime | None:
    """None if there is one now. Reruns, which nobody asked for, stop once half is spent."""
    most = runs_allowed() if run.started_by_id else (runs_allowed() + 1) // 2
    oldest_counted = _recent(run).values_list("created", flat=True)[most - 1 : most]
    if not oldest_counted:
        return None
    return (oldest_counted[0] + WINDOW + timedelta(minutes=1)).replace(second=0, microsecond=0)


def refusal(run: Run, chance: datetime) -> str:
    limit = f"this oracle's are run at most {counted(runs_allowed(), 'time')} in 24 hours"
    if run.started_by_id:
        return f"{limit}; run it again from {chance:%Y-%m-%d %H:%M} UTC"
    return f"{limit}, and automatic reruns leave half of those to people; run it by hand"
