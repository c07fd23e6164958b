"""Mistakes in conditions: a boundary moved, and for or, and a condition, exception or limit dropped."""

from collections.abc import Iterator

from rules.audit.mistakes.code.meanings import QUANTIFIERS
from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import tested, worded
from rules.audit.mistakes.mistake import Edit, Mistake
from rules.audit.mistakes.phrases import MOVED, boundary_words


def in_comparison(planter: Planter, node: Node) -> Iterator[Mistake]:
    words, about = planter.words, planter.words.about(node)
    for at, written in enumerate(node.value):
        if written not in MOVED:
            continue
        left, sign, right = words.sides(node, at)
        subject, limit = words.amount(left), words.amount(right)
        is_constant = planter.meanings.constant(right) is not None
        text = boundary_words(subject, sign, limit, dates=words.are_dates(left, right), is_constant=is_constant)
        tie = f"at exactly {limit}" if is_constant else "when both sides are equal"
        vague = f"a comparison{about} goes the other way {tie}"
        values = planter.meanings.constants(right)
        text = words.other_days(left, (sign, values), (MOVED[sign], values)) or text * bool(subject and limit)
        yield planter.mistake("boundary", [node], planter.operator(node, at, MOVED[written]), text, vague)
    if len(node.value) == 2 and set(node.value) <= MOVED.keys():
        for kept in (1, 0):
            new = f"(({node.parts[kept].source}) {node.value[kept]} ({node.parts[kept + 1].source}))"
            text = worded("it drops the condition that {}", words.comparison(node, 1 - kept))
            yield planter.swap("dropped", node, new, text, f"one end of a range{about} is dropped")


def in_logic(planter: Planter, node: Node) -> Iterator[Mistake]:
    if node.text == "??" or node.parts[-1].kind in ("literal", "list", "table"):
        return  # It supplies a default.
    other = planter.dialect.operators["or" if node.text == "and" else "and"]
    edits = [edit for at in range(len(node.parts) - 1) for edit in planter.operator(node, at, other)]
    yield from _in_joined(planter, node, node.parts, edits, is_and=node.text == "and")


def _in_joined(
    planter: Planter, node: Node, parts: list[Node], edits: list[Edit], *, is_and: bool
) -> Iterator[Mistake]:
    """The `edits` join the parts the other way."""
    dialect, words = planter.dialect, planter.words
    open_parts = [part for part in parts if planter.flow.fixed_truth(part) is None]
    if len(open_parts) == len(parts):
        each = [words.condition(part) for part in parts]
        pattern = "any one is enough, where all are needed: {}" if is_and else "all are needed, where one is enough: {}"
        text = pattern.format("; ".join(each)) if all(each) else ""
        meant, read = ("and", "or") if is_and else ("or", "and")
        yield planter.mistake(
            "and_or", [node], edits, text, f"“{meant}” is read as “{read}” in a condition{words.about(node)}"
        )
    for part in open_parts:
        pattern = "it drops the condition that {}" if is_and else "it drops the alternative that {}"
        vague = f"part of a condition{words.about(part)} is dropped"
        new = dialect.true if is_and else dialect.false
        yield _dropped(planter, part, new, worded(pattern, words.condition(part)), vague)


def _dropped(planter: Planter, node: Node, new: str, words: str, vague: str) -> Mistake:
    """In `{ met }`, one word is both the key and the value, and only the whole table can be marked as reached."""
    if node.kind == "inert" and node.parent and node.parent.kind == "pair" and node.parent.parent:
        return planter.mistake("dropped", [node.parent.parent], [node.becomes(f"{node.source}: {new}")], words, vague)
    return planter.swap("dropped", node, new, words, vague)


def in_choice(planter: Planter, node: Node) -> Iterator[Mistake]:
    test, dialect = node.parts[0], planter.dialect
    condition, about = planter.words.condition(test), planter.words.about(test)
    has_labels = node.text == "guard" and node.parent and node.parent.parts[0].parts  # Those are dropped instead.
    if node.text != "filter" and not has_labels:
        text = worded("it drops the rule for when {}", condition)
        yield planter.swap("dropped", test, dialect.false, text, f"a special case{about} is dropped")
    # Nobody leaves before the rest of the rule has run.
    if node.text != "statement" or len(node.parts) > 2 or not _leaves(node.parts[1]):
        patterns = {"filter": "items count whether or not {}", "guard": "it drops the condition that {}"}
        pattern = patterns.get(node.text, "it always applies the rule for when {}")
        yield planter.swap("dropped", test, dialect.true, worded(pattern, condition), f"a condition{about} is dropped")


