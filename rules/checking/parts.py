"""An oracle's records in parts that are planned and judged apart, so that any worker may take one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import cast

from rules.candidates.answers import Answer, requests_for
from rules.checking.judging import NOT_ASKED, PASSED, Fault, RecordResult, Verdict, judge, judge_case
from rules.checking.plan import Planner, RecordPlan, Trial
from rules.contract.values import Values
from rules.oracle.contract import Contract
from rules.oracle.records import Assertion, Case, Record, Reference, Relation

CASES_IN_A_PART = 20_000
_WEIGHTS = {Case.kind: 1, Assertion.kind: 2_000, Relation.kind: 2_000, Reference.kind: CASES_IN_A_PART}
OUTCOMES = {"p": "passed", "f": "failed", "u": "unchecked"}


def spans_of(records: Sequence[Record]) -> list[range]:
    """The places of each part's records. There is always at least one part."""
    starts, weight = [0], 0
    for at, record in enumerate(records):
        weight += _WEIGHTS[record.kind]
        if weight > CASES_IN_A_PART and at:
            starts.append(at)
            weight = _WEIGHTS[record.kind]
    return [range(start, stop) for start, stop in zip(starts, [*starts[1:], len(records)], strict=True)]


@dataclass(frozen=True)
class Part:
    """Answered cases are many, so each has only its inputs and request. Any other record has a plan.

    All three are keyed by the record's place in the part.
    """

    span: range
    records: Sequence[Record]
    givens: dict[int, Values]
    case_requests: dict[int, str]
    plans: dict[int, RecordPlan]

    @cached_property
    def requests(self) -> list[str]:
        trials = (trial for plan in self.plans.values() for trial in plan.trials)
        others = (request for trial in trials for request in (trial.request, trial.after_request) if request)
        return list(dict.fromkeys(chain(self.case_requests.values(), others)))

    def plan_at(self, at: int) -> RecordPlan:
        return self.plans.get(at) or RecordPlan(self.records[at], [Trial(self.givens[at], self.case_requests[at])])


def plan_part(planner: Planner, span: range, records: Sequence[Record], retry: Mapping[str, Sequence[Values]]) -> Part:
    """`retry` adds inputs to records, by their id."""
    givens, plans, given_of = {}, {}, planner.rulebook.given
    for at, record in enumerate(records):
        if type(record) is Case and (record.expect or record.refused):
            givens[at] = given_of(record)
        else:
            plans[at] = planner.plan(record, retry.get(record.id, ()))
    requests = requests_for(planner.inputs, list(givens.values()))
    return Part(span, records, givens, dict(zip(givens, requests, strict=True)), plans)


class PartResult:
    """`outcomes` has a letter for each record, as in `OUTCOMES`. `verdicts` has one for each answered case."""

    def __init__(self, part: Part, contract: Contract, answers: dict[str, Answer]) -> None:
        self.part, self.contract, self.answers = part, contract, answers
        self._results = {at: judge(plan, contract, answers) for at, plan in part.plans.items()}
        cases, outputs = cast("Sequence[Case]", part.records), contract.outputs
        self.verdicts: dict[int, Verdict] = {
            at: NOT_ASKED if (answer := answers.get(request)) is None else judge_case(cases[at], answer, outputs)
            for at, request in part.case_requests.items()
        }
        letters = ["p"] * len(part.records)
        for at, result in self._results.items():
            letters[at] = result.outcome[0]
        for at, verdict in self.verdicts.items():
            if verdict is not PASSED:
                letters[at] = "f" if type(verdict) is Fault else "u"
        self.outcomes = "".join(letters)

    def result_at(self, at: int) -> RecordResult:
        return self._results.get(at) or judge(self.part.plan_at(at), self.contract, self.answers)

    def places(self, outcome: str) -> Iterator[int]:
        at = -1
        while (at := self.outcomes.find(outcome[0], at + 1)) >= 0:
            yield at

    @property
    def tally(self) -> dict[str, Counter[str]]:
        """For each kind of record, how many had each outcome."""
        tally: dict[str, Counter[str]] = {}
        kinds = [record.kind for record in self.part.records]
        for (kind, letter), count in Counter(zip(kinds, self.outcomes, strict=True)).items():
            tally.setdefault(kind, Counter())[OUTCOMES[letter]] = count
        return tally
