"""Check candidates against an oracle. The offline command and the workers both come through here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Thread

from rules.candidates.candidate import Candidate, Options
from rules.candidates.session import Progress
from rules.checking.asking import ask_parts
from rules.checking.held_back import HeldBackOutcome, left_on_the_server
from rules.checking.judging import RecordResult
from rules.checking.parts import Part, PartResult, plan_part, spans_of
from rules.checking.plan import Planner, checkable
from rules.checking.references import Supplier
from rules.checking.summary import Summary, combined, some_of, summary_of
from rules.contract.values import Values
from rules.oracle.opening import Pin
from rules.oracle.oracle import Oracle
from rules.oracle.records import Reference
from rules.oracle.release import Release
from rules.oracle.standing import Standing

VERDICTS = ("fail", "incomplete", "pass")  # Worst first.


def worst(verdicts: Iterable[str]) -> str:
    return min(verdicts, key=VERDICTS.index)


@dataclass(frozen=True)
class CandidateResult:
    """`doubts` are about the oracle itself, and keep every candidate from passing."""

    name: str
    hash: str
    summary: Summary
    doubts: Sequence[str] = ()
    parts: Sequence[PartResult] = ()
    held_back: HeldBackOutcome | None = None

    @property
    def incomplete_because(self) -> list[str]:
        return [*self.doubts, *self.summary.gaps]

    @property
    def verdict(self) -> str:
        if self.summary.load_error or self.summary.count("failed") or (self.held_back and self.held_back.failed):
            return "fail"
        return "incomplete" if self.incomplete_because else "pass"

    def records(self) -> Iterator[RecordResult]:
        """Worked out in full one at a time, which is slow for many cases."""
        return (judged.result_at(at) for judged in self.parts for at in range(len(judged.outcomes)))

    def rules(self) -> Iterator[RecordResult]:
        """The results of all but cases."""
        results = (judged.result_at(at) for judged in self.parts for at in judged.part.plans)
        return (result for result in results if result.record.kind != "case")

    def cases(self, outcome: str) -> Iterator[RecordResult]:
        places = ((judged, at) for judged in self.parts for at in judged.places(outcome))
        return (judged.result_at(at) for judged, at in places if judged.part.records[at].kind == "case")


@dataclass(frozen=True)
class Report:
    oracle: Oracle
    release: Release | None
    standing: Standing | None
    pin: Pin
    seed: int
    candidates: list[CandidateResult]

    @property
    def confinement(self) -> str:
        return "; ".join(dict.fromkeys(result.summary.confinement for result in self.candidates))

    @property
    def verdict(self) -> str:
        return worst(result.verdict for result in self.candidates)


class Checker:
    """The steps of a check. `options` are those that references run under."""

    def __init__(self, oracle: Oracle, seed: int = 0, options: Options | None = None) -> None:
        self.oracle, self.seed, self.options = oracle, seed, options or Options(hidden=oracle.paths)
        self.planner, self.records = Planner(oracle, seed), checkable(oracle)

    @cached_property
    def spans(self) -> list[range]:
        return spans_of(self.records)

    def plan(self, span: range, retry: Mapping[str, Sequence[Values]], progress: Progress | None = None) -> Part:
        part = plan_part(self.planner, span, self.records[span.start : span.stop], retry)
        supplied = {
            at: Supplier(self.planner, plan.record, self.options, progress).supplied(plan)
            for at, plan in part.plans.items()
            if isinstance(plan.record, Reference)
        }
        return replace(part, plans=part.plans | supplied)

    def attempt(self, candidate: Candidate, parts: Sequence[Part], progress: Progress | None = None) -> CandidateResult:
        contract = self.oracle.contract
        replies = ask_parts(candidate, contract, parts, self.seed, progress)
        judged = [PartResult(part, contract, answers) for part, answers in zip(parts, replies.answers, strict=True)]
        session = replies.session
        summary = replace(
            combined(list(map(summary_of, judged))),
            runtime=session.runtime,
            confinement=session.confinement,
            load_error=session.load_error,
            stopped=session.stopped,
            asked_again=replies.asked_again,
        )
        return CandidateResult(candidate.name, candidate.hash, summary, parts=judged)

    def doubts(self, standing: Standing | None, *, unpinned: bool = False) -> list[str]:
        doubts = self.planner.contradictions()
        if not self.records:
            doubts.append("the oracle has no case, assertion or relation in force, so nothing was checked")
        return doubts + standing_doubts(standing, unpinned=unpinned)


def standing_doubts(standing: Standing | None, *, unpinned: bool = False) -> list[str]:
    doubts = []
    if unpinned:
        doubts.append(
            "the release is not pinned, and anyone can sign one; add --hash, or --key with its two companions"
        )
    if standing and standing.stale:
        stale = some_of(standing.stale, len(standing.stale))
        doubts.append(f"something that these approvals rested on has changed: {stale}")
    return doubts


def check(
    oracle: Oracle,
    candidates: Sequence[Candidate],
    *,
    seed: int = 0,
    release: Release | None = None,
    pin: Pin | None = None,
    options: Options | None = None,
) -> Report:
    pin, standing = pin or Pin(), release.standing if release else None
    pin.verify(oracle, release)
    checker = Checker(oracle, seed, options)
    parts = [checker.plan(span, {}) for span in checker.spans]
    doubts = checker.doubts(standing, unpinned=release is not None and not pin.kinds)
    # Every report needs the hash, and it can be worked out while we wait for the candidates.
    hashing = Thread(target=lambda: oracle.hash, daemon=True)
    hashing.start()
    held_back = left_on_the_server(standing.held_back) if standing and standing.held_back else None
    results = [
        replace(checker.attempt(candidate, parts), doubts=doubts, held_back=held_back) for candidate in candidates
    ]
    hashing.join()
    return Report(oracle, release, standing, pin, seed, results)
