"""Finding answers that meet some facts without the solver. The evaluator judges each guess, so success is proof."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import islice

from rules.audit.reasoning.facts import Fact, Point, Rule, by_point
from rules.audit.reasoning.replies import Reply, frozen, has_part, plainest, rounded, unit
from rules.checking.spaces import states
from rules.contract.comparing import as_answer, as_input
from rules.contract.fields import Field
from rules.contract.numbers import is_number, simplest
from rules.contract.values import Value, Values, violation
from rules.language import tree as t
from rules.language.evaluate import CannotEvaluate, Evaluator, OutputNotGiven, UnusableAnswer, evaluator

GUESSES = 40


@dataclass(frozen=True)
class Balance:
    """A comparison in a `then`, seen as an equation for one output. It `binds` if the record fails unless it holds."""

    side: int
    output: str
    name: str
    others: frozenset[str]  # The other answers that it reads.
    tree: t.Node  # What the output equals if it `is_direct`, and else the difference between the two sides.
    run: Evaluator
    is_direct: bool
    is_equality: bool
    binds: bool
    is_rounded: bool

    def root(self, scene: Values) -> list[Value]:
        """The output's value at which the two sides meet, if there is one such."""
        with suppress(CannotEvaluate, UnusableAnswer, OutputNotGiven):
            if self.is_direct:
                return [] if (value := self.run(scene)) is None else [as_input(value)]
            low, high = (self.run(scene | {self.name: value}) for value in (0, 1))
            if is_number(low) and is_number(high) and abs(high - low) >= self.is_rounded and high != low:
                return [simplest(Fraction(low) / (low - high))]
        return []


def _is_linear(node: t.Node, name: str) -> bool:
    if isinstance(node, t.Arithmetic) and node.operator in ("+", "-", "*", "/"):
        inside = [side for side in (node.left, node.right) if name in t.names_in(side)]
        return len(inside) == 1 and (node.operator != "/" or inside[0] is node.left) and _is_linear(inside[0], name)
    return _is_linear(node.operand, name) if isinstance(node, t.Negative) else node == t.Name(name)


def balances(rule: Rule, outputs: dict[str, Field]) -> Iterator[Balance]:
    binding = t.conjuncts(rule.claim.then)
    for atom in rule.claim.then.walk():
        if not isinstance(atom, t.Compare) or atom.operator.endswith("in"):
            continue
        named = t.names_in(atom) & rule.answer_names
        for side, prefix in enumerate(rule.sides):
            for output in [output for output in outputs if prefix + output in named]:
                name, tree = prefix + output, t.Arithmetic("-", atom.left, atom.right)
                pairs = ((atom.left, atom.right), (atom.right, atom.left))
                direct = [other for own, other in pairs if own == t.Name(name) and name not in t.names_in(other)]
                if direct or (outputs[output].is_numeric and _is_linear(tree, name)):
                    chosen, is_equality = (direct or [tree])[0], atom.operator == "=="
                    flags = (bool(direct), is_equality, is_equality and atom in binding)
                    is_rounded = bool(atom.measure and atom.measure.places is not None)
                    others = frozenset(named - {name})
                    yield Balance(side, output, name, others, chosen, evaluator(chosen), *flags, is_rounded)


def neighbours(spec: Field, value: Value) -> list[Value]:
    """Other values for an output, the nearest first."""
    near: list[Value] = []
    if is_number(value):
        step = unit(spec) + (spec.relative_tolerance or 0) * 2 * abs(value)
        near = [simplest(value + step), simplest(value - step)]
    elif isinstance(value, date) and date.min < value < date.max:
        near = [value + timedelta(1), value - timedelta(1)]
    elif isinstance(value, tuple):
        near = [(*value, plainest(spec.item)), value[:-1]]
    elif isinstance(value, dict):
        near = [
            value | {name: new} for name, inner in spec.fields.items() for new in neighbours(inner, value[name])[:2]
        ]
    elif isinstance(value, str) and spec.type == "text":
        near = [value + "a", value + "1"]
    near += [False, True] if spec.type == "boolean" else [*spec.choices[:GUESSES]]
    near += [end for end in (spec.min, spec.max) if end is not None] + [plainest(spec), *states(spec)]
    return [other for other in near if other != value and not violation(spec, other, output=True)]


