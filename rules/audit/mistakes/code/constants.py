"""Mistakes in constants: a number or date that is one out, another answer, and an entry left out of a list."""

import json
import re
from collections.abc import Iterator
from datetime import date
from itertools import takewhile

from rules.audit.mistakes.changes import neighbours, other_answers
from rules.audit.mistakes.code.classes import is_enumerated
from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.phrases import constant_words, name_words, order_words
from rules.contract.numbers import is_number, numeral
from rules.contract.values import Value
from rules.errors import quoted

MAX_ENTRIES = 12
_IDENTIFIER = re.compile(r"[a-z]+(_[a-z]+|[A-Z][a-z]+)+")
_PLUMBING = ("parseInt", "int", "padStart", "split", "quantize", "lru_cache", "enumerate", "group", "at", "toString")
_HOLDERS = ("list", "table", "pair", "call")
_WRAPPERS = ("Decimal", "Fraction", "date", "Date", "fromisoformat", "timedelta", "BigInt")


def in_literal(planter: Planter, node: Node) -> Iterator[Mistake]:
    value, whole, parent = planter.meanings.constant(node), node, node.parent
    assert parent is not None
    holder = parent.parent if parent.kind == "pair" and parent.parent else parent
    if holder.callee in _WRAPPERS:
        whole = holder
        if isinstance(built := planter.meanings.constant(holder), date) and is_number(value):
            if node is holder.parts[-1]:
                for day in neighbours(built):
                    new = f"{holder.parts[0].source}({day.year}, {day.month}, {day.day})"
                    yield planter.swap("constant", holder, new, *_changed(planter, holder, built, day))
            return
        value = built if isinstance(value, str) and built is not None else value
    user = whole.parent
    if not user or user.callee in _PLUMBING or (user.kind == "index" and whole is user.parts[1]):
        return
    for other, new in _others(planter, node, value):
        yield planter.swap("constant", node, new, *_changed(planter, whole, value, other))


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
        yield planter.swap("constant", node, new, *_changed(planter, node, literal.value, other))


def _changed(planter: Planter, node: Node, old: Value, new: Value) -> tuple[str, str]:
    words, before, after = planter.words, constant_words(old), constant_words(new)
    when = words.when(node)
    for use in [node, *planter.uses.get(node, ())]:
        if (parent := use.parent) and parent.kind == "compare":
            left, sign, right = words.sides(parent, max(parent.parts.index(use) - 1, 0))
            if right is use and (subject := words.amount(_passed_with(planter, node, left) or left)):
                if sign[0] in "<>":
                    dates = isinstance(old, date)
                    before, after = (f"“{order_words(sign, each, dates=dates)}”" for each in (before, after))
                ending = (when or _for_choice(planter, node)) * (use is not node)
                return f"{subject} is tested for {after} instead of {before}{ending}", ""
    vague = f"{after} is used instead of {before} in a step{words.about(node)}"
    if role := _role(planter, node):
        return f"{role} is {after} instead of {before}{when}", vague
    if when or _is_an_answer(planter, node):
        noun = "the answer" if _is_an_answer(planter, node) else "the value"
        return worded(
            f"{noun} is {{}} instead of {{}}{{}}", after, before, when
        ), f"{noun} is {after} instead of {before}"
    return "", vague


def _passed_with(planter: Planter, node: Node, tested: Node) -> Node | None:
    """Where one helper tests several inputs, the one that it is given beside this constant or its table."""
    paths, holders = planter.meanings.paths, [node, *takewhile(lambda each: each.kind in _HOLDERS, node.ancestors())]
    calls = (use.parent for holder in holders for use in (holder, *planter.uses.get(holder, ())) if use.parent)
    passed = [each for call in calls if call.kind == "call" for each in call.arguments if paths(each)]
    found = {paths(each)[0]: each for each in passed if len(paths(each)) == 1 and paths(each)[0] in paths(tested)}
    return next(iter(found.values())) if len(found) == 1 else None


