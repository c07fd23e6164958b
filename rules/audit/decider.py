"""Whether the oracle already decides an input."""

from collections.abc import Sequence
from functools import cached_property

from rules.audit.reasoning.exploring import all_if_few
from rules.audit.reasoning.facts import Fact, Point, around, components
from rules.audit.reasoning.reasoner import Reasoner
from rules.audit.reasoning.replies import without_tolerance
from rules.audit.reasoning.survey import Survey
from rules.contract.values import Values
from rules.language.evaluate import Evaluator, evaluator
from rules.oracle.oracle import Oracle
from rules.oracle.records import Question, Record, Reference

DECIDED, IN_QUESTION, UNSPECIFIED, UNDECIDED = STATUSES = ("decided", "in_question", "unspecified", "undecided")
SPREAD, STEPS, NEARBY = 6, 120, 250  # How far relations are followed from one input: in points, steps and facts.


class Decider:
    """An input is decided where the oracle allows one answer at most, tolerance and optional outputs aside.

    Build it once for an oracle. `is_certain` turns false once the solver has left some input's status in doubt.
    """

    def __init__(self, oracle: Oracle, seed: int = 0) -> None:
        self.survey = Survey(without_tolerance(oracle), seed)
        self.network, self.is_certain = self.survey.network, True
        self.reasoner = Reasoner(self.network.outputs, effort=4000)
        self._references, self._questions = self._regions(Reference), self._regions(Question)
        self._is_decided: dict[Point, bool] = {}

    def _regions(self, kind: type[Reference | Question]) -> list[tuple[Record, Evaluator]]:
        return [
            (record, evaluator(self.network.rulebook.region(record))) for record in self.network.oracle.of_kind(kind)
        ]

    def status(self, given: Values) -> str:
        """The first of STATUSES that fits an input which the contract accepts."""
        point = self.network.point(given)
        if point not in self._is_decided:
            self._settle([point], point.facts)
            if not self._is_decided[point] and self.network.relations and not point.unspecified:
                self._follow_relations(point)
        if self._is_decided[point] or (not point.unspecified and self._first(self._references, given)):
            return DECIDED
        return IN_QUESTION if self.question(given) else UNSPECIFIED if point.unspecified else UNDECIDED

    def question(self, given: Values) -> str | None:
        return self._first(self._questions, given)

    def _first(self, regions: list[tuple[Record, Evaluator]], given: Values) -> str | None:
        return next((record.id for record, covers in regions if self.network.holds(record, covers, given)), None)

    @cached_property
    def _changed(self) -> list[str]:
        return [name for name in self.network.inputs if any(name in rule.changes for rule in self.network.relations)]

    @cached_property
    def _settings(self) -> list[Values]:
        """Every way to set the inputs that relations change, where those are few."""
        return all_if_few({name: self.network.inputs[name] for name in self._changed}, 130)

    @cached_property
    def _fills_whole(self) -> bool:
        return all(all_if_few(rule.claim.extras, 1000 // len(self._settings)) for rule in self.network.relations)

    def _follow_relations(self, point: Point) -> None:
        survey, givens = self.survey, [point.given | setting for setting in self._settings]
        if givens and self._fills_whole and survey.explorer.fill(givens, 1000):
            self.settle_all([self.network.point(given) for given in givens if self.network.accepts(given)])
        else:
            most = self.reasoner.most_facts
            facts = dict.fromkeys(around([survey.look_near(point.given, SPREAD, STEPS)], min(NEARBY, most)))
            for route in survey.router.between([point], 2 * STEPS):
                facts |= dict.fromkeys(route) if len(facts) + len(route) <= most else {}
            self._settle([point], list(facts))

    def settle_all(self, points: Sequence[Point]) -> None:
        """For points that have all their links already."""
        self._is_decided.update(dict.fromkeys(points, self._has_one_answer))
        for facts in components(points):
            self._settle(list(dict.fromkeys(point for fact in facts for point in fact.points)), facts)

    @cached_property
    def _has_one_answer(self) -> bool:
        return bool(self.reasoner.listed and len(self.reasoner.listed.replies) == 1)

    def _settle(self, points: list[Point], facts: list[Fact]) -> None:
        pinned, is_certain = self.reasoner.pinned(facts, points) if facts else (set(), True)
        self.is_certain &= is_certain
        for point in points:
            self._is_decided[point] = point in pinned or self._has_one_answer or self.network.is_refused(point)
