"""A server's report, which comes as JSON, read back into what `check`'s printer takes."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oracle_review.cli import printing_results as results
from oracle_review.cli.terminal import Terminal
from rules.checking.explaining import BROKEN, Grounds, Lines, expected, failure_lines, from_reference
from rules.contract.values import read_values, show_values
from rules.oracle.contract import Contract, read_contract
from rules.oracle.periods import Periods, lines_of, read_period
from rules.oracle.record_reader import read_origin, read_record
from rules.oracle.records import REFUSED, Case
from rules.oracle.standing import Carried, read_approval, read_policy

Data = dict[str, Any]


def _grounds(entry: Data) -> Grounds:
    approvals = list(map(read_approval, entry["approvals"]))
    return Grounds(entry["because"], entry["passages"], read_origin(entry["origin"]), entry["basis"], approvals)


def _alike(entries: list[Data]) -> Iterator[results.Alike]:
    groups: dict[str, list[Data]] = {}
    for entry in entries:
        if not entry.get("hidden"):
            shared = repr([entry[key] for key in ("passages", "origin", "basis", "approvals")])
            groups.setdefault(shared, []).append(entry)
    for group in groups.values():
        grounds = _grounds(group[0])
        sources = {passage["source"] for passage in grounds.passages}
        yield results.Alike(len(group), sources, grounds.origin, grounds.basis, grounds.approvals)


@dataclass
class ReportPrinter:
    """`claim_of` gives the content of the record behind an entry, or nothing if that cannot be had."""

    out: Terminal
    report: Data
    contract_data: Data
    claim_of: Callable[[Data], Data]

    @cached_property
    def contract(self) -> Contract:
        return read_contract(self.contract_data)

    @cached_property
    def periods(self) -> Periods:
        return {name: read_period(period) for name, period in self.report.get("periods", {}).items()}

    def print(self, run: Data) -> None:
        out, report, oracle = self.out, self.report, self.report["oracle"]
        [candidate] = report["candidates"]
        out.line((oracle["title"], "bold"), "  ", (f"{oracle['slug']} · as approved, in run {run['number']}", "dim"))
        out.labelled(
            [("hash", oracle["hash"]), ("policy", read_policy(report["policy"]).words()), ("page", run["page"])]
        )
        out.labelled([("carried", Carried(each["why"], each["records"]).words()) for each in report.get("carried", ())])
        results.print_candidate(out, candidate, self._outcomes(candidate))
        in_force = [f"{name}, {period.words()}" for name, period in self.periods.items()]
        results.print_origins(out, report, len(candidate["records"]), _alike(candidate["records"]), in_force)
        results.print_undecided(out, report)
        results.print_verdict(out, report)

    def _outcomes(self, candidate: Data) -> results.Outcomes:
        rules = [entry for entry in candidate["records"] if entry["kind"] != Case.kind]
        cases = [entry for entry in candidate["records"] if entry["kind"] == Case.kind]

        def problems(outcome: str) -> Iterator[tuple[Data, Lines]]:
            for entry in (entry for entry in rules + cases if entry["outcome"] == outcome):
                findings = [each for each in candidate["findings"] if each["record"] == entry["id"]]
                yield entry, self._explanation(entry, findings) if findings else []

        return results.Outcomes(
            load_error=next((each["message"] for each in candidate["findings"] if each["record"] is None), ""),
            cases=Counter(entry["outcome"] for entry in cases),
            all_records=Counter(entry["outcome"] for entry in rules + cases),
            rules_that_held=[entry for entry in rules if entry["outcome"] == "passed"],
            problems=problems,
        )

    def _explanation(self, entry: Data, findings: list[Data]) -> Lines:
        is_case = entry["kind"] == Case.kind
        claim = {} if is_case else self.claim_of(entry)
        labels = {"covers": "covers", "when": "when", "then": "requires"}
        lines = [(label, claim[key]) for key, label in labels.items() if key in claim]
        lines += [line for finding in findings for line in self._finding(finding, is_case)]
        period = lines_of((passage["source"] for passage in entry["passages"]), self.periods)
        return lines + _grounds(entry).lines(period, self.contract.as_of)

    def _answer(self, finding: Data, key: str) -> str:
        def words(answer: Any) -> str:
            if answer is None or answer == REFUSED:
                return BROKEN.get(answer or finding["kind"], "no answer")
            return show_values(read_values(self.contract.outputs, answer, outside=True))

        return ", and then ".join(words(finding[each]) for each in (key, f"{key}_again") if each in finding)

    def _expected(self, finding: Data, is_case: bool) -> str:
        if is_case:
            claim = {"id": "a", "kind": Case.kind, "like": "a", "expect": finding["expected"]}
            case = read_record(claim, self.contract)
            assert isinstance(case, Case)
            return expected(case)
        if "expected_from" in finding and finding["expected"]:
            return from_reference(self._answer(finding, "expected"), finding["expected_from"])
        return ""

    def _finding(self, finding: Data, is_case: bool) -> Lines:
        inputs = self.contract.inputs
        given = read_values(inputs, finding["given"], outside=True)
        after = read_values(inputs, finding["given_after"], outside=True) if "given_after" in finding else None
        answers = [self._answer(finding, key) for key in ("actual", "actual_after")]
        return failure_lines(given, after, self._expected(finding, is_case), answers, finding["message"])
