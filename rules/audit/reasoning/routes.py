"""Chains that take several relations in turn, between inputs that differ in more than one of them changes.

A route's links are kept out of the network. There they would join its parts into one, too large to put to the solver.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import chain, zip_longest
from random import Random

from rules.audit.reasoning.exploring import LONGEST_WALK, Explorer, all_if_few, position
from rules.audit.reasoning.facts import Fact, Point, Rule
from rules.audit.reasoning.network import key_maker
from rules.audit.reasoning.replies import frozen
from rules.checking.drawing import Drawer
from rules.contract.numbers import size
from rules.contract.values import Value, Values
from rules.language import tree as t
from rules.language.evaluate import Evaluator, evaluator

WINDOW = 60  # Cases on each side of an input, along the first amount or date that a relation changes.
MOST_ENDS = 24

_Wish = tuple[str, Evaluator, list[Value]]  # A condition on one input, and values on either side of it.


class Router:
    def __init__(self, explorer: Explorer) -> None:
        self.network, self.movers = explorer.network, explorer.movers
        self.is_needed = len({tuple(mover.rule.changes) for mover in self.movers}) > 1
        inputs = self.network.inputs
        self._changed = [name for name in inputs if any(name in mover.rule.changes for mover in self.movers)]
        self._group = key_maker(inputs, [name for name in inputs if name not in self._changed])
        self._axis = next((mover.axis for mover in self.movers if mover.axis), "")
        self.steps = 0  # Tried so far.

    def between(self, points: Iterable[Point], steps: int) -> Iterator[list[Fact]]:
        """Routes from the points, in about so many steps in all. Pairs that differ in a rare way go first."""
        alike: dict[Hashable, list[tuple[float, int, Point, Point]]] = {}
        seen: set[frozenset[Point]] = set()
        for point in points if self.is_needed else ():
            for kind, (distance, end) in self._ends(point).items():
                if (pair := frozenset((point, end))) not in seen:
                    seen.add(pair)
                    alike.setdefault(kind, []).append((distance, len(seen), point, end))
        last = self.steps + steps
        in_turn = chain.from_iterable(zip_longest(*sorted(map(sorted, alike.values()), key=lambda e: (len(e), e[0]))))
        for _, _, start, end in filter(None, in_turn):
            if self.steps >= last:
                return
            if links := self._links(start.given, end.given) or self._links(end.given, start.given):
                passed = dict.fromkeys(point for link in links for point in link.points)
                yield [*(fact for point in passed for fact in point.facts), *links]

    def _ends(self, point: Point) -> dict[Hashable, tuple[float, Point]]:
        """For each way in which a case or an assertion may lie from it, and differ in its answer, the nearest."""
        line = self._lines.get(self._group(point.given), [])
        at = bisect_left(line, self._along(point), key=self._along)
        cases = [(other, self._says(point, other)) for other in line[max(at - WINDOW, 0) : at + WINDOW]]
        found: dict[Hashable, tuple[float, Point]] = {}
        for other, says in (*cases, *self._nearest_under_assertions(point)):
            ways = tuple(_way(point.given[name], other.given[name]) for name in self._changed)
            distance = sum(self._gap(name, point.given[name], other.given[name]) for name in self._changed)
            if other is not point and distance < found.get((ways, says), (distance + 1,))[0]:
                found[ways, says] = distance, other
        return dict(sorted(found.items(), key=lambda each: each[1][0])[:MOST_ENDS])

    @cached_property
    def _lines(self) -> dict[Hashable, list[Point]]:
        lines: dict[Hashable, list[Point]] = {}
        for point in self.network.case_points:
            lines.setdefault(self._group(point.given), []).append(point)
        return {group: sorted(points, key=self._along) for group, points in lines.items()}

    def _along(self, point: Point) -> Value:
        return position(point.given.get(self._axis)) or 0

    def _says(self, point: Point, other: Point) -> Hashable:
        own = _expected(point)
        return tuple((name, _way(own.get(name), value)) for name, value in _expected(other).items())

    @cached_property
    def _spans(self) -> dict[str, Value]:
        held = {name: [position(each.given[name]) or 0 for each in self.network.case_points] for name in self._changed}
        return {name: max(values, default=0) - min(values, default=0) for name, values in held.items()}

    def _gap(self, name: str, one: Value, other: Value) -> float:
        """Up to 1."""
        start, end = position(one), position(other)
        if one == other or start is None or end is None:
            return one != other
        return float(size(end - start) / max(self._spans[name], size(end - start)))

    @cached_property
    def _wishes(self) -> dict[Rule, list[_Wish]]:
        wishes: dict[Rule, list[_Wish]] = {rule: [] for rule in self.network.assertions}
        for rule, its in wishes.items():
            for condition in t.conjuncts(rule.claim.when):
                match list(t.names_in(condition)):
                    case [name] if name in self._changed:
                        spec = self.network.inputs[name]
                        few = [each[name] for each in all_if_few({name: spec})]
                        values = few or Drawer(Random(0), t.constants_in(condition)).edges(spec)
                        its.append((name, evaluator(condition), values))
        return wishes

    def _nearest_under_assertions(self, point: Point) -> Iterator[tuple[Point, Hashable]]:
        network = self.network
        for rule, wishes in self._wishes.items():
            given = point.given
            for name, test, values in wishes:
                if not network.holds(rule.record, test, given):
                    meeting = [each for each in values if network.holds(rule.record, test, given | {name: each})]
                    nearest = min(meeting, key=lambda each: _apart(given[name], each), default=given[name])
                    given = given | {name: nearest}
            if given != point.given and network.accepts(given) and network.holds(rule.record, rule.when, given):
                yield network.point(given), rule

    def _links(self, here: Values, end: Values) -> list[Fact]:
        """Each relation takes the inputs that it changes all the way, forwards or backwards. Empty if none do."""
        links: list[Fact] = []
        while here != end:
            for changes in dict.fromkeys(tuple(mover.rule.changes) for mover in self.movers):
                corner = here | {name: end[name] for name in changes}
                if corner != here and (leg := self._leg(here, corner, changes)):
                    links, here = links + leg, corner
                    break
            else:
                return []
        return links

    def _leg(self, here: Values, corner: Values, changes: tuple[str, ...]) -> list[Fact]:
        links: list[Fact] = []
        self.steps += 1
        for mover in self.movers if self.network.accepts(corner) else ():
            for start, goal in ((here, corner), (corner, here)) if tuple(mover.rule.changes) == changes else ():
                path = mover.path(start, goal, LONGEST_WALK)
                self.steps += len(path)
                links += path if path and path[-1].points[1].given == goal else []
        return links


def _expected(point: Point) -> Values:
    return {name: each.values[0] for fact in point.facts if not fact.rule for name, each in fact.case.expect.items()}


def _way(one: Value, other: Value) -> Hashable:
    start, end = position(one), position(other)
    if start is not None and end is not None:
        return (end > start) - (end < start)
    return 0 if one == other else (frozen(one), frozen(other))


def _apart(one: Value, other: Value) -> Value:
    start, end = position(one), position(other)
    return 0 if start is None or end is None else size(end - start)
