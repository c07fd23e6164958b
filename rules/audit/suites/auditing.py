"""Run a suite against a trusted implementation, and against each mistaken version of it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from rules.audit.mistakes import audit_mistakes
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.named import NamedMistake
from rules.audit.mistakes.planting import form_of
from rules.audit.mistakes.results import CAUGHT, PASSES
from rules.audit.suites.arguments import argument_words
from rules.audit.suites.judging import Judge
from rules.audit.suites.results import Faced, Failure, SuiteAudit
from rules.audit.suites.running import Run, SuiteRunner
from rules.audit.suites.stand_in import find_stand_in
from rules.audit.suites.suite import RUNNERS, Suite, read_suite
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress
from rules.checking.summary import some_of
from rules.errors import InputError, Problem, quoted
from rules.oracle.oracle import Oracle

SECONDS = 120.0


def audit_suite(
    oracle: Oracle,
    path: Path,
    trusted: Candidate,
    *,
    stands_for: str = "",
    seed: int = 0,
    named: Sequence[NamedMistake] = (),
    seconds: float = SECONDS,
    progress: Progress | None = None,
) -> SuiteAudit:
    """`seconds` is for one run of the suite. Raises InputError where the suite can tell nothing."""
    if (form := form_of(trusted)) not in RUNNERS:
        raise InputError("a suite can import only a trusted implementation in Python or JavaScript", trusted.name)
    suite = read_suite(path, form, trusted.options.hidden)
    stand_in, steps = find_stand_in(suite, trusted, stands_for), [0, 1]

    def pulse(*_: int) -> None:
        if progress:
            progress(*steps)

    inputs = oracle.contract.inputs
    with SuiteRunner(suite, trusted, stand_in, list(inputs), seed, pulse) as runner:
        first = runner.run({}, seconds)
        _refuse_useless(suite, trusted, first)
        audit = audit_mistakes(oracle, trusted, seed=seed, named=named, progress=pulse)
        if audit.fault:
            raise InputError(audit.fault, trusted.name)
        runnable = [each for each in audit.outcomes if _is_importable(each.mistake, form)]
        judge = Judge(runner, first, [each.mistake for each in runnable], seconds)
        judge.refuse_untouched(stand_in)
        faced, not_tried = [], []
        for done, outcome in enumerate(audit.outcomes):
            steps[:] = done, len(audit.outcomes)
            tests = judge.catchers(outcome.mistake) if _is_importable(outcome.mistake, form) else None
            if tests is None and outcome.status in (PASSES, CAUGHT):
                not_tried.append(outcome)
            else:
                faced.append(Faced(outcome, tests or ()))
        # Calls are watched in a run of their own, so that watching changes no result.
        watched = runner.run({}, seconds, watching=True) if first.named("failed") else first
    failures = (
        Failure(
            name,
            first.tests[name][1],
            tuple(argument_words(inputs, watched.tried.get(name, {}))),
            name not in watched.unrelated,
        )
        for name in first.named("failed")
    )
    return SuiteAudit(
        suite.name,
        RUNNERS[form],
        stand_in.written(suite),
        trusted.support.describe(),
        audit,
        passed=len(first.named("passed")),
        skipped=len(first.named("skipped")),
        failures=tuple(failures),
        broken=tuple(Failure(*each) for each in first.broken.items()),
        unsteady=tuple(judge.unsteady),
        faced=tuple(faced),
        not_tried=tuple(not_tried),
        notes=tuple(_notes(suite, first, judge.unsteady)),
    )


def _notes(suite: Suite, run: Run, unsteady: list[str]) -> Iterator[str]:
    notes = {
        "These tests passed once and then failed, so they catch nothing": unsteady,
        "These tests were skipped, so they catch nothing": run.named("skipped"),
        "These are not in the trusted implementation, so they come from the suite's own module, with no mistakes "
        "planted": sorted(run.borrowed),
        "The suite imports these, but they are not in the trusted implementation": sorted(run.lacking),
        "These packages failed to load, so only their modules can be imported": sorted(run.unloaded),
        "These were too large to copy": [os.path.relpath(each, suite.folder) for each in suite.left_out],
    }
    yield from (f"{words}: {some_of(names, len(names))}." for words, names in notes.items() if names)


def _is_importable(mistake: Mistake, form: str) -> bool:
    return form_of(mistake.candidate) == form if mistake.candidate else bool(mistake.edits)


def _refuse_useless(suite: Suite, trusted: Candidate, run: Run) -> None:
    if run.load_error:
        raise InputError(f"it could not be loaded: {run.load_error}", trusted.name)
    if run.stopped:
        where = f", in {quoted(run.last_started)}" if run.last_started else ""
        advice = "; --suite-timeout allows it longer" * run.has_hung
        raise InputError(f"on the trusted implementation, {run.stopped}{where}{advice}", suite.name)
    if run.broken and not run.named("passed") and not run.named("failed"):
        raise InputError(
            Problem(f"it cannot be loaded: {cause}", (suite.name, file)) for file, cause in run.broken.items()
        )
    if not run.named("passed") and not run.named("failed"):
        raise InputError("every one of its tests was skipped" if run.tests else "no test was found in it", suite.name)
