"""A bound tree as a Python closure, with three-valued logic and exact arithmetic."""

import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

from rules.contract.comparing import nudged, same
from rules.contract.measuring import compare_numbers
from rules.contract.numbers import Number, bits_in, is_number
from rules.contract.values import NONE, State, Value, Values, show
from rules.errors import quoted
from rules.language import tree as t
from rules.language.decimals import DECIMAL_FUNCTIONS
from rules.language.functions import FUNCTIONS, whole
from rules.language.growth import bounded
from rules.language.write import write

Evaluator: TypeAlias = Callable[[Values], Value]

FROM_FLOAT = "#from_float"  # Set in the values where the candidate answered with a binary float.
_ROUNDS = "#rounds"  # Within a loop: its length, times those of the loops around it.
MAX_POWER_BITS = 10_000
MAX_ROUNDS = 30_000_000
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class CannotEvaluate(Exception):
    """The oracle's fault, such as a division by zero."""


class UnusableAnswer(Exception):
    """The candidate's fault: it answered unknown or none where the record orders or calculates."""


class OutputNotGiven(Exception):
    """The record speaks of an optional output that the candidate left out."""


def evaluator(node: t.Node) -> Evaluator:
    match node:
        case t.Literal(value):
            return lambda values: value
        case t.Name(name):
            return lambda values: _entry(values, name)
        case t.Member(group, name):
            return _strict(node, lambda held: _entry(held, name), group)
        case t.Lookup(_, key, rows):
            return _strict(node, _finder(dict(rows)), key)
        case t.Items(items):
            parts = [evaluator(item) for item in items]
            return lambda values: tuple(part(values) for part in parts)
        case t.Not(operand):
            inner = _truth(operand)
            return lambda values: _negate(inner(values))
        case t.Negative(operand):
            return _strict(node, operator.neg, operand)
        case t.Logic(sign, operands):
            tests, decisive = [_truth(operand) for operand in operands], sign == "or"
            return partial(_decide, tests, decisive)
        case t.Arithmetic(sign, left, right):
            return _strict(node, _ARITHMETIC[sign], left, right)
        case t.Compare():
            return _comparison(node)
        case t.IsState():
            return _state_test(node)
        case t.Conditional():
            return _conditional(node)
        case t.Call():
            return _call(node)
        case t.Comprehension():
            return _comprehension(node)
        case t.Group(names, members):
            named = list(zip(names, map(evaluator, members), strict=True))
            return lambda values: {name: member(values) for name, member in named}
        case t.Let():
            return _let(node)
    raise TypeError(node)


def _entry(values: Values, name: str) -> Value:
    try:
        return values[name]
    except KeyError:
        raise OutputNotGiven(name) from None


def _finder(rows: dict[Value, Value]) -> Callable[[Value], Value]:
    def find(key: Value) -> Value:
        if key not in rows:
            raise ValueError(f"the table has no row for {quoted(show(key))}")
        return rows[key]

    return find


def _all_known(node: t.Node, operands: Iterable[Value]) -> bool:
    known = True
    for operand in operands:
        if operand is None:
            known = False
        elif operand is NONE:
            raise CannotEvaluate(f"{quoted(write(node))} uses a value that is none; test for “is not none” first")
        elif isinstance(operand, State):
            raise UnusableAnswer(f"{quoted(write(node))} cannot use {operand.value}")
    return known


def _strict(node: t.Node, run: Callable[..., Value], *operands: t.Node) -> Evaluator:
    """An operation whose result is unknown where any operand is."""
    parts = [evaluator(operand) for operand in operands]
    is_pair = len(parts) == 2  # Most are, and a loop would cost them a sixth of their time.

    def evaluate(values: Values) -> Value:
        arguments = [parts[0](values), parts[1](values)] if is_pair else [part(values) for part in parts]
        if not _all_known(node, arguments):
            return None
        try:
            return run(*arguments)
        except (ArithmeticError, ValueError) as error:
            cause = "division by zero" if isinstance(error, ZeroDivisionError) else error
            raise CannotEvaluate(f"{quoted(write(node))} cannot be evaluated: {cause}") from None

    return evaluate


def _power(base: Number, exponent: Number) -> Number:
    if abs(whole(exponent)) * bits_in(base) > MAX_POWER_BITS:
        raise ValueError(f"the result is too large, past the limit of {MAX_POWER_BITS:,} bits")
    return Fraction(base) ** whole(exponent)


_ARITHMETIC: dict[str, Callable[[Any, Any], Value]] = {
    "+": bounded(operator.add),
    "-": bounded(operator.sub),
    "*": bounded(operator.mul),
    "/": bounded(lambda left, right: Fraction(left) / right),
    "//": bounded(operator.floordiv),
    "%": bounded(operator.mod),
    "**": _power,
}


def _truth(node: t.Node) -> Evaluator:
    inner = evaluator(node)

    def evaluate(values: Values) -> Value:
        value = inner(values)
        if value is NONE:
            _all_known(node, [value])
        return value

    return evaluate


def _negate(value: Value) -> Value:
    return not value if isinstance(value, bool) else value


def _combine(truths: Iterable[Value], decisive: bool) -> Value:
    """`or` where True is decisive, `and` where False is. An unknown answer decides nothing, and is never true."""
    open_values = []
    for truth in truths:
        if truth is decisive:
            return decisive
        if not isinstance(truth, bool):
            open_values.append(truth)
    if not open_values:
        return not decisive
    answers = [value for value in open_values if value is not None]
    could_hold = None in open_values if decisive else not answers
    return None if could_hold else answers[0]


