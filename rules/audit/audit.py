"""Examine an oracle itself. The offline command and the workers both come through here."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rules.audit.constant import Constant, constant_answer
from rules.audit.contradictions import Contradiction, Contradictions, contradictions, search
from rules.audit.decider import Decider
from rules.audit.idle import IdleRecords, idle_records
from rules.audit.independence import Independence, independence
from rules.audit.mistakes import MistakeAudit, audit_mistakes
from rules.audit.mistakes.named import NamedMistake
from rules.audit.proposals import contradictions_with
from rules.audit.reasoning.replies import with_every_output
from rules.audit.reasoning.survey import Survey
from rules.audit.space import Space, measure_space
from rules.audit.uncited import Coverage, coverage
from rules.candidates.candidate import Candidate, Options
from rules.checking.plan import Planner
from rules.checking.references import Supplier
from rules.documents.passages import Passage
from rules.oracle.oracle import Oracle
from rules.oracle.records import Reference
from rules.oracle.standing import Standing

__all__ = ["Audit", "Decider", "audit", "contradictions", "contradictions_with"]

STAGE = 100  # Of progress, which counts to this for each stage.


@dataclass(frozen=True)
class Audit:
    """`optional_conflicts` could be met together only by leaving an optional output out."""

    oracle: Oracle
    seed: int
    contradictions: Contradictions
    optional_conflicts: tuple[Contradiction, ...]
    idle: IdleRecords
    constant: Constant
    space: Space
    sources: list[Coverage]
    independence: Independence
    reference_faults: tuple[str, ...]
    mistakes: MistakeAudit | None

    @property
    def incomplete_because(self) -> list[str]:
        unplanted = [self.mistakes.fault] if self.mistakes and self.mistakes.fault else []
        return [*self.contradictions.faults, *self.reference_faults, *unplanted]

    @property
    def verdict(self) -> str:
        return "fail" if self.contradictions.found else "incomplete" if self.incomplete_because else "pass"


def audit(
    oracle: Oracle,
    candidate: Candidate | None = None,
    *,
    seed: int = 0,
    standing: Standing | None = None,
    no_requirement: Iterable[Passage] = (),
    author: str | Sequence[str] = (),
    named: Sequence[NamedMistake] = (),
    options: Options | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Audit:
    """`author` is who wrote the candidate, and `options` are those that references run under.

    `progress` is called often, and may raise to cancel.
    """
    stages = 6 if candidate else 5

    def report(stage: int, done: int = 0, total: int = 1) -> None:
        if progress:
            progress(STAGE * stage + STAGE * done // max(total, done, 1), STAGE * stages)

    survey = Survey(oracle, seed).look_everywhere(partial(report, 0))
    found = conflicts = search(survey, partial(report, 1))
    if (strict := with_every_output(oracle)) is not oracle:
        survey = Survey(strict, seed).look_everywhere(partial(report, 1))
        conflicts = search(survey, partial(report, 1))
    certain = [set(each.records) for each in found.found]
    optional = tuple(each for each in conflicts.found if not any(ids <= set(each.records) for ids in certain))
    disputed = {record for each in (*found.found, *optional) for record in each.records}
    idle, constant = idle_records(survey, disputed, partial(report, 2)), constant_answer(survey)
    del survey  # For many cases it is large, and the next stage makes its own.
    space = measure_space(oracle, seed, partial(report, 3))
    faults = _reference_faults(oracle, seed, options or Options(hidden=oracle.paths), partial(report, 4))
    mistakes = None
    if candidate:
        mistakes = audit_mistakes(oracle, candidate, seed=seed, named=named, progress=partial(report, 5))
    authors = [author] if isinstance(author, str) else author
    origins = independence(oracle, standing, authors, _code_of(candidate))
    sources = coverage(oracle, no_requirement)
    report(stages)
    return Audit(oracle, seed, found, optional, idle, constant, space, sources, origins, faults, mistakes)


def _reference_faults(oracle: Oracle, seed: int, options: Options, progress: Callable[..., None]) -> tuple[str, ...]:
    """A reference that fails another record supplies no answers, just as in `check`."""
    planner, references = Planner(oracle, seed), oracle.of_kind(Reference)
    plans = (Supplier(planner, each, options, progress).supplied(planner.plan(each)) for each in references)
    return tuple(plan.fault for plan in plans if plan.fault)


def _code_of(candidate: Candidate | None) -> str:
    with suppress(OSError, UnicodeError):
        if candidate and candidate.path:
            return candidate.path.read_text()
    return ""
