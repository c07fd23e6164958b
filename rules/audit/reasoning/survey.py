"""Which inputs to look at: all of a small contract's, or else those near the cases and a sample for each rule."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property

from rules.audit.reasoning.exploring import Explorer
from rules.audit.reasoning.facts import Point, Rule
from rules.audit.reasoning.network import Network
from rules.audit.reasoning.routes import Router
from rules.checking.plan import Planner, Trial
from rules.checking.spaces import complexity, every_input, is_small
from rules.contract.values import Values
from rules.errors import InputError
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case, Record, Unspecified

Plans = dict[Hashable, list[Trial]]  # Surveys of one rulebook may share these, which are slow to make.


@dataclass(frozen=True)
class Reach:
    """How far to look beyond one step from each case."""

    generated: int = 40  # Inputs for each rule.
    goals: int = 12  # Boundaries that the solver seeks for each rule.
    spread: int = 600  # Points from which every relation is followed both ways.
    steps: int = 8000  # Along relations, towards other cases and the assertions' boundaries.
    routed: int = 2000  # Cases from which several relations are taken in turn.


def spaced(points: list[Point], count: int) -> list[Point]:
    return points[:: -(-len(points) // count) or 1]


class Survey:
    """A network with facts to reason about. It `is_whole` if it has every fact there is."""

    def __init__(self, oracle: Oracle, seed: int = 0, reach: Reach | None = None, plans: Plans | None = None) -> None:
        self.plans = plans
        self.network, self.seed, self.reach = Network(oracle), seed, reach or Reach()
        self.explorer = Explorer(self.network, seed)
        self.router = Router(self.explorer)
        self.is_small, self.is_whole = is_small(self.network.inputs), False

    def look_everywhere(self, tick: Callable[[], object] = lambda: None) -> "Survey":
        network, explorer, reach = self.network, self.explorer, self.reach
        cases = network.case_points
        self.is_whole = not network.rules or (self.is_small and explorer.fill(every_input(network.inputs)))
        tick()
        if not self.is_whole:
            tried = [point for rule in network.rules for point in self.try_out(rule)]
            tick()
            explorer.link_cases()
            tick()
            explorer.walk_from(spaced(cases, reach.spread), reach.steps, landmarks=False)
            explorer.walk_from(spaced(cases, reach.spread), reach.steps, nearest=0)
            explorer.spread(spaced(cases, reach.spread), reach.spread)
            explorer.spread(spaced(tried, reach.spread // 2), reach.spread, depth=4)
        return self

    @cached_property
    def _planner(self) -> Planner:
        oracle = self.network.oracle
        rules = replace(oracle, records=tuple(record for record in oracle.records if type(record) is not Case))
        return Planner(rules, self.seed, self.reach.generated, self.reach.goals)

    def _trials(self, record: Record) -> list[Trial]:
        if self.plans is None:
            return self._planner.plan(record).trials
        oracle = self.network.oracle
        key = (
            self.seed,
            self.reach,
            *(each.digest(oracle.contract) for each in (record, *oracle.of_kind(Unspecified))),
        )
        if key not in self.plans:
            self.plans[key] = self._planner.plan(record).trials
        return self.plans[key]

    def try_out(self, rule: Rule) -> list[Point]:
        """Add inputs that the rule applies to, chosen as `check` chooses them."""
        network = self.network
        if is_small(network.inputs | rule.claim.extras):
            return []
        try:
            trials = self._trials(rule.record)
        except InputError as error:
            network.faults.setdefault(rule.record.id, str(error))
            return []
        points = []
        for trial in sorted(trials, key=lambda trial: complexity(trial.given)):
            points.append(network.point(trial.given))
            if rule.claim.paired:
                network.link(rule, points[-1], {name: trial.extras[name] for name in rule.claim.extras})
        return points

    def look_near(self, given: Values, spread: int, steps: int) -> Point:
        point = self.network.point(given)
        if not self.is_whole:
            self.explorer.walk_from([point], steps, landmarks=False)
            self.explorer.walk_from([point], steps, nearest=0)
            self.explorer.spread([point], spread)
        return point
