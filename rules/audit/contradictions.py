"""Records that no program could satisfy together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from rules.audit.reasoning.facts import Fact, Point, Rule, Undecided, around, components
from rules.audit.reasoning.reasoner import Reasoner
from rules.audit.reasoning.replies import Reply
from rules.audit.reasoning.smallest import records_of, smallest_sets
from rules.audit.reasoning.survey import Survey, spaced
from rules.checking.spaces import complexity
from rules.contract.values import Values
from rules.language.evaluate import CannotEvaluate, OutputNotGiven, UnusableAnswer
from rules.oracle.oracle import Oracle
from rules.oracle.records import Record, Reference

MOST_SETS = 200
ROUNDS = 30  # Of asking the solver for an input that none of the answers found so far would serve.
NEARBY = 120  # Facts.


@dataclass(frozen=True)
class Step:
    """A record, where it comes into a contradiction. A relation's step has the changed input too."""

    record: Record
    given: Values
    after: Values | None = None


@dataclass(frozen=True)
class Contradiction:
    """No record of it can be spared. `shown_by` is the evaluator, having tried every answer, or else the solver."""

    steps: tuple[Step, ...]
    shown_by: str = "evaluator"

    @property
    def records(self) -> list[str]:
        return list(dict.fromkeys(step.record.id for step in self.steps))

    @property
    def given(self) -> Values:
        return self.steps[0].given


@dataclass(frozen=True)
class Contradictions:
    """Each one found is real. The search is `complete` if it is proved that there are no others.

    `limits` says why it is not, and `faults` names expressions that could not be evaluated.
    """

    found: tuple[Contradiction, ...]
    limits: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    examined: int = 0  # Inputs.

    @property
    def complete(self) -> bool:
        return not self.limits and not self.faults


SAMPLED = "Relations link more inputs than can be listed, so their chains were followed from the cases and a sample."
UNPROVED = "The solver could not prove that the assertions agree on every input, so a sample was tried."
UNSETTLED = "At some inputs the search could not tell whether the records can all be met."
UNLISTED = "There may be more sets than these, since the search for further ones was stopped."
REFERENCES = "A reference's answers are known only on the inputs that it is run on."


def contradictions(oracle: Oracle, *, seed: int = 0) -> Contradictions:
    """It runs no code, so a reference is held only to the limit that it puts on the search."""
    return search(Survey(oracle, seed).look_everywhere())


def search(survey: Survey, tick: Callable[[], object] = lambda: None) -> Contradictions:
    finder = Finder(survey, tick)
    finder.probe_rules()
    finder.examine(list(survey.network.points.values()))
    finder.examine_routes(survey.network.case_points)
    return finder.result()


