"""The records that catch each mistake. Only one that passes without the mistake can."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from rules.audit.mistakes.results import Example
from rules.audit.mistakes.trying import Variants
from rules.candidates.answers import Answer
from rules.checking.judging import Fault, judge, judge_case
from rules.checking.parts import PartResult
from rules.checking.plan import Planner, RecordPlan, Trial
from rules.checking.spaces import complexity
from rules.contract.values import Values
from rules.errors import InputError
from rules.oracle.records import Assertion, Case

T = TypeVar("T")
CASES_FOR_ALL = 1000  # Past so many, only the mistakes that nothing has caught are asked.
FIRST_CHUNK, LARGEST_CHUNK = 250, 4000


def chunks(items: Sequence[T], size: int = FIRST_CHUNK) -> Iterator[Sequence[T]]:
    """Small at first, since most mistakes show at once."""
    start = 0
    while start < len(items):
        yield items[start : start + size]
        start, size = start + size, min(3 * size, LARGEST_CHUNK)


def forbidding(planner: Planner, example: Example) -> Iterator[str]:
    """The assertions that would catch the mistake on this input, had `check` happened to try it."""
    contract = planner.oracle.contract
    for assertion in planner.oracle.of_kind(Assertion):
        with suppress(InputError):  # It cannot be evaluated there, and so forbids nothing.
            plan = planner.plan_at(assertion, example.given)
            now, mistaken = (
                judge(plan, contract, {trial.request: answer for trial in plan.trials})
                for answer in (example.answer, example.mistaken)
            )
            if now.passes and mistaken.findings:
                yield assertion.id


class Catcher:
    def __init__(self, variants: Variants) -> None:
        self.variants, self.contract = variants, variants.contract
        self.every = range(len(variants.mistakes))
        self.caught_by: dict[int, list[str]] = defaultdict(list)
        self.examples: dict[int, Example] = {}
        self.cut_short: set[int] = set()
        self._cases = 0

    def take(self, judged: PartResult) -> None:
        part, passed = judged.part, list(judged.places("passed"))
        self.variants.answers.update(judged.answers)
        for at in passed:
            if at in part.plans:
                self._by_rule(part.plans[at])
        for chunk in chunks([at for at in passed if at not in part.plans]):
            if self._cases >= CASES_FOR_ALL:
                self.cut_short.update(self.caught_by)
            self._cases += len(chunk)
            requests = [part.case_requests[at] for at in chunk]
            found = self.variants.differences(requests, (at for at in self.every if at not in self.cut_short))
            for mistake, differences in enumerate(found):
                for position, answer in differences.items():
                    case = part.records[chunk[position]]
                    assert isinstance(case, Case)
                    if type(judge_case(case, answer, self.contract.outputs)) is Fault:
                        self.caught_by[mistake].append(case.id)
                        # A case that must be refused may hold values of any type.
                        if mistake not in self.examples or (position < FIRST_CHUNK and not case.refused):
                            self._offer(mistake, part.givens[chunk[position]], requests[position], answer)

    def _offer(self, mistake: int, given: Values, request: str, answer: Answer) -> None:
        held = self.examples.get(mistake)
        if held is None or complexity(given) < complexity(held.given):
            self.examples[mistake] = Example(given, self.variants.answers[request], answer)

    def _by_rule(self, plan: RecordPlan) -> None:
        waiting = list(self.every)
        for trials in chunks(plan.trials):
            requests = list(dict.fromkeys(each for t in trials for each in (t.request, t.after_request) if each))
            usual = dict(zip(requests, self.variants.original(requests), strict=True))
            found = self.variants.differences(requests, waiting)
            for mistake in [at for at in waiting if found[at]]:
                changed = {requests[position]: answer for position, answer in found[mistake].items()}
                touched = [trial for trial in trials if trial.request in changed or trial.after_request in changed]
                if trial := self._failed(plan, touched, usual | changed):
                    self.caught_by[mistake].append(plan.record.id)
                    waiting.remove(mistake)
                    given, request = trial.given, trial.request
                    if request not in changed and trial.after:
                        given, request = trial.after, trial.after_request
                    self._offer(mistake, given, request, changed[request])

    def _failed(self, plan: RecordPlan, trials: list[Trial], answers: dict[str, Answer]) -> Trial | None:
        for some in chunks(trials, 10):
            if findings := judge(replace(plan, trials=list(some)), self.contract, answers).findings:
                return findings[0].trial
        return None
