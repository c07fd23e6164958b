"""What a constant is for, and so how a change to it reads."""

import re
from datetime import date
from itertools import takewhile

from rules.audit.mistakes.code.branches import when_taken
from rules.audit.mistakes.code.flow import returns_of
from rules.audit.mistakes.code.meanings import SETS
from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.phrases import constant_words, name_words, order_words
from rules.contract.values import Value
from rules.errors import quoted

_IDENTIFIER = re.compile(r"[a-z]+(_[a-z]+|[A-Z][a-z]+)+")
_DATE_ARGUMENTS = ("year", "month", "day")
_HOLDERS = ("list", "table", "pair", "call")


def changed(planter: Planter, node: Node, old: Value, new: Value) -> tuple[str, str]:
    """Its words, and what stands in for them."""
    words, before, after, when = planter.words, constant_words(old), constant_words(new), _when(planter, node)
    vague = f"{after} is used instead of {before} in a step{words.about(node)}"
    for use in [node, *planter.uses.get(node, ())]:
        if (parent := use.parent) and parent.kind == "list":
            if text := _changed_in_list(planter, use, parent, old, new):
                return text, ""
        elif parent and (ends := words.ends_of_range(parent)) and (subject := looked_for(planter, parent)):
            moved = [end + (new - old) * (each is use) for end, each in zip(ends, parent.arguments, strict=True)]
            test = "{} is tested for “{} to {}” instead of “{} to {}”"
            return worded(test, words.amount(subject), *map(constant_words, (*moved, *ends))), vague
        elif parent and parent.kind == "compare":
            left, sign, right = words.sides(parent, max(parent.parts.index(use) - 1, 0))
            if right is not use:
                continue
            if days := words.other_days(left, (sign, [old]), (sign, [new])):
                return days, ""
            test = f"is tested for {_test_words(sign, new)} instead of {_test_words(sign, old)}"
            if named := words.amount(_passed_with(planter, node, left) or left):
                return f"{named} {test}{(when or _for_choice(planter, node)) * (use is not node)}", ""
            vague = f"a value{words.about(left)} {test}"
    if role := _role(planter, node):
        return f"{role} is {after} instead of {before}{when}", vague
    if when or _is_an_answer(planter, node):
        text = f"{'the answer' if _is_an_answer(planter, node) else 'the value'} is {after} instead of {before}"
        return when and text + when, text
    return "", vague


def _test_words(sign: str, limit: Value) -> str:
    words = constant_words(limit)
    return f"“{order_words(sign, words, dates=isinstance(limit, date))}”" if sign[0] in "<>" else words


def _when(planter: Planter, node: Node) -> str:
    """The end of a phrase, for the nearest test that it depends on."""
    inner = node
    for outer in takewhile(lambda each: each.kind != "function", node.ancestors()):
        if outer.kind == "if" and inner is not outer.parts[0] and planter.flow.fixed_truth(outer.parts[0]) is None:
            return worded(" when {}", planter.words.condition(outer.parts[0], holds=inner is outer.parts[1]))
        if outer.kind == "case" and inner is not outer.parts[0] and inner.text != "guard":
            return when_taken(planter, outer)
        inner = outer
    return _otherwise(planter, given) if (given := _given_by(node)) else ""


def _otherwise(planter: Planter, given: Node) -> str:
    """The end of a phrase, for a `return` that is reached only past others."""
    earlier = [each for each in returns_of(given.function or given) if each.start < given.start]
    if len(earlier) == 1:
        above = takewhile(lambda each: each.kind != "function", earlier[0].ancestors())
        match [each for each in above if each.kind in ("if", "loop", "case")]:
            case [Node(kind="if", parts=[test, _])] if words := planter.words.condition(test, holds=False):
                return f" when {words}"
    return " when no earlier rule applies" * bool(earlier)


