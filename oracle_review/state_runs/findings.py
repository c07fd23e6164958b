"""Carrying an application's findings from one run to the next.

One cause fails many scenarios, so a finding stands for all that fail alike, and follows one of them. It is fixed only
when that scenario passes, in the same lane, and what it failed is still checked.
"""

from collections import defaultdict
from typing import Any

from oracle_review.history.services import Log
from oracle_review.runs.findings import Tracker
from oracle_review.runs.models import Finding, Run
from oracle_review.runs.sightings import Sighting
from oracle_review.state_runs.results import record_of_scenario
from rules.canonical import digest
from rules.gate.lane import BASELINE, BROWSER, SIGN_IN
from rules.gate.report import Failure, Report
from rules.oracle.stored.opened import StoredState
from rules.state.contract import StateContract
from rules.state.findings import UNCLASSIFIED
from rules.state.names import spelling
from rules.state.scenarios.actions import EXPECTING, walk

OPEN, FIXED, UNCHECKED = Finding.Status.OPEN, Finding.Status.FIXED, Finding.Status.UNCHECKED
# After these, nothing that the run saw can be relied on.
_SPOILING = ("build_changed", "gold_changed")


def scenarios_to_retry(run: Run) -> list[str]:
    """Those that failed in the browser, which tries only a few and might otherwise choose others."""
    details = (finding.detail for finding in run.version.candidate.findings.exclude(status=FIXED))
    return [detail["scenario"] for detail in details if detail["lane"] == BROWSER and detail["scenario"]]


def _sort_of(failure: Failure) -> str:
    found = failure.finding
    if found is None:
        return digest([failure.kind, failure.record, failure.step])
    return digest([failure.kind, found.side, found.table, found.field, failure.step if found.key else ""])


def _step_checks(state: StoredState, detail: dict[str, Any]) -> list[Any] | None:
    """What the step demands, of the table or the page that failed. None if there is no such step."""
    record = record_of_scenario(state, detail["scenario"])
    steps = (step for each in state.scenarios if each.name == record for step in each.steps)
    if (step := next((step for step in steps if step.name == detail["step"]), None)) is None:
        return None
    if detail["table"]:
        return [each.to_data() for each in step.stores if each.table == detail["table"]]
    return [each.to_data() for each in walk(step.do) if each.verb in EXPECTING and detail["expected"] is not None]


def _detail(state: StoredState, failure: Failure) -> dict[str, Any]:
    detail = failure.to_data()
    if failure.finding and not failure.record:  # No record speaks of the table, but the gold says which there are.
        detail["record"] = state.gold_record
    return detail | {"step_checks": _step_checks(state, detail) or []} if failure.scenario else detail


def _is_compared(contract: StateContract, detail: dict[str, Any]) -> bool:
    if spelling(detail["table"], contract.excluded):
        return False
    if table := contract.tables.get(detail["table"]):
        return not spelling(detail["field"] or "", table.excluded)
    return detail["table"] in contract.baseline or detail["kind"] in UNCLASSIFIED


def _hides(failure: Failure, detail: dict[str, Any]) -> bool:
    """Whether a failure at the baseline may have kept this one, also at the baseline, from showing."""
    if detail["key"] or not failure.finding:
        return True
    return failure.kind == "missing_table" and failure.finding.table == detail["table"]


def _status_unseen(state: StoredState, report: Report, detail: dict[str, Any]) -> str:
    """Of a finding that this run did not repeat."""
    scenario, step = detail["scenario"], detail["step"]
    if detail["table"] and not _is_compared(state.contract, detail):
        return UNCHECKED
    if scenario:
        checks = _step_checks(state, detail)
        if checks is None or any(check not in checks for check in detail["step_checks"]):
            return UNCHECKED
    if detail["kind"] == "start":
        return FIXED  # Or it would have been repeated.
    if not detail["lane"]:
        return OPEN if report.failures else FIXED
    if (lane := next((each for each in report.lanes if each.lane == detail["lane"]), None)) is None:
        return OPEN
    failures = [failure for failure in report.failures if failure.lane == lane.lane]
    if scenario:
        return FIXED if scenario in lane.passed else OPEN if scenario in lane.scenarios else UNCHECKED
    if step == BASELINE:
        return OPEN if any(_hides(failure, detail) for failure in failures if failure.step == BASELINE) else FIXED
    if step == SIGN_IN:
        return FIXED if lane.passed or lane.failed else OPEN
    return FIXED if lane.passed and not failures else OPEN


def track(run: Run, state: StoredState, report: Report, log: Log) -> None:
    """The caller holds the oracle's lock."""
    tracker, alike = Tracker(run, state.oracle, log), defaultdict(list)
    for failure in report.failures:
        alike[_sort_of(failure)].append(failure)
    followed = {sort: finding.detail["scenario"] for (_, sort), finding in tracker.known.items()}
    ids, seen = dict(run.oracle.records.values_list("key", "pk")), set()
    for sort, failures in alike.items():
        detail = _detail(state, next((each for each in failures if each.scenario == followed.get(sort)), failures[0]))
        name, failing = detail["record"] or "", len({each.scenario for each in failures})
        tracker.failing(Sighting(name, sort, OPEN, detail, failing), ids.get(name))
        seen.add((name, sort))
    if not any(failure.kind in _SPOILING for failure in report.failures):
        for (name, sort), finding in tracker.known.items():
            if (name, sort) not in seen:
                # If it is still there, then under another record.
                status = UNCHECKED if sort in alike else _status_unseen(state, report, finding.detail)
                if status != OPEN:
                    tracker.close(finding, status)
    tracker.save()
