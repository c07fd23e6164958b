"""Each record's outcome, and each finding, as JSON data."""

from collections.abc import Iterator
from typing import Any, cast

from rules.candidates.answers import Answer
from rules.canonical import present
from rules.checking.judging import Fault, Finding, RecordResult
from rules.checking.parts import PartResult
from rules.contract.batches import all_to_data, rows_of
from rules.contract.values import values_to_data
from rules.language.write import write
from rules.oracle.claims import item_field
from rules.oracle.contract import Contract
from rules.oracle.expectations import expected_columns
from rules.oracle.oracle import Oracle
from rules.oracle.records import REFUSED, Assertion, Case, Record, Reference, Relation
from rules.oracle.standing import Standing, to_data

_BATCH = 2_000


def provenance(oracle: Oracle, standing: Standing | None, record: Record) -> dict[str, Any]:
    return {
        "digest": oracle.digests[record.id],
        "because": record.because,
        "basis": record.basis,
        "origin": record.origin.to_data(),
        "passages": oracle.quoted_passages(record),
        "approvals": [to_data(approval) for approval in standing.approvals.get(record.id, ())] if standing else [],
    }


def outcome_to_data(result: RecordResult) -> dict[str, Any]:
    return {
        "id": result.record.id,
        "kind": result.record.kind,
        "outcome": result.outcome,
        "checked": result.checked,
        "failed": len(result.failures),
        "skipped": result.skipped.total(),
        "skipped_because": dict(result.skipped),
        "exhaustive": result.plan.exhaustive,
        "search_cut_short": result.plan.was_cut_short,
        **present(why_unchecked=result.outcome == "unchecked" and result.why_unchecked),
    }


def entries_of(judged: PartResult, oracle: Oracle, standing: Standing | None) -> Iterator[dict[str, Any]]:
    """Cases with the same outcome and grounds differ in little, so each entry is made from the first such."""
    models: dict[tuple[Any, ...], dict[str, Any]] = {}
    approvals, digests = standing.approvals if standing else {}, oracle.digests
    for at, record in enumerate(judged.part.records):
        verdict = judged.verdicts.get(at, at)
        outcome = "failed" if type(verdict) is Fault else verdict
        key = (outcome, record.basis, id(record.origin), id(record.cites), id(approvals.get(record.id)))
        if key not in models:
            models[key] = outcome_to_data(judged.result_at(at)) | provenance(oracle, standing, record)
        entry = models[key].copy()
        entry["id"], entry["digest"], entry["because"] = record.id, digests[record.id], record.because
        yield entry


def findings_of(judged: PartResult) -> Iterator[dict[str, Any]]:
    failed = list(judged.places("failed"))
    for start in range(0, len(failed), _BATCH):
        batch = failed[start : start + _BATCH]
        of_cases = _case_findings(judged, [at for at in batch if at in judged.verdicts])
        for at in batch:
            if at in judged.verdicts:
                yield next(of_cases)
            else:
                yield from (finding_to_data(judged.contract, finding) for finding in judged.result_at(at).findings)


def _case_findings(judged: PartResult, places: list[int]) -> Iterator[dict[str, Any]]:
    contract, part = judged.contract, judged.part
    cases = cast("list[Case]", [part.records[at] for at in places])
    answers = [judged.answers[part.case_requests[at]] for at in places]
    givens = all_to_data(contract.inputs, [part.givens[at] for at in places])
    expects = rows_of(expected_columns(contract.outputs, [case.expect for case in cases]), len(cases))
    actuals = all_to_data(contract.outputs, [answer.outputs for answer in answers])
    for at, case, answer, given, expected, actual in zip(places, cases, answers, givens, expects, actuals, strict=True):
        fault = cast("Fault", judged.verdicts[at])
        written = actual if answer.kind == "outputs" else answer_to_data(contract, answer)
        yield _finding(contract, case.id, fault, given, REFUSED if case.refused else expected, answer, written)


def answer_to_data(contract: Contract, answer: Answer) -> Any:
    """The outputs, the word refused, or nothing. Of two answers to one input, it is the first."""
    first = answer.both[0] if answer.both else answer
    if first.kind == "outputs":
        return values_to_data(contract.outputs, first.outputs)
    return REFUSED if first.kind == "refused" else None


def _finding(
    contract: Contract, record_id: str, fault: Fault | Finding, given: Any, expected: Any, answer: Answer, actual: Any
) -> dict[str, Any]:
    data = {
        "record": record_id,
        "kind": fault.kind,
        "given": given,
        "expected": expected,
        "actual": actual,
        "message": fault.message,
    }
    if answer.both:
        data["actual_again"] = answer_to_data(contract, answer.both[1])
    return data


def finding_to_data(contract: Contract, finding: Finding) -> dict[str, Any]:
    record, trial = finding.record, finding.trial
    if isinstance(record, Case):
        expected = record.expect_to_data(contract)
    elif isinstance(record, Assertion | Relation):
        expected = write(record.then)
    else:
        expected = finding.expected and answer_to_data(contract, finding.expected)
    given = values_to_data(contract.inputs, trial.given)
    first = finding.answers[0]
    data = _finding(contract, record.id, finding, given, expected, first, answer_to_data(contract, first))
    if isinstance(record, Reference):
        data["expected_from"] = record.candidate
    if isinstance(record, Relation) and trial.after is not None:
        after = finding.answers[1]
        data["given_after"] = values_to_data(contract.inputs, trial.after)
        data["actual_after"] = answer_to_data(contract, after)
        if after.both:
            data["actual_after_again"] = answer_to_data(contract, after.both[1])
        data["vary"] = values_to_data(record.vary | item_field(record, contract.inputs), trial.extras)
    return data


def load_failure_to_data(message: str) -> dict[str, Any]:
    return dict.fromkeys(("record", "given", "expected", "actual")) | {"kind": "error", "message": message}
