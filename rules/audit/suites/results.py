"""What a suite catches beside what the oracle does, and the JSON that `--json` prints."""

from dataclasses import dataclass
from typing import Any

from rules.audit.mistakes.results import CAUGHT, MAX_LISTED, PASSES, MistakeAudit, Outcome, outcome_to_data
from rules.version import __version__

REPORT = "audit-tests"


@dataclass(frozen=True)
class Failure:
    test: str
    message: str
    tried: tuple[tuple[str, str], ...] = ()  # The arguments of its last call, in words.
    is_about_the_rule: bool = True  # Unlike one that lacks a fixture or a plugin.


@dataclass(frozen=True)
class Faced:
    """One mistake, with the tests that catch it."""

    outcome: Outcome
    tests: tuple[str, ...]

    @property
    def matters(self) -> bool:
        return self.outcome.status in (PASSES, CAUGHT)


@dataclass(frozen=True)
class SuiteAudit:
    """`failures` are the tests that fail on the trusted implementation, and `broken` the files that cannot load."""

    suite: str
    runner: str
    stands_for: str
    confinement: str
    mistakes: MistakeAudit
    passed: int
    skipped: int
    failures: tuple[Failure, ...]
    broken: tuple[Failure, ...]
    unsteady: tuple[str, ...]
    faced: tuple[Faced, ...]
    not_tried: tuple[Outcome, ...]
    notes: tuple[str, ...] = ()

    @property
    def decisions(self) -> tuple[Failure, ...]:
        return tuple(each for each in self.failures if each.is_about_the_rule)

    @property
    def faults(self) -> tuple[Failure, ...]:
        return tuple(each for each in self.failures if not each.is_about_the_rule)

    def caught(self, *, by_suite: bool, by_oracle: bool) -> list[Faced]:
        mattering = (each for each in self.faced if each.matters)
        return [each for each in mattering if (bool(each.tests), bool(each.outcome.caught_by)) == (by_suite, by_oracle)]

    @property
    def verdict(self) -> str:
        """What a broken file would have caught is not known, so then no miss is sure."""
        mattering = [each for each in self.faced if each.matters]
        if self.broken or not mattering:
            return "incomplete"
        return "fail" if not all(each.tests for each in mattering) else "incomplete" if self.not_tried else "pass"

    def to_data(self) -> dict[str, Any]:
        oracle = self.mistakes.oracle
        groups = {
            "both": (True, True),
            "suite_only": (True, False),
            "oracle_only": (False, True),
            "neither": (False, False),
        }

        def written(faced: Faced) -> dict[str, Any]:
            return outcome_to_data(oracle, faced.outcome) | {"caught_by_tests": list(faced.tests[:MAX_LISTED])}

        return {
            "report": REPORT,
            "version": __version__,
            "verdict": self.verdict,
            "oracle": {"slug": oracle.slug, "title": oracle.title, "hash": oracle.hash},
            "suite": self.suite,
            "runner": self.runner,
            "trusted": self.mistakes.candidate,
            "stands_for": self.stands_for or None,
            "confinement": self.confinement,
            "tests": {"passed": self.passed, "failed": len(self.failures), "skipped": self.skipped},
            "failing_tests": [vars(each) for each in self.failures],
            "broken_files": [{"file": each.test, "message": each.message} for each in self.broken],
            "unsteady_tests": list(self.unsteady),
            "notes": list(self.notes),
            "caught": {name: len(self.caught(by_suite=s, by_oracle=o)) for name, (s, o) in groups.items()},
            "mistakes": [written(each) for each in self.faced if each.matters],
            "mistakes_set_apart": [written(each) for each in self.faced if not each.matters],
            "not_tried": [outcome_to_data(oracle, each) for each in self.not_tried],
            "planting": self.mistakes.to_data()["planting"],
        }