def _leaves(branch: Node) -> bool:
    last = branch.parts[-1] if branch.kind == "block" and branch.parts else branch
    return last.kind == "return" or (last.kind, last.text) == ("inert", "exit")


def in_call(planter: Planter, node: Node) -> Iterator[Mistake]:
    words, name, arguments = planter.words, node.callee, node.arguments
    if planter.flow.is_own(node):
        return
    if name in QUANTIFIERS:
        yield from _in_quantifier(planter, node)
    elif planter.meanings.is_plain_sum(node):
        for term in (each for each in planter.flow.listed(node) if planter.meanings.inputs_behind(each)):
            text, vague = worded("it does not add {}", words.term(term)), f"part of a sum{words.about(term)} is dropped"
            yield _dropped(planter, term, "0", text, vague)
    elif name == "filter" and node.receiver and arguments:
        text = worded("items count whether or not {}", words.condition(tested(node)))
        yield planter.swap("dropped", arguments[0], "() => true", text, f"a filter{words.about(node)} is dropped")
    elif name in ("min", "max") and len(arguments) == 2:
        yield from _in_limit(planter, node)
    elif name == "abs" and len(arguments) == 1:
        text = worded("{} may be negative, where its size is meant", words.amount(arguments[0]))
        yield planter.swap(
            "dropped", node, f"({arguments[0].source})", text, f"an amount{words.about(node)} keeps its sign"
        )


def _in_limit(planter: Planter, node: Node) -> Iterator[Mistake]:
    """Where both amounts come from the inputs, either may be the limit."""
    words, behind = planter.words, planter.meanings.inputs_behind
    ordered = sorted(node.arguments, key=lambda each: len(behind(each)))
    noun = "upper limit" if node.callee == "min" else "lower limit"
    for limit, kept in [ordered, ordered[::-1]][: 1 + bool(behind(ordered[0]))]:
        text = worded(f"the {noun} of {{}}", words.amount(limit))
        text = text and f"{text}{worded(' on {}', words.amount(kept)) or words.about(kept)} is dropped"
        if words.are_dates(limit, kept):
            which = "earlier" if node.callee == "min" else "later"
            text = worded(f"it takes {{}} even where {{}} is {which}", words.amount(kept), words.amount(limit))
        vague = f"the {noun} on an amount{words.about(node)} is dropped"
        yield planter.swap("dropped", node, f"({kept.source})", text, vague)


def _in_quantifier(planter: Planter, node: Node) -> Iterator[Mistake]:
    words, name, end = planter.words, node.callee, node.parts[0].end
    edits, is_and = [Edit(node.home.file, end - len(name), end, QUANTIFIERS[name])], name in ("all", "every")
    if len(parts := planter.meanings.conditions_in(node)) > 1:
        yield from _in_joined(planter, node, parts, edits, is_and=is_and)
        return
    pattern = "one item need meet {}" if is_and else "every item must meet {}, where one is enough"
    text = worded(pattern, worded("the condition that {}", words.condition(tested(node))))
    yield planter.mistake("and_or", [node], edits, text, pattern.format(f"a condition{words.about(node)}"))


def in_sum(planter: Planter, node: Node) -> Iterator[Mistake]:
    meanings, words = planter.meanings, planter.words
    if node.text not in ("+", "-") or meanings.sorts(node) & {"text", "date", "list"}:
        return
    for term, kept in [node.parts[::-1], node.parts][: 1 + (node.text == "+")]:
        if (term.kind != "sum" or term.text not in "+-") and meanings.inputs_behind(term):
            text = worded("it does not add {}" if node.text == "+" else "it does not take off {}", words.term(term))
            yield planter.swap(
                "dropped", node, f"({kept.source})", text, f"part of a sum{words.about(term)} is dropped"
            )
