"""Carrying findings from one run to the next. A finding is fixed only when its own input passes."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from oracle_review.history.services import BATCH, Log
from oracle_review.runs.models import Finding, Run
from rules.candidates.answers import Answer
from rules.canonical import canonical, digest
from rules.checking.check import Report
from rules.checking.judging import RecordResult
from rules.checking.report_data import finding_to_data, load_failure_to_data
from rules.contract.values import Values, read_values
from rules.errors import InputError
from rules.oracle.claims import extra_fields
from rules.oracle.oracle import Oracle
from rules.oracle.records import Relation

LOADING = "loading"


def inputs_to_retry(run: Run, oracle: Oracle) -> dict[str, list[Values]]:
    """The inputs of findings that are not fixed, which a new sample might otherwise miss."""
    records, retry = {record.id: record for record in oracle.records}, defaultdict(list)
    unfixed = run.version.candidate.findings.exclude(status=Finding.Status.FIXED).filter(
        record__kind__in=["assertion", "relation"]
    )
    for finding in unfixed.order_by("pk"):
        record = records.get(finding.detail["record"])
        fields = oracle.contract.inputs | (
            extra_fields(record, oracle.contract.inputs) if isinstance(record, Relation) else {}
        )
        written = finding.detail["given"] | finding.detail.get("vary", {})
        if record and fields.keys() <= written.keys():
            with suppress(InputError):  # The contract no longer accepts it.
                retry[record.id].append(read_values(fields, {name: written[name] for name in fields}))
    return retry


def _is_fixed(finding: Finding, passing: Answer | None) -> bool:
    """Leaving out the optional output that was wrong passes, but fixes nothing."""
    was, expected = finding.detail["actual"], finding.detail["expected"]
    judged = was.keys() & expected.keys() if isinstance(was, dict) and isinstance(expected, dict) else set()
    return passing is not None and (passing.kind == "refused" or judged <= passing.outputs.keys())


class _Tracker:
    def __init__(self, run: Run, report: Report, log: Log) -> None:
        self.run, self.oracle, self.log = run, report.oracle, log
        self.record_ids = dict(run.oracle.records.values_list("key", "pk"))
        self.known: dict[int | None, dict[str, Finding]] = defaultdict(dict)
        for finding in run.version.candidate.findings.all():
            self.known[finding.record_id][finding.input_key] = finding
        self.changed: list[Finding] = []

    def failing(self, key: str, detail: dict[str, Any], count: int = 1) -> None:
        name, run = detail["record"], self.run
        record_id = self.record_ids.get(name)
        finding = self.known[record_id].get(key) or Finding(
            oracle=run.oracle, candidate=run.version.candidate, record_id=record_id, input_key=key, first_run=run
        )
        if finding.pk:
            was_fixed = finding.status == Finding.Status.FIXED
            finding.trend = Finding.Trend.BACK_AGAIN if was_fixed else Finding.Trend.STILL_THERE
        finding.status, finding.last_run, finding.failing = Finding.Status.OPEN, run, count
        finding.approval_id = run.snapshot.approval_ids.get(name)
        finding.detail_text, finding.digest = canonical(detail), digest([self.oracle.digests.get(name), detail])
        self.changed.append(finding)

    def close(self, finding: Finding, status: str) -> None:
        if finding.status not in (status, Finding.Status.FIXED):
            finding.status = status
            self.changed.append(finding)
            self.log.note(f"found {status}: finding", str(finding.pk), run=self.run.number)

    def follow(self, result: RecordResult) -> None:
        known = self.known[self.record_ids[result.record.id]]
        if not known and not result.failures:
            return
        failures = {failure.trial.key: failure for failure in reversed(result.failures)}
        passed, unasked = (
            {trial.key: answer for trial, answer in result.passes},
            {trial.key for trial in result.unasked},
        )
        tracked = [key for key in known if key in failures]
        kinds = {failures[key].kind for key in tracked}
        for failure in result.findings:  # One input stands for all that fail a record in the same way.
            if failure.kind not in kinds:
                kinds.add(failure.kind)
                tracked.append(failure.trial.key)
        for key in tracked:
            alike = sum(failure.kind == failures[key].kind for failure in result.failures)
            self.failing(key, finding_to_data(self.oracle.contract, failures[key]), alike)
        for key, finding in known.items():
            if key not in failures and key not in unasked:
                self.close(
                    finding, Finding.Status.FIXED if _is_fixed(finding, passed.get(key)) else Finding.Status.UNCHECKED
                )


def track(run: Run, report: Report, log: Log) -> None:
    [result] = report.candidates
    tracker = _Tracker(run, report, log)
    if result.load_error:
        tracker.failing(LOADING, load_failure_to_data(result))
    else:
        for record in result.records:
            tracker.follow(record)
        checked = {tracker.record_ids[record.record.id] for record in result.records}
        for record_id in tracker.known.keys() - checked:
            for finding in tracker.known[record_id].values():
                tracker.close(finding, Finding.Status.UNCHECKED if record_id else Finding.Status.FIXED)
    old = [finding for finding in tracker.changed if finding.pk]
    Finding.objects.bulk_create([finding for finding in tracker.changed if not finding.pk], BATCH)
    Finding.objects.bulk_update(
        old, ["status", "trend", "last_run", "failing", "approval", "detail_text", "digest"], BATCH
    )
