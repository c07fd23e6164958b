"""A bound tree as z3 terms that follow the evaluator exactly, answers included, so that "unsatisfiable" is a proof.

A condition that has no translation may come out any way at all. That can hide a proof, but never fake one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf
from typing import NamedTuple

import z3

from rules.contract.fields import Field
from rules.contract.values import Values
from rules.language import tree as t
from rules.language.evaluate import ORDERINGS, CannotEvaluate, OutputNotGiven, UnusableAnswer
from rules.language.likeness import leeway, reaches, same
from rules.language.symbols import BeyondSolver
from rules.language.terms import Condition, Held, Terms, both, choose, either, is_read_exactly, no
from rules.language.translate import MAX_PAIRS, Translator


class Truth(NamedTuple):
    """At most one holds. Where none does, the evaluator raises, and the record fails."""

    true: Condition = False
    false: Condition = False
    open: Condition = False  # An unknown input leaves it unknown.
    state: Condition = False  # It is an answer of unknown or none.
    missing: Condition = False  # It needs an optional output that was not given.

    @property
    def passes(self) -> Condition:
        return either(self.true, self.open, self.missing)

    def only_if(self, condition: Condition) -> "Truth":
        return Truth(*(both(condition, each) for each in self))

    def negated(self) -> "Truth":
        return self._replace(true=self.false, false=self.true)


def _merged(*truths: Truth) -> Truth:
    return Truth(*(either(*alike) for alike in zip(*truths, strict=True)))


def _decided(holds: Condition, is_open: Condition = False) -> Truth:
    return Truth(both(no(is_open), holds), both(no(is_open), no(holds)), is_open)


def _combined(truths: list[Truth], decisive: bool) -> Truth:
    """`or` where True is decisive, and `and` where False is, taking the operands in order."""
    going, deciders = True, []
    for truth in truths:
        wins, loses = (truth.true, truth.false) if decisive else (truth.false, truth.true)
        deciders.append(both(going, wins))
        going = both(going, either(loses, truth.open, truth.state, truth.missing))
    _, _, is_open, state, missing = _merged(Truth(), *(truth._replace(true=False, false=False) for truth in truths))
    is_open, state = (is_open, both(state, no(is_open))) if decisive else (both(is_open, no(state)), state)
    rest = both(going, no(missing))
    result = Truth(either(*deciders), both(rest, no(is_open), no(state)), both(rest, is_open), both(rest, state))
    return (result if decisive else result.negated())._replace(missing=both(going, missing))


def _truth_of(held: Held) -> Truth:
    has_value = held.value is not None and held.has_value
    known = Truth() if has_value is False else _decided(held.value).only_if(has_value)
    return known._replace(open=both(held.unknown, no(held.stated)), state=both(held.stated, no(held.has_value)))


@dataclass
class Trouble:
    """Where working out a value raises, and where its translation cannot be trusted."""

    raises: Condition = False
    loose: Condition = False

    def add(self, raises: Condition = False, loose: Condition = False) -> None:
        self.raises, self.loose = either(self.raises, raises), either(self.loose, loose)


@dataclass(frozen=True)
class Truths:
    """`names` are symbolic. What reads only the `known` values is left to the evaluator."""

    terms: Terms
    names: dict[str, Held]
    known: Values = field(default_factory=dict)

    def truth(self, node: t.Node) -> Truth:
        if isinstance(node, t.Not):
            return self.truth(node.operand).negated()
        if isinstance(node, t.Logic):
            return _combined([self.truth(operand) for operand in node.operands], node.operator == "or")
        if isinstance(node, t.Conditional):
            test = self.truth(node.condition)
            branches = self.truth(node.then).only_if(test.true), self.truth(node.otherwise).only_if(test.false)
            return _merged(*branches, Truth(open=test.open, missing=test.missing))
        trouble = Trouble()
        try:
            truth = self._atom(node, trouble)
        except OutputNotGiven:
            truth = Truth(missing=True)
        except (BeyondSolver, z3.Z3Exception):
            return self._anything()
        truth = truth.only_if(no(trouble.raises))
        if trouble.loose is False:
            return truth
        return _merged(truth.only_if(no(trouble.loose)), self._anything().only_if(trouble.loose))

    def _anything(self) -> Truth:
        pick = self.terms.symbols.fresh(z3.Int)
        self.terms.preferences.append(z3.Or(pick == 0, pick == 1))
        return Truth(*(pick == number for number in range(len(Truth._fields))))

    def _is_known(self, node: t.Node) -> bool:
        return self.terms.reading(node)[0].isdisjoint(self.names)

    def _atom(self, node: t.Node, trouble: Trouble) -> Truth:
        match None if self._is_known(node) else node:
            case t.IsState(operand, state, negated):
                own = Trouble() if isinstance(operand, t.Name) else trouble  # A list's length has no bearing.
                return _decided((no if negated else either)(getattr(self.value(operand, own), state)))
            case t.Compare(operator) as compared:
                truth = self._comparison(compared, trouble)
                return truth.negated() if operator in ("!=", "not in") else truth
            case t.Call("all" | "any" as name, (listed,)):
                return self._over(self.value(listed, trouble), _truth_of, name == "any", trouble)
        truth = _truth_of(held := self.value(node, trouble))
        trouble.add(both(held.none, no(held.stated)))
        return truth

    def _over(self, listed: Held, test: Callable[[Held], Truth], decisive: bool, trouble: Trouble) -> Truth:
        absent, is_open = Truth(not decisive, decisive), self._need([listed], trouble)
        truths = [_merged(test(item).only_if(has), absent.only_if(no(has))) for has, item in listed.value or ()]
        return _merged(_combined(truths, decisive).only_if(no(is_open)), Truth(open=is_open))

    def _need(self, operands: list[Held], trouble: Trouble) -> Condition:
        """Notes where one cannot be calculated with, and returns where one is unknown."""
        trouble.add(either(*(either(held.none, both(held.unknown, held.stated)) for held in operands)))
        return either(*(held.unknown for held in operands))

    def _comparison(self, node: t.Compare, trouble: Trouble) -> Truth:
        left, right = self.value(node.left, trouble), self.value(node.right, trouble)
        are_numbers = z3.is_arith(left.value) and z3.is_arith(right.value) and node.measure is not None
        if node.operator in ("==", "!="):
            alike, is_open = same(self.terms, left, right, node.measure)
            if are_numbers and any(_moving(node)):
                meet = both(self._reaches(node, left, right, 1), self._reaches(node, left, right, -1))
                alike = choose(both(left.has_value, right.has_value), meet, alike)
            return _decided(alike, is_open)
        if isinstance(right.value, list):
            return self._over(right, lambda item: _decided(*same(self.terms, left, item, node.measure)), True, trouble)
        if right.value is None and node.operator not in ORDERINGS:
            trouble.add(loose=either(left.none, both(left.unknown, left.stated)))
        is_open = self._need([left, right], trouble)
        if left.value is None or right.value is None:
            return Truth(open=is_open)
        if node.operator not in ORDERINGS:
            return _decided(z3.Contains(right.value, left.value), is_open)
        if not are_numbers:
            return _decided(ORDERINGS[node.operator](left.value, right.value), is_open)
        sign = 1 if node.operator in (">=", "<") else -1
        holds = self._reaches(node, left, right, sign)
        return _decided(holds if "=" in node.operator else no(holds), is_open)

    def _reaches(self, node: t.Compare, left: Held, right: Held, sign: int) -> Condition:
        """Whether the left is at least the right (at most, with -1), for some answer within its tolerance."""
        terms, measure = self.terms, node.measure
        assert measure
        high, low = (left.value, right.value)[::sign]
        ways = [reaches(terms, high, low, measure)]
        untolerant = replace(measure, tolerance=None, relative_tolerance=None)
        for name, spec in _moving(node):
            for direction in (1, -1) if name in self.names else ():
                moved = replace(self, names=self.names | {name: self._nudged(self.names[name], spec, direction)})
                trouble = Trouble()
                one, other = moved.value(node.left, trouble), moved.value(node.right, trouble)
                high, low = (one.value, other.value)[::sign]
                is_reached = reaches(terms, high, low, untolerant)
                ways.append(both(no(trouble.raises), one.has_value, other.has_value, is_reached))
        return either(*ways)

    def _nudged(self, held: Held, spec: Field, direction: int) -> Held:
        value = held.value
        if isinstance(value, dict):
            value = {name: self._nudged(inner, spec.fields[name], direction) for name, inner in value.items()}
        elif isinstance(value, list):
            value = [(present, self._nudged(item, spec.item, direction)) for present, item in value]
        elif spec.type == "number" and value is not None:
            value = value + direction * leeway(self.terms, z3.Abs(value), spec)
        return replace(held, value=value)

    def value(self, node: t.Node, trouble: Trouble) -> Held:
        if self._is_known(node):
            try:
                return self.terms.constant(self.terms.reading(node)[1](self.known))
            except (CannotEvaluate, UnusableAnswer):
                trouble.add(raises=True)
                return Held(None)
        match node:
            case t.Name(name):
                trouble.add(loose=self.names[name].longer)
                return self.names[name]
            case t.Member(group, name):
                is_open = self._need([holder := self.value(group, trouble)], trouble)
                if holder.value is not None and name not in holder.value:
                    raise OutputNotGiven(name)
                inner = Held(None) if holder.value is None else holder.value[name]
                return replace(inner, unknown=either(is_open, inner.unknown), none=both(no(is_open), inner.none))
            case t.Items(items):
                return Held([(True, self.value(item, trouble)) for item in items])
            case t.Conditional():
                return self._conditional(node, trouble)
            case t.Comprehension(element, loops):
                opens: list[Condition] = []
                own = Trouble()
                listed = list(islice(self._items(element, loops, True, opens, own), MAX_PAIRS + 1))
                if len(listed) > MAX_PAIRS:
                    raise BeyondSolver
                trouble.add(own.raises, either(own.loose, both(own.raises, either(*opens))))
                return Held(listed, either(*opens))
            case t.Not() | t.Logic() | t.Compare() | t.IsState() | t.Call("all" | "any"):
                truth = self.truth(node)
                trouble.add(no(either(*truth)), either(truth.state, truth.missing))
                return Held(self.terms.term(truth.true), truth.open)
            case t.Arithmetic() | t.Negative() | t.Lookup() | t.Call():
                return self._calculation(node, trouble)
        raise BeyondSolver

    def _value_if(self, condition: Condition, node: t.Node, trouble: Trouble) -> Held:
        if condition is False:
            return Held(None)
        own = Trouble()
        try:
            held = self.value(node, own)
        except OutputNotGiven:
            held, own = Held(None), Trouble(loose=True)
        trouble.add(both(condition, own.raises), both(condition, own.loose))
        return held

    def _test(self, node: t.Node, reached: Condition, trouble: Trouble) -> Truth:
        test = self.truth(node)
        trouble.add(both(reached, no(either(test.true, test.false, test.open))), both(reached, test.missing))
        return test.only_if(reached)

    def _conditional(self, node: t.Conditional, trouble: Trouble) -> Held:
        test = self._test(node.condition, True, trouble)
        yes, other = self._value_if(test.true, node.then, trouble), self._value_if(test.false, node.otherwise, trouble)
        if yes.value is None or other.value is None:
            value = other.value if yes.value is None else yes.value
        elif isinstance(yes.value, list):
            sides = ((test.true, yes.value), (test.false, other.value))
            value = [(both(taken, present), item) for taken, items in sides for present, item in items]
        elif isinstance(yes.value, dict):
            raise BeyondSolver
        else:
            value = z3.If(self.terms.term(test.true), yes.value, other.value)
        unknown, none, stated = (
            both(no(test.open), choose(test.true, getattr(yes, flag), getattr(other, flag)))
            for flag in ("unknown", "none", "stated")
        )
        return Held(value, either(test.open, unknown), none, stated)

    def _items(
        self, element: t.Node, loops: tuple[t.Loop, ...], reached: Condition, opens: list[Condition], trouble: Trouble
    ) -> Iterator[tuple[Condition, Held]]:
        if not loops:
            yield reached, self._value_if(reached, element, trouble)
            return
        listed, own = self._value_if(reached, loops[0].over, trouble), Trouble()
        opens.append(both(reached, self._need([listed], own)))
        trouble.add(both(reached, own.raises))
        for present, item in listed.value or ():
            inner = replace(self, names=self.names | {loops[0].variable: item})
            test = inner._test(loops[0].condition or t.TRUE, both(reached, listed.has_value, present), trouble)
            opens.append(test.open)
            yield from inner._items(element, loops[1:], test.true, opens, trouble)

    def _calculation(self, node: t.Node, trouble: Trouble) -> Held:
        """The plain translator does the sum, on operands that are taken to be known."""
        children, function = list(node.children()), getattr(node, "function", "")
        operands = [self.value(child, trouble) for child in children]
        is_open = self._need(operands, trouble)
        if any(operand.value is None for operand in operands):
            return Held(None, is_open)
        if isinstance(operands[0].value, list) and isinstance(node, t.Arithmetic):
            return Held(operands[0].value + operands[1].value, is_open)
        if function in ("sum", "min", "max"):
            items = [(both(no(is_open), present), item) for present, item in operands[0].value]
            needed = [Held(None, both(has, item.unknown), both(has, item.none), item.stated) for has, item in items]
            is_open = either(is_open, self._need(needed, trouble))
            operands = [Held([(has, item) for has, item in items if item.value is not None])]
        if function == "matches" and not is_read_exactly(getattr(children[1], "value", "")):
            raise BeyondSolver
        if getattr(node, "operator", "") in ("/", "//", "%"):
            trouble.add(both(no(is_open), operands[1].value == 0))
        names = {f"#{at}": self.terms.symbol(operand, bare=True) for at, operand in enumerate(operands)}
        numbered = iter(names)
        plain = node.with_children(lambda child: _unless_literal(child, next(numbered)))
        result = Translator(self.terms.symbols, names).term(plain)
        if isinstance(node, t.Lookup) or function in ("min", "max"):
            trouble.add(both(no(is_open), result.unknown))  # No such row, or no items.
        if z3.is_real(result.value):
            self.terms.note_places(result.value, self._places_of(node, operands))
        return Held(result.value, is_open)

    def _places_of(self, node: t.Node, operands: list[Held]) -> float:
        """Rounding is hard for the solver, so it is spared wherever a result cannot have too many places."""
        listed = operands[0].value if isinstance(operands[0].value, list) else None
        numbers = [item.value for _, item in listed] if listed else [operand.value for operand in operands]
        places = [self.terms.places_in(number) if z3.is_arith(number) else inf for number in numbers]
        match node:
            case t.Arithmetic(operator="*"):
                return sum(places)
            case t.Arithmetic(operator="+" | "-") | t.Call("abs" | "min" | "max" | "sum"):
                return max(places)
            case t.Call("round", (_, t.Literal(int(wanted)))):
                return max(wanted, 0)
        return inf


def _moving(node: t.Compare) -> Iterator[tuple[str, Field]]:
    """The outputs whose tolerance adds to that of the comparison. One that stands alone on its side adds nothing."""
    for name, spec in node.inexact:
        sides = [side for side in (node.left, node.right) if name in t.names_in(side)]
        stands_alone = sides == [t.Name(name)] and spec == node.measure and spec.places is None
        if not stands_alone and any(part.tolerance or part.relative_tolerance for part in spec.parts()):
            yield name, spec


def _unless_literal(node: t.Node, name: str) -> t.Node:
    return node if isinstance(node, t.Literal) else t.Name(name)
