"""An expression's tree, evaluated with three-valued logic. A node is a list that starts with its kind."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from .functions import FUNCTIONS
from .values import (
    NONE,
    NONE_ANSWER,
    UNKNOWN_ANSWER,
    Field,
    State,
    compare_numbers,
    each_number,
    is_number,
    leeway,
    same,
    show,
)

Node = list[Any]
_SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class OraclesFault(Exception):
    """Such as a division by zero."""


class UnusableAnswer(Exception):
    """The candidate answered unknown or none where the record orders or calculates."""


class OutputNotGiven(Exception):
    """The record speaks of an optional output that the candidate left out."""


def _are_known(values: Iterable[Any]) -> bool:
    known = True
    for value in values:
        if value is NONE:
            raise OraclesFault("it uses a value that is none")
        if isinstance(value, State):
            raise UnusableAnswer(f"the record cannot use {value.value}")
        known &= value is not None
    return known


def _entry(values: dict[str, Any], name: str) -> Any:
    if name not in values:
        raise OutputNotGiven(name)
    return values[name]


def _row(rows: list[list[Any]], key: Any) -> Any:
    for written, value in rows:
        if written == key:
            return value
    raise OraclesFault(f"the table has no row for {show(key)}")


def _negated(value: Any) -> Any:
    return not value if isinstance(value, bool) else value


def _truth(value: Any) -> Any:
    _are_known([value] if value is NONE else [])
    return value


def _combined(truths: list[Any], decisive: bool) -> Any:
    """`or` where True is decisive, `and` where False is. An unknown answer decides nothing, and is never true."""
    if any(truth is decisive for truth in truths):
        return decisive
    answers = [truth for truth in truths if isinstance(truth, State)]
    if None in truths and (decisive or not answers):
        return None
    return answers[0] if answers else not decisive


@dataclass(frozen=True)
class Evaluation:
    values: dict[str, Any]
    from_float: bool

    def __call__(self, node: Node) -> Any:
        match node:
            case "Literal", value:
                return value
            case "Name", name:
                return _entry(self.values, name)
            case "Member", group, name:
                return self.strictly(lambda held: _entry(held, name), [group])
            case "Lookup", _, key, rows:
                return self.strictly(partial(_row, rows), [key])
            case "Items", items:
                return list(map(self, items))
            case "Not", operand:
                return _negated(_truth(self(operand)))
            case "Negative", operand:
                return self.strictly(lambda value: -value, [operand])
            case "Logic", sign, operands:
                return self.logic(operands, sign == "or")
            case "Arithmetic", sign, left, right:
                return self.strictly(FUNCTIONS[sign], [left, right])
            case "Compare", sign, *_:
                return _negated(self.compare(node)) if sign in ("!=", "not in") else self.compare(node)
            case "IsState", operand, state, negated:
                states = (None, UNKNOWN_ANSWER) if state == "unknown" else (NONE, NONE_ANSWER)
                return (self(operand) in states) != negated
            case "Conditional", condition, then, otherwise:
                return self(then if holds else otherwise) if _are_known([holds := self(condition)]) else None
            case "Call", "all" | "any" as name, arguments:
                return self.strictly(lambda truths: _combined(list(map(_truth, truths)), name == "any"), arguments)
            case "Call", "sum" | "min" | "max" as name, arguments:
                return self.strictly(lambda items: FUNCTIONS[name](items) if _are_known(items) else None, arguments)
            case "Call", name, arguments:
                return self.strictly(FUNCTIONS[name], arguments)
            case "Comprehension", element, loops:
                return self.gathered(element, loops)
        raise OraclesFault(f"{node[0]} is no kind of expression")

    def given(self, name: str, value: Any) -> "Evaluation":
        return replace(self, values=self.values | {name: value})

    def strictly(self, run: Callable[..., Any], operands: list[Node]) -> Any:
        """The result is unknown where any operand is."""
        arguments = list(map(self, operands))
        try:
            return run(*arguments) if _are_known(arguments) else None
        except (ArithmeticError, ValueError) as error:
            raise OraclesFault("division by zero" if isinstance(error, ZeroDivisionError) else error) from None

    def logic(self, operands: list[Node], decisive: bool) -> Any:
        """An optional output that is not given must not hide what the other operands settle."""
        truths, missing = [], None
        for operand in operands:
            try:
                truths.append(_truth(self(operand)))
            except OutputNotGiven as error:
                missing = error
            if truths and truths[-1] is decisive:
                return decisive
        if missing:
            raise missing
        return _combined(truths, decisive)

    def compare(self, node: Node) -> Any:
        _, sign, left, right, measure, _ = node
        first, second = self(left), self(right)
        if sign in ("in", "not in"):
            if isinstance(second, list):
                return _combined([same(first, held, measure, self.from_float) for held in second], True)
            return first in second if _are_known([first, second]) else None
        if sign in _SIGNS and not _are_known([first, second]):
            return None
        if measure and is_number(first) and is_number(second):
            return self.order(node, first, second) in _SIGNS.get(sign, (0,))
        if sign in _SIGNS:
            return (first > second) - (first < second) in _SIGNS[sign]
        return same(first, second, measure, self.from_float)

    def order(self, node: Node, first: Any, second: Any) -> int:
        """The sides are the same if some answer within an output's tolerance would make them so."""
        _, _, left, right, measure, inexact = node
        order = compare_numbers(first, second, measure, self.from_float)
        untolerant = {key: value for key, value in measure.items() if not key.endswith("tolerance")}
        for name, field in inexact if order else ():
            for direction in (1, -1):
                near = self.given(name, each_number(self.values.get(name), field, partial(self.nudged, direction)))
                with suppress(OraclesFault, UnusableAnswer):
                    one, other = near(left), near(right)
                    are_numbers = is_number(one) and is_number(other)
                    if are_numbers and compare_numbers(one, other, untolerant, self.from_float) != order:
                        return 0
        return order

    def nudged(self, direction: int, value: Any, field: Field) -> Any:
        return value + direction * leeway(value, field, self.from_float)

    def gathered(self, element: Node, loops: list[Node]) -> list[Any] | None:
        """Unknown if nobody knows whether some item belongs."""
        if not loops:
            return [self(element)]
        _, variable, over, condition = loops[0]
        if not _are_known([items := self(over)]):
            return None
        results = []
        for item in items:
            inner = self.given(variable, item)
            if not _are_known([kept := inner(condition) if condition else True]):
                return None
            if (more := inner.gathered(element, loops[1:]) if kept else []) is None:
                return None
            results += more
        return results
