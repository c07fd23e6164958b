"""One record, judged on a candidate's answers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from rules.candidates.answers import Answer
from rules.checking.plan import RecordPlan, Trial, oracles_fault
from rules.checking.spaces import complexity
from rules.contract.comparing import as_answer
from rules.contract.fields import Field
from rules.contract.numbers import is_number, round_places
from rules.contract.values import State, Value, Values
from rules.language.evaluate import FROM_FLOAT, OutputNotGiven, UnusableAnswer, evaluator
from rules.oracle.contract import Contract
from rules.oracle.records import Case, Record

FINDINGS_FOR_A_RECORD = 3
PASSED, UNDECIDED, NOT_GIVEN, NOT_ASKED = "passed", "left unknown", "optional output not given", "not asked"


@dataclass(frozen=True)
class Finding:
    """`kind` is wrong, error, timeout or invalid. A relation's finding has two answers."""

    record: Record
    kind: str
    trial: Trial
    answers: tuple[Answer, ...]
    message: str = ""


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

    @property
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
        if self.unasked:
            return "the candidate was not asked all of its inputs"
        if self.skipped:
            return "every input was skipped: " + ", ".join(f"{count:,} {why}" for why, count in self.skipped.items())
        return "it applies to no input" if self.plan.exhaustive else "no input was found that it applies to"


@dataclass(frozen=True)
class _Wrong:
    message: str = ""


# Judging one trial gives PASSED, a reason to skip it, or _Wrong.
_Judge = Callable[[Trial, tuple[Answer, ...]], str | _Wrong]


def judge(plan: RecordPlan, contract: Contract, answers: dict[str, Answer]) -> RecordResult:
    record = plan.record
    judge_trial = _case_judge(record, contract) if isinstance(record, Case) else _claim_judge(plan, contract)
    skipped, failures, passes, unasked = Counter(plan.skipped), [], [], []
    for trial in plan.trials:
        requests = (trial.request, trial.after_request) if trial.after is not None else (trial.request,)
        if not all(request in answers for request in requests):
            skipped[NOT_ASKED] += 1
            unasked.append(trial)
            continue
        replies = tuple(answers[request] for request in requests)
        if broken := next((reply for reply in replies if reply.kind not in ("outputs", "refused")), None):
            failures.append(Finding(record, broken.kind, trial, replies, broken.message))
        elif isinstance(result := judge_trial(trial, replies), _Wrong):
            failures.append(Finding(record, "wrong", trial, replies, result.message))
        elif result == PASSED:
            passes.append((trial, replies[0]))
        else:
            skipped[result] += 1
    return RecordResult(plan, len(passes) + len(failures), skipped, failures, passes, unasked)


def _refusal(replies: tuple[Answer, ...]) -> _Wrong | None:
    refusals = [reply.message for reply in replies if reply.kind == "refused"]
    return _Wrong(f"it refused an input that the contract accepts ({refusals[0]})") if refusals else None


def _case_judge(case: Case, contract: Contract) -> _Judge:
    def judge_trial(trial: Trial, replies: tuple[Answer, ...]) -> str | _Wrong:
        [answer] = replies
        if case.refused:
            return PASSED if answer.kind == "refused" else _Wrong("it answered an input that it must refuse")
        met = [
            wanted.met_by(answer.outputs[name], contract.outputs[name], answer.from_float)
            for name, wanted in case.expect.items()
            if name in answer.outputs
        ]
        return _refusal(replies) or (NOT_GIVEN if not met else PASSED if all(met) else _Wrong())

    return judge_trial


def _claim_judge(plan: RecordPlan, contract: Contract) -> _Judge:
    assert plan.claim is not None
    then = evaluator(plan.claim.then)

    def judge_trial(trial: Trial, replies: tuple[Answer, ...]) -> str | _Wrong:
        if refusal := _refusal(replies):
            return refusal
        values = trial.given | trial.extras
        outputs = [as_answer(_rounded(Field("group", fields=contract.outputs), reply.outputs)) for reply in replies]
        if trial.after is None:
            values |= outputs[0]
        else:
            values |= _sided("before", trial.given | outputs[0]) | _sided("after", trial.after | outputs[1])
        if any(reply.from_float for reply in replies):
            values[FROM_FLOAT] = True
        with oracles_fault(plan.record, trial.given):
            try:
                holds = then(values)
            except UnusableAnswer as error:
                return _Wrong(str(error))
            except OutputNotGiven:
                return NOT_GIVEN
        if isinstance(holds, State):
            return _Wrong(f"the record needs true or false, and got {holds.value}")
        return UNDECIDED if holds is None else PASSED if holds else _Wrong()

    return judge_trial


def _sided(side: str, values: Values) -> Values:
    return {f"{side}.{name}": value for name, value in values.items()}


def _rounded(spec: Field, value: Value) -> Value:
    if isinstance(value, dict):
        return {name: _rounded(spec.fields[name], inner) for name, inner in value.items()}
    if isinstance(value, tuple):
        return tuple(_rounded(spec.item, item) for item in value)
    return round_places(value, spec.places) if spec.places is not None and is_number(value) else value
