"""Run a suite against a trusted implementation, and against each mistaken version of it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from rules.audit.mistakes import audit_mistakes
from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.mistake import Edit, Mistake, edited_files
from rules.audit.mistakes.named import NamedMistake
from rules.audit.mistakes.planting import files_of, form_of, root_of
from rules.audit.mistakes.results import CAUGHT, PASSES
from rules.audit.mistakes.running import marks
from rules.audit.suites.results import Faced, Failure, SuiteAudit
from rules.audit.suites.running import Run, SuiteRunner, own_files
from rules.audit.suites.stand_in import StandIn, find_stand_in
from rules.audit.suites.suite import RUNNERS, Suite, read_suite
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress
from rules.errors import InputError, Problem, quoted
from rules.oracle.oracle import Oracle

SECONDS = 120.0
LEAST_SECONDS, TIMES_SLOWER = 3, 5  # For a mistaken version, before it is taken to hang.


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

    with SuiteRunner(suite, trusted, stand_in, pulse) as runner:
        first = runner.run(trusted, {}, seconds, in_full=True)
        _refuse_useless(suite, trusted, first)
        audit = audit_mistakes(oracle, trusted, seed=seed, named=named, progress=pulse)
        if audit.fault:
            raise InputError(audit.fault, trusted.name)
        runnable = [each for each in audit.outcomes if _is_importable(each.mistake, form)]
        judge = _Judge(runner, first, [each.mistake for each in runnable], seconds)
        judge.refuse_untouched(stand_in)
        faced = []
        for done, outcome in enumerate(runnable):
            steps[:] = done, len(runnable)
            faced.append(Faced(outcome, judge.catchers(outcome.mistake)))
    return SuiteAudit(
        suite.name,
        RUNNERS[form],
        stand_in.written(suite),
        trusted.support.describe(),
        audit,
        passed=len(first.named("passed")),
        skipped=len(first.named("skipped")),
        failures=tuple(Failure(name, first.tests[name][1]) for name in first.named("failed")),
        broken=tuple(Failure(*each) for each in first.broken.items()),
        unsteady=tuple(judge.unsteady),
        faced=tuple(faced),
        not_tried=tuple(each for each in audit.of_status(PASSES, CAUGHT) if not _is_importable(each.mistake, form)),
    )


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


class _Judge:
    """It runs the suite a second time, with the mistakes' places marked, to learn which are reached at all."""

    def __init__(self, runner: SuiteRunner, first: Run, mistakes: list[Mistake], seconds: float) -> None:
        self.runner, self.trusted, self.first = runner, runner.trusted, first
        self.texts = files_of(self.trusted)
        self.places = sorted({span for mistake in mistakes for span in mistake.places})
        dialect = dialects.of_form(runner.suite.form)
        self.marked = runner.run(self.trusted, self._files(marks(self.places, dialect)), seconds, in_full=True)
        self.is_traced = self.marked.tests.keys() == first.tests.keys() and not self.marked.stopped
        second = self.marked if self.is_traced else runner.run(self.trusted, {}, seconds, in_full=True)
        self.sound = set(first.named("passed")) & set(second.named("passed"))
        self.unsteady = [name for name in first.named("passed") if name not in self.sound]
        self.seconds = LEAST_SECONDS + TIMES_SLOWER * max(first.seconds, second.seconds)
        self.skipped = [name for name in first.tests if name not in self.sound]
        if runner.suite.form == "javascript":  # Node picks tests by the last part of their names.
            sound = {part for name in self.sound for part in name.split(" > ")}
            self.skipped = sorted({name.rpartition(" > ")[2] for name in self.skipped} - sound)[:500]

    def _files(self, edits: Iterable[Edit]) -> dict[Path, bytes]:
        return {root_of(self.trusted) / file: text for file, text in edited_files(self.texts, edits).items()}

    def refuse_untouched(self, stand_in: StandIn) -> None:
        marked, suite = self.marked, self.runner.suite
        is_in_a_function = len(marked.reached_at_load) < len(self.places)
        if self.is_traced and is_in_a_function and not marked.reached:
            how = f"which stood in for {stand_in.written(suite)}" if stand_in.module else "named in ORACLE_CANDIDATE"
            cause = f"no test calls the trusted implementation, {how}; --stands-for names the module that it tests"
            failed = [f"{name} fails: {self.first.tests[name][1]}" for name in self.first.named("failed")[:1]]
            raise InputError(Problem(each, (suite.name,)) for each in (cause, *failed))

    def catchers(self, mistake: Mistake) -> tuple[str, ...]:
        """Only a test that passes on the trusted implementation can catch anything."""
        reached = {self.places[at] for at in self.marked.reached | self.marked.reached_at_load if at < len(self.places)}
        if not self.sound or (self.is_traced and mistake.places and reached.isdisjoint(mistake.places)):
            return ()
        files = own_files(mistake.candidate) if mistake.candidate else self._files(mistake.edits)
        run = self.runner.run(mistake.candidate or self.trusted, files, self.seconds, self.skipped)
        if run.load_error:
            return ("importing it",)
        failed = [name for name in run.named("failed") if name in self.sound]
        ended = [*run.broken, *([run.last_started] if run.stopped else [])]
        # A file that stops early fails the tests in it that had passed.
        for place in ended:
            if any(name.startswith(place) and name not in run.tests for name in self.sound):
                failed.append(f"{place or 'the suite'} ({'it hangs' if run.has_hung else 'it stops'})")
        return tuple(failed)
