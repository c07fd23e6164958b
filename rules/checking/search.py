"""Inputs for a record whose space is too large to list: by chance first, then at the edges, then from the solver."""

from collections.abc import Callable
from random import Random

from rules.candidates.answers import request
from rules.checking.drawing import Drawer
from rules.checking.goals import goals
from rules.contract.fields import Field
from rules.contract.values import Value, Values, first_violation
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, UnusableAnswer, evaluator
from rules.language.solver import solve

ATTEMPTS_FOR_EACH = 10
BASES_FOR_AN_EDGE = 3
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
            any(self._is_met(way) or self._solve(way) for way in goal)
        self._fill(wanted, self._variation)
        return self.points

    def _fill(self, wanted: int, make: Callable[[], Values]) -> None:
        for _ in range(wanted * ATTEMPTS_FOR_EACH):
            if len(self.points) >= wanted:
                return
            self.offer(make())

    def _variation(self) -> Values:
        name = self.random.choice(list(self.fields))
        return self.random.choice(self.points) | {name: self.drawer.value(self.fields[name])}

    def _try_edges(self) -> None:
        for name, spec in self.fields.items():
            for edge in self.drawer.edges(spec):
                any(self.offer(self.random.choice(self.points) | {name: edge}) for _ in range(BASES_FOR_AN_EDGE))

    def _is_met(self, condition: t.Node) -> bool:
        test = evaluator(condition)
        for point in self.points:
            try:
                if test(point) is True:
                    return True
            except (CannotEvaluate, UnusableAnswer):
                continue  # A goal lifts a condition out from behind whatever guarded it.
        return False

    def _solve(self, condition: t.Node) -> bool:
        self._solver_calls += 1
        found = solve(self.fields, [*self.required, condition]) if self._solver_calls <= MAX_SOLVER_CALLS else None
        if found is None:
            return False
        return any(self.offer(self.drawer.values(self.fields) | found) for _ in range(ATTEMPTS_FOR_EACH))
