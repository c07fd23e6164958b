"""Following relations from an input: forwards, backwards, and along a varying step to the cases beside it."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from datetime import date, timedelta
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from random import Random

from rules.audit.reasoning.facts import Fact, Point, Rule
from rules.audit.reasoning.network import Network, key_maker
from rules.audit.reasoning.replies import plainest
from rules.checking.drawing import Drawer
from rules.checking.spaces import SMALL, every_input, is_small
from rules.contract.fields import Field
from rules.contract.numbers import Number, is_number, simplest, size
from rules.contract.values import Value, Values, first_violation, violation
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, UnusableAnswer
from rules.oracle.edits import ITEM

FEW = 12  # So many values of a field are all tried.
LONGEST_WALK = 200


def position(value: Value) -> Number | None:
    return value.toordinal() if isinstance(value, date) else value if is_number(value) else None


def all_if_few(fields: dict[str, Field], most: int = FEW) -> list[Values]:
    """Every way to fill the fields, or none if there are more than that."""
    every = list(islice(every_input(fields), most + 1)) if is_small(fields) else []
    return every if len(every) <= most else []


class Mover:
    """One relation's ways of getting from an input to others. Each guess is tried by applying the relation."""

    def __init__(self, network: Network, rule: Rule, drawer: Drawer) -> None:
        self.network, self.rule, self.drawer, self.extras = network, rule, drawer, rule.claim.extras
        inputs, change = network.inputs, rule.claim.change
        self.axis = next((name for name in rule.changes if inputs[name].type in ("integer", "number", "date")), "")
        self.group = key_maker(inputs, [name for name in inputs if name not in rule.changes])
        self.is_plain_step = len(self.extras) == 1 and any(
            change.get(self.axis) == t.Arithmetic(sign, t.Name(self.axis), t.Name(name))
            for name in self.extras
            for sign in "+-"
        )

    @cached_property
    def usual_extras(self) -> list[Values]:
        """The smallest step first, and the largest last."""
        if every := all_if_few(self.extras):
            return every
        ends = {name: self._ends(spec) for name, spec in self.extras.items()}
        return [{name: values[end] for name, values in ends.items()} for end in (0, -1)]

    def _ends(self, spec: Field) -> list[Value]:
        if not spec.is_numeric:
            return [self.drawer.value(spec), self.drawer.value(spec)]
        steps = [value for value in (1, spec.min, -1, spec.max) if value and not violation(spec, value)]
        return [steps[0], spec.max or steps[-1]] if steps else [plainest(spec)]

    def forward(self, point: Point) -> Iterator[Point]:
        for extras in self.usual_extras:
            yield from (link.points[1] for link in self.network.link(self.rule, point, extras))

    def backward(self, point: Point) -> Iterator[Point]:
        network = self.network
        for extras in self.usual_extras:
            for values in islice(
                product(*(self._earlier(name, point.given, extras) for name in self.rule.changes)), 30
            ):
                given = point.given | dict(zip(self.rule.changes, values, strict=True))
                if not first_violation(network.inputs, given) and network.accepts(given):
                    if (edit := self.rule.claim.edit) and edit.do == "add" and point.given[edit.list]:
                        extras = extras | {ITEM: point.given[edit.list][-1]}
                    if self._reaches(given, point, extras):
                        network.link(self.rule, earlier := network.point(given), extras)
                        yield earlier

    def _reaches(self, given: Values, target: Point, extras: Values) -> bool:
        return any(after == target.given for after, _ in self.network.changed(self.rule, given, extras))

    def _earlier(self, name: str, given: Values, extras: Values) -> list[Value]:
        """What the input may have been before the change."""
        now, claim = given[name], self.rule.claim
        if name in claim.set:
            return self._values[name] if claim.set[name] == now else []
        if isinstance(now, tuple):
            return [now[:-1]] if claim.edit and claim.edit.do == "add" else []
        try:
            later = next(self.rule.changer.apply(given | extras), (given,))[0][name]
        except (CannotEvaluate, UnusableAnswer):
            return []
        if later == now:
            return self._values[name]
        if is_number(now) and is_number(later):
            return [simplest(2 * now - later), later, *([simplest(Fraction(now * now) / later)] if later else [])]
        if isinstance(now, date) and isinstance(later, date) and 1000 < min(now, later).year <= now.year < 5000:
            return [now + (now - later) + timedelta(days) for days in (0, -1, 1)] if later.year < 2 * now.year else []
        if isinstance(now, str) and isinstance(later, str) and later.startswith(now):
            return [now.removesuffix(later[len(now) :])]
        return [later]

    @cached_property
    def _values(self) -> dict[str, list[Value]]:
        specs = {name: self.network.inputs[name] for name in self.rule.changes}
        return {
            name: [each[name] for each in all_if_few({name: spec})] or self.drawer.edges(spec)[:FEW]
            for name, spec in specs.items()
        }

    @cached_property
    def lines(self) -> dict[Hashable, list[tuple[Number, int, Values]]]:
        """The cases' inputs that differ only in what the relation changes, in order along its axis."""
        lines: dict[Hashable, list[tuple[Number, int, Values]]] = {}
        network = self.network
        for number, cases in enumerate(network.cases.values() if self.axis or self.extras else ()):
            given = network.rulebook.given(cases[0])
            lines.setdefault(self.group(given), []).append((self._along(given), number, given))
        for line in lines.values():
            line.sort()
        return lines

    def _along(self, given: Values) -> Number:
        return position(given.get(self.axis)) or 0

    def beside(self, point: Point, count: int) -> list[Point]:
        """The nearest cases on each side."""
        line = self.lines.get(self.group(point.given), [])
        at = bisect_left(line, (self._along(point.given),))
        near = (self.network.point(given) for _, _, given in line[max(at - count, 0) : at + count + 1])
        return [other for other in near if other is not point]

    def landmarks(self, point: Point, constants: list[Value]) -> Iterator[Point]:
        """The same input, moved along the axis to where an assertion may begin or cease to apply."""
        if self.axis and self.network.assertions and position(point.given[self.axis]) is not None:
            spec = self.network.inputs[self.axis]
            for edge in Drawer(Random(0), constants).edges(spec)[: 2 * FEW]:
                given = point.given | {self.axis: edge}
                if position(edge) is not None and given != point.given and self.network.accepts(given):
                    yield self.network.point(given)

    def join(self, start: Point, end: Point) -> bool:
        """Link the two, if one application of the relation can do it."""
        for extras in self._extras_between(start.given, end.given):
            if (self.is_plain_step and len(self.rule.changes) == 1) or self._reaches(start.given, end, extras):
                links = self.network.link(self.rule, start, extras)
                if any(link.points[1] is end for link in links):
                    return True
        return False

    def _extras_between(self, start: Values, end: Values) -> Iterator[Values]:
        if self.is_plain_step:
            [(name, spec)], gap = self.extras.items(), simplest(self._along(end) - self._along(start))
            step = -gap if getattr(self.rule.claim.change[self.axis], "operator", "") == "-" else gap
            yield from [] if violation(spec, step) else [{name: step}]
            return
        options = [_guesses(spec, start, end, self.rule.changes, self.network.inputs) for spec in self.extras.values()]
        yield from (dict(zip(self.extras, values, strict=True)) for values in islice(product(*options), 40))

    def walk(self, start: Point, end: Point, longest: int) -> int:
        """Go from one towards the other by the longest steps there are. Returns how many were tried."""
        for count in range(1, longest + 1):
            if self.join(start, end) or (extras := self._stride(start.given, end.given, longest - count + 1)) is None:
                return count
            if not (links := self.network.link(self.rule, start, extras)):
                return count
            start = links[0].points[1]
        return longest

    def path(self, start: Values, end: Values, longest: int) -> list[Fact]:
        """The links of such a walk, as far as it gets. The network does not keep them."""
        network, here, path = self.network, self.network.point(start), list[Fact]()
        for left in range(longest, 0, -1):
            for extras in self._extras_between(here.given, end):
                if any(after == end for after, _ in network.changed(self.rule, here.given, extras)):
                    links = network.pairs(self.rule, here, extras)
                    return path + [link for link in links if link.points[1].given == end][:1]
            stride = self._stride(here.given, end, left)
            if stride is None or not (links := network.pairs(self.rule, here, stride)):
                break
            path.append(links[0])
            here = links[0].points[1]
        return path

    def _stride(self, start: Values, end: Values, left: int) -> Values | None:
        """What varies, for the longest step that falls short of the end. None if so many more could not reach it."""
        here, goal = self._along(start), self._along(end)
        steps = [
            (size(self._along(after) - here), at)
            for at, extras in enumerate(self.usual_extras if self.axis else ())
            for after, _ in self.network.changed(self.rule, start, extras)
            if min(here, goal) < self._along(after) < max(here, goal)
        ]
        return self.usual_extras[max(steps)[1]] if steps and max(steps)[0] * left >= size(goal - here) else None


