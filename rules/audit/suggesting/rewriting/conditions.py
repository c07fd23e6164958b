"""Rewrites of what is tested."""

import json
from collections.abc import Iterable, Iterator

from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import Edit, Mistake
from rules.audit.suggesting.rewriting.code import Code, before, swap


def groupings(code: Code, node: Node) -> Iterator[Mistake]:
    """`a and b or c` for `a and (b or c)`, and the like."""
    operators = code.dialect.operators

    def joined(word: str, parts: Iterable[str]) -> str:
        return "(" + f" {operators[word]} ".join(f"({each})" for each in parts) + ")"

    for inner in node.parts if node.kind == "logic" and node.text in operators else ():
        if inner.kind == "logic" and inner.text in operators and inner.text != node.text:
            others = [each.source for each in node.parts if each is not inner]
            for freed in inner.parts:
                rest = joined(inner.text, (each.source for each in inner.parts if each is not freed))
                yield swap("grouping", node, joined(inner.text, [joined(node.text, [*others, rest]), freed.source]))


def narrowings(code: Code, node: Node) -> Iterator[Mistake]:
    """A test for all choices but one leaves out a second."""
    if node.kind == "compare" and node.value == ["!="]:
        subject, named = node.parts[0].source, node.parts[1].value
        lists = (each.spec.choices for each in code.clues.scales.values() if len(each.spec.choices) > 2)
        for other in dict.fromkeys(each for choices in lists if named in choices for each in choices):
            if other != named:
                test = f"({subject}) != {json.dumps(other)}"
                yield swap("narrowed", node, f"(({node.source}) {code.dialect.operators['and']} {test})")


def unknowns(code: Code, node: Node) -> Iterator[Mistake]:
    """An input that is tested for truth counts as true, and large, when it has no value."""
    parent = node.parent or node
    is_tested = parent.kind in ("not", "logic") or (parent.kind == "if" and node is parent.parts[0])
    if is_tested and node.kind in ("name", "member") and node.text in code.may_have_no_value:
        yield swap("unknown as yes", node, code.dialect.known_or.format(node.source, 1000))


def provisos(code: Code, node: Node) -> Iterator[Mistake]:
    """A test holds only where a condition that the code has named does too."""
    parent, home = node.parent, node.function
    if not parent or not home or (node.kind, node.text) == ("logic", "or"):
        return
    if (parent.kind == "if" and node is parent.parts[0]) or (parent.kind, parent.text) == ("logic", "or"):
        used = {each.text for each in parent.walk() if each.kind in ("name", "target")}
        earlier = (each for each in before(node, home) if each.kind == "assign" and each.end <= node.start)
        named = [each.parts[0] for each in earlier if each.parts[1].kind in ("compare", "logic", "not")]
        for name in dict.fromkeys(each.text for each in named if each.kind == "target" and each.text not in used):
            yield swap("proviso", node, f"(({node.source}) {code.dialect.operators['and']} {name})")


def unchained(code: Code, node: Node) -> Iterator[Mistake]:
    """A test is made even after the one before it has held."""
    if node.kind == "if" and node.text == "statement" and node.parts[2:]:
        text, other = node.home.text, node.parts[2]
        other = other.parts[0] if other.kind == "block" and not other.end else other
        word = b"el" if text.startswith(b"elif", other.start) else b"else "
        start = other.start if word == b"el" else other.start - len(word)
        if other.kind == "if" and text.startswith(word, start):
            yield Mistake("also", "", other.line, edits=(Edit(node.home.file, start, start + len(word), ""),))


WAYS = (groupings, narrowings, unknowns, provisos, unchained)
