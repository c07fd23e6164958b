"""Mistakes in constants: a number or date that is one out, another answer, and an entry left out of a list."""

import json
import re
from collections.abc import Iterator
from datetime import date

from rules.audit.mistakes.changes import neighbours, other_answers
from rules.audit.mistakes.code.classes import is_enumerated
from rules.audit.mistakes.code.dates import DAY_IN_MILLISECONDS, spells_a_day
from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.roles import changed, looked_for
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.phrases import constant_words
from rules.contract.numbers import is_number, numeral
from rules.contract.values import Value

MAX_ENTRIES = 12
_PLUMBING = ("parseInt", "int", "padStart", "split", "quantize", "lru_cache", "enumerate", "group", "at", "toString")
_WRAPPERS = ("Decimal", "Fraction", "date", "Date", "fromisoformat", "timedelta", "BigInt")


def in_literal(planter: Planter, node: Node) -> Iterator[Mistake]:
    value, whole, parent = planter.meanings.constant(node), node, node.parent
    assert parent is not None
    holder = parent.parent if parent.kind == "pair" and parent.parent else parent
    if holder.callee in _WRAPPERS:
        if isinstance(built := planter.meanings.constant(holder), date) and is_number(value):
            if node is holder.parts[-1]:
                for day in neighbours(built):
                    new = f"{holder.parts[0].source}({day.year}, {day.month}, {day.day})"
                    yield planter.swap("constant", holder, new, *changed(planter, holder, built, day))
            return
        whole = node if len(holder.arguments) > 1 else holder  # One part of a date is not the date.
        value = built if isinstance(value, str) and built is not None else value
    user = whole.parent
    if not user or user.callee in _PLUMBING or (user.kind == "index" and whole is user.parts[1]):
        return
    if value == DAY_IN_MILLISECONDS or spells_a_day(node):
        return
    if (user.kind == "call" and planter.meanings.part_of_date(user)) or _only_sets_places(planter, whole):
        return
    for other, new in _others(planter, node, value):
        yield planter.swap("constant", node, new, *changed(planter, whole, value, other))


def _only_sets_places(planter: Planter, constant: Node) -> bool:
    """As `CENT` does, where it is passed to `quantize` and nothing else."""
    uses = [use for use in planter.uses.get(constant, ()) if use is not constant]
    return bool(uses) and all(use.parent and use.parent.callee == "quantize" for use in uses)


def _others(planter: Planter, node: Node, value: Value) -> Iterator[tuple[Value, str]]:
    is_tested = node.parent is not None and node.parent.kind == "compare"
    is_named = any(may_be_a_label(planter, use) for use in planter.uses.get(node, ()))
    if isinstance(value, bool):
        if node.parent and node.parent.kind in ("return", "pair", "assign", "if", "module"):
            yield not value, planter.dialect.false if value else planter.dialect.true
    elif isinstance(value, str):
        others = [] if is_tested or is_named else other_answers(planter.contract, value)
        yield from ((other, json.dumps(other, ensure_ascii=False)) for other in others)
    elif isinstance(value, date):
        yield from ((day, f'"{day}"') for day in neighbours(value))
    elif value is not None:
        decimals = re.search(r"\.([0-9]+)", node.source)
        for other in neighbours(value, len(decimals[1]) if decimals else 0):
            written = numeral(other) + "n" * node.source.endswith("n")
            if other >= 0 or value < 0:
                yield other, f'"{written}"' if isinstance(node.value, str) else f"({written})"


def _is_a_label(literal: Node) -> bool:
    """Whether its name is that of a constant, which only spells it: `REFUSED = "refused"`."""
    holder = literal.parent or literal
    return (holder.parts[0].text if holder.kind == "assign" else holder.text).isupper()


def may_be_a_label(planter: Planter, node: Node) -> bool:
    literal, spelt = planter.flow.resolve(node), node.parts[0] if node.text == "value" and node.parts else node
    is_given = node.parent is not None and node.parent.kind in ("return", "pair", "assign", "if", "call")
    return is_given and spelt.text.isupper() and isinstance(literal.value, str) and _is_a_label(literal)


def in_label(planter: Planter, node: Node) -> Iterator[Mistake]:
    """An answer that is given by name, as `Decision.REFUSED` is, goes wrong in one place at a time."""
    literal = planter.flow.resolve(node)
    for other in other_answers(planter.contract, literal.value) if may_be_a_label(planter, node) else ():
        new = json.dumps(other, ensure_ascii=False)
        if node.kind == "member" and node.text != "value" and is_enumerated(literal):
            new = f"{node.parts[0].source}({new})"
        yield planter.swap("constant", node, new, *changed(planter, node, literal.value, other))


def in_list(planter: Planter, node: Node) -> Iterator[Mistake]:
    """An entry is left out by writing another twice, which is the same to a test for membership."""
    values = [planter.meanings.constant(part) for part in node.parts]
    if len(values) < 2 or not all(isinstance(value, str | date) or is_number(value) for value in values):
        return
    if (subject := looked_for(planter, node)) is None:
        return
    stride = -(-len(values) // MAX_ENTRIES)
    for at in range(0, len(values), stride):
        entry = constant_words(values[at])
        text = worded("{} is left out of the list that {} is looked for in", entry, planter.words.amount(subject))
        text = planter.words.other_days(subject, ("in", values), ("in", values[:at] + values[at + 1 :])) or text
        yield planter.swap("dropped", node.parts[at], node.parts[at - 1].source, text, f"{entry} is left out of a list")
