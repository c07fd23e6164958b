"""Check an expression's names and types against a scope, and write its definitions out in place."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, TypeVar, cast

from rules.contract.dates import read_date
from rules.contract.fields import Field, read_name
from rules.contract.patterns import shape_of
from rules.contract.values import State, Value, read_value
from rules.errors import InputError, quoted, suggest, within
from rules.language import tree as t
from rules.language.functions import FUNCTIONS
from rules.language.parse import MAX_NODES
from rules.language.scope import SIDES, Codes, Scope, Table
from rules.language.typed import (
    ANYTHING,
    BOOLEAN,
    DATE,
    INTEGER,
    NUMBER,
    TEXT,
    Typed,
    carried_measure,
    common_type,
    compatible,
    fit_literals,
    is_kind,
    kind,
    list_of,
    noun,
)
from rules.language.write import write

T = TypeVar("T")

MAX_STEPS = 2_000_000
MAX_ENTRIES = 5_000_000
MAX_DEPTH = 100
MAX_LOOPS = 3


def bind(tree: t.Node, scope: Scope, wanted: Field | None = BOOLEAN, uses: set[str] | None = None) -> t.Node:
    """The tree that the evaluator and solver take. The fields and definitions that it names are added to `uses`."""
    bound = _Binder(scope, _Tally(set() if uses is None else uses)).bind(tree)
    if wanted is not None:
        bound = fit_literals(bound, wanted)
        if not compatible(bound.field, wanted):
            raise InputError(f"{quoted(write(tree))} gives {noun(kind(bound.field))}, not {noun(kind(wanted))}")
    return bound.tree


@dataclass
class _Tally:
    """`steps` counts a part again each time that a tolerance has it worked out again."""

    uses: set[str]
    nodes: int = 0
    depth: int = 0
    steps: int = 0
    entries: int = 0
    built: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, term: Codes | Table, use: Hashable, build: Callable[[], T]) -> T:
        """Uses of a set or table share its tree, but each is still indexed apart when it is evaluated."""
        self.entries += len(_keys_of(term))
        if self.entries > MAX_ENTRIES:
            raise InputError(
                f"counting each use, the expression's sets and tables are past the limit of {MAX_ENTRIES:,} entries"
            )
        if use not in self.built:
            self.built[use] = build()
        return cast(T, self.built[use])


def _keys_of(term: Codes | Table) -> Collection[str]:
    return term.labels if isinstance(term, Codes) else term.rows


def _listed(values: Iterable[Value]) -> t.Items:
    return t.Items(tuple(map(t.Literal, values)))


@dataclass(frozen=True)
class _Binder:
    scope: Scope
    tally: _Tally
    side: str = ""
    variables: dict[str, Typed] = field(default_factory=dict)
    expanding: tuple[str, ...] = ()
    loops: int = 0

    def bind(self, node: t.Node) -> Typed:
        self.tally.nodes += 1
        self.tally.depth += 1
        if self.tally.nodes > MAX_NODES or self.tally.depth > MAX_DEPTH:
            raise InputError(
                "with its definitions written out, the expression is too large or too deeply nested: "
                f"past the limit of {MAX_DEPTH} levels or {MAX_NODES:,} parts"
            )
        self.tally.steps += 1
        bound = self.dispatch(node)
        self.tally.depth -= 1
        return bound

    def dispatch(self, node: t.Node) -> Typed:
        match node:
            case t.Literal(value):
                return Typed(node, _type_of(value))
            case t.Name(name):
                return self.name(name)
            case t.Member(t.Name(side), name) if side in SIDES:
                if not self.scope.paired or self.side:
                    raise InputError("“before” and “after” belong in the “then” of a relation")
                return replace(self, side=side, variables={}).name(name)
            case t.Member():
                return self.member(node)
            case t.Lookup():
                return self.lookup(node)
            case t.Items(items):
                parts = [self.bind(item) for item in items]
                measure = carried_measure(parts)
                listed = t.Items(tuple(part.tree for part in parts))
                return Typed(listed, list_of(common_type(parts)), measure and list_of(measure))
            case t.Not(operand):
                return Typed(t.Not(self.need(operand, "boolean").tree), BOOLEAN)
            case t.Negative(operand):
                inner = self.need(operand, "number")
                folded = t.Literal(-inner.tree.value) if isinstance(inner.tree, t.Literal) else t.Negative(inner.tree)
                return replace(inner, tree=folded)
            case t.Logic(operator, operands):
                return Typed(t.Logic(operator, tuple(self.need(part, "boolean").tree for part in operands)), BOOLEAN)
            case t.Arithmetic():
                return self.arithmetic(node)
            case t.Chain(links):
                return self.bind(t.Logic("and", links))
            case t.Compare():
                return self.membership(node) if node.operator.endswith("in") else self.comparison(node)
            case t.IsState(operand):
                return Typed(replace(node, operand=self.bind(operand).tree), BOOLEAN)
            case t.Conditional(condition, then, otherwise):
                yes, no = self.bind(then), self.bind(otherwise)
                chosen = t.Conditional(self.need(condition, "boolean").tree, yes.tree, no.tree)
                return Typed(chosen, common_type([yes, no]), yes.measure or no.measure)
            case t.Call():
                return self.call(node)
            case t.Comprehension():
                return self.comprehension(node)
        raise TypeError(node)

    def need(self, node: t.Node, wanted: str) -> Typed:
        bound = self.bind(node)
        if not is_kind(bound.field, wanted):
            raise InputError(f"{quoted(write(node))} is {noun(kind(bound.field))}, but {noun(wanted)} is needed")
        return bound

    def name(self, name: str) -> Typed:
        scope = self.scope
        if name in self.variables:
            return self.variables[name]
        if name in scope.extras:
            return Typed(t.Name(name), scope.extras[name])
        if name not in scope:
            raise InputError(f"{quoted(name)} is not an input, output or definition{suggest(name, scope.names)}")
        self.tally.uses.add(name)
        qualified = t.Name(f"{self.side}.{name}" if self.side else name)
        if name in scope.inputs:
            return Typed(qualified, scope.inputs[name])
        if name in scope.terms:
            return self.term(name)
        if not scope.sees_outputs:
            raise InputError(f"{quoted(name)} is an output, and only inputs may be used here")
        if scope.paired and not self.side:
            raise InputError(f"say which answer is meant: before.{name} or after.{name}")
        return Typed(qualified, scope.outputs[name], scope.outputs[name])

    def term(self, name: str) -> Typed:
        term = self.scope.terms[name]
        if isinstance(term, Table):
            raise InputError(f"{quoted(name)} is a lookup table; write {name}[key]")
        if isinstance(term, Codes):
            return Typed(self.tally.once(term, name, lambda: _listed(term.labels)), list_of(TEXT))
        if name in self.expanding:
            raise InputError(f"the definition depends on itself: {' → '.join([*self.expanding, name])}")
        return replace(self, variables={}, expanding=(*self.expanding, name)).bind(term)

    def member(self, node: t.Member) -> Typed:
        group = self.need(node.group, "group")
        inner = group.field.fields.get(node.name)
        if inner is None:
            known = suggest(node.name, group.field.fields)
            raise InputError(f"{quoted(write(node.group))} has no field {quoted(node.name)}{known}")
        return Typed(t.Member(group.tree, node.name), inner, group.measure and inner)

    def keys(self, name: str, written: Iterable[str], key: Field) -> list[Value]:
        self.tally.uses.add(name)
        plain = Field("choice", choices=key.choices) if key.choices else Field(kind(key))
        with within(f"in {name}"):
            keys = [read_value(plain, text) for text in written]
            if len(set(keys)) < len(keys):
                raise InputError("two keys are the same value, written differently")
            return keys

    def lookup(self, node: t.Lookup) -> Typed:
        table = self.scope.terms.get(node.table)
        if not isinstance(table, Table):
            raise InputError(f"{quoted(node.table)} is not a lookup table")
        key = self.single(node.key)
        rows = self.tally.once(
            table,
            ("lookup", node.table, kind(key.field), key.field.choices),
            lambda: tuple(zip(self.keys(node.table, table.rows, key.field), table.rows.values(), strict=True)),
        )
        return Typed(t.Lookup(node.table, key.tree, rows), table.of)

    def single(self, node: t.Node) -> Typed:
        bound = self.bind(node)
        if bound.field.type in ("list", "group", "anything"):
            raise InputError(f"{quoted(write(node))} is not a single value")
        return bound

    def arithmetic(self, node: t.Arithmetic) -> Typed:
        left, right = self.bind(node.left), self.bind(node.right)
        tree, kinds = t.Arithmetic(node.operator, left.tree, right.tree), {kind(left.field), kind(right.field)}
        if node.operator == "+" and kinds in ({"text"}, {"list"}):
            return Typed(tree, TEXT if kinds == {"text"} else common_type([left, right]))
        if kinds != {"number"}:
            hint = "; for dates, use add_days or days_between" if "date" in kinds else ""
            raise InputError(f"{quoted(write(node))} needs numbers on both sides{hint}")
        whole = node.operator not in ("/", "**") and left.field.type == right.field.type == "integer"
        return Typed(tree, INTEGER if whole else NUMBER, carried_measure([left, right]))

    def comparison(self, node: t.Compare) -> Typed:
        steps_before = self.tally.steps
        left, right = self.bind(node.left), self.bind(node.right)
        left, right = fit_literals(left, right.field), fit_literals(right, left.field)
        if not compatible(left.field, right.field):
            looked_up = isinstance(left.tree, t.Lookup) or isinstance(right.tree, t.Lookup)
            hint = "; `of` gives the type of a table's values, as in of: {type: text}" if looked_up else ""
            raise InputError(
                f"{quoted(write(node))} compares {noun(kind(left.field))} with {noun(kind(right.field))}{hint}"
            )
        ordered = ("integer", "number", "date", "text")
        if node.operator not in ("==", "!=") and not (left.field.type in ordered and right.field.type in ordered):
            raise InputError(f"in {quoted(write(node))}, only numbers, dates and text have an order")
        measures = [side.measure for side in (left, right) if side.measure]
        measure = max(measures, key=lambda output: (output.places is not None, output is not NUMBER), default=None)
        compared = t.Compare(node.operator, left.tree, right.tree, measure)
        inexact = self.outputs_in(compared) if measure else ()
        self.tally.steps += 2 * len(inexact) * (self.tally.steps - steps_before)  # At each end of each tolerance.
        if self.tally.steps > MAX_STEPS:
            raise InputError(f"with its tolerances tried, the expression is past the limit of {MAX_STEPS:,} steps")
        return Typed(replace(compared, inexact=inexact), BOOLEAN)

    def outputs_in(self, tree: t.Node) -> tuple[tuple[str, Field], ...]:
        items = {name: item.measure for name, item in self.variables.items()}
        fields = {
            name: items.get(name) or self.scope.outputs.get(name.rpartition(".")[2])
            for name in sorted(t.names_in(tree))
        }
        return tuple((name, spec) for name, spec in fields.items() if spec)

    def membership(self, node: t.Compare) -> Typed:
        name = node.right.name if isinstance(node.right, t.Name) else ""
        if isinstance(term := self.scope.terms.get(name), Codes | Table):
            item = self.single(node.left)
            use = ("in", name, kind(item.field), item.field.choices)
            keys = self.tally.once(term, use, lambda: _listed(self.keys(name, _keys_of(term), item.field)))
            return Typed(t.Compare(node.operator, item.tree, keys), BOOLEAN)
        item, holder = self.bind(node.left), self.bind(node.right)
        if holder.field.of:
            item, holder = fit_literals(item, holder.field.of), fit_literals(holder, list_of(item.field))
        if not (
            compatible(item.field, holder.field.item)
            if holder.field.of
            else kind(item.field) == kind(holder.field) == "text"
        ):
            raise InputError(f"{quoted(write(node))} needs a list of such values, or text within text")
        measure = item.measure or (holder.measure and holder.measure.of)
        return Typed(t.Compare(node.operator, item.tree, holder.tree, measure), BOOLEAN)

    def call(self, node: t.Call) -> Typed:
        name, written = node.function, node.arguments
        if name not in FUNCTIONS:
            raise InputError(f"there is no function {quoted(name)}{suggest(name, FUNCTIONS)}")
        if name in ("min", "max") and len(written) > 1:
            written = (t.Items(written),)
        arguments = [self.bind(argument) for argument in written]
        function = FUNCTIONS[name]
        for signature in function.signatures:
            if len(signature) == len(arguments):
                pairs = list(zip(arguments, signature, strict=True))
                fitted = [fit_literals(part, DATE) if wanted == "date" else part for part, wanted in pairs]
                if all(is_kind(part.field, wanted) for part, wanted in zip(fitted, signature, strict=True)):
                    return _called(name, fitted)
        options = ", or ".join(" and ".join(map(noun, signature)) for signature in function.signatures)
        raise InputError(f"in {quoted(write(node))}, {name} takes {options}")

    def comprehension(self, node: t.Comprehension) -> Typed:
        inner, loops = self, []
        for loop in node.loops:
            if read_name(loop.variable) in self.scope:
                raise InputError(f"{quoted(loop.variable)} already names something; choose another name after “for”")
            if inner.loops == MAX_LOOPS:
                raise InputError(f"the expression has more than {MAX_LOOPS} loops inside one another")
            over = inner.need(loop.over, "list")
            item = Typed(t.Name(loop.variable), over.field.item, over.measure and over.measure.of)
            inner = replace(inner, variables=inner.variables | {loop.variable: item}, loops=inner.loops + 1)
            loops.append(
                t.Loop(loop.variable, over.tree, loop.condition and inner.need(loop.condition, "boolean").tree)
            )
        element = inner.bind(node.element)
        measure = element.measure and list_of(element.measure)
        return Typed(t.Comprehension(element.tree, tuple(loops)), list_of(element.field), measure)


def _type_of(value: Value) -> Field:
    if isinstance(value, State):
        return ANYTHING
    return {bool: BOOLEAN, int: INTEGER, str: TEXT, date: DATE}.get(type(value), NUMBER)


def _called(name: str, arguments: list[Typed]) -> Typed:
    first, last = arguments[0], arguments[-1].tree
    if name == "matches":
        if not isinstance(last, t.Literal):
            raise InputError("the pattern in matches() must be written out in quotes")
        shape_of(last.value)
    if name == "date" and len(arguments) == 1 and isinstance(last, t.Literal):
        return Typed(t.Literal(read_date(last.value)), DATE)
    if name in ("all", "any") and isinstance(last, t.Comprehension):
        return Typed(_quantified(name, last), BOOLEAN)
    call = t.Call(name, tuple(argument.tree for argument in arguments))
    if FUNCTIONS[name].gives != "same":
        return Typed(call, Field(FUNCTIONS[name].gives))
    held = first.field.of or first.field
    return Typed(call, INTEGER if held is ANYTHING else Field(held.type), carried_measure([first]))


def _quantified(name: str, listed: t.Comprehension) -> t.Node:
    """Move each filter into the test, so that one item's unknown filter need not leave the whole result unknown."""
    test = listed.element
    for loop in reversed(listed.loops):
        if loop.condition:
            guard = loop.condition if name == "any" else t.Not(loop.condition)
            test = t.Logic("and" if name == "any" else "or", (guard, test))
        test = t.Call(name, (t.Comprehension(test, (replace(loop, condition=None),)),))
    return test