def _decide(tests: list[Evaluator], decisive: bool, values: Values) -> Value:
    """An optional output that is not given must not hide what the other operands settle."""
    missing, open_values = None, []
    for test in tests:
        try:
            truth = test(values)
        except OutputNotGiven as error:
            missing = missing or error
            continue
        if truth is decisive:
            return decisive
        if not isinstance(truth, bool):
            open_values.append(truth)
    if missing:
        raise missing
    return _combine(open_values, decisive) if open_values else not decisive


def _comparison(node: t.Compare) -> Evaluator:
    left, right, measure = evaluator(node.left), evaluator(node.right), node.measure
    untolerant = measure and replace(measure, tolerance=None, relative_tolerance=None)

    def order(first: Number, second: Number, values: Values) -> int:
        """The sides are the same if some answer within an output's tolerance would make them so."""
        from_float = FROM_FLOAT in values
        sign = compare_numbers(first, second, measure, from_float)
        for name, field in node.inexact if sign else ():
            for direction in (1, -1):
                near = values | {name: nudged(values.get(name), field, direction, from_float)}
                with suppress(CannotEvaluate, UnusableAnswer):
                    sides = left(near), right(near)
                    if all(map(is_number, sides)) and compare_numbers(*sides, untolerant, from_float) != sign:
                        return 0
        return sign

    def equal(values: Values) -> Value:
        first, second = left(values), right(values)
        if measure and is_number(first) and is_number(second):
            return order(first, second, values) == 0
        return same(first, second, measure, FROM_FLOAT in values)

    def ordered(values: Values) -> Value:
        first, second = left(values), right(values)
        if not _all_known(node, [first, second]):
            return None
        if measure and is_number(first):
            first, second = order(first, second, values), 0
        return ORDERINGS[node.operator](first, second)

    if node.operator in ORDERINGS:
        return ordered
    test = _membership(node, left, right) if node.operator.endswith("in") else equal
    return test if node.operator in ("==", "in") else lambda values: _negate(test(values))


def _membership(node: t.Compare, left: Evaluator, right: Evaluator) -> Evaluator:
    written = isinstance(node.right, t.Items) and all(isinstance(item, t.Literal) for item in node.right.items)
    codes = frozenset(right({})) if written and not node.measure else None

    def contained(values: Values) -> Value:
        item = left(values)
        if codes is not None and isinstance(item, str | int):
            return item in codes
        holder = right(values)
        if isinstance(holder, tuple):
            return _combine((same(item, held, node.measure, FROM_FLOAT in values) for held in holder), True)
        return item in holder if _all_known(node, [item, holder]) else None

    return contained


def _state_test(node: t.IsState) -> Evaluator:
    inner = evaluator(node.operand)
    states = (None, State.UNKNOWN_ANSWER) if node.state == "unknown" else (NONE, State.NONE_ANSWER)
    return lambda values: (inner(values) in states) != node.negated


def _conditional(node: t.Conditional) -> Evaluator:
    condition, then, otherwise = map(evaluator, (node.condition, node.then, node.otherwise))

    def evaluate(values: Values) -> Value:
        holds = condition(values)
        return (then if holds else otherwise)(values) if _all_known(node.condition, [holds]) else None

    return evaluate


def _call(node: t.Call) -> Evaluator:
    run = DECIMAL_FUNCTIONS.get(node.function) or FUNCTIONS[node.function].run

    def quantify(truths: tuple[Value, ...]) -> Value:
        _all_known(node, [truth for truth in truths if truth is NONE])
        return _combine(truths, node.function == "any")

    def aggregate(items: tuple[Value, ...]) -> Value:
        return run(items) if _all_known(node, items) else None

    special = {"all": quantify, "any": quantify, "sum": aggregate, "min": aggregate, "max": aggregate}
    return _strict(node, special.get(node.function, run), *node.arguments)


def _comprehension(node: t.Comprehension) -> Evaluator:
    element = evaluator(node.element)
    loops = [(loop, evaluator(loop.over), evaluator(loop.condition or t.TRUE)) for loop in node.loops]

    def bindings(values: Values, depth: int) -> Iterator[Values | None]:
        """None stands for an item of which nobody knows whether it belongs."""
        if depth == len(loops):
            yield values
            return
        loop, over, condition = loops[depth]
        items = over(values)
        if not _all_known(loop.over, [items]):
            yield None
            return
        if (rounds := values.get(_ROUNDS, 1) * len(items)) > MAX_ROUNDS:
            raise CannotEvaluate(
                f"{quoted(write(loop))}, with the loops around it, is past the limit of {MAX_ROUNDS:,} rounds"
            )
        for item in items:
            inner = {**values, loop.variable: item, _ROUNDS: rounds}
            kept = condition(inner)
            if not _all_known(loop, [kept]):
                yield None
            elif kept:
                yield from bindings(inner, depth + 1)

    def evaluate(values: Values) -> Value:
        results = []
        for inner in bindings(values, 0):
            if inner is None:
                return None
            results.append(element(inner))
        return tuple(results)

    return evaluate


def _let(node: t.Let) -> Evaluator:
    steps, body = list(zip(node.names, map(evaluator, node.steps), strict=True)), evaluator(node.body)

    def evaluate(values: Values) -> Value:
        known = dict(values)
        for name, step in steps:
            known[name] = step(known)
        return body(known)

    return evaluate
