"""Oracles and reports as the JSON that `--json` prints and the server stores."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from rules.canonical import present
from rules.checking.check import CandidateResult, Report
from rules.checking.result_data import entries_of, findings_of, load_failure_to_data, provenance
from rules.contract.values import values_to_data
from rules.language.write import write
from rules.oracle.opening import Pin
from rules.oracle.oracle import Oracle
from rules.oracle.periods import periods_to_data
from rules.oracle.records import Case, Question, Record, Unspecified
from rules.oracle.release import Release
from rules.oracle.standing import Standing, to_data
from rules.version import __version__

Gather = Callable[[Iterable[Any]], Iterable[Any]]


def _identity(oracle: Oracle, release: Release | None) -> dict[str, Any]:
    identity = {"slug": oracle.slug, "title": oracle.title, "hash": oracle.hash, "released": release is not None}
    if release is None:
        return identity
    return identity | {"id": release.oracle_id, "sequence": release.sequence, "name": release.name, "key": release.key}


def _periods(oracle: Oracle) -> dict[str, Any]:
    return present(as_of=oracle.contract.as_of, periods=periods_to_data(oracle.rulebook.periods))


def _held_back(standing: Standing | None) -> dict[str, Any]:
    return {"held_back": to_data(standing.held_back)} if standing and standing.held_back else {}


def oracle_to_data(oracle: Oracle, release: Release | None) -> dict[str, Any]:
    contract, standing = oracle.contract, release.standing if release else None

    def record_to_data(record: Record) -> dict[str, Any]:
        data = {"given": None, "expect": None} | record.to_data(contract) | provenance(oracle, standing, record)
        if isinstance(record, Case):
            data["given"] = values_to_data(contract.inputs, oracle.rulebook.given(record))
        return data

    return _identity(oracle, release) | {
        "kind": contract.kind,
        "sources": {
            name: {"file": document.filename, "hash": document.digest} for name, document in oracle.sources.items()
        },
        "inputs": {name: spec.to_data() for name, spec in contract.inputs.items()},
        "outputs": {name: spec.to_data() for name, spec in contract.outputs.items()},
        "accepts": contract.accepts and write(contract.accepts),
        **_periods(oracle),
        "records": [record_to_data(record) for record in oracle.records],
        **_held_back(standing),
        "warnings": list(oracle.warnings),
    }


def report_to_data(report: Report, gather: Gather = list) -> dict[str, Any]:
    """With `iter` as `gather`, records and findings are worked out only as they are read."""
    return {
        "verdict": report.verdict,
        **heading_to_data(report.oracle, report.release, report.standing, report.pin),
        "seed": report.seed,
        "confinement": report.confinement,
        "candidates": [_candidate_to_data(report, result, gather) for result in report.candidates],
    }


def heading_to_data(oracle: Oracle, release: Release | None, standing: Standing | None, pin: Pin) -> dict[str, Any]:
    """What a report says of the oracle itself."""
    questions = oracle.of_kind(Question)
    review = replace(standing, approvals={}).to_data() if standing else {}
    return {
        "oracle": _identity(oracle, release) | {"pinned_by": pin.kinds},
        "policy": review.get("policy"),
        **_periods(oracle),
        "version": __version__,
        "open_questions": [question.id for question in questions],
        "questions": [
            {"id": question.id, **present(**question.claim_to_data(oracle.contract))} for question in questions
        ],
        "unspecified": [{"id": region.id, "covers": write(region.covers)} for region in oracle.of_kind(Unspecified)],
        **{
            key: list(review.get(key, ())) for key in ("stale", "disputed", "suspensions", "awaiting_review", "carried")
        },
        **_held_back(standing),
        "samples": [
            to_data(sample) | {"records": count} for sample, count in (standing.samples if standing else {}).items()
        ],
        "warnings": list(oracle.warnings),
    }


def _candidate_to_data(report: Report, result: CandidateResult, gather: Gather) -> dict[str, Any]:
    summary = result.summary
    findings = [load_failure_to_data(summary.load_error)] if summary.load_error else []
    return {
        "name": result.name,
        "verdict": result.verdict,
        "hash": result.hash,
        "runtime": summary.runtime,
        "confinement": summary.confinement,
        "asked_again": summary.asked_again,
        "incomplete_because": result.incomplete_because,
        **({"held_back": result.held_back.to_data()} if result.held_back else {}),
        "records": gather(entry for part in result.parts for entry in entries_of(part, report.oracle, report.standing)),
        "findings": gather(chain(findings, *map(findings_of, result.parts))),
    }
