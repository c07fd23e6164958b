"""Each record's outcome, and each finding, as JSON data."""

from collections.abc import Iterator
from typing import Any

from rules.candidates.answers import Answer
from rules.canonical import present
from rules.checking.judging import Fault, Finding, RecordResult
from rules.checking.parts import PartResult
from rules.contract.batches import all_to_data
from rules.contract.values import values_to_data
from rules.language.write import write
from rules.oracle.claims import item_field
from rules.oracle.contract import Contract
from rules.oracle.oracle import Oracle
from rules.oracle.records import REFUSED, Assertion, Case, Record, Reference, Relation
from rules.oracle.standing import Standing, to_data


def provenance(oracle: Oracle, standing: Standing | None, record: Record) -> dict[str, Any]:
    return {
        "digest": oracle.digests[record.id],
        "because": record.because,
        "basis": record.basis,
        "origin": record.origin.to_data(),
        "passages": oracle.quoted_passages(record),
        "approvals": [to_data(approval) for approval in standing.approvals.get(record.id, ())] if standing else [],
    }


def _outcome_to_data(result: RecordResult) -> dict[str, Any]:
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
            models[key] = _outcome_to_data(judged.result_at(at)) | provenance(oracle, standing, record)
        entry = models[key].copy()
        entry["id"], entry["digest"], entry["because"] = record.id, digests[record.id], record.because
        yield entry


def findings_of(judged: PartResult) -> Iterator[dict[str, Any]]:
    contract, part, failed = judged.contract, judged.part, list(judged.places("failed"))
    cases = [at for at in failed if at in part.givens]
    givens = iter(all_to_data(contract.inputs, [part.givens[at] for at in cases]))
    models: dict[tuple[bool, int, int], dict[str, Any]] = {}
    for at in failed:
        record, verdict = part.records[at], judged.verdicts.get(at)
        if not isinstance(record, Case) or not isinstance(verdict, Fault):
            yield from (finding_to_data(contract, finding) for finding in judged.result_at(at).findings)
            continue
        answer = judged.answers[part.case_requests[at]]
        if (key := (record.refused, id(record.expect), id(answer))) not in models:
            models[key] = _finding(contract, record.id, verdict, None, record.expect_to_data(contract), answer)
        data = models[key].copy()
        data["record"], data["given"] = record.id, next(givens)
        yield data


def answer_to_data(contract: Contract, answer: Answer) -> Any:
    """The outputs, the word refused, or nothing. Of two answers to one input, it is the first."""
    first = answer.both[0] if answer.both else answer
    if first.kind == "outputs":
        return values_to_data(contract.outputs, first.outputs)
    return REFUSED if first.kind == "refused" else None


def _finding(
    contract: Contract, record_id: str, fault: Fault | Finding, given: Any, expected: Any, answer: Answer
) -> dict[str, Any]:
    data = {
        "record": record_id,
        "kind": fault.kind,
        "given": given,
        "expected": expected,
        "actual": answer_to_data(contract, answer),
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
    data = _finding(contract, record.id, finding, given, expected, finding.answers[0])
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
