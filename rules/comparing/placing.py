"""What the oracle already says about an input on which candidates differ. No candidate is run for it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.candidates.answers import Answer, are_alike, request
from rules.checking.judging import judge
from rules.checking.plan import RecordPlan, Trial, oracles_fault
from rules.contract.values import Values
from rules.language.evaluate import Evaluator, evaluator
from rules.oracle.oracle import Oracle
from rules.oracle.records import Assertion, Case, Question, Record, Reference, Unspecified


@dataclass(frozen=True)
class Place:
    question: str | None
    decided_by: tuple[str, ...]
    ruled_out: tuple[int, ...]  # Positions among the answers.
    unspecified: str | None


class Placer:
    """Build it once for an oracle."""

    def __init__(self, oracle: Oracle) -> None:
        self.oracle, self.contract, rulebook = oracle, oracle.contract, oracle.rulebook
        self._questions = [(each, evaluator(rulebook.region(each))) for each in oracle.of_kind(Question) if each.covers]
        self._left_free = [(each, evaluator(rulebook.region(each))) for each in oracle.of_kind(Unspecified)]
        claims = [(each, rulebook.claim(each)) for each in oracle.of_kind(Assertion)]
        self._assertions = [(record, claim, evaluator(claim.when)) for record, claim in claims]

    def place(self, given: Values, answers: Sequence[Answer], supplied: Mapping[str, Answer] | None = None) -> Place:
        """A record decides a split where it rules out an answer. `supplied` has the answers of references, by id."""
        key = request(self.contract.inputs, given)
        wrong = {
            plan.record.id: [
                at for at, answer in enumerate(answers) if judge(plan, self.contract, {key: answer}).failures
            ]
            for plan in self._plans(Trial(given, key))
        }
        for reference in self.oracle.of_kind(Reference):
            if expected := (supplied or {}).get(reference.id):
                wrong[reference.id] = [
                    at for at, answer in enumerate(answers) if not are_alike(answer, expected, self.contract.outputs)
                ]
        decided_by = tuple(record for record, positions in wrong.items() if positions)
        ruled_out = tuple(sorted({at for positions in wrong.values() for at in positions}))
        return Place(self.question(given), decided_by, ruled_out, self.unspecified(given))

    def question(self, given: Values) -> str | None:
        return _first_covering(self._questions, given)

    def unspecified(self, given: Values) -> str | None:
        return _first_covering(self._left_free, given)

    @cached_property
    def _cases(self) -> dict[str, list[Case]]:
        cases = defaultdict(list)
        for case in self.oracle.of_kind(Case):
            if case.is_answered:
                cases[request(self.contract.inputs, self.oracle.rulebook.given(case))].append(case)
        return cases

    def _plans(self, trial: Trial) -> Iterator[RecordPlan]:
        yield from (RecordPlan(case, [trial]) for case in self._cases.get(trial.request, ()))
        for record, claim, when in self._assertions:
            with oracles_fault(record, trial.given):
                applies = when(trial.given) is True
            if applies:
                yield RecordPlan(record, [trial], claim)


def _first_covering(regions: Sequence[tuple[Record, Evaluator]], given: Values) -> str | None:
    for record, covers in regions:
        with oracles_fault(record, given):
            if covers(given) is True:
                return record.id
    return None
