"""One record, judged on a candidate's answers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from rules.candidates.answers import Answer, are_alike
from rules.checking.plan import RecordPlan, Trial, fault_in
from rules.checking.spaces import complexity
from rules.contract.comparing import as_answer
from rules.contract.fields import Field
from rules.contract.numbers import is_number, round_places
from rules.contract.values import State, Value, Values
from rules.language.evaluate import FROM_FLOAT, CannotEvaluate, OutputNotGiven, UnusableAnswer, evaluator
from rules.oracle.contract import Contract
from rules.oracle.records import Case, Record, Reference

FINDINGS_FOR_A_RECORD = 3
PASSED, UNDECIDED, NOT_GIVEN, NOT_ASKED = "passed", "left unknown", "optional output not given", "not asked"


@dataclass(frozen=True)
class Finding:
    """`kind` is wrong, error, timeout, invalid or unstable. A relation's finding has two answers."""

    record: Record
    kind: str
    trial: Trial
    answers: tuple[Answer, ...]
    message: str = ""
    expected: Answer | None = None  # What a reference gave.


@dataclass(frozen=True)
class RecordResult:
    plan: RecordPlan
    checked: int
    skipped: Counter[str]
    failures: list[Finding]
    passes: list[tuple[Trial, Answer]]
    unasked: list[Trial]

    @property
    def record(self) -> Record:
        return self.plan.record

    @property
    def outcome(self) -> str:
        return "failed" if self.failures else "unchecked" if not self.checked or self.unasked else "passed"

    @cached_property
    def findings(self) -> list[Finding]:
        """The few simplest failures, with one of each kind first."""
        ordered = sorted(
            self.failures, key=lambda found: complexity(found.trial.given) + complexity(found.trial.extras)
        )
        firsts = list({finding.kind: finding for finding in reversed(ordered)}.values())[::-1]
        rest = [finding for finding in ordered[:FINDINGS_FOR_A_RECORD] if not any(finding is first for first in firsts)]
        return (firsts + rest)[: max(FINDINGS_FOR_A_RECORD, len(firsts))]

    @property
    def why_unchecked(self) -> str:
        if isinstance(self.record, Case) and not self.record.is_answered:
            return "it awaits an answer"
        if self.plan.fault:
            return self.plan.fault
        if self.unasked:
            return "the candidate was not asked all of its inputs"
        if self.skipped:
            return "every input was skipped: " + ", ".join(f"{count:,} {why}" for why, count in self.skipped.items())
        return "it applies to no input" if self.plan.exhaustive else "no input was found that it applies to"


@dataclass(frozen=True)
class Fault:
    kind: str = "wrong"
    message: str = ""


WRONG = Fault()
Verdict: TypeAlias = str | Fault  # On one trial: PASSED, a reason to skip it, or what is wrong.
_Judge = Callable[[Trial, tuple[Answer, ...]], Verdict]


def judge(plan: RecordPlan, contract: Contract, answers: dict[str, Answer]) -> RecordResult:
    record, judge_trial = plan.record, _judge_for(plan, contract)
    skipped, failures, passes, unasked = Counter(plan.skipped), [], [], []
    for trial in plan.trials:
        try:
            first = answers[trial.request]
            replies = (first,) if trial.after is None else (first, answers[trial.after_request])
        except KeyError:
            skipped[NOT_ASKED] += 1
            unasked.append(trial)
            continue
        verdict = judge_trial(trial, replies)
        if isinstance(verdict, Fault):
            expected = plan.expected.get(trial.request)
            failures.append(Finding(record, verdict.kind, trial, replies, verdict.message, expected))
        elif verdict == PASSED:
            passes.append((trial, first))
        else:
            skipped[verdict] += 1
    return RecordResult(plan, len(passes) + len(failures), skipped, failures, passes, unasked)


def _judge_for(plan: RecordPlan, contract: Contract) -> _Judge:
    record, outputs = plan.record, contract.outputs
    if isinstance(record, Case):
        return lambda trial, replies: judge_case(record, replies[0], outputs)
    if isinstance(record, Reference):
        return lambda trial, replies: (
            fault_in_replies(replies) or _against(plan.expected[trial.request], replies[0], outputs)
        )
    return _claim_judge(plan, contract)


def fault_in_replies(replies: tuple[Answer, ...]) -> Fault | None:
    """What is wrong with them whatever the record says, given that the contract accepts the inputs."""
    refusal = None
    for reply in replies:
        if reply.kind == "refused":
            refusal = refusal or Fault(message=f"it refused an input that the contract accepts ({reply.message})")
        elif reply.kind != "outputs":
            return Fault(reply.kind, reply.message)
    return refusal


def judge_case(case: Case, answer: Answer, outputs: dict[str, Field]) -> Verdict:
    if answer.kind != "outputs":
        return PASSED if case.refused and answer.kind == "refused" else fault_in_replies((answer,)) or WRONG
    if case.refused:
        return Fault(message="it answered an input that it must refuse")
    verdict, given = NOT_GIVEN, answer.outputs
    for name, wanted in case.expect.items():
        if name in given:
            if not wanted.met_by(given[name], outputs[name], answer.from_float):
                return WRONG
            verdict = PASSED
    return verdict


def _against(expected: Answer, answer: Answer, outputs: dict[str, Field]) -> Verdict:
    return PASSED if are_alike(expected, answer, outputs) else WRONG


def _claim_judge(plan: RecordPlan, contract: Contract) -> _Judge:
    assert plan.claim is not None
    then, whole = evaluator(plan.claim.then), Field("group", fields=contract.outputs)
    seen: dict[int, Values] = {}  # Equal replies share one answer, which outlives this judge.

    def outputs_of(reply: Answer) -> Values:
        if id(reply) not in seen:
            seen[id(reply)] = as_answer(_rounded(whole, reply.outputs))
        return seen[id(reply)]

    def judge_trial(trial: Trial, replies: tuple[Answer, ...]) -> Verdict:
        if fault := fault_in_replies(replies):
            return fault
        values = trial.given | trial.extras
        if trial.after is None:
            values |= outputs_of(replies[0])
        else:
            values |= _sided("before", trial.given | outputs_of(replies[0]))
            values |= _sided("after", trial.after | outputs_of(replies[1]))
        if replies[0].from_float or replies[-1].from_float:
            values[FROM_FLOAT] = True
        try:
            holds = then(values)
        except UnusableAnswer as error:
            return Fault(message=str(error))
        except OutputNotGiven:
            return NOT_GIVEN
        except CannotEvaluate as error:
            raise fault_in(plan.record, trial.given, error) from None
        if isinstance(holds, State):
            return Fault(message=f"the record needs true or false, and got {holds.value}")
        return UNDECIDED if holds is None else PASSED if holds else WRONG

    return judge_trial


def _sided(side: str, values: Values) -> Values:
    return {f"{side}.{name}": value for name, value in values.items()}


def _rounded(spec: Field, value: Value) -> Value:
    if isinstance(value, dict):
        return {name: _rounded(spec.fields[name], inner) for name, inner in value.items()}
    if isinstance(value, tuple):
        return tuple(_rounded(spec.item, item) for item in value)
    return round_places(value, spec.places) if spec.places is not None and is_number(value) else value
