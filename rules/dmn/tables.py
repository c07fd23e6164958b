"""A decision table as rules: when each matches, what it gives, and how its outputs rank."""

from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from rules.dmn.conforming import conform
from rules.dmn.feel import Scope, expression, passes
from rules.dmn.item_types import ANY, ItemType, item_type
from rules.dmn.model import Model, text_of
from rules.dmn.steps import Steps
from rules.dmn.terms import NULL, Term, common, every, opposite
from rules.errors import InputError, quoted
from rules.language import tree as t


@dataclass(frozen=True)
class Rule:
    matches: t.Node
    outputs: tuple[Term, ...]


@dataclass(frozen=True)
class Table:
    """`orders` has each output's allowed values, which rank it. `default` is for where no rule matches."""

    names: tuple[str, ...]
    orders: tuple[str, ...]
    rules: tuple[Rule, ...]
    default: tuple[Term, ...] | None


def read_table(steps: Steps, model: Model, scope: Scope, table: Element, declared: ItemType) -> Table:
    """`declared` is the type of the whole result."""
    subjects = []
    for number, column in enumerate(table.iterfind("input"), 1):
        with steps.at(f"input column {number}"):
            value = expression(steps, scope, text_of(column.find("inputExpression")))
            allowed = item_type(model, column.findall("inputExpression")[0].get("typeRef", ""))
            subjects.append(conform(steps, value, _with_values(allowed, column.find("inputValues")), "refused"))

    columns = table.findall("output")
    names = tuple(column.get("name", "") for column in columns)
    if not columns or (len(columns) > 1 and len(set(names) - {""}) < len(names)):
        raise InputError("a table needs one output column, or several with different names")
    whole, types, defaults = declared.of or declared, [], []
    for number, column in enumerate(columns, 1):
        with steps.at(f"output column {number}"):
            own = item_type(model, column.get("typeRef", ""))
            types.append(_with_values(own, column.find("outputValues")))
            defaults.append(_entry(steps, scope, column.find("defaultOutputEntry"), types[-1]))
    inherited = [whole] if len(names) == 1 else [whole.components.get(name, ItemType(ANY)) for name in names]
    orders = tuple(("", *outer.allowed, *own.allowed)[-1] for outer, own in zip(inherited, types, strict=True))

    rules: list[Rule] = []
    seen = [default.type for default in defaults]
    in_reach: t.Node = t.TRUE
    for number, rule in enumerate(table.iterfind("rule"), 1):
        with steps.at(f"rule {number}"), steps.only_if(in_reach):
            rules.append(_rule(steps, scope, rule, subjects, types))
            if table.get("hitPolicy") == "FIRST":
                in_reach = steps.named(every(in_reach, opposite(rules[-1].matches)))
            seen = [common([spec, output.type]) for spec, output in zip(seen, rules[-1].outputs, strict=True)]
    has_default = any(text_of(column.find("defaultOutputEntry")) for column in columns)
    return Table(names, orders, tuple(rules), tuple(defaults) if has_default else None)


def _with_values(declared: ItemType, values: Element | None) -> ItemType:
    return replace(declared, allowed=(*declared.allowed, text)) if (text := text_of(values)) else declared


def _entry(steps: Steps, scope: Scope, entry: Element | None, declared: ItemType) -> Term:
    if not (text := text_of(entry)):
        return NULL
    value = expression(steps, scope, text)
    if declared.of and value.kind != "list":  # Some tools give a column the type of the list that it is collected in.
        declared = replace(declared.of, allowed=declared.of.allowed + declared.allowed)
    before = len(steps.faults)
    value = conform(steps, value, declared, "error")
    if isinstance(value.tree, t.Literal) and len(steps.faults) > before:
        raise InputError(f"{quoted(text)} is not among the allowed values ({'; '.join(declared.allowed)})")
    return value


def _rule(steps: Steps, scope: Scope, rule: Element, subjects: list[Term], types: list[ItemType]) -> Rule:
    tests, entries = rule.findall("inputEntry"), rule.findall("outputEntry")
    if (len(tests), len(entries)) != (len(subjects), len(types)):
        raise InputError(
            f"it has {len(tests)} input and {len(entries)} output entries, "
            f"but the table has {len(subjects)} and {len(types)} columns"
        )
    conditions = [passes(steps, scope, text_of(test), subject) for test, subject in zip(tests, subjects, strict=True)]
    matches = steps.named(every(*conditions))
    with steps.only_if(matches):
        return Rule(matches, tuple(_entry(steps, scope, *pair) for pair in zip(entries, types, strict=True)))
