"""What one chunk of a run saw of its candidate's findings, old and new. One is fixed only when its own input passes."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from django.db.models import QuerySet

from oracle_review.runs.models import Finding, Run
from rules.candidates.answers import Answer
from rules.checking.judging import Fault, RecordResult
from rules.checking.parts import PartResult
from rules.checking.result_data import finding_to_data
from rules.contract.values import Values, read_values
from rules.errors import InputError
from rules.oracle.claims import extra_fields
from rules.oracle.contract import Contract
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case, Relation

# One fault may fail thousands of cases. The run lists them all, and triage follows a few until those are settled.
CASES_THAT_FAIL_ALIKE, CASES_FOLLOWED = 20, 200


class Sighting(NamedTuple):
    record: str
    input_key: str
    status: str
    detail: dict[str, Any] | None = None
    failing: int = 1
    way: str = ""  # For a case, the same for all that fail alike.


class Quota:
    def __init__(self) -> None:
        self.ways: Counter[str] = Counter()
        self.taken = 0

    def has_room(self, way: str) -> bool:
        return not way or (self.taken < CASES_FOLLOWED and self.ways[way] < CASES_THAT_FAIL_ALIKE)

    def take(self, way: str) -> None:
        self.ways[way] += 1
        self.taken += bool(way)


def inputs_to_retry(run: Run, oracle: Oracle) -> dict[str, list[Values]]:
    """The inputs of findings that are not fixed, which a new sample might otherwise miss."""
    records, retry = {record.id: record for record in oracle.records if record.kind != Case.kind}, defaultdict(list)
    unfixed = run.version.candidate.findings.exclude(status=Finding.Status.FIXED).filter(
        record__kind__in=["assertion", "relation", "reference"]
    )
    for finding in unfixed.order_by("pk"):
        record = records.get(finding.detail["record"])
        fields = oracle.contract.inputs | (
            extra_fields(record, oracle.contract.inputs) if isinstance(record, Relation) else {}
        )
        written = finding.detail["given"] | finding.detail.get("vary", {})
        if record and fields.keys() <= written.keys():
            with suppress(InputError):  # The contract no longer accepts it.
                retry[record.id].append(read_values(fields, {name: written[name] for name in fields}))
    return retry


def known_findings(run: Run, *, held_back: bool) -> QuerySet[Finding]:
    """The two kinds are followed apart, since a run may check only one."""
    return Finding.with_held_back.filter(candidate=run.version.candidate_id, held_back=held_back)


def sightings_in(run: Run, judged: PartResult, *, held_back: bool = False) -> Iterator[Sighting]:
    known: dict[str, dict[str, str]] = defaultdict(dict)
    findings = known_findings(run, held_back=held_back)
    for record, key, detail in findings.values_list("record__key", "input_key", "detail_text"):
        known[record][key] = detail
    records, quota = judged.part.records, Quota()
    old = [at for at, record in enumerate(records) if record.id in known] if known else []
    for at in dict.fromkeys([*old, *judged.places("failed")]):
        way, own = _way(judged, at), known.get(records[at].id, {})
        if own or quota.has_room(way):
            quota.take(way)
            yield from _follow(judged.result_at(at), own, judged.contract, way)


def _way(judged: PartResult, at: int) -> str:
    """Cases fail alike where they expect the same choices and truths, and get the same. Amounts are not compared."""
    case, fault = judged.part.records[at], judged.verdicts.get(at)
    if not isinstance(case, Case) or not isinstance(fault, Fault):
        return ""
    answer, way = judged.answers[judged.part.case_requests[at]], fault.kind
    for name, wanted in case.expect.items():
        if judged.contract.outputs[name].type in ("boolean", "choice"):
            way += f" {name} {wanted.values} {answer.outputs.get(name)}"
    return way


def _is_fixed(detail: dict[str, Any], passing: Answer | None) -> bool:
    """Leaving out the optional output that was wrong passes, but fixes nothing."""
    was, expected = detail["actual"], detail["expected"]
    judged = was.keys() & expected.keys() if isinstance(was, dict) and isinstance(expected, dict) else set()
    return passing is not None and (passing.kind == "refused" or judged <= passing.outputs.keys())


def _follow(result: RecordResult, known: dict[str, str], contract: Contract, way: str) -> Iterator[Sighting]:
    record = result.record.id
    failures = {failure.trial.key: failure for failure in reversed(result.failures if known else result.findings)}
    tracked = [key for key in known if key in failures]
    kinds, counts = {failures[key].kind for key in tracked}, Counter(failure.kind for failure in result.failures)
    for failure in result.findings:  # One input stands for all that fail a record in the same way.
        if failure.kind not in kinds:
            kinds.add(failure.kind)
            tracked.append(failure.trial.key)
    for key in tracked:
        detail = finding_to_data(contract, failures[key])
        yield Sighting(record, key, Finding.Status.OPEN, detail, counts[failures[key].kind], way)
    if (others := known.keys() - failures.keys()) and not result.plan.fault:
        passed = {trial.key: answer for trial, answer in result.passes}
        for key in sorted(others - {trial.key for trial in result.unasked}):
            is_fixed = _is_fixed(json.loads(known[key]), passed.get(key))
            yield Sighting(record, key, Finding.Status.FIXED if is_fixed else Finding.Status.UNCHECKED)
