"""Oracles and reports as the JSON that `--json` prints and the server stores."""

from typing import Any

from rules.candidates.answers import Answer
from rules.canonical import present
from rules.checking.check import CandidateResult, Report
from rules.checking.judging import Finding, RecordResult
from rules.contract.values import values_to_data
from rules.language.write import write
from rules.oracle.claims import item_field
from rules.oracle.contract import Contract
from rules.oracle.oracle import Oracle
from rules.oracle.records import REFUSED, Assertion, Case, Question, Record, Relation, Unspecified
from rules.oracle.release import Release
from rules.oracle.standing import Standing, to_data
from rules.version import __version__


def _provenance(oracle: Oracle, standing: Standing | None, record: Record) -> dict[str, Any]:
    return {
        "digest": oracle.digests[record.id],
        "because": record.because,
        "basis": record.basis,
        "origin": record.origin.to_data(),
        "passages": oracle.quoted_passages(record),
        "approvals": [to_data(approval) for approval in standing.approvals.get(record.id, ())] if standing else [],
    }


def _identity(oracle: Oracle, release: Release | None) -> dict[str, Any]:
    identity = {"slug": oracle.slug, "title": oracle.title, "hash": oracle.hash, "released": release is not None}
    if release is None:
        return identity
    return identity | {"id": release.oracle_id, "sequence": release.sequence, "name": release.name, "key": release.key}


def oracle_to_data(oracle: Oracle, release: Release | None) -> dict[str, Any]:
    contract, standing = oracle.contract, release.standing if release else None

    def record_to_data(record: Record) -> dict[str, Any]:
        data = {"given": None, "expect": None} | record.to_data(contract) | _provenance(oracle, standing, record)
        if isinstance(record, Case):
            data["given"] = values_to_data(contract.inputs, oracle.rulebook.given(record))
        return data

    return _identity(oracle, release) | {
        "sources": {
            name: {"file": document.filename, "hash": document.digest} for name, document in oracle.sources.items()
        },
        "inputs": {name: spec.to_data() for name, spec in contract.inputs.items()},
        "outputs": {name: spec.to_data() for name, spec in contract.outputs.items()},
        "accepts": contract.accepts and write(contract.accepts),
        "records": [record_to_data(record) for record in oracle.records],
        "warnings": list(oracle.warnings),
    }


def report_to_data(report: Report) -> dict[str, Any]:
    oracle, standing = report.oracle, report.standing
    questions = oracle.of_kind(Question)
    review = standing.to_data() if standing else {}
    return {
        "verdict": report.verdict,
        "oracle": _identity(oracle, report.release) | {"pinned_by": report.pin.kinds},
        "policy": review.get("policy"),
        "seed": report.seed,
        "version": __version__,
        "confinement": report.confinement,
        "open_questions": [question.id for question in questions],
        "questions": [
            {"id": question.id, **present(**question.claim_to_data(oracle.contract))} for question in questions
        ],
        "unspecified": [{"id": region.id, "covers": write(region.covers)} for region in oracle.of_kind(Unspecified)],
        **{key: list(review.get(key, ())) for key in ("stale", "disputed", "suspensions", "awaiting_review")},
        "samples": [
            to_data(sample) | {"records": count} for sample, count in (standing.samples if standing else {}).items()
        ],
        "warnings": list(oracle.warnings),
        "candidates": [_candidate_to_data(report, result) for result in report.candidates],
    }


def _candidate_to_data(report: Report, result: CandidateResult) -> dict[str, Any]:
    findings = [finding_to_data(report.oracle.contract, finding) for finding in result.findings]
    if result.load_error:
        findings.insert(0, load_failure_to_data(result))
    return {
        "name": result.candidate.name,
        "verdict": result.verdict,
        "hash": result.candidate.hash,
        "runtime": result.runtime,
        "confinement": result.confinement,
        "incomplete_because": result.incomplete_because,
        "records": [_record_to_data(report, record) for record in result.records],
        "findings": findings,
    }


def _record_to_data(report: Report, result: RecordResult) -> dict[str, Any]:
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
        **_provenance(report.oracle, report.standing, result.record),
    }


def finding_to_data(contract: Contract, finding: Finding) -> dict[str, Any]:
    record, trial = finding.record, finding.trial

    def actual(answer: Answer) -> Any:
        return {"outputs": values_to_data(contract.outputs, answer.outputs), "refused": REFUSED}.get(answer.kind)

    assert isinstance(record, Case | Assertion | Relation)
    data = {
        "record": record.id,
        "kind": finding.kind,
        "given": values_to_data(contract.inputs, trial.given),
        "expected": record.expect_to_data(contract) if isinstance(record, Case) else write(record.then),
        "actual": actual(finding.answers[0]),
        "message": finding.message,
    }
    if isinstance(record, Relation) and trial.after is not None:
        data["given_after"] = values_to_data(contract.inputs, trial.after)
        data["actual_after"] = actual(finding.answers[1])
        data["vary"] = values_to_data(record.vary | item_field(record, contract.inputs), trial.extras)
    return data


def load_failure_to_data(result: CandidateResult) -> dict[str, Any]:
    return dict.fromkeys(("record", "given", "expected", "actual")) | {"kind": "error", "message": result.load_error}
