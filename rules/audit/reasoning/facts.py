"""A fact is what one record requires at one input, or across one pair of inputs."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from rules.audit.reasoning.replies import Reply, frozen
from rules.checking.changes import Changer
from rules.contract.fields import Field
from rules.contract.values import Values
from rules.language import tree as t
from rules.language.evaluate import FROM_FLOAT, CannotEvaluate, OutputNotGiven, UnusableAnswer, evaluator
from rules.oracle.records import Assertion, Case, Record, Relation, Unspecified
from rules.oracle.rulebook import Rulebook


class Undecided(Exception):
    """The question is beyond the solver, or its budget is spent."""


class Rule:
    """An assertion or relation. `sides` has the prefix by which `then` names the answer at each of a fact's points."""

    def __init__(self, record: Assertion | Relation, rulebook: Rulebook) -> None:
        uses: set[str] = set()
        contract = rulebook.contract
        self.record, self.claim = record, rulebook.claim(record, uses)
        claim = self.claim
        self.when, self.then = evaluator(claim.when), evaluator(claim.then)
        self.changer = Changer(claim, list(contract.inputs))
        self.sides = ("before.", "after.") if claim.paired else ("",)
        self.answer_names = {side + name for side in self.sides for name in contract.outputs}
        self.reads = sorted(t.names_in(claim.then) - self.answer_names)
        self.answers_read = t.names_in(claim.then) & self.answer_names
        edited = []
        if claim.edit:
            dated = [name for name, spec in contract.inputs.items() if any(p.type == "date" for p in spec.parts())]
            edited = [claim.edit.list] if claim.edit.list else dated
        self.changes = [name for name in contract.inputs if name in (*claim.set, *claim.change, *edited)]

    @cached_property
    def trees(self) -> list[t.Node]:
        return [self.claim.when, self.claim.then, *self.claim.change.values()]


class Point:
    """An input that the contract accepts. `facts` speak of it alone, and `links` of it and another."""

    __slots__ = ("facts", "given", "links", "unspecified")

    def __init__(self, given: Values, unspecified: Unspecified | None = None) -> None:
        self.given, self.unspecified = given, unspecified
        self.facts: list[Fact] = []
        self.links: list[Fact] = []


class Fact:
    """`values` holds what `then` reads beside the answers. A `negated` fact is met where its record fails."""

    __slots__ = ("_signature", "negated", "points", "record", "rule", "values")

    def __init__(
        self, record: Record, rule: Rule | None, points: tuple[Point, ...], values: Values, negated: bool = False
    ) -> None:
        self.record, self.rule, self.points, self.values, self.negated = record, rule, points, values, negated
        self._signature: Hashable = None

    @property
    def case(self) -> Case:
        assert isinstance(self.record, Case)
        return self.record

    @property
    def signature(self) -> Hashable:
        """Facts with one signature allow the same answers."""
        if self._signature is None:
            if self.rule:
                self._signature = (
                    self.rule,
                    self.negated,
                    *(frozen(self.values.get(name)) for name in self.rule.reads),
                )
            else:
                self._signature = (self.negated, expectation_key(self.case))
        return self._signature

    def opposite(self) -> "Fact":
        return Fact(self.record, self.rule, self.points, self.values, not self.negated)

    def scene(self, replies: Sequence[Reply]) -> Values:
        """All that `then` sees."""
        if len(replies) == 1:
            values = self.values | replies[0].seen
        else:
            values = dict(self.values)
            for side, reply in zip(("before.", "after."), replies, strict=True):
                for name, value in reply.seen.items():
                    values[side + name] = value
        if replies[0].from_float or replies[-1].from_float:
            values[FROM_FLOAT] = True
        return values

    def is_met(self, outputs: dict[str, Field], *replies: Reply) -> bool:
        """Whether `check` would find no fault here. What it skips is no fault."""
        if self.rule is None:
            given, from_float = replies[0].outputs, replies[0].from_float
            for name, wanted in self.case.expect.items():
                if name in given and not wanted.met_by(given[name], outputs[name], from_float):
                    return self.negated
            return not self.negated
        try:
            holds = self.rule.then(self.scene(replies))
        except OutputNotGiven:
            holds = None
        except (UnusableAnswer, CannotEvaluate):
            holds = False
        return (holds is True or holds is None) != self.negated


def expectation_key(case: Case) -> tuple[Hashable, ...]:
    return tuple(sorted((name, each.form, frozen(each.values), each.within) for name, each in case.expect.items()))


def by_point(facts: Iterable[Fact]) -> dict[Point, list[Fact]]:
    touching: dict[Point, list[Fact]] = {}
    for fact in facts:
        for point in fact.points:
            touching.setdefault(point, []).append(fact)
    return touching


def around(starts: Iterable[Point], limit: int | None = None, seen: set[Point] | None = None) -> list[Fact]:
    """The facts that chains of links reach from the points, the nearest first, up to `limit` of them."""
    order, facts = list(starts), []
    seen = set() if seen is None else seen
    seen.update(order)
    done: set[Point] = set()
    for point in order:
        facts += point.facts
        for link in point.links:
            other = link.points[link.points[0] is point]
            if other in done:
                facts.append(link)
            elif other not in seen:
                seen.add(other)
                order.append(other)
        done.add(point)
        if limit is not None and len(facts) >= limit:
            return facts[:limit]
    return facts


def components(points: Iterable[Point]) -> Iterator[list[Fact]]:
    """The facts in groups that have no bearing on each other."""
    seen: set[Point] = set()
    for point in points:
        if point.links:
            if point not in seen:
                yield around([point], seen=seen)
        elif point.facts:
            yield point.facts