class Guesser:
    def __init__(self, outputs: dict[str, Field], *, floats: bool) -> None:
        self.outputs = outputs
        self.plain = {name: plainest(spec) for name, spec in outputs.items()}
        self.unusual = {name: [*neighbours(outputs[name], value), value][0] for name, value in self.plain.items()}
        self.tries_floats = floats and has_part(outputs, lambda part: part.type == "number")
        self._balances: dict[Rule, list[Balance]] = {}

    def balances(self, rule: Rule) -> list[Balance]:
        if rule not in self._balances:
            self._balances[rule] = list(balances(rule, self.outputs))
        return self._balances[rule]

    def attempt(self, facts: Sequence[Fact], start: Values | None = None) -> tuple[dict[Point, Reply], list[Point]]:
        """An answer at each point, and the points at which none was found that agrees with those before it."""
        touching = by_point(facts)
        firm = list(dict.fromkeys(fact.points[0] for fact in facts if self._is_firm(fact)))
        replies, troubles = self._in_order(touching, firm[:] or list(touching)[:1], start or self.plain)
        if troubles and not firm and len(touching) > 1:  # The point that went first may have had more room than these.
            return self._in_order(touching, troubles[-1:], start or self.plain)
        return replies, troubles

    def _in_order(
        self, touching: dict[Point, list[Fact]], order: list[Point], start: Values
    ) -> tuple[dict[Point, Reply], list[Point]]:
        replies: dict[Point, Reply] = {}
        queued, troubles, rest = set(order), [], iter(touching)
        for point in order:
            ready = []
            for fact in touching[point]:
                other = fact.points[-1] if fact.points[0] is point else fact.points[0]
                if other is point or other in replies:
                    ready.append(fact)
                elif other not in queued:
                    queued.add(other)
                    order.append(other)
            if not self._answer(point, ready, replies, start):
                troubles.append(point)
            if len(replies) == len(order) and (apart := next((each for each in rest if each not in queued), None)):
                queued.add(apart)
                order.append(apart)
        return replies, troubles

    def _is_firm(self, fact: Fact) -> bool:
        return len(fact.points) == 1 and (not fact.rule or any(each.binds for each in self.balances(fact.rule)))

    def _answer(self, point: Point, facts: list[Fact], replies: dict[Point, Reply], start: Values) -> bool:
        for fact in facts:
            if len(fact.points) > 1:
                start = replies[fact.points[fact.points[0] is point]].outputs
                break
        for fact in facts:
            if not fact.rule:
                start = start | self._expected(fact)
        guesses, seen = [start], set()
        for guess in islice(guesses, GUESSES):
            replies[point] = Reply(self.outputs, guess)
            failing = self.failing(facts, replies)
            if failing and self.tries_floats and guess is start:
                replies[point].from_float = True
                failing = self.failing(facts, replies)
            if failing is None:
                return True
            for change in self._mendings(failing, point, replies):
                if (key := frozen(guess | change)) not in seen:
                    seen.add(key)
                    guesses.append(guess | change)
        replies[point] = Reply(self.outputs, start)
        return False

    def failing(self, facts: Sequence[Fact], replies: dict[Point, Reply]) -> Fact | None:
        for fact in facts:
            if not fact.is_met(self.outputs, *map(replies.__getitem__, fact.points)):
                return fact
        return None

    def _expected(self, fact: Fact) -> Values:
        """An exact expectation was held to the contract when it was read, but the end of a range was not."""
        return {
            name: rounded(replace(spec, places=None), wanted.values[0]) if spec.fields or spec.of else wanted.values[0]
            for name, wanted in fact.case.expect.items()
            if (spec := self.outputs.get(name))
            and (wanted.form == "exactly" or not violation(spec, wanted.values[0], output=True))
        }

    def _mendings(self, fact: Fact, point: Point, replies: dict[Point, Reply]) -> Iterator[Values]:
        """Changes to the point's answer that may meet the fact."""
        now, side = replies[point].outputs, fact.points.index(point)
        if fact.rule:
            scene, together = fact.scene([replies[each] for each in fact.points]), {}
            singly: list[Values] = []
            for balance in self.balances(fact.rule):
                for root in balance.root(scene) if balance.side == side else ():
                    spec = self.outputs[balance.output]
                    root = root // 1 if spec.type == "integer" and is_number(root) else root
                    if not violation(spec, root, output=True):
                        singly.append({balance.output: root})
                        if balance.binds:
                            together[balance.output], scene[balance.name] = root, as_answer(rounded(spec, root))
                    if not balance.is_equality:
                        singly += ({balance.output: near} for near in neighbours(spec, root)[:2])
            yield from [together, *singly] if together else singly
            if together and not fact.negated:
                return
            names = [name for name in self.outputs if fact.rule.sides[side] + name in fact.rule.answers_read]
        else:
            names = [name for name in fact.case.expect if name in self.outputs]
            for name in names:
                values = fact.case.expect[name].values
                yield from ({name: value} for value in values if not violation(self.outputs[name], value, output=True))
            if not fact.negated and all(fact.case.expect[name].form == "exactly" for name in names):
                return
        for name in names:
            yield from ({name: near} for near in neighbours(self.outputs[name], now[name]))

    def pins(self, facts: Sequence[Fact]) -> dict[Point, Values]:
        """The outputs that cases and equations fix outright, as expressions see them."""
        touching = by_point(facts)
        pins: dict[Point, Values] = {point: {} for point in touching}
        for fact in facts:
            for name, wanted in () if fact.rule else fact.case.expect.items():
                spec = self.outputs.get(name)
                if spec and (wanted.form == "exactly" or (wanted.form == "about" and spec.type == "number")):
                    pins[fact.points[0]][name] = as_answer(rounded(spec, wanted.values[0]))
        queue = list(facts)
        for fact in queue:
            for balance in self.balances(fact.rule) if fact.rule else ():
                point = fact.points[balance.side]
                if fact.rule and balance.binds and balance.output not in pins[point]:
                    sides = zip(fact.rule.sides, fact.points, strict=True)
                    known = {side + name: value for side, each in sides for name, value in pins[each].items()}
                    for root in balance.root(fact.values | known) if balance.others <= known.keys() else ():
                        pins[point][balance.output] = as_answer(rounded(self.outputs[balance.output], root))
                        queue += touching[point]
        return pins