class Finder:
    def __init__(self, survey: Survey, tick: Callable[[], object] = lambda: None, only_with: str = "") -> None:
        self.survey, self.network, self.tick, self.only_with = survey, survey.network, tick, only_with
        self.reasoner = Reasoner(self.network.outputs, floats=True)
        self.found: dict[frozenset[str], Contradiction] = {}
        self.limits: dict[str, None] = {}
        self._most_facts: dict[frozenset[str], int] = {}  # For each set of records that has been searched.
        if self.network.relations and not survey.is_whole:
            self.limits[SAMPLED] = None
        if self.network.oracle.of_kind(Reference):
            self.limits[REFERENCES] = None

    @contextmanager
    def unless_undecided(self, limit: str) -> Iterator[None]:
        try:
            yield
        except Undecided:
            self.limits[limit] = None

    def probe_rules(self, relations: Iterable[Rule] | None = None) -> None:
        """Have the solver add the inputs at which assertions conflict, with each other or across a relation."""
        if self.survey.is_whole:
            return
        if self.network.assertions and not self.survey.is_small:
            with self.unless_undecided(UNPROVED):
                self._probe(None)
        for relation in self.network.relations if relations is None else relations:
            with suppress(Undecided):
                self._probe(relation)

    def _probe(self, relation: Rule | None) -> None:
        from rules.audit.reasoning.anywhere import Anywhere  # z3 is slow to import.

        assertions = self.network.assertions
        anywhere = Anywhere(self.network, assertions, relation)
        anywhere.require(anywhere.is_checked)
        seen = []
        for _ in range(ROUNDS + 2 * len(assertions)):
            self.tick()
            if (points := anywhere.found()) is None:
                return
            if points in seen:
                break
            seen.append(points)
            facts = [fact for point in points for fact in point.facts if fact.rule]
            facts += [link for link in points[0].links if link.rule is relation and list(link.points) == points][-1:]
            if (replies := self.reasoner.solve(facts) if facts else {}) is None:
                self.limits[UNLISTED] = None
                anywhere.rule_out(self.reasoner.conflicts_among(facts)(facts) or facts, points)
            else:
                anywhere.rule_out_answers_like(self.reasoner.guesser, facts, points, replies)
        raise Undecided

    def examine(self, points: Sequence[Point]) -> None:
        for point in points:
            if point.unspecified or self.network.has_refusals:
                self.examine_outright(point)
        for number, facts in enumerate(components(points)):
            if not number % 2000:
                self.tick()
            self.examine_facts(facts)

    def examine_routes(self, cases: list[Point]) -> None:
        survey = self.survey
        starts = [] if survey.is_whole else spaced(cases, survey.reach.routed)
        for facts in survey.router.between(starts, survey.reach.steps):
            self.tick()
            self.examine_facts(facts)

    def examine_outright(self, point: Point) -> None:
        """What conflicts whatever the answer: an answer where none is required, or where the input must be refused."""
        cases = self.network.cases.get(self.network.key(point.given), [])
        for case in cases:
            if case.expect:
                for region in self.network.regions_over(point.given) if point.unspecified else ():
                    self.add(Contradiction((Step(case, point.given), Step(region, point.given))))
            for fact in [*point.facts, *point.links] if case.refused else ():
                self.add(Contradiction((Step(case, point.given), _step(fact))))

    def examine_facts(self, facts: list[Fact]) -> None:
        """The simplest parts first, so that a limit on the search costs only long chains."""
        if self.is_full or not self._is_wanted(facts) or not (troubles := self.reasoner.troubles(facts)):
            return
        links = [fact for fact in facts if len(fact.points) > 1]
        if links:
            alone = (point.facts for point in dict.fromkeys(fact.points[0] for fact in facts if len(fact.points) == 1))
            paired = ([*link.points[0].facts, link, *link.points[1].facts] for link in links)
            for parts in (alone, paired):
                for number, part in enumerate(parts):
                    if not number % 2000:
                        self.tick()
                    if not self.is_full and self._is_wanted(part) and self.reasoner.troubles(part):
                        self._enumerate(part)
        most = self.reasoner.most_facts
        if not self.reasoner.listed and min(len(facts), most) > NEARBY:
            self._enumerate_around(troubles, NEARBY, 12)
        if self.reasoner.listed or len(facts) <= most:
            self._enumerate(facts)
        else:
            self.limits[UNSETTLED] = None
            self._enumerate_around(troubles, most, 3)

    def _enumerate_around(self, troubles: list[Point], size: int, most: int) -> None:
        covered: set[Point] = set()
        for point in islice((point for point in troubles if point not in covered), most):
            self._enumerate(part := around([point], size))
            covered.update(fact.points[0] for fact in part[: size // 2])

    def _is_wanted(self, facts: list[Fact]) -> bool:
        """Rules that conflict at one input mostly do at thousands, and once is enough."""
        if not self.found and not self.only_with:
            return True
        ids = records_of(facts)
        return not self._is_known(ids, facts) and (not self.only_with or self.only_with in ids)

    def _is_known(self, ids: frozenset[str], facts: list[Fact]) -> bool:
        """Records that conflict may do so without one of them, where more of their facts come together."""
        return ids in self.found and (len(ids) == 1 or len(facts) <= self._most_facts.get(ids, 0))

    @property
    def is_full(self) -> bool:
        if len(self.found) >= MOST_SETS:
            self.limits[UNLISTED] = None
        return len(self.found) >= MOST_SETS

    def _enumerate(self, facts: list[Fact]) -> None:
        facts = [fact for fact in facts if not self._is_at_fault(fact)]
        ids = records_of(facts)
        if self.is_full or not facts or self._is_known(ids, facts):
            return
        self._most_facts[ids] = max(len(facts), self._most_facts.get(ids, 0))
        known = [each for each in self.found if each <= ids]
        self.tick()
        try:
            if not self.reasoner.listed and len(facts) > self.reasoner.most_facts:
                facts, self.limits[UNLISTED] = facts[: self.reasoner.most_facts], None
            for core in smallest_sets(facts, self.reasoner.conflicts_among(facts), known):
                known.append(records_of(core))
                if not self.reasoner.troubles(core):
                    raise Undecided  # The evaluator has the last word.
                self.add(Contradiction(_in_order(core), "evaluator" if self.reasoner.listed else "solver"))
                if self.is_full:
                    return
        except Undecided:
            self.limits[UNLISTED if known else UNSETTLED] = None

    def _is_at_fault(self, fact: Fact) -> bool:
        """A `then` that cannot be evaluated, whatever the answer, is a fault in the oracle and no contradiction."""
        guesser, errors = self.reasoner.guesser, []
        for outputs in (guesser.plain, guesser.unusual) if fact.rule else ():
            try:
                assert fact.rule
                fact.rule.then(fact.scene([Reply(self.network.outputs, outputs)] * len(fact.points)))
                return False
            except CannotEvaluate as error:
                errors.append(error)
            except (UnusableAnswer, OutputNotGiven):
                continue
        if errors:
            self.network.note_fault(fact.record, fact.points[0].given, errors[0])
        return bool(errors)

    def add(self, contradiction: Contradiction) -> None:
        """With each of its cases swapped for every other that says the same."""
        twins = self.network.twins
        options = [
            [step, *(replace(step, record=twin) for twin in twins.get(step.record.id, ()))]
            for step in contradiction.steps
        ]
        for steps in product(*options):
            if self.is_full:
                return
            self.found.setdefault(frozenset(step.record.id for step in steps), replace(contradiction, steps=steps))

    def result(self) -> Contradictions:
        found = [each for ids, each in self.found.items() if not any(other < ids for other in self.found)]
        found = [each for each in found if not self.only_with or self.only_with in each.records]
        found.sort(key=lambda each: (len(each.records), each.records))
        return Contradictions(
            tuple(found), tuple(self.limits), tuple(self.network.faults.values()), len(self.network.points)
        )


def _step(fact: Fact) -> Step:
    return Step(fact.record, *(point.given for point in fact.points))


def _in_order(core: list[Fact]) -> tuple[Step, ...]:
    """As a chain is read: from a case or the simplest input, along the links."""
    left = sorted(
        core,
        key=lambda fact: (bool(fact.rule), len(fact.points), _is_reached(fact, core), complexity(fact.points[0].given)),
    )
    ordered = [left.pop(0)]
    reached = set(ordered[0].points)
    while left:
        ordered.append(next((fact for fact in left if not reached.isdisjoint(fact.points)), left[0]))
        left.remove(ordered[-1])
        reached.update(ordered[-1].points)
    return tuple(map(_step, ordered))


def _is_reached(fact: Fact, core: list[Fact]) -> bool:
    return any(len(link.points) > 1 and link.points[1] is fact.points[0] for link in core)