def _changed_in_list(planter: Planter, entry: Node, items: Node, old: Value, new: Value) -> str:
    """For one of the days of the week that a date is looked for in, or one place of `(month, day) == (2, 29)`."""
    words, at, values = planter.words, items.parts.index(entry), planter.meanings.constants(items)
    if subject := looked_for(planter, items):
        return words.other_days(subject, ("in", values), ("in", [*values[:at], new, *values[at + 1 :]]))
    sides = items.parent.parts if items.parent and items.parent.kind == "compare" else []
    others = [each for each in sides if each is not items and each.kind == "list" and len(each.parts) == len(values)]
    subject_words = words.amount(others[0].parts[at]) if others else ""
    return worded("{} is compared with {} instead of {}", subject_words, constant_words(new), constant_words(old))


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


def _given_by(node: Node) -> Node | None:
    """The `return` that gives it just as it is."""
    outer = next(
        each for each in node.ancestors() if each.kind not in ("if", "pair", "table") or each.text == "statement"
    )
    return outer if outer.kind == "return" else None


def _is_an_answer(planter: Planter, node: Node) -> bool:
    return _given_by(node) is not None and node.function is planter.flow.entry


def _role(planter: Planter, node: Node) -> str:
    """What the constant is for, from what it is called or what is done with it."""
    words, parent, keys = planter.words, node.parent, []
    assert parent is not None
    if parent.callee in ("round", "toFixed") and node is parent.parts[-1]:
        return "the number of decimal places kept" + worded(" in {}", words.amount(parent.receiver or parent.parts[1]))
    if parent.kind == "sum" and parent.text == "*" and planter.meanings.constant(parent) is not None:
        whole = _role(planter, parent)
        return whole if whole.startswith("a factor in") else worded("a factor in {}", whole)
    if parent.kind == "sum" or parent.callee in ("min", "max"):
        operands = parent.arguments if parent.kind == "call" else parent.parts
        nouns = {"*": "the factor on", "/": "the divisor of", "//": "the divisor of", "+": "the amount added to"}
        nouns |= {"-": "the amount taken from", "min": "the upper limit on", "max": "the lower limit on"}
        other = next((words.amount(part) for part in operands if part is not node), "")
        if parent.text in ("", "*", "+") or node is operands[-1]:
            return worded("{} {}", nouns.get(parent.text or parent.callee, ""), other)
        return worded("the amount that {} is taken from", other * (parent.text == "-"))
    if parent.callee == "date" and len(parent.arguments) == len(_DATE_ARGUMENTS) and node in parent.arguments:
        return f"the {_DATE_ARGUMENTS[parent.arguments.index(node)]} of a date{words.about(parent)}"
    if parent.text in _DATE_ARGUMENTS and parent.parent and parent.parent.callee in ("date", "replace"):
        return f"the {parent.text} of a date{words.about(parent.parent)}"
    if parent.callee == "get" and parent.receiver and parent.arguments[1:] == [node]:
        table = words.own_name(parent.receiver)
        return worded("the value where {} is not in the {}", words.amount(parent.arguments[0]), table)
    if parent.kind == "list" and (assign := parent.parent) and assign.kind == "assign":
        targets = assign.parts[0].parts if assign.parts[0].kind == "unpack" else []
        if len(targets) == len(parent.parts):
            return worded("the {}", words.own_name(targets[parent.parts.index(node)]))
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
            others = [part for part in outer.parts if part is not node]
            if tests := [
                part for part in others if part.kind != "literal" and planter.meanings.sorts(part) == {"boolean"}
            ]:
                return worded("the amount for when {}", words.condition(tests[0]))
            label = next((part.value for part in others if part.kind == "literal" and part.value is not None), None)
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


def looked_for(planter: Planter, items: Node) -> Node | None:
    whole = items.parent if items.parent and items.parent.callee in SETS else items
    return next(filter(None, map(_member_tested, [whole, *planter.uses.get(whole, ())])), None)


def _member_tested(use: Node) -> Node | None:
    parent = use.parent
    if parent and parent.kind == "compare" and "in" in parent.value[0] and use is parent.parts[1]:
        return parent.parts[0]
    call = parent and parent.parent
    return call.arguments[0] if call and call.callee in ("includes", "has") and call.arguments else None
