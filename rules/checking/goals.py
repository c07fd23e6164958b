"""What the inputs for a record should show: each condition true and false, and both sides of each boundary."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from typing import TypeAlias

from rules.contract.fields import Field
from rules.contract.numbers import Number, is_number
from rules.language import tree as t
from rules.language.evaluate import ORDERINGS
from rules.language.functions import FUNCTIONS
from rules.language.solver import LEAST_PLACES

# Ways to meet one goal, the best first.
Goal: TypeAlias = list[t.Node]

MAX_CONDITIONS = 40
_CALENDAR = {"years_between": "add_years", "months_between": "add_months"}


def goals(trees: list[t.Node], fields: dict[str, Field]) -> Iterator[Goal]:
    """Goals for the parts of the trees that speak only of `fields`."""
    unpaired = {f"before.{name}": t.Name(name) for name in fields}
    parts = [part for tree in trees for part in _input_parts(t.substitute(tree, dict(unpaired)), fields)]
    found = [(part, atom, loops) for part in parts for atom, loops in _atoms(part, ())]
    for part, atom, loops in found[:MAX_CONDITIONS]:
        variables = dict(fields)
        for loop in loops:
            listed = _field_of(loop.over, variables)
            variables |= {loop.variable: listed.of} if listed and listed.of else {}
        wanted: list[Goal] = [[atom], [t.Not(atom)], *_boundaries(atom, variables)]
        # Best where the condition decides the whole, so that no other one hides a mistake in it.
        decides = t.Compare("!=", _replaced(part, atom, t.TRUE), _replaced(part, atom, t.Literal(False)))
        for goal in wanted:
            ways = [_for_some_item(way, loops) for way in goal]
            yield ways if part is atom else [*(t.all_of(way, decides) for way in ways), ways[0]]


def _input_parts(tree: t.Node, fields: dict[str, Field]) -> Iterator[t.Node]:
    own = {node.variable for node in tree.walk() if isinstance(node, t.Loop)}
    if t.names_in(tree) - own <= fields.keys() and not isinstance(tree, t.Loop):
        yield tree
    else:
        for child in tree.children():
            yield from _input_parts(child, fields)


def _atoms(tree: t.Node, loops: tuple[t.Loop, ...]) -> Iterator[tuple[t.Node, tuple[t.Loop, ...]]]:
    is_test = isinstance(tree, t.Call) and FUNCTIONS[tree.function].gives == "boolean"
    if (is_test or isinstance(tree, t.Compare | t.IsState)) and t.names_in(tree):
        yield tree, loops
    if isinstance(tree, t.Comprehension):
        for loop in tree.loops:
            yield from _atoms(loop.over, loops)
            loops = (*loops, t.Loop(loop.variable, loop.over, None))
            yield from _atoms(loop.condition or t.TRUE, loops)
        yield from _atoms(tree.element, loops)
    else:
        for child in tree.children():
            yield from _atoms(child, loops)


def _replaced(tree: t.Node, old: t.Node, new: t.Node) -> t.Node:
    return new if tree is old else tree.with_children(lambda child: _replaced(child, old, new))


def _for_some_item(condition: t.Node, loops: tuple[t.Loop, ...]) -> t.Node:
    for loop in reversed(loops):
        condition = t.Call("any", (t.Comprehension(condition, (loop,)),))
    return condition


def _field_of(node: t.Node, fields: dict[str, Field]) -> Field | None:
    if isinstance(node, t.Member):
        group = _field_of(node.group, fields)
        return group and group.fields.get(node.name)
    return fields.get(node.name) if isinstance(node, t.Name) else None


def _order_of(node: t.Node, fields: dict[str, Field]) -> str:
    """ "number" or "date", or nothing for a value that has no neighbours."""
    match node:
        case t.Literal(value):
            return "number" if is_number(value) else "date" if isinstance(value, date) else ""
        case t.Call("min" | "max" | "sum", (inner,)) | t.Items((inner, *_)) | t.Comprehension(inner):
            return _order_of(inner, fields) or ("number" if getattr(node, "function", "") == "sum" else "")
        case t.Call(function):
            return {"date": "date", "integer": "number", "same": "number"}.get(FUNCTIONS[function].gives, "")
        case t.Arithmetic(operator, left) if operator != "+" or _order_of(left, fields) == "number":
            return "number"
    spec = _field_of(node, fields)
    return "" if spec is None else "number" if spec.is_numeric else "date" if spec.type == "date" else ""


def _boundaries(atom: t.Node, fields: dict[str, Field]) -> Iterator[Goal]:
    if not isinstance(atom, t.Compare) or atom.operator not in ORDERINGS:
        return
    left, right = atom.left, atom.right
    order = _order_of(left, fields) or _order_of(right, fields)
    if not order:
        return
    yield [t.Compare("==", left, right)]
    if order == "date":
        yield [t.Compare("==", _next_day(left), right)]
        yield [t.Compare("==", left, _next_day(right))]
        return
    gap, step = t.Arithmetic("-", left, right), _finest_step(atom, fields)
    for sign in (1, -1):
        beyond = t.Arithmetic("*", gap, t.Literal(sign))
        widths = dict.fromkeys([step, min(step * 1000, 1), 10])
        yield [
            t.all_of(t.Compare(">", beyond, t.Literal(0)), t.Compare("<=", beyond, t.Literal(width)))
            for width in widths
        ]
    for counted, limit in ((left, right), (right, left)):
        if isinstance(counted, t.Call) and counted.function in _CALENDAR:
            yield from _anniversaries(counted, limit)


def _next_day(day: t.Node) -> t.Node:
    return t.Call("add_days", (day, t.Literal(1)))


def _anniversaries(counted: t.Call, limit: t.Node) -> Iterator[Goal]:
    """The very day on which a count of years or months reaches or passes its limit, and the day before."""
    start, end = counted.arguments
    for extra in (0, 1):
        count = t.Arithmetic("+", t.Call("floor", (limit,)), t.Literal(extra))
        anniversary = t.Call(_CALENDAR[counted.function], (start, count))
        yield [t.Compare("==", anniversary, end)]
        yield [t.Compare("==", anniversary, _next_day(end))]


def _finest_step(atom: t.Node, fields: dict[str, Field]) -> Number:
    specs = [spec for node in atom.walk() if (spec := _field_of(node, fields))]
    numbers = [part for spec in specs for part in ([spec] if spec.fields else spec.parts()) if part.type == "number"]
    places = max((LEAST_PLACES if spec.places is None else spec.places for spec in numbers), default=0)
    return Fraction(1, 10**places) if places else 1
