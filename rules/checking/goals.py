"""What the inputs for a record should show: each condition true and false, and both sides of each boundary."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import TypeAlias

from rules.contract.fields import Field
from rules.contract.numbers import Number, is_number
from rules.language import tree as t
from rules.language.functions import FUNCTIONS
from rules.language.solver import LEAST_PLACES

# Ways to meet one goal, the best first.
Goal: TypeAlias = list[t.Node]

_CALENDAR = {"years_between": "add_years", "months_between": "add_months"}


@dataclass(frozen=True)
class _Place:
    """Where a node stands: the conditions under which it counts, and the loops around it, outermost first."""

    fields: dict[str, Field]
    path: tuple[t.Node, ...] = ()

    def knows(self, node: t.Node) -> bool:
        own = {inner.variable for inner in node.walk() if isinstance(inner, t.Loop)}
        return t.names_in(node) - own <= self.fields.keys()

    def given(self, *conditions: t.Node) -> "_Place":
        return replace(self, path=(*self.path, *filter(self.knows, conditions)))

    def inside(self, loop: t.Loop) -> "_Place":
        listed = _field_of(loop.over, self.fields)
        if listed is None or listed.of is None:
            return self
        return _Place(self.fields | {loop.variable: listed.of}, (*self.path, replace(loop, condition=None)))

    def reaching(self, condition: t.Node, *, guarded: bool, alone: bool = False) -> t.Node:
        """With `alone`, the item that meets the condition is the only one, so that no other hides a mistake in it."""
        for step in reversed(self.path):
            if isinstance(step, t.Loop):
                condition = t.Call("any", (t.Comprehension(condition, (step,)),))
                single = t.Compare("==", t.Call("len", (step.over,)), t.Literal(1))
                condition = t.all_of(single, condition) if alone else condition
            elif guarded:
                condition = t.all_of(step, condition)
        return condition


def goals(trees: list[t.Node], fields: dict[str, Field]) -> Iterator[Goal]:
    """Goals for the parts of the trees that speak only of `fields`."""
    for tree in trees:
        for node, place in _visit(tree, _Place(fields)):
            if t.names_in(node) and place.knows(node):
                for ways in _goals_at(node, place.fields):
                    options = [
                        place.reaching(way, guarded=True, alone=alone) for alone in (True, False) for way in ways
                    ]
                    options.append(place.reaching(ways[0], guarded=False))
                    yield [option for at, option in enumerate(options) if option not in options[:at]]


def _visit(node: t.Node, place: _Place) -> Iterator[tuple[t.Node, _Place]]:
    yield node, place
    match node:
        case t.Logic(operator, operands):
            for operand in operands:
                others = [other if operator == "and" else t.Not(other) for other in operands if other is not operand]
                yield from _visit(operand, place.given(*others))
        case t.Conditional(condition, then, otherwise):
            yield from _visit(condition, place)
            yield from _visit(then, place.given(condition))
            yield from _visit(otherwise, place.given(t.Not(condition)))
        case t.Comprehension(element, loops):
            for loop in loops:
                yield from _visit(loop.over, place)
                place = place.inside(loop)
                if loop.condition:
                    yield from _visit(loop.condition, place)
                    place = place.given(loop.condition)
            yield from _visit(element, place)
        case _:
            for child in node.children():
                yield from _visit(child, place)


def _gives(function: str) -> str:
    """Decision models have functions of their own, which all give numbers."""
    return FUNCTIONS[function].gives if function in FUNCTIONS else "same"


def _goals_at(node: t.Node, fields: dict[str, Field]) -> Iterator[Goal]:
    spec = _field_of(node, fields)
    gives = _gives(node.function) if isinstance(node, t.Call) else spec.type if spec else ""
    if gives == "boolean" or isinstance(node, t.Compare | t.IsState):
        yield [node]
        yield [t.Not(node)]
    if isinstance(node, t.Compare) and not node.operator.endswith("in"):
        yield from _boundaries(node, fields)
    if isinstance(node, t.Call) and node.function in ("round", "floor", "ceil"):
        scale = t.Arithmetic("**", t.Literal(10), node.arguments[1]) if node.arguments[1:] else t.Literal(1)
        remainder = t.Arithmetic("%", t.Arithmetic("*", node.arguments[0], scale), t.Literal(2))
        for halves in (0, 1, 3):  # Rounding halves to even differs on only every other one.
            yield [t.Compare("==", remainder, t.Literal(Fraction(halves, 2)))]


def _field_of(node: t.Node, fields: dict[str, Field]) -> Field | None:
    if isinstance(node, t.Member):
        group = _field_of(node.group, fields)
        return group and group.fields.get(node.name)
    return fields.get(node.name) if isinstance(node, t.Name) else None


def _order_of(node: t.Node, fields: dict[str, Field]) -> str:
    """Either number or date, or nothing for a value that has no neighbours."""
    match node:
        case t.Literal(value):
            return "number" if is_number(value) else "date" if isinstance(value, date) else ""
        case t.Call("min" | "max", (inner,)) | t.Items((inner, *_)) | t.Comprehension(inner):
            return _order_of(inner, fields)
        case t.Call(function):
            return {"date": "date", "integer": "number", "same": "number"}.get(_gives(function), "")
        case t.Arithmetic(operator, left) if operator != "+" or _order_of(left, fields) == "number":
            return "number"
    spec = _field_of(node, fields)
    return "" if spec is None else "number" if spec.is_numeric else "date" if spec.type == "date" else ""


def _boundaries(atom: t.Compare, fields: dict[str, Field]) -> Iterator[Goal]:
    left, right = atom.left, atom.right
    order = _order_of(left, fields) or _order_of(right, fields)
    if not order or any(isinstance(side, t.Items | t.Comprehension) for side in (left, right)):
        return
    yield [t.Compare("==", left, right)]
    if order == "date":
        yield [t.Compare("==", _next_day(left), right)]
        yield [t.Compare("==", left, _next_day(right))]
        return
    step = _finest_step(atom, fields)
    for gap in (t.Arithmetic("-", left, right), t.Arithmetic("-", right, left)):
        widths = dict.fromkeys([step, min(step * 1000, 1), 10])
        yield [t.all_of(t.Compare(">", gap, t.Literal(0)), t.Compare("<=", gap, t.Literal(width))) for width in widths]
    for counted, limit in ((left, right), (right, left)):
        if isinstance(counted, t.Call) and counted.function in _CALENDAR:
            yield from _anniversaries(counted, limit)


def _next_day(day: t.Node) -> t.Node:
    return t.Call("add_days", (day, t.Literal(1)))


def _anniversaries(counted: t.Call, limit: t.Node) -> Iterator[Goal]:
    """The day on which a count of years or months reaches or passes its limit, and the day before."""
    (start, end), add = counted.arguments, _CALENDAR[counted.function]
    for extra in (0, 1):
        count = t.Arithmetic("+", t.Call("floor", (limit,)), t.Literal(extra))
        anniversary = t.Call(add, (start, count))
        on_the_day = t.Compare("==", anniversary, end)
        yield [on_the_day]
        yield [t.Compare("==", anniversary, _next_day(end))]
        # As for a birthday on 29 February, where calendars disagree.
        yield [t.all_of(on_the_day, t.Compare("!=", t.Call(add, (end, t.Negative(count))), start))]


def _finest_step(atom: t.Node, fields: dict[str, Field]) -> Number:
    specs = [spec for node in atom.walk() if (spec := _field_of(node, fields))]
    numbers = [part for spec in specs for part in ([spec] if spec.fields else spec.parts()) if part.type == "number"]
    places = max((LEAST_PLACES if spec.places is None else spec.places for spec in numbers), default=0)
    return Fraction(1, 10**places) if places else 1
