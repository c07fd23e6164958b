"""Which gold rows the store should hold by now, and which scenario and step each difference belongs to."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.canonical import canonical
from rules.gate.hosting import Host
from rules.gate.lane import BASELINE, Stuck, Unmet
from rules.gate.report import Failure, LaneResult, Report
from rules.oracle.stored.opened import StoredState
from rules.state.compare import compare
from rules.state.findings import Finding
from rules.state.scenarios.declaration import Step
from rules.state.scenarios.gold_rows import RowId
from rules.state.scenarios.making import Scenarios
from rules.state.scenarios.scenario import Move, Scenario
from rules.state.scenarios.words import action_words
from rules.state.words import finding_words

_PAUSE_SECONDS = 0.1


class Ledger:
    """One lane's account. A scenario stops at the first step that fails, so that a cause is reported once."""

    def __init__(
        self,
        state: StoredState,
        scenarios: Scenarios,
        host: Host,
        report: Report,
        result: LaneResult,
        pulse: Callable[[], None],
    ) -> None:
        self.state, self.scenarios, self.host, self.pulse = state, scenarios, host, pulse
        self.report, self.result = report, result
        self._due: set[RowId] = set()
        self._known: set[str] = set()
        self._failed: set[Scenario] = set()
        self._unusable: set[Scenario] = set()  # Those that need them could only fail too.
        self._stuck: set[Scenario] = set()
        self._begun: set[Scenario] = set()

    def is_at_baseline(self) -> bool:
        findings = self._new_findings()
        for finding in findings:
            lead = "Before any scenario ran: " if finding.key else ""
            self._add(self._about_store(finding, lead), None, BASELINE)
        return not findings

    def may_go_on(self, scenario: Scenario) -> bool:
        if not self._unusable.isdisjoint(scenario.needs):
            self._unusable.add(scenario)
        return scenario not in self._failed and scenario not in self._unusable

    def note(self, problem: Stuck | Unmet, scenario: Scenario, step: Step, move: Move) -> None:
        is_sign_in = not scenario.declaration.name  # Its values are secrets.
        action = action_words(move.action, None if is_sign_in else move.values).removesuffix(".")
        if isinstance(problem, Stuck) and problem.kind == "request" and not self._stuck:
            self.host.wait_for_death()
        death = f" The application had stopped: {self.host.death}" if self.host.death else ""
        words = self.host.scrubbed(f"{action}: {problem}.{death}")
        if isinstance(problem, Stuck):
            self._stuck.add(scenario)
            self._unusable.add(scenario)
            failure = Failure(problem.kind, words)
        else:
            failure = Failure("page", words, expected=problem.expected, actual=self.host.scrubbed(problem.actual))
        if is_sign_in:
            self._add(Failure(failure.kind, words), None, step.name)
        else:
            self._add(replace(failure, record=scenario.declaration.name), scenario, step.name)

    def check(self, batch: Sequence[Scenario], step: Step) -> None:
        """Compare the whole store, once these scenarios have taken this step. Until one stores anything, it is free to
        hold what the gold does not, as a draft does, but never past its last step."""
        for scenario in batch:
            self._due.update(scenario.stores[step.name])
        self._begun.update(each for each in batch if step.stores or step is each.steps[-1])
        if self._begun.isdisjoint(batch) and self._failed.isdisjoint(batch):
            return
        by_key, failed_before = {scenario.key: scenario for scenario in batch}, self._failed - set(batch)
        for finding in self._new_findings(self.host.application.stores_within):
            owner = self._owner(finding) or next(filter(None, map(by_key.get, _keys_in(finding))), None)
            if len(batch) == 1 and (owner is None or owner not in failed_before):
                owner = batch[0]  # Even if the row is another scenario's, this one changed it.
            if owner in self._stuck or owner in failed_before or (owner in self._failed and owner not in self._begun):
                continue
            if owner and finding.kind in ("missing_row", "duplicate_key"):
                self._unusable.add(owner)
            self._add(self._about_store(finding), owner, step.name)

    def finish(self, batch: Sequence[Scenario]) -> None:
        self.result.passed += [scenario.name for scenario in batch if self.may_go_on(scenario)]

    def _add(self, failure: Failure, scenario: Scenario | None, step: str) -> None:
        if scenario and scenario not in self._failed:
            self._failed.add(scenario)
            self.result.failed.append(scenario.name)
            if scenario.name in self.result.passed:
                self.result.passed.remove(scenario.name)
        self.report.add(replace(failure, lane=self.result.lane, scenario=scenario.name if scenario else "", step=step))

    def _about_store(self, finding: Finding, lead: str = "") -> Failure:
        record = self.state.record_of(finding.table, finding.field or "")
        return Failure(finding.kind, lead + finding_words(finding), record=record, finding=finding)

    def _owner(self, finding: Finding) -> Scenario | None:
        if finding.gold_row is None or finding.table not in self.state.contract.tables:
            return None
        return self.scenarios.owners.get(self.scenarios.gold.identity(finding.table, finding.gold_row))

    def _new_findings(self, patience: float = 0) -> list[Finding]:
        """An application that writes in the background is given so many seconds to come right."""
        deadline = time.monotonic() + patience
        while (found := self._findings()).keys() - self._known and time.monotonic() < deadline:
            time.sleep(_PAUSE_SECONDS)
        new = [finding for text, finding in found.items() if text not in self._known]
        self._known.update(found)
        return new

    def _findings(self) -> dict[str, Finding]:
        gold = self.scenarios.gold
        with self.host.open_store() as store:
            found = compare(
                self.state.contract,
                gold.gold,
                store,
                expected=lambda table, row: gold.identity(table, row) in self._due,
                limit=sys.maxsize,
                progress=self.pulse,
            )
        return {canonical(replace(each, follows=0).to_data()): each for each in found.findings}


def _keys_in(finding: Finding) -> Iterator[tuple[str, ...]]:
    """The business keys of a row that the gold lacks, and of the rows that it refers to."""

    def leaves(value: Any) -> tuple[str, ...]:
        if isinstance(value, dict):
            return tuple(leaf for each in value.values() for leaf in leaves(each))
        return ("" if value is None else str(value),)

    waiting = [each for each in (finding.key, finding.actual) if isinstance(each, dict)]
    for each in waiting:
        yield leaves(each)
        waiting += (inner for inner in each.values() if isinstance(inner, dict))