def _for_choice(planter: Planter, node: Node) -> str:
    """The end of a phrase, for an entry in a table that is looked up by an input."""
    choices = {choice for spec in planter.contract.inputs.values() for part in spec.parts() for choice in part.choices}
    keys = (
        each.text for each in takewhile(lambda each: each.kind in _HOLDERS, node.ancestors()) if each.kind == "pair"
    )
    return next((f" for {quoted(key)}" for key in keys if key in choices), "")


def _is_an_answer(planter: Planter, node: Node) -> bool:
    outer = next(
        each for each in node.ancestors() if each.kind not in ("if", "pair", "table") or each.text == "statement"
    )
    return outer.kind == "return" and node.function is planter.flow.entry


def _role(planter: Planter, node: Node) -> str:
    """What the constant is for, from what it is called or what is done with it."""
    words, parent, keys = planter.words, node.parent, []
    assert parent is not None
    if parent.callee in ("round", "toFixed") and node is parent.parts[-1]:
        return "the number of decimal places kept" + worded(" in {}", words.amount(parent.receiver or parent.parts[1]))
    if parent.kind == "sum" or parent.callee in ("min", "max"):
        operands = parent.arguments if parent.kind == "call" else parent.parts
        nouns = {"*": "the factor on", "/": "the divisor of", "//": "the divisor of", "+": "the amount added to"}
        nouns |= {"-": "the amount taken from", "min": "the upper limit on", "max": "the lower limit on"}
        noun = (
            nouns.get(parent.text or parent.callee, "") if parent.text in ("", "*", "+") or node is operands[-1] else ""
        )
        return worded("{} {}", noun, next((words.amount(part) for part in operands if part is not node), ""))
    called = planter.flow.resolve(parent.parts[0]) if parent.kind == "call" else parent
    if called.kind == "function" and planter.meanings.constant(node) is not None:
        targets = [each for each in called.parts[0].parts if each.text not in ("self", "cls")]
        own = next(
            (words.own_name(to) for to, each in zip(targets, parent.arguments, strict=False) if each is node), ""
        )
        return worded("the {} for “{}”", own, words.own_name(parent.parts[0]))
    for outer in node.ancestors():
        if outer.kind == "pair" and outer.text:
            keys.append(name_words(outer.text) if _IDENTIFIER.fullmatch(outer.text) else outer.text)
        elif outer.kind == "list" and outer is parent and outer.parent and outer.parent.kind == "list":
            label = next((part.value for part in outer.parts if part is not node and part.value is not None), None)
            keys += [constant_words(label).strip("“”")] if label is not None else []
        elif outer.kind == "assign" and (name := words.own_name(outer.parts[0])):
            if outer.text:
                return f"the amount {'taken from' if outer.text == '-' else 'added to'} the {name}" * (
                    outer.text in "+-"
                )
            entry = "the entry for " + ", ".join(map(quoted, keys[::-1])) if keys else "an entry"
            return f"the {name}" if outer is parent else f"{entry} in the {name}"
        elif outer.kind not in _HOLDERS:
            break
    return f"the {name_words(keys[0])}" if keys else ""


def in_list(planter: Planter, node: Node) -> Iterator[Mistake]:
    """An entry is left out by writing another twice, which is the same to a test for membership."""
    values = [planter.meanings.constant(part) for part in node.parts]
    if len(values) < 2 or not all(isinstance(value, str | date) or is_number(value) for value in values):
        return
    whole = node.parent if node.parent and node.parent.callee in ("set", "frozenset", "Set", "freeze") else node
    subject = next(filter(None, map(_member_tested, [whole, *planter.uses.get(whole, ())])), None)
    if subject is None:
        return
    stride = -(-len(values) // MAX_ENTRIES)
    for at in range(0, len(values), stride):
        entry = constant_words(values[at])
        text = worded("{} is left out of the list that {} is looked for in", entry, planter.words.amount(subject))
        yield planter.swap("dropped", node.parts[at], node.parts[at - 1].source, text, f"{entry} is left out of a list")


def _member_tested(use: Node) -> Node | None:
    parent = use.parent
    if parent and parent.kind == "compare" and "in" in parent.value[0] and use is parent.parts[1]:
        return parent.parts[0]
    call = parent and parent.parent
    return call.arguments[0] if call and call.callee in ("includes", "has") and call.arguments else None
