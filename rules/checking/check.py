"""Check candidates against an oracle. The offline command and the workers both come through here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress, Session
from rules.checking.judging import Finding, RecordResult, judge
from rules.checking.plan import Planner, RecordPlan, checkable
from rules.contract.values import Values
from rules.oracle.opening import Pin
from rules.oracle.oracle import Oracle
from rules.oracle.release import Release
from rules.oracle.standing import Standing

VERDICTS = ("fail", "incomplete", "pass")  # Worst first.


def worst(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=VERDICTS.index)


@dataclass(frozen=True)
class CandidateResult:
    candidate: Candidate
    runtime: str
    load_error: str
    records: list[RecordResult]
    incomplete_because: list[str]
    confinement: str

    @property
    def findings(self) -> list[Finding]:
        return [finding for result in self.records for finding in result.findings]

    @property
    def verdict(self) -> str:
        if self.load_error or any(result.failures for result in self.records):
            return "fail"
        return "incomplete" if self.incomplete_because else "pass"


@dataclass(frozen=True)
class Report:
    """`doubts` are about the oracle itself, and keep every candidate from passing."""

    oracle: Oracle
    release: Release | None
    standing: Standing | None
    pin: Pin
    seed: int
    doubts: list[str]
    candidates: list[CandidateResult]

    @property
    def confinement(self) -> str:
        return "; ".join(dict.fromkeys(result.confinement for result in self.candidates))

    @property
    def verdict(self) -> str:
        return worst(result.verdict for result in self.candidates)


def check(
    oracle: Oracle,
    candidates: Sequence[Candidate],
    *,
    seed: int = 0,
    release: Release | None = None,
    pin: Pin | None = None,
    standing: Standing | None = None,
    retry: Mapping[str, Sequence[Values]] | None = None,
    progress: Progress | None = None,
) -> Report:
    """`standing` is for a snapshot, which has no release to carry it. `retry` adds inputs to records, by their id."""
    pin, standing = pin or Pin(), release.standing if release else standing
    pin.verify(oracle, release)
    planner = Planner(oracle, seed)
    plans = [planner.plan(record, (retry or {}).get(record.id, ())) for record in checkable(oracle)]
    doubts = planner.contradictions()
    if not plans:
        doubts.append("the oracle has no case, assertion or relation in force, so nothing was checked")
    if release and not pin.kinds:
        doubts.append(
            "the release is not pinned, and anyone can sign one; add --hash, or --key with its two companions"
        )
    if standing and standing.stale:
        doubts.append(f"something that these approvals rested on has changed: {_some(standing.stale)}")
    results = [_check_one(candidate, oracle, plans, doubts, progress) for candidate in candidates]
    return Report(oracle, release, standing, pin, seed, doubts, results)


def _check_one(
    candidate: Candidate, oracle: Oracle, plans: list[RecordPlan], doubts: list[str], progress: Progress | None
) -> CandidateResult:
    trials = (trial for plan in plans for trial in plan.trials)
    requests = dict.fromkeys(request for trial in trials for request in (trial.request, trial.after_request) if request)
    with Session(candidate, oracle.contract) as session:
        answers = dict(zip(requests, session.ask(list(requests), progress), strict=False))
    results = [judge(plan, oracle.contract, answers) for plan in plans]
    left = len(requests) - len(answers)
    gaps = [f"after {session.stopped}, {left:,} inputs were left unchecked"] if session.stopped and left else []
    if unchecked := [result.record.id for result in results if result.outcome == "unchecked"]:
        gaps.append(f"these records were not checked: {_some(unchecked)}")
    return CandidateResult(candidate, session.runtime, session.load_error, results, doubts + gaps, session.confinement)


def _some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:5]) + (f" and {len(ids) - 5:,} more" if ids[5:] else "")
