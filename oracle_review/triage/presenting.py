"""A finding in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oracle_review.records.presenting import Change, changed_facts, facts
from oracle_review.records.reading import contract_in
from oracle_review.runs.models import Finding, Run
from oracle_review.runs.services import latest_runs
from oracle_review.triage.models import Blame
from rules.contract.values import Values, read_values
from rules.language.write import region_of
from rules.oracle.contract import Contract
from rules.oracle.records import REFUSED
from rules.wording import counted

_FAULTS = {
    "wrong": "Breaks",
    "error": "Crashes on",
    "timeout": "Takes too long on",
    "invalid": "Gives an invalid answer to",
}
_NO_ANSWER = {"error": "Crashed", "timeout": "No answer in time", "invalid": "An invalid answer"}


@dataclass(frozen=True)
class FindingView:
    finding: Finding

    @property
    def title(self) -> str:
        name, record = self.finding.candidate.name, self.finding.record
        return f"{name} fails {record.key}" if record else f"{name} cannot be loaded"

    @property
    def subtitle(self) -> str:
        record = self.finding.record
        if record is None:
            return "Nothing could be checked"
        extent = counted(self.finding.failing, "pair" if record.kind == "relation" else "input")
        return f"{_FAULTS[self.finding.detail['kind']]} an approved {record.kind} · {extent}"

    @property
    def blame(self) -> str:
        return dict(Blame.choices).get(getattr(self.finding, "blame", ""), "")

    @cached_property
    def contract(self) -> Contract:
        return contract_in(self.finding.last_run.snapshot.contract)

    def _given(self, key: str) -> Values:
        return read_values(self.contract.inputs, self.finding.detail[key], outside=True)

    @property
    def inputs(self) -> list[Change]:
        before = self._given("given")
        return changed_facts(
            self.contract.inputs, before, self._given("given_after") if "given_after" in self.finding.detail else before
        )

    def _answer(self, data: Any) -> str:
        if data is None or data == REFUSED:
            return "Refused the input" if data else _NO_ANSWER.get(self.finding.detail["kind"], "No answer")
        outputs = facts(self.contract.outputs, read_values(self.contract.outputs, data, outside=True))
        return "; ".join(f"{fact.label}: {fact.words}" for fact in outputs)

    @property
    def answers(self) -> list[tuple[str, str]]:
        detail = self.finding.detail
        if "given_after" not in detail:
            return [("", self._answer(detail["actual"]))]
        return [
            ("before the change", self._answer(detail["actual"])),
            ("after the change", self._answer(detail["actual_after"])),
        ]

    @property
    def others(self) -> list[tuple[Run, str]]:
        """How other candidates fared against this very revision of the record, in their latest runs."""
        finding, key, found = self.finding, self.finding.detail["record"], []
        for run in latest_runs(finding.oracle).values():
            if (
                run.version.candidate_id != finding.candidate_id
                and run.verdict
                and run.snapshot.approval_ids.get(key) == finding.approval_id
            ):
                found += [
                    (run, entry["outcome"])
                    for entry in run.result.report["candidates"][0]["records"]
                    if entry["id"] == key
                ]
        return sorted(found, key=lambda pair: pair[0].version.candidate.name)

    @property
    def region(self) -> str:
        """The condition that holds for just this input, or nothing where it has lists or groups."""
        if self.finding.detail["expected"] == REFUSED:
            return ""
        return region_of(self._given("given"))
