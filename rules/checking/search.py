"""Inputs for a record whose space is too large to list: by chance first, then at the edges, then from the solver."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random

from rules.candidates.answers import request
from rules.checking.drawing import Drawer
from rules.checking.goals import Goal, goals
from rules.contract.fields import Field
from rules.contract.values import Value, Values, first_violation
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, Evaluator, UnusableAnswer, evaluator
from rules.language.solver import Budget, solve

ATTEMPTS_FOR_EACH = 10
BASES_FOR_AN_EDGE = 3
POINTS_FOR_A_GOAL = 4
MAX_GOALS = 1000
STEPS_FOR_A_GOAL, STEPS_FOR_ALL_GOALS = 200_000, 8_000_000


class Search:
    """`useful` says whether a point gives the record something to check. `required` says the same to the solver."""

    def __init__(
        self,
        fields: dict[str, Field],
        required: list[t.Node],
        useful: Callable[[Values], bool],
        constants: list[Value],
        seed: str,
    ) -> None:
        self.fields, self.required, self.useful = fields, required, useful
        self.random = Random(seed)
        self.drawer = Drawer(self.random, constants)
        self.points: list[Values] = []
        self.budget = Budget(STEPS_FOR_A_GOAL, STEPS_FOR_ALL_GOALS)
        self.was_cut_short = False
        self._seen: set[str] = set()

    def offer(self, point: Values) -> bool:
        key = request(self.fields, point)
        if key in self._seen:
            return False
        self._seen.add(key)
        if first_violation(self.fields, point) or not self.useful(point):
            return False
        self.points.append(point)
        return True

    def run(self, wanted: int, conditions: list[t.Node], max_goals: int = MAX_GOALS) -> list[Values]:
        """About `wanted` points, and those that the goals for `conditions` call for."""
        self._fill(wanted, lambda: self.drawer.values(self.fields))
        if not self.points and not self._solve(t.TRUE, Budget()):
            return []
        self._try_edges()
        wanted_goals = goals(conditions, self.fields)
        for goal in islice(wanted_goals, max_goals):
            self._pursue(goal)
        self.was_cut_short = self.budget.left <= 0 or next(wanted_goals, None) is not None
        self._fill(wanted, lambda: self._variation(self.points))
        return self.points

    def solved(self, condition: t.Node) -> list[Values]:
        """A point from the solver that meets the condition, if it finds one."""
        self._solve(condition, Budget())
        return self.points

    def _fill(self, wanted: int, make: Callable[[], Values]) -> None:
        for _ in range(wanted * ATTEMPTS_FOR_EACH):
            if len(self.points) >= wanted:
                return
            self.offer(make())

    def _variation(self, points: list[Values], kept: set[str] | None = None) -> Values:
        """One of the points with a field drawn again, and perhaps any that are not to be `kept`."""
        names = [self.random.choice(list(self.fields))]
        names += [name for name in self.fields if kept is not None and name not in kept and self.random.random() < 0.5]
        return self.random.choice(points) | {name: self.drawer.value(self.fields[name]) for name in names}

    def _try_edges(self) -> None:
        for name, spec in self.fields.items():
            for edge in self.drawer.edges(spec):
                any(self.offer(self.random.choice(self.points) | {name: edge}) for _ in range(BASES_FOR_AN_EDGE))

    def _pursue(self, goal: Goal) -> None:
        """Have a few points that meet it, since one alone may be answered rightly by luck."""
        for way in goal:
            holds = partial(_holds, evaluator(way))
            met = list(islice(filter(holds, self.points), POINTS_FOR_A_GOAL))
            if not met and self._solve(way, self.budget):
                met = list(filter(holds, self.points[-1:]))
            if met:
                named = t.names_in(way)
                for _ in range(POINTS_FOR_A_GOAL * ATTEMPTS_FOR_EACH):
                    if (
                        len(met) < POINTS_FOR_A_GOAL
                        and holds(point := self._variation(met, named))
                        and self.offer(point)
                    ):
                        met.append(point)
                return

    def _solve(self, condition: t.Node, budget: Budget) -> bool:
        """Once there is a point, it supplies the fields that have no bearing on the condition."""
        required = self._bearing_on(condition) if self.points else self.required
        found = solve(self.fields, [*required, condition], budget)
        if found is None:
            return False
        others = partial(self.random.choice, self.points) if self.points else partial(self.drawer.values, self.fields)
        return any(self.offer(others() | found) for _ in range(ATTEMPTS_FOR_EACH))

    def _bearing_on(self, condition: t.Node) -> list[t.Node]:
        parts = [(part, t.names_in(part) & self.fields.keys()) for part in t.conjuncts(t.all_of(*self.required))]
        linked = t.names_in(condition)
        while more := {name for _, names in parts if names & linked for name in names} - linked:
            linked |= more
        return [part for part, names in parts if names & linked]


def _holds(test: Evaluator, point: Values) -> bool:
    try:
        return test(point) is True
    except (CannotEvaluate, UnusableAnswer):
        return False  # A goal lifts a condition out from behind whatever guarded it.
