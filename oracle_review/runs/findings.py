"""Carrying a candidate's findings from one run to the next."""

from collections.abc import Sequence

from django.utils import timezone

from oracle_review.history.services import BATCH, Log
from oracle_review.records.models import Record
from oracle_review.runs.models import Finding, Run
from oracle_review.runs.sightings import Quota, Sighting, known_findings
from rules.batching import batched
from rules.canonical import canonical, digest
from rules.checking.result_data import load_failure_to_data
from rules.oracle.oracle import Oracle

LOADING = "loading"
_CHANGING = ["status", "trend", "came_back", "last_run", "failing", "approval", "detail_text", "digest"]


class Tracker:
    def __init__(self, run: Run, oracle: Oracle, log: Log, held_back: dict[str, int] | None = None) -> None:
        self.run, self.oracle, self.log, self.held_back = run, oracle, log, held_back
        findings = known_findings(run, held_back=held_back is not None)
        self.known = {(finding.detail["record"] or "", finding.input_key): finding for finding in findings}
        self.changed: list[Finding] = []

    def failing(self, sighting: Sighting, record_id: int | None) -> None:
        run, name = self.run, sighting.record
        finding = self.known.get((name, sighting.input_key))
        if finding is None:
            finding = Finding(oracle=run.oracle, candidate=run.version.candidate, record_id=record_id, first_run=run)
            finding.held_back = self.held_back is not None
        elif finding.status == Finding.Status.FIXED:
            finding.trend, finding.came_back = Finding.Trend.BACK_AGAIN, timezone.now()
        else:
            finding.trend = Finding.Trend.STILL_THERE
        finding.input_key, finding.failing = sighting.input_key, sighting.failing
        finding.status, finding.last_run = Finding.Status.OPEN, run
        finding.approval_id = (self.held_back or run.snapshot.approval_ids).get(name)
        finding.detail_text = canonical(sighting.detail)
        finding.digest = digest([self.oracle.digests.get(name), sighting.detail])
        self.changed.append(finding)

    def close(self, finding: Finding, status: str) -> None:
        if finding.status not in (status, Finding.Status.FIXED):
            finding.status = status
            self.changed.append(finding)
            if not finding.held_back:  # The history would tell everyone how each of them fares.
                self.log.note(f"found {status}: finding", str(finding.pk), run=self.run.number)

    def follow(self, sightings: Sequence[Sighting]) -> int:
        quota, failing = Quota(), []
        for sighting in sorted(sightings, key=lambda seen: (seen.record, seen.input_key) not in self.known):
            finding = self.known.get((sighting.record, sighting.input_key))
            if sighting.status == Finding.Status.OPEN and (finding or quota.has_room(sighting.way)):
                quota.take(sighting.way)
                failing.append(sighting)
            elif finding:
                self.close(finding, sighting.status)
        for batch in batched(failing, BATCH):
            named = Record.with_held_back.filter(oracle=self.run.oracle_id, key__in=[seen.record for seen in batch])
            ids = dict(named.values_list("key", "pk"))
            for sighting in batch:
                self.failing(sighting, ids[sighting.record])
        for (name, _), finding in self.known.items():
            if name not in self.oracle.digests:
                self.close(finding, Finding.Status.UNCHECKED if name else Finding.Status.FIXED)
        return quota.taken

    def save(self) -> None:
        old = [finding for finding in self.changed if finding.pk]
        Finding.objects.bulk_create([finding for finding in self.changed if not finding.pk], BATCH)
        for finding in old:  # Quicker than `bulk_update`, which builds a branch for every value.
            finding.save(update_fields=_CHANGING)


def track(
    run: Run,
    oracle: Oracle,
    sightings: Sequence[Sighting],
    load_error: str,
    log: Log,
    held_back: dict[str, int] | None = None,
) -> int:
    """Gives the number of failing cases that have a finding. The caller holds the oracle's lock.

    Where the records are the `held_back` cases, that has the id of each one's approval.
    """
    tracker, followed = Tracker(run, oracle, log, held_back), 0
    if load_error:
        tracker.failing(Sighting("", LOADING, Finding.Status.OPEN, load_failure_to_data(load_error)), None)
    else:
        followed = tracker.follow(sightings)
    tracker.save()
    return followed
