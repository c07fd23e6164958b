"""A finding in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oracle_review.records.models import Revision
from oracle_review.records.presenting import Change, changed_facts, facts
from oracle_review.records.reading import contract_in
from oracle_review.releases.models import Snapshot
from oracle_review.runs.models import Finding, Run
from oracle_review.runs.results import outcome_of
from oracle_review.runs.services import latest_runs
from oracle_review.state_runs.presenting import StateFinding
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
    "unstable": "Gives two answers to",
}
_NO_OUTPUTS = {
    REFUSED: "Refused the input",
    "error": "Crashed",
    "timeout": "No answer in time",
    "invalid": "An invalid answer",
}


def answer_words(contract: Contract, answer: dict[str, Any] | str) -> str:
    """Of outputs, or of the word for what came instead."""
    if isinstance(answer, str):
        return _NO_OUTPUTS.get(answer, "No answer")
    outputs = facts(contract.outputs, read_values(contract.outputs, answer, outside=True))
    return "; ".join(f"{fact.label}: {fact.words}" for fact in outputs)


def _given(contract: Contract, given: dict[str, Any]) -> Values:
    return read_values(contract.inputs, given, outside=True)


def input_rows(contract: Contract, detail: dict[str, Any]) -> list[Change]:
    before, after = detail["given"], detail.get("given_after", detail["given"])
    return changed_facts(contract.inputs, _given(contract, before), _given(contract, after))


def answer_rows(contract: Contract, detail: dict[str, Any]) -> list[tuple[str, str]]:
    """Each answer that a finding holds, after words for when it was given."""

    def words(key: str) -> str:
        return answer_words(contract, detail["kind"] if detail[key] is None else detail[key])

    sides = {"actual": "before the change", "actual_after": "after the change"}
    rows = []
    for key, when in (sides if "given_after" in detail else {"actual": ""}).items():
        rows.append((when, words(key)))
        if f"{key}_again" in detail:
            rows.append((f"{when}, asked again".removeprefix(", "), words(f"{key}_again")))
    return rows


def reference_words(contract: Contract, detail: dict[str, Any]) -> str:
    """What a reference implementation gave, where that is the expectation."""
    has_one = "expected_from" in detail and detail["expected"] is not None
    return answer_words(contract, detail["expected"]) if has_one else ""


@dataclass(frozen=True)
class FindingView:
    item: Finding
    route = "finding"

    @cached_property
    def state(self) -> StateFinding | None:
        return StateFinding(self.item) if "lane" in self.item.detail else None

    @property
    def title(self) -> str:
        if self.state:
            return self.state.title
        name, record = self.item.candidate.name, self.item.record
        return f"{name} fails {record.title}" if record else f"{name} cannot be loaded"

    @property
    def subtitle(self) -> str:
        record = self.item.record
        if self.state:
            return self.state.subtitle
        if record is None:
            return "Nothing could be checked"
        extent = counted(self.item.failing, "pair" if record.kind == "relation" else "input")
        return f"{_FAULTS[self.item.detail['kind']]} an approved {record.kind} · {extent}"

    @property
    def settled(self) -> str:
        """Why it needs no decision, if it needs none."""
        if self.item.status != Finding.Status.OPEN:
            return "Fixed" if self.item.status == Finding.Status.FIXED else "No longer checked"
        return dict(Blame.choices).get(getattr(self.item, "blame", ""), "")

    @cached_property
    def _snapshot(self) -> tuple[str, int]:
        """Its hash and contract. The whole row grows with the oracle."""
        return Snapshot.objects.values_list("hash", "contract").get(pk=self.item.last_run.snapshot_id)

    @cached_property
    def contract(self) -> Contract:
        return contract_in(Revision.objects.get(pk=self._snapshot[1]))

    @property
    def inputs(self) -> list[Change]:
        return input_rows(self.contract, self.item.detail)

    @property
    def answers(self) -> list[tuple[str, str]]:
        return answer_rows(self.contract, self.item.detail)

    @property
    def from_reference(self) -> str:
        return reference_words(self.contract, self.item.detail)

    @property
    def others(self) -> list[tuple[Run, str]]:
        """How other candidates fared against the record, where their latest runs were of the same oracle."""
        runs = [
            run
            for candidate_id, run in latest_runs(self.item.oracle).items()
            if candidate_id != self.item.candidate_id and run.verdict and run.snapshot.hash == self._snapshot[0]
        ]
        runs.sort(key=lambda run: run.version.candidate.name)
        return [(run, outcome) for run in runs if (outcome := outcome_of(run, self.item.detail["record"]))]

    @property
    def region(self) -> str:
        """The condition that holds for just this input, or nothing where it has lists or groups."""
        if self.state or self.item.detail["expected"] == REFUSED:
            return ""
        return region_of(_given(self.contract, self.item.detail["given"]))