def _guesses(spec: Field, start: Values, end: Values, changes: list[str], inputs: dict[str, Field]) -> list[Value]:
    """What a varying field may have been, for the change to lead from one input to the other."""
    guesses: list[Value] = []
    for name in changes:
        old, new = start[name], end[name]
        if spec.is_numeric and is_number(old) and is_number(new):
            ratios = [Fraction(new) / old, Fraction(new) / old - 1, 100 * (Fraction(new) / old - 1)] if old else []
            guesses += map(simplest, [new - old, old - new, new, *ratios, *(-ratio for ratio in ratios[1:])])
        elif spec.is_numeric and isinstance(old, date) and isinstance(new, date):
            gaps = [(new - old).days, 12 * (new.year - old.year) + new.month - old.month, new.year - old.year]
            guesses += [*gaps, *(-gap for gap in gaps)]
        elif spec.type == inputs[name].type and not spec.fields and not spec.of:
            guesses.append(new)
        elif spec == inputs[name].of and isinstance(new, tuple) and new:
            guesses.append(new[-1])
    valid = [value for at, value in enumerate(guesses) if value not in guesses[:at] and not violation(spec, value)]
    return valid + [each[""] for each in all_if_few({"": spec}) if each[""] not in valid]


class Explorer:
    def __init__(self, network: Network, seed: int = 0) -> None:
        self.network = network
        self.constants = [value for rule in network.assertions for tree in rule.trees for value in t.constants_in(tree)]
        others = [value for rule in network.relations for value in t.constants_in(rule.claim.when)]
        self.movers = [
            Mover(network, rule, Drawer(Random(seed), others + self.constants)) for rule in network.relations
        ]

    def fill(self, givens: Iterable[Values], most_pairs: int = SMALL) -> bool:
        """Add the inputs, and every pair that a relation makes from them if those are few. Returns whether all were."""
        network, is_whole = self.network, True
        points = [network.point(given) for given in givens if network.accepts(given)]
        for mover in self.movers:
            every = all_if_few(mover.extras, max(most_pairs // max(len(points), 1), 1))
            is_whole &= bool(every)
            for extras in every or mover.usual_extras:
                for point in points:
                    network.link(mover.rule, point, extras)
        return is_whole

    def link_cases(self) -> None:
        """One step from every case, and from each to the next along a varying step. Its cost follows their number."""
        network = self.network
        for mover in self.movers:
            for point in network.case_points:
                network.link(mover.rule, point, mover.usual_extras[0])
            for line in mover.lines.values() if mover.extras else ():
                points = [network.point(given) for _, _, given in line]
                for gap in range(1, len(points) if len(points) <= FEW else 2):
                    for one, other in zip(points, points[gap:], strict=False):
                        mover.join(one, other)
                        mover.join(other, one)

    def walk_from(self, points: Iterable[Point], steps: int, *, nearest: int = 3, landmarks: bool = True) -> None:
        """Join each point to the cases and landmarks in line with it, in at most so many steps in all."""
        for point in points:
            for mover in self.movers:
                ends = [*mover.beside(point, nearest), *(mover.landmarks(point, self.constants) if landmarks else ())]
                for end in ends:
                    for start, goal in ((point, end), (end, point)):
                        if steps <= 0:
                            return
                        steps -= mover.walk(start, goal, min(steps, LONGEST_WALK))

    def spread(self, points: Iterable[Point], most: int, depth: int = LONGEST_WALK) -> None:
        """Follow every relation both ways, from at most so many points, the nearest first."""
        depths = dict.fromkeys(islice(points, most), 0)
        queue = list(depths)
        for point in islice(queue, most):
            for mover in self.movers:
                for other in (*mover.forward(point), *mover.backward(point)):
                    if other not in depths and depths[point] + 1 < depth:
                        depths[other] = depths[point] + 1
                        queue.append(other)
