"""A reference's expected answers. It supplies them only while it passes every other record within its region."""

from collections.abc import Iterator
from dataclasses import replace

from rules.candidates.answers import Answer, are_alike
from rules.candidates.candidate import Options, from_code
from rules.candidates.session import Progress
from rules.checking.asking import Replies, ask_parts
from rules.checking.judging import fault_in_replies, judge
from rules.checking.parts import Part
from rules.checking.plan import Planner, RecordPlan, Trial, checkable, oracles_fault
from rules.checking.spaces import complexity
from rules.contract.values import Values, show_values
from rules.language.evaluate import evaluator
from rules.oracle.records import Case, Reference


class Supplier:
    """Runs one reference, confined like any candidate."""

    def __init__(self, planner: Planner, reference: Reference, options: Options, progress: Progress | None) -> None:
        self.planner, self.reference, self.options, self.progress = planner, reference, options, progress
        self.contract = planner.oracle.contract
        self._region = evaluator(planner.rulebook.region(reference))

    def covers(self, given: Values) -> bool:
        with oracles_fault(self.reference, given):
            return self._region(given) is True

    def ask(self, plans: list[RecordPlan]) -> Replies:
        reference, part = self.reference, Part(range(0), [], {}, {}, dict(enumerate(plans)))
        with from_code(reference.filename, reference.code.encode(), reference.function, self.options) as program:
            return ask_parts(program, self.contract, [part], self.planner.seed, self.progress)

    def supplied(self, plan: RecordPlan) -> RecordPlan:
        """Its own plan, with its answers, or else with no trials and the fault that was found in it."""
        others = list(self._others_inside())
        replies = self.ask([plan, *others])
        session, [answers] = replies.session, replies.answers
        fault = session.load_error or next(self._faults(plan, others, answers), "")
        if fault:
            return replace(plan, trials=[], fault=f"the reference {self.reference.id} supplies no answers: {fault}")
        return replace(plan, expected={trial.request: answers[trial.request] for trial in plan.trials})

    def _others_inside(self) -> Iterator[RecordPlan]:
        for record in checkable(self.planner.oracle):
            # What must be refused lies outside the contract, and so outside any region.
            if not isinstance(record, Reference) and not (isinstance(record, Case) and record.refused):
                plan = self.planner.plan(record)
                if inside := [t for t in plan.trials if self.covers(t.given) and self.covers(t.after or t.given)]:
                    yield replace(plan, trials=inside)

    def _faults(self, own: RecordPlan, others: list[RecordPlan], answers: dict[str, Answer]) -> Iterator[str]:
        simplest_first = sorted(own.trials, key=lambda trial: complexity(trial.given))
        for trial in simplest_first:
            if trial.request in answers and (fault := fault_in_replies((answers[trial.request],))):
                yield f"for {show_values(trial.given)}, {fault.message}"
        for plan in others:
            for finding in (result := judge(plan, self.contract, answers)).findings:
                yield f"it fails the {plan.record.kind} {plan.record.id}, for {show_values(finding.trial.given)}"
            if result.unasked:
                yield "it stopped before it had been checked"
        if any(trial.request not in answers for trial in own.trials):
            yield "it stopped before it had answered"
        for other in self.planner.oracle.of_kind(Reference):
            if other is not self.reference:
                yield from self._differences(other, simplest_first, answers)

    def _differences(self, other: Reference, trials: list[Trial], answers: dict[str, Answer]) -> Iterator[str]:
        rival = Supplier(self.planner, other, self.options, self.progress)
        if shared := [trial for trial in trials if rival.covers(trial.given)]:
            [theirs] = rival.ask([RecordPlan(other, shared)]).answers
            for trial in shared:
                its = theirs.get(trial.request)
                if its and its.kind == "outputs" and not are_alike(answers[trial.request], its, self.contract.outputs):
                    yield f"it differs from the reference {other.id}, for {show_values(trial.given)}"
