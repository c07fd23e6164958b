"""Undecided regions of a space that is only sampled, in the records' own conditions.

Limits read off a sample would mostly show where it happens to have gaps.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from operator import and_

from rules.audit.boxes import MOST_REGIONS, Region
from rules.audit.decider import UNDECIDED, Decider
from rules.audit.reasoning.exploring import position
from rules.audit.reasoning.network import Network
from rules.checking.spaces import complexity
from rules.contract.fields import Field
from rules.contract.values import Values, violation
from rules.errors import InputError
from rules.language import tree as t
from rules.language.bind import bind
from rules.language.evaluate import CannotEvaluate, Evaluator, UnusableAnswer, evaluator
from rules.oracle.records import Question, Reference, Unspecified

MOST_TESTS, MOST_CONDITIONS, CASES = 400, 5, 20
SEEDS, CORRECTIONS = 12, 4
SOLVER_STEPS = 600_000


@dataclass(eq=False)
class _Test:
    """`met` has a bit for each input that meets it."""

    written: t.Node
    bound: t.Node
    holds: Evaluator
    met: int = 0

    def note(self, given: Values, bit: int) -> None:
        with suppress(CannotEvaluate, UnusableAnswer):
            self.met |= bit if self.holds(given) is True else 0


def outlines(decider: Decider, givens: list[Values], statuses: list[str]) -> Iterator[Region]:
    """The largest first. Each holds no sampled input that is decided or set apart, nor one that the solver finds."""
    outliner = _Outliner(decider, givens, statuses)
    left = outliner.undecided
    for _ in range(MOST_REGIONS):
        if not left or (tests := outliner.checked(left)) is None:
            return
        inside = outliner.meeting(tests)
        example = min((givens[at] for at in _places(inside & left)), key=complexity)
        yield Region(tuple(test.written for test in tests), example, (inside & outliner.undecided).bit_count())
        left &= ~inside


class _Outliner:
    def __init__(self, decider: Decider, givens: list[Values], statuses: list[str]) -> None:
        from rules.language.solver import Budget  # z3 is slow to import.

        self.decider, self.network, self.givens = decider, decider.network, list[Values]()
        self.undecided = self.barred = 0
        self.tests = list(islice(_tests(self.network), MOST_TESTS)) if UNDECIDED in statuses else []
        self.budget = Budget(SOLVER_STEPS // 4, SOLVER_STEPS)
        for given, status in zip(givens, statuses, strict=True):
            # A case decides one input, which is no reason to break a region in two.
            self._add(given, status, is_barring=self.network.key(given) not in self.network.cases)

    def _add(self, given: Values, status: str, *, is_barring: bool = True) -> None:
        bit = 1 << len(self.givens)
        self.givens.append(given)
        self.undecided |= bit * (status == UNDECIDED)
        self.barred |= bit * (status != UNDECIDED and is_barring)
        for test in self.tests:
            test.note(given, bit)

    def meeting(self, tests: Sequence[_Test]) -> int:
        return reduce(and_, (test.met for test in tests), self.undecided | self.barred)

    def checked(self, left: int) -> list[_Test] | None:
        """Tests that outline many of those `left`. None if there are none that leave out all the barred inputs."""
        for _ in range(CORRECTIONS + 1):
            places = list(_places(left))
            found = (self._around(1 << at, left) for at in places[:: -(-len(places) // SEEDS)])
            outlined = [tests for tests in found if tests is not None]
            if not outlined:
                break
            best = max(outlined, key=lambda tests: ((self.meeting(tests) & left).bit_count(), -len(tests)))
            known = len(self.givens)
            self._bar_intruders(best, self.givens[next(_places(self.meeting(best) & left))])
            if len(self.givens) == known:
                return best
        return None

    def _around(self, seed: int, left: int) -> list[_Test] | None:
        """Each test in turn is the one that leaves out most that is barred, for what it loses of the rest."""
        tests, fitting = list[_Test](), [test for test in self.tests if test.met & seed]

        def purity(inside: int) -> float:
            return math.log((inside & left).bit_count() / (inside & (left | self.barred)).bit_count())

        while (inside := self.meeting(tests)) & self.barred:
            helping = [test for test in fitting if inside & self.barred & ~test.met]
            if not helping or len(tests) > MOST_CONDITIONS:
                return None
            before = purity(inside)
            gains = [(inside & left & test.met).bit_count() * (purity(inside & test.met) - before) for test in helping]
            tests.append(helping[gains.index(max(gains))])
        for test in tests[:]:
            if not self.meeting([other for other in tests if other is not test]) & self.barred:
                tests.remove(test)
        return tests if len(tests) <= MOST_CONDITIONS else None

    def _bar_intruders(self, tests: list[_Test], example: Values) -> None:
        """A record may apply to too few inputs for the sample to have one."""
        from rules.language.solver import solve

        network, conditions = self.network, [test.bound for test in tests]
        for region in _regions(network):
            if {_opposite(each) for each in t.conjuncts(region)}.isdisjoint(conditions):
                found = solve(network.inputs, [*conditions, region, network.rulebook.accepted], self.budget)
                given = example | (found or {})
                is_usable = found and network.is_valid(given) and network.key(given) not in network.cases
                if is_usable and given not in self.givens and (status := self.decider.status(given)) != UNDECIDED:
                    self._add(given, status)


def _places(bits: int) -> Iterator[int]:
    return (at for at in range(bits.bit_length()) if bits >> at & 1)


def _covering(network: Network) -> list[Question | Reference | Unspecified]:
    return [
        each for each in network.oracle.records if isinstance(each, Question | Reference | Unspecified) and each.covers
    ]


def _regions(network: Network) -> list[t.Node]:
    return [*(rule.claim.when for rule in network.assertions), *map(network.rulebook.region, _covering(network))]


def _tests(network: Network) -> Iterator[_Test]:
    """Of two that do as well the earlier is used, so those that a reviewer wrote come first."""
    written = [*(rule.record.when for rule in network.rules), *(record.covers for record in _covering(network))]
    own = [part for tree in written if tree for part in _parts(tree)]
    plain = [test for name, spec in network.inputs.items() for test in _of_field(t.Name(name), spec)]
    both_ways = [way for each in (*own, *plain) for way in (each, _opposite(each))]
    for node in dict.fromkeys([*both_ways, *_limits(network)]):
        with suppress(InputError):  # A relation's condition may read what varies.
            bound = bind(node, network.rulebook.scope)
            if t.names_in(bound):
                yield _Test(node, bound, evaluator(bound))


def _parts(tree: t.Node) -> list[t.Node]:
    inner = tree.operands if isinstance(tree, t.Logic) else tree.links if isinstance(tree, t.Chain) else ()
    return [part for each in inner for part in _parts(each)] or [tree]


def _opposite(node: t.Node) -> t.Node:
    match node:
        case t.Not(operand):
            return operand
        case t.Compare(sign):
            return replace(node, operator=t.OPPOSITES[sign])
        case t.IsState():
            return replace(node, negated=not node.negated)
    return t.Not(node)


def _of_field(subject: t.Node, spec: Field) -> Iterator[t.Node]:
    yield from [t.IsState(subject, "unknown", False)] * spec.may_be_unknown
    yield from [t.IsState(subject, "none", False)] * spec.may_be_none
    yield from [subject] * (spec.type == "boolean" and not spec.may_be_none)
    yield from (t.Compare("==", subject, t.Literal(choice)) for choice in spec.choices)
    for name, inner in spec.fields.items():
        yield from _of_field(t.Member(subject, name), inner)


def _limits(network: Network) -> Iterator[t.Node]:
    """A relation carries a case's answer to one side of it. A source's period is in no record's own condition."""
    days = [value for tree in _regions(network) for value in t.constants_in(tree)]
    cases = [point.given for point in network.case_points[:CASES]] if network.relations else []
    for name, spec in network.inputs.items():
        values = [given[name] for given in cases] + days * (name == network.oracle.contract.as_of)
        for value in (value for value in values if position(value) is not None and not violation(spec, value)):
            yield from (t.Compare(sign, t.Name(name), t.Literal(value)) for sign in ("<", ">", "<=", ">="))
