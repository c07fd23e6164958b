"""Mistakes between text and numbers: case ignored, and numbers compared as text."""

from collections.abc import Iterator

from rules.audit.mistakes.code.meanings import CONVERSIONS, RECASINGS
from rules.audit.mistakes.code.planter import Planter, wrapped
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.phrases import MOVED, listed, path_words

_SEARCHES = ("includes", "has", "startswith", "endswith", "startsWith", "endsWith", "indexOf")


def _involved(planter: Planter, nodes: list[Node]) -> str:
    """The fields that they are, or else those that they come from."""
    meanings = planter.meanings
    paths = [path for n in nodes for path in meanings.paths(n) or [(name,) for name in meanings.inputs_behind(n)]]
    return listed([path_words(planter.contract.inputs, path) for path in dict.fromkeys(paths) if path])


def _case_ignored(planter: Planter, places: list[Node], operands: list[Node]) -> Mistake:
    text = worded("upper and lower case are treated alike in comparing {}", _involved(planter, operands))
    constants = [planter.words.amount(each) for each in operands[:2] if not planter.meanings.inputs_behind(each)]
    text = text and text + worded(" with {}", "".join(constants[:1]))
    edits = wrapped(planter.dialect.folded, operands)
    return planter.mistake("case", places, edits, text, "upper and lower case are treated alike in a comparison")


def _as_text(planter: Planter, places: list[Node], operands: list[Node]) -> Mistake:
    ordered = sorted(operands[:2], key=lambda each: not planter.meanings.inputs_behind(each))
    sides = [planter.words.amount(each) for each in ordered]
    text = worded("{} and {} are compared as text, so that 10 comes before 9", *sides) if len(sides) > 1 else ""
    vague = f"numbers{worded(' in {}', _involved(planter, operands))} are compared as text, so that 10 comes before 9"
    return planter.mistake("as_text", places, wrapped(planter.dialect.as_text, operands), text, vague)


def in_comparison(planter: Planter, node: Node) -> Iterator[Mistake]:
    """Comparisons of the same two things in one expression, as in `a < b ? -1 : a > b`, go wrong together."""
    meanings, outer = planter.meanings, node
    if not planter.dialect.folded:
        return
    while outer.parent and outer.parent.kind in ("if", "sum", "logic") and outer.parent.text != "statement":
        outer = outer.parent
    if any(part.kind == "literal" for part in node.parts):
        outer = node
    elif outer.parent and outer.parent.kind == "if":
        outer = outer.function or outer
    sources = {part.source for part in node.parts}
    alike = [each for each in outer.walk() if each.kind == "compare" and {p.source for p in each.parts} == sources]
    operands, sorts = [part for each in alike for part in each.parts], [meanings.sorts(part) for part in node.parts]
    if alike[0] is not node or any(sort <= {"null", "boolean", "date"} for sort in sorts):
        return
    if {"number"} not in sorts and any(map(meanings.comes_from_text, node.parts)):
        yield _case_ignored(planter, alike, operands)
    is_ordered = any(sign in MOVED for each in alike for sign in each.value)
    is_of_numbers = any("number" in sort for sort in sorts) and 0 not in map(meanings.constant, node.parts)
    if is_ordered and is_of_numbers and any(map(meanings.inputs_behind, node.parts)):
        yield _as_text(planter, alike, operands)


def in_call(planter: Planter, node: Node) -> Iterator[Mistake]:
    meanings, name, receiver, arguments = planter.meanings, node.callee, node.receiver, node.arguments
    if not planter.dialect.folded:
        return
    if receiver and name in (*RECASINGS, "strip", "trim") and not arguments:
        kind, pattern = ("case", "upper and lower case are told apart in {}")
        kind, pattern = (kind, pattern) if name in RECASINGS else ("dropped", "spaces around {} are kept")
        yield planter.swap(kind, node, f"({receiver.source})", pattern.format(_involved(planter, [receiver]) or "text"))
    elif receiver and name in _SEARCHES and len(arguments) == 1:
        if arguments[0].kind != "list" and any(map(meanings.comes_from_text, (receiver, arguments[0]))):
            yield _case_ignored(planter, [node], [receiver, arguments[0]])
    elif len(arguments) == 2 and all(_is_read_from_text(planter, each) for each in arguments):
        yield _as_text(planter, [node], arguments)
    elif name == "map" and arguments and arguments[0].kind == "name" and arguments[0].text in CONVERSIONS:
        text = f"numbers{worded(' in {}', _involved(planter, [node]))} are compared as text, so that 10 comes before 9"
        yield planter.swap("as_text", arguments[0], "String" if receiver else "str", text)
    elif _is_read_from_text(planter, node) and node.parent and node.parent.kind not in ("compare", "call", "sum"):
        yield _as_text(planter, [node], [node])
    elif name == "sort" and receiver and arguments and meanings.sorts(Node("item", parts=[receiver])) == {"number"}:
        text = f"{_involved(planter, [receiver]) or 'a list'} is sorted as text, so that 10 comes before 9"
        yield planter.swap("as_text", arguments[0], "undefined", text)


def _is_read_from_text(planter: Planter, node: Node) -> bool:
    is_conversion = node.kind == "call" and planter.flow.resolve(node.parts[0]).text in CONVERSIONS
    return is_conversion and len(node.parts) > 1 and planter.meanings.comes_from_text(node.parts[1])
