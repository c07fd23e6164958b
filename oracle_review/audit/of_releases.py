"""Audits of releases, which give their coverage and the mistakes that they catch."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from oracle_review.audit.models import Audit
from oracle_review.audit.services import queue_audit
from oracle_review.candidates.models import Version
from oracle_review.candidates.services import why_not_run
from oracle_review.history.services import Log, writing
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.releases.models import Release, Snapshot
from oracle_review.runs.services import latest_runs
from oracle_review.web.refusals import Refused, require
from rules.oracle.contract import DECISION

NEW_FOR = timedelta(days=1)
RUNS_AWAITED_FOR = timedelta(minutes=10)


def _queue(log: Log, release: Release, member: Member | None, version: Version | None, wake: bool = True) -> Audit:
    snapshot = Snapshot.objects.only("edition", "contract", "withdrawn").get(pk=release.snapshot_id)
    require("This release was withdrawn, so nothing of it is left to audit." if snapshot.withdrawn else "")
    user = member.user if member else release.released_by
    return queue_audit(log, release.oracle, user, snapshot, version, release=release, wake=wake)


def audit_release(member: Member, release: Release, version: Version | None, *, wake: bool = True) -> Audit:
    with member.acting("propose") as log:
        return _queue(log, release, member, version, wake)


def version_to_plant_in(oracle: Oracle) -> Version | None:
    """One that passes, since a record that fails anyway catches nothing.

    The candidate that was audited last comes first, so that one release can be set beside the next.
    """
    last = dict(oracle.audits.values_list("version__candidate").annotate(Max("number")).order_by())
    passing = [run.version for run in latest_runs(oracle).values() if run.verdict == "pass"]
    usable = [version for version in passing if not why_not_run(version)]
    return min(usable, key=lambda version: (-last.get(version.candidate_id, 0), version.candidate_id), default=None)


def ask_for_release_audits() -> None:
    """Of each new release, and each oracle's latest, once. It lets runs end first, to learn which candidates pass."""
    now = timezone.now()
    later = Release.objects.filter(oracle=OuterRef("oracle"), sequence__gt=OuterRef("sequence"))
    unaudited = Release.objects.filter(~Exists(Audit.objects.filter(release=OuterRef("pk"))), snapshot__withdrawn=None)
    unaudited = unaudited.filter(oracle__kind=DECISION)
    for release in unaudited.filter(Q(created__gt=now - NEW_FOR) | ~Exists(later)).defer("content").order_by("pk"):
        oracle = release.oracle
        if release.created > now - RUNS_AWAITED_FOR and oracle.runs.filter(job__status__in=Job.ACTIVE).exists():
            continue
        with suppress(Refused), writing(oracle.pk, "a worker") as log:
            if not release.audits.exists():  # Another worker may have come first.
                _queue(log, release, None, version_to_plant_in(oracle))
