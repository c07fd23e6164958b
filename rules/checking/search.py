"""Inputs for a record whose space is too large to list: by chance first, then at the edges, then from the solver."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random

from rules.candidates.answers import request
from rules.checking.drawing import Drawer
from rules.checking.goals import goals
from rules.contract.fields import Field
from rules.contract.values import Value, Values, first_violation
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, Evaluator, UnusableAnswer, evaluator
from rules.language.solver import solve

ATTEMPTS_FOR_EACH = 10
BASES_FOR_AN_EDGE = 3
POINTS_FOR_A_GOAL = 4
MAX_SOLVER_CALLS = 150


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
        self._seen: set[str] = set()
        self._solver_calls = 0

    def offer(self, point: Values) -> bool:
        key = request(self.fields, point)
        if key in self._seen:
            return False
        self._seen.add(key)
        if first_violation(self.fields, point) or not self.useful(point):
            return False
        self.points.append(point)
        return True

    def run(self, wanted: int, conditions: list[t.Node]) -> list[Values]:
        """About `wanted` points, and those that the goals for `conditions` call for."""
        self._fill(wanted, lambda: self.drawer.values(self.fields))
        if not self.points and not self._solve(t.TRUE):
            return []
        self._try_edges()
        for goal in goals(conditions, self.fields):
            any(map(self._meet, goal))
        self._fill(wanted, lambda: self._variation(self.points))
        return self.points

    def _fill(self, wanted: int, make: Callable[[], Values]) -> None:
        for _ in range(wanted * ATTEMPTS_FOR_EACH):
            if len(self.points) >= wanted:
                return
            self.offer(make())

    def _variation(self, points: list[Values]) -> Values:
        name = self.random.choice(list(self.fields))
        return self.random.choice(points) | {name: self.drawer.value(self.fields[name])}

    def _try_edges(self) -> None:
        for name, spec in self.fields.items():
            for edge in self.drawer.edges(spec):
                any(self.offer(self.random.choice(self.points) | {name: edge}) for _ in range(BASES_FOR_AN_EDGE))

    def _meet(self, condition: t.Node) -> bool:
        """Have a few points that meet the condition, since one alone may be answered rightly by luck."""
        holds = partial(_holds, evaluator(condition))
        met = list(islice(filter(holds, self.points), POINTS_FOR_A_GOAL))
        if not met and self._solve(condition):
            met = list(filter(holds, self.points[-1:]))
        for _ in range(POINTS_FOR_A_GOAL * ATTEMPTS_FOR_EACH if met else 0):
            if len(met) < POINTS_FOR_A_GOAL and holds(point := self._variation(met)) and self.offer(point):
                met.append(point)
        return bool(met)

    def _solve(self, condition: t.Node) -> bool:
        self._solver_calls += 1
        found = solve(self.fields, [*self.required, condition]) if self._solver_calls <= MAX_SOLVER_CALLS else None
        if found is None:
            return False
        return any(self.offer(self.drawer.values(self.fields) | found) for _ in range(ATTEMPTS_FOR_EACH))


def _holds(test: Evaluator, point: Values) -> bool:
    try:
        return test(point) is True
    except (CannotEvaluate, UnusableAnswer):
        return False  # A goal lifts a condition out from behind whatever guarded it.
