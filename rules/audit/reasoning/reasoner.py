"""Questions about some facts, answered by the cheapest means that settles them: listing, guessing or the solver."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from rules.audit.reasoning.facts import Fact, Point, Undecided, by_point
from rules.audit.reasoning.guessing import Guesser, neighbours
from rules.audit.reasoning.listed import list_answers
from rules.audit.reasoning.replies import Reply, has_part
from rules.contract.fields import Field

if TYPE_CHECKING:
    from rules.audit.reasoning.solving import Problem

MOST_FACTS = 700  # In one question to the solver.
MOST_IF_RELATIVE = 50  # Each step under a relative tolerance lengthens the solver's fractions, which its limit ignores.
EFFORT = 12_000  # Facts translated, in all.
_EFFORT_TO_START = 10

Conflict = Callable[[Sequence[Fact]], list[Fact] | None]


class Reasoner:
    """Where it cannot tell, a method raises `Undecided`. With `floats`, answers may be binary floats."""

    def __init__(self, outputs: dict[str, Field], *, floats: bool = False, effort: int = EFFORT) -> None:
        self.outputs, self.floats, self.effort = outputs, floats, effort
        self.listed, self.guesser = list_answers(outputs), Guesser(outputs, floats=floats)
        is_relative = has_part(outputs, lambda part: bool(part.relative_tolerance))
        self.most_facts = MOST_IF_RELATIVE if is_relative else MOST_FACTS
        self._alone: dict[Hashable, bool] = {}

    def problem(self, facts: Sequence[Fact]) -> "Problem":
        from rules.audit.reasoning.solving import Problem  # z3 is slow to import, and small oracles never need it.

        if len(facts) > self.most_facts or self.effort <= 0:
            raise Undecided
        self.effort -= len(facts) + _EFFORT_TO_START
        return Problem(self.outputs, facts, floats=self.floats)

    def troubles(self, facts: Sequence[Fact]) -> list[Point]:
        """Points near which the facts may conflict, found without the solver. If there are none, all can be met."""
        if not self.listed:
            return self.guesser.attempt(facts)[1]
        try:
            return [fact.points[-1] for fact in (self.listed.conflict(facts) or ())[-1:]]
        except Undecided:
            return [facts[0].points[0]]

    def conflicts_among(self, facts: Sequence[Fact]) -> Conflict:
        """A function that takes some of the facts, and gives some that cannot be met together, or None."""
        if self.listed:
            return self.listed.conflict
        problem = self.problem(facts)

        def conflict(some: Sequence[Fact]) -> list[Fact] | None:
            if (core := problem.conflict(some)) is None and len(some) == len(facts):
                problem.replies(some)  # What has no translation is taken to hold, so the evaluator must agree.
            return core

        return conflict

    def solve(self, facts: Sequence[Fact]) -> dict[Point, Reply] | None:
        """Answers that the evaluator finds to meet the facts, or None if there can be none."""
        if self.listed:
            return self.listed.solve(facts)
        replies, troubles = self.guesser.attempt(facts)
        if not troubles:
            return replies
        problem = self.problem(facts)
        return None if problem.conflict(facts) else problem.replies(facts)

    def pinned(self, facts: Sequence[Fact], wanted: Sequence[Point]) -> tuple[set[Point], bool]:
        """Which of the wanted points have only one answer, and whether it is certain that the rest have more."""
        if self.listed:
            return self.listed.pinned(facts, wanted)
        is_alone = all(len(fact.points) == 1 for fact in facts) and len(wanted) == 1
        key = is_alone and tuple(fact.signature for fact in facts)
        if key in self._alone:
            return set(wanted if self._alone[key] else ()), True
        pins = self.guesser.pins(facts)
        left = [point for point in wanted if len(pins[point]) < len(self.outputs)]
        pinned, is_certain = set(wanted).difference(left), False
        with suppress(Undecided):
            pinned.update(self._solver_pinned(facts, left) if left else ())
            is_certain = True
            if key:
                self._alone[key] = bool(pinned)
        return pinned, is_certain

    def _solver_pinned(self, facts: Sequence[Fact], left: list[Point]) -> list[Point]:
        if (replies := self.solve(facts)) is None:
            return []
        touching, first = by_point(facts), replies[facts[0].points[0]].outputs
        nearby = [
            first | {name: near} for name, spec in self.outputs.items() for near in neighbours(spec, first[name])[:2]
        ]
        for start in (*nearby[:4], self.guesser.unusual):
            others, troubles = self.guesser.attempt(facts, start) if left else ({}, [])
            left = [point for point in left if troubles or others[point].seen == replies[point].seen]
        left = [point for point in left if not self._can_move(point, touching[point], replies)]
        problem = self.problem(facts) if left else None
        while left and problem and (free := problem.could_differ(left, replies)):
            problem.replies(facts)
            left = [point for point in left if point not in free]
        return left

    def _can_move(self, point: Point, facts: list[Fact], replies: dict[Point, Reply]) -> bool:
        """Whether a nearby answer would do there, with all else as it is."""
        own = replies[point]
        try:
            for name, spec in self.outputs.items():
                for value in neighbours(spec, own.outputs[name]):
                    replies[point] = Reply(self.outputs, own.outputs | {name: value})
                    if replies[point].seen != own.seen and not self.guesser.failing(facts, replies):
                        return True
            return False
        finally:
            replies[point] = own
