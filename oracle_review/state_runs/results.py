"""The gate's report, in the shape that every run's result has, so that the same pages and figures read it."""

import json
from collections import Counter
from typing import Any

from oracle_review.runs.models import Result, Run
from rules.canonical import present
from rules.checking.report_data import heading_to_data
from rules.checking.result_data import provenance
from rules.gate.lane import BULK
from rules.gate.report import Report
from rules.oracle.opening import Pin
from rules.oracle.stored.opened import StoredState
from rules.oracle.stored.records import Classification
from rules.oracle.stored.scenario import Scenario


def record_of_scenario(state: StoredState, scenario: str) -> str:
    """An id may hold a slash, so it is the longest that fits."""
    return max((each.name for each in state.scenarios if scenario.startswith(f"{each.name}/")), key=len, default="")


def _counts(state: StoredState, report: Report) -> dict[str, tuple[int, int, bool]]:
    """For each record: on how many scenarios it was checked, how many of those failed, and whether it passed.

    Only the bulk lane sends every scenario, and a table is whole only when all of them have passed.
    """
    bulk = next((lane for lane in report.lanes if lane.lane == BULK), None)
    sent, passed = (set(bulk.scenarios), set(bulk.passed)) if bulk else (set(), set())
    failed = {name for lane in report.lanes for name in lane.failed}
    ended = failed.union(*(lane.passed for lane in report.lanes))
    own = [Counter(record_of_scenario(state, name) for name in names) for names in (ended, failed, sent, sent - passed)]
    counts = {}
    for name in (each.name for each in state.scenarios):
        checked, failures, wanted, left = (each[name] for each in own)
        counts[name] = (checked, failures, bool(wanted and not left))
    for record in state.oracle.of_kind(Classification):
        if record.table in state.contract.compared_tables:
            failures = len({failure.scenario for failure in report.failures if failure.record == record.id})
            counts[record.id] = (len(ended), failures, bool(sent and not report.failures))
    return counts


def _entries(run: Run, state: StoredState, report: Report) -> list[dict[str, Any]]:
    counts, entries = _counts(state, report), []
    why = "a failure kept some scenarios from their end" if report.failures else "no scenario was entered"
    for record in (*state.oracle.of_kind(Scenario), *state.oracle.of_kind(Classification)):
        if record.id in counts:
            checked, failed, has_passed = counts[record.id]
            outcome = "failed" if failed else "passed" if has_passed else "unchecked"
            entry = {"id": record.id, "kind": record.kind, "outcome": outcome, "checked": checked, "failed": failed}
            entry |= present(why_unchecked=outcome == "unchecked" and why)
            entries.append(entry | provenance(state.oracle, run.snapshot.standing, record))
    return entries


def result_of(run: Run, state: StoredState, report: Report) -> Result:
    entries, tally = _entries(run, state, report), dict[str, list[int]]()
    for entry in entries:
        counts = tally.setdefault(entry["kind"], [0, 0])
        counts[0] += entry["outcome"] == "passed"
        counts[1] += 1
    candidate = report.to_data() | {"hash": report.build, "incomplete_because": report.incomplete, "records": entries}
    head = heading_to_data(state.oracle, None, run.snapshot.standing, Pin())
    head |= {"verdict": report.verdict, "confinement": report.confinement, "candidates": [candidate]}
    return Result(
        run=run, verdict=report.verdict, tally=tally, open_questions=len(state.questions), report_text=json.dumps(head)
    )
