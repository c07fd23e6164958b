"""Which of a suite's tests catch a mistake."""

from collections.abc import Iterable
from pathlib import Path

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.mistake import Edit, Mistake, edited_files
from rules.audit.mistakes.planting import files_of, root_of
from rules.audit.mistakes.running import marks
from rules.audit.suites.running import Run, SuiteRunner
from rules.audit.suites.stand_in import StandIn
from rules.errors import InputError, Problem

LEAST_SECONDS, TIMES_SLOWER = 3, 5  # For a mistaken version, before it is taken to hang.
MOST_FAILURES = 10


def _file_of(test: str) -> str:
    return test.partition("::")[0].partition(" > ")[0]


class Judge:
    """It runs the suite a second time, with the mistakes' places marked, to learn which are reached at all."""

    def __init__(self, runner: SuiteRunner, first: Run, mistakes: list[Mistake], seconds: float) -> None:
        self.runner, self.trusted, self.first = runner, runner.trusted, first
        self.texts = files_of(self.trusted)
        self.places = sorted({span for mistake in mistakes for span in mistake.places})
        dialect, passed = dialects.of_form(runner.suite.form), set(first.named("passed"))
        self.marked = runner.run(self._files(marks(self.places, dialect)), seconds)
        # Marked code cannot run in a process that a test starts.
        is_alike = self.marked.tests.keys() == first.tests.keys() and passed <= set(self.marked.named("passed"))
        self.is_traced = is_alike and not self.marked.stopped
        second = self.marked if self.is_traced else runner.run({}, seconds)
        self.sound = passed & set(second.named("passed"))
        self.unsteady = [name for name in first.named("passed") if name not in self.sound]
        self.failing = {*first.named("failed"), *second.named("failed")}
        self.most_failures = MOST_FAILURES + len(self.failing) + len(first.broken)
        self.seconds = LEAST_SECONDS + TIMES_SLOWER * max(first.seconds, second.seconds)
        self.skipped = self._needless()

    def _needless(self) -> list[str]:
        """The tests that catch nothing, unless one that passes needs them to have run."""
        needless = [name for name in self.first.tests if name not in self.sound]
        if self.runner.suite.form == "javascript":  # Node picks tests by the last part of their names.
            sound = {part for name in self.sound for part in name.split(" > ")}
            needless = sorted({name.rpartition(" > ")[2] for name in needless} - sound)[:500]
        if not self.sound or not (self.failing or self.unsteady):
            return []
        without = self.runner.run({}, self.seconds, needless, most_failures=self.most_failures)
        return needless if self.sound <= set(without.named("passed")) else []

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

    def catchers(self, mistake: Mistake) -> tuple[str, ...] | None:
        """Only a test that passes on the trusted implementation catches anything. None if the suite cannot call it."""
        reached = {self.places[at] for at in self.marked.reached | self.marked.reached_at_load if at < len(self.places)}
        if not self.sound or (self.is_traced and mistake.places and reached.isdisjoint(mistake.places)):
            return ()
        version = mistake.candidate or self._files(mistake.edits)
        run = self.runner.run(version, self.seconds, self.skipped, most_failures=self.most_failures)
        if run.is_unlike:
            return None
        if run.load_error:
            return ("importing it",)
        # A test's name may come from the code. A new name is a sound test's if no failing one has lost its own.
        in_doubt = {_file_of(name) for name in self.failing - run.tests.keys()} | self.first.broken.keys()
        failed = [
            name
            for name in run.named("failed")
            if name in self.sound or (name not in self.first.tests and _file_of(name) not in in_doubt)
        ]
        ended = ["" if place == "pytest" else place for place in run.broken] + [run.last_started] * bool(run.stopped)
        # A file that stops early fails the tests in it that had passed.
        for place in ended:
            if any(name.startswith(place) and name not in run.tests for name in self.sound):
                failed.append(f"{place or 'the suite'} ({'it hangs' if run.has_hung else 'it stops'})")
        return tuple(failed)
