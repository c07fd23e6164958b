"""A bound tree over inputs as a z3 term. It mirrors the evaluator, which checks whatever the solver finds."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import accumulate
from typing import Any

import z3

from rules.contract.patterns import shape_of
from rules.language import tree as t
from rules.language.evaluate import ORDERINGS
from rules.language.symbols import BeyondSolver, Symbol, Symbols

MAX_EXPONENT = 4
MAX_PAIRS = 900


def _real(term: Any) -> Any:
    return z3.ToReal(term) if z3.is_int(term) else term


def _floor(term: Any) -> Any:
    return term if z3.is_int(term) else z3.ToInt(term)


def _floor_divide(left: Any, right: Any) -> Any:
    if z3.is_int(left) and z3.is_int(right):
        return z3.If(right > 0, left / right, -left / -right)
    return z3.ToInt(_real(left) / _real(right))


def _small_constant(term: Any, limit: int) -> int:
    if not z3.is_int_value(term) or not 0 <= term.as_long() <= limit:
        raise BeyondSolver
    return int(term.as_long())


def _power(base: Any, exponent: Any) -> Any:
    factors = [base] * _small_constant(exponent, 30 if z3.is_int_value(base) else MAX_EXPONENT)
    return z3.simplify(reduce(operator.mul, factors, z3.IntVal(1, base.ctx)))


def round_term(value: Any, places: Any = None) -> Any:
    scale = 1 if places is None else 10 ** _small_constant(places, 30)
    size = z3.ToReal(z3.ToInt(_real(z3.Abs(value)) * scale + z3.Q(1, 2, value.ctx))) / scale
    return z3.If(value < 0, -size, size)


_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: _real(left) / _real(right),
    "//": _floor_divide,
    "%": lambda left, right: left - right * _floor_divide(left, right),
    "**": _power,
}


@dataclass(frozen=True)
class Translator:
    symbols: Symbols
    names: dict[str, Symbol]
    # By id. A compiled model's tree holds the same node in many places, and its term is kept once it recurs.
    seen: dict[int, t.Node] = field(default_factory=dict, init=False)
    recurring: dict[int, Symbol] = field(default_factory=dict, init=False)

    def holds(self, node: t.Node) -> Any:
        return self.is_(self.term(node), True)

    def is_(self, truth: Symbol, wanted: bool) -> Any:
        if truth.value is None:
            return self.symbols.false
        return z3.And(z3.Not(truth.unknown), z3.Not(truth.none), truth.value if wanted else z3.Not(truth.value))

    def known(self, value: Any) -> Symbol:
        return Symbol(value, self.symbols.false, self.symbols.false)

    def strict(self, run: Callable[..., Any], *operands: Symbol) -> Symbol:
        if any(operand.value is None for operand in operands):
            raise BeyondSolver
        # The evaluator refuses to calculate with none, so such an input is no solution.
        unknown = self.symbols.any(z3.Or(operand.unknown, operand.none) for operand in operands)
        return Symbol(run(*(operand.value for operand in operands)), unknown, self.symbols.false)

    def term(self, node: t.Node) -> Symbol:
        if id(node) not in self.seen:
            self.seen[id(node)] = node
            return self.translate(node)
        if id(node) not in self.recurring:
            self.recurring[id(node)] = self.translate(node)
        return self.recurring[id(node)]

    def translate(self, node: t.Node) -> Symbol:
        self.symbols.effort += 150
        match node:
            case t.Literal(value):
                return self.symbols.constant(value)
            case t.Name(name):
                return self.names[name]
            case t.Member(group, name):
                holder = self.strict(lambda fields: fields[name], self.term(group))
                return replace(holder.value, unknown=z3.Or(holder.unknown, holder.value.unknown))
            case t.Lookup(_, key, rows):
                wanted, found = self.term(key), self.symbols.constant(None)
                for row_key, value in rows:
                    is_row = self.is_(self.equal(wanted, self.symbols.constant(row_key)), True)
                    found = self.choose(is_row, self.symbols.constant(value), found)
                return found
            case t.Items(items):
                return self.known([(self.symbols.true, self.term(item)) for item in items])
            case t.Not(operand):
                return self.strict(z3.Not, self.term(operand))
            case t.Negative(operand):
                return self.strict(operator.neg, self.term(operand))
            case t.Logic(sign, operands):
                return self.combine([(self.symbols.true, self.term(operand)) for operand in operands], sign == "or")
            case t.Arithmetic(sign, left, right):
                return self.strict(_ARITHMETIC[sign], self.term(left), self.term(right))
            case t.Compare():
                return self.comparison(node)
            case t.IsState(operand, state, negated):
                in_state = getattr(self.term(operand), state)
                return self.known(z3.Not(in_state) if negated else in_state)
            case t.Conditional(condition, then, otherwise):
                test = self.term(condition)
                chosen = self.choose(self.is_(test, True), self.term(then), self.term(otherwise))
                return Symbol(
                    chosen.value, z3.Or(test.unknown, chosen.unknown), z3.And(z3.Not(test.unknown), chosen.none)
                )
            case t.Call():
                return self.call(node)
            case t.Comprehension(element, loops):
                return self.comprehension(element, loops)
            case t.Group(names, members):
                return self.known(dict(zip(names, map(self.term, members), strict=True)))
            case t.Let(names, steps, body):
                inner = replace(self, names=dict(self.names))
                for name, step in zip(names, steps, strict=True):
                    inner.names[name] = inner.term(step)
                return inner.term(body)
        raise BeyondSolver

    def choose(self, condition: Any, then: Symbol, otherwise: Symbol) -> Symbol:
        first, second = then.value, otherwise.value
        if first is None or second is None:
            value = second if first is None else first
        elif isinstance(first, dict):
            value = {name: self.choose(condition, inner, second[name]) for name, inner in first.items()}
        elif isinstance(first, list):
            sides = ((condition, first), (z3.Not(condition), second))
            value = [(z3.And(taken, present), item) for taken, items in sides for present, item in items]
            if len(value) > MAX_PAIRS:
                raise BeyondSolver
        else:
            value = z3.If(condition, first, second)
        return Symbol(
            value, z3.If(condition, then.unknown, otherwise.unknown), z3.If(condition, then.none, otherwise.none)
        )

    def combine(self, truths: list[tuple[Any, Symbol]], decisive: bool) -> Symbol:
        decided = self.symbols.any(z3.And(present, self.is_(truth, decisive)) for present, truth in truths)
        open_ = self.symbols.any(z3.And(present, z3.Or(truth.unknown, truth.none)) for present, truth in truths)
        return Symbol(decided if decisive else z3.Not(decided), z3.And(z3.Not(decided), open_), self.symbols.false)

    def equal(self, left: Symbol, right: Symbol) -> Symbol:
        if left.value is None or right.value is None:
            state, other = (left, right) if left.value is None else (right, left)
            same_state = z3.If(state.unknown, other.unknown, other.none)
            return Symbol(same_state, z3.And(state.none, other.unknown), self.symbols.false)
        either_none, unknown = z3.Or(left.none, right.none), z3.Or(left.unknown, right.unknown)
        if z3.is_expr(left.value):
            alike = left.value == right.value
        else:
            parts = self.combine(self.equal_parts(left.value, right.value), False)
            alike, unknown = parts.value, z3.Or(unknown, z3.And(z3.Not(either_none), parts.unknown))
        return Symbol(z3.If(either_none, z3.And(left.none, right.none), alike), unknown, self.symbols.false)

    def equal_parts(self, left: Any, right: Any) -> list[tuple[Any, Symbol]]:
        """For two groups or two lists: each comparison that they need, with when it counts."""
        if isinstance(left, dict):
            return [(self.symbols.true, self.equal(left[name], right[name])) for name in left if name in right]
        if len(left) * len(right) > MAX_PAIRS:
            raise BeyondSolver
        self.symbols.effort += 150 * len(left) * len(right)
        ours, theirs = self.positions(left), self.positions(right)
        pairs = [
            (z3.And(has, also, ours[index] == theirs[other]), self.equal(item, partner))
            for index, (has, item) in enumerate(left)
            for other, (also, partner) in enumerate(right)
        ]
        return [(self.symbols.true, self.known(ours[-1] == theirs[-1])), *pairs]

    def positions(self, items: list[tuple[Any, Symbol]]) -> list[Any]:
        """How many items are present before each one, and then in all."""
        zero = z3.IntVal(0, self.symbols.context)
        return list(accumulate((z3.If(present, 1, 0) for present, _ in items), initial=zero))

    def comparison(self, node: t.Compare) -> Symbol:
        left, right = self.term(node.left), self.term(node.right)
        if node.operator in ORDERINGS:
            return self.strict(ORDERINGS[node.operator], left, right)
        if node.operator in ("==", "!="):
            result = self.equal(left, right)
        elif isinstance(right.value, list):
            result = self.over(right, self.combine([(has, self.equal(left, item)) for has, item in right.value], True))
        else:
            result = self.strict(z3.Contains, right, left)
        return result if node.operator in ("==", "in") else self.strict(z3.Not, result)

    def over(self, listed: Symbol, result: Symbol) -> Symbol:
        return replace(result, unknown=z3.Or(listed.unknown, listed.none, result.unknown))

    def comprehension(self, element: t.Node, loops: tuple[t.Loop, ...]) -> Symbol:
        if not loops:
            return self.known([(self.symbols.true, self.term(element))])
        listed = self.strict(list, self.term(loops[0].over))
        items, unknown = [], [listed.unknown]
        for present, item in listed.value:
            inner = replace(self, names=self.names | {loops[0].variable: item})
            test, rest = inner.term(loops[0].condition or t.TRUE), inner.comprehension(element, loops[1:])
            kept = z3.And(present, self.is_(test, True))
            unknown += [z3.And(present, test.unknown), z3.And(kept, rest.unknown)]
            items += [(z3.And(kept, also), value) for also, value in rest.value]
        return Symbol(items, self.symbols.any(unknown), self.symbols.false)

    def aggregate(self, name: str, items: list[tuple[Any, Symbol]]) -> Symbol:
        zero = z3.IntVal(0, self.symbols.context)
        if name in ("all", "any"):
            return self.combine(items, name == "any")
        if name == "len":
            return self.known(sum((z3.If(present, 1, 0) for present, _ in items), zero))
        items = [(present, replace(item, value=zero) if item.value is None else item) for present, item in items]
        unknown = self.symbols.any(z3.And(present, z3.Or(item.unknown, item.none)) for present, item in items)
        if name == "sum":
            total = sum((z3.If(present, item.value, zero) for present, item in items), zero)
            return Symbol(total, unknown, self.symbols.false)
        best, seen = zero, self.symbols.false
        for present, item in items:
            better = item.value < best if name == "min" else item.value > best
            best, seen = z3.If(z3.And(present, z3.Or(z3.Not(seen), better)), item.value, best), z3.Or(seen, present)
        return Symbol(best, z3.Or(unknown, z3.Not(seen)), self.symbols.false)

    def call(self, node: t.Call) -> Symbol:
        symbols, arguments = self.symbols, [self.term(argument) for argument in node.arguments]
        if isinstance(arguments[0].value, list):
            return self.over(arguments[0], self.aggregate(node.function, arguments[0].value))
        if node.function == "matches" and isinstance(pattern := node.arguments[1], t.Literal):
            return self.strict(lambda text: z3.InRe(text, symbols.pattern(shape_of(pattern.value))), arguments[0])
        functions: dict[str, Callable[..., Any]] = {
            "len": z3.Length,
            "abs": z3.Abs,
            "round": round_term,
            "floor": _floor,
            "to_34_digits": lambda value: value,  # Near enough, since the evaluator checks what is found.
            "ceil": lambda value: -_floor(-value),
            "starts_with": lambda text, start: z3.PrefixOf(start, text),
        }
        if node.function in symbols.date_functions and not z3.is_string(arguments[0].value):
            return self.strict(lambda *parts: symbols.date_functions[node.function](*map(_floor, parts)), *arguments)
        if node.function not in functions:
            raise BeyondSolver
        return self.strict(functions[node.function], *arguments)
