"""Versions of a candidate with its steps in another order.

Which of two tests wins, or which of two adjustments comes first, shows only on an input to which both apply.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import Mistake

TESTS, STEPS = "test order", "step order"
MAX_ORDERS, MAX_STATEMENTS = 80, 24


class _Statement(NamedTuple):
    node: Node
    reads: set[str]
    writes: set[str]
    introduces: set[str]
    exits: bool

    def needs(self, other: "_Statement") -> bool:
        return bool((self.reads | self.writes) & other.introduces)

    def meets(self, other: "_Statement") -> bool:
        shared = self.writes & (other.reads | other.writes) or other.writes & self.reads
        return bool(shared) or (self.exits and other.exits)


def reorderings(nodes: Sequence[Node], dialect: dialects.Dialect) -> list[Mistake]:
    negation = "({}) and not ({})" if dialect is dialects.PYTHON else "({}) && !({})"
    return list(islice((each for node in nodes for each in (*_moves(node), *_yields(node, negation))), MAX_ORDERS))


def _moves(block: Node) -> Iterator[Mistake]:
    """Each statement is moved up, and down, past each that it has to do with."""
    statements = _statements(block)
    for at, moved in enumerate(statements):
        for way in (-1, 1):
            for to in range(at + way, len(statements) if way > 0 else -1, way):
                passed = statements[to]
                if passed.needs(moved) if way > 0 else moved.needs(passed):
                    break
                if moved.meets(passed) and to != at - 1:  # That is the same as moving the other one down.
                    order = [each.node for each in statements]
                    order.insert(to, order.pop(at))
                    pairs = zip((each.node for each in statements), order, strict=True)
                    edits = tuple(place.becomes(new.source) for place, new in pairs if place is not new)
                    yield Mistake(TESTS if moved.exits else STEPS, "", moved.node.line, edits=edits)


def _statements(block: Node) -> list[_Statement]:
    function = block if block.kind == "function" else block.function
    skipped = {"block": 0, "function": 1, "loop": 2}.get(block.kind)
    if function is None or skipped is None:
        return []
    nodes = [each for each in block.parts[skipped:] if each.end > each.start and each.kind != "return"]
    first_set: dict[str, Node] = {}
    for node in function.walk() if 1 < len(nodes) <= MAX_STATEMENTS else ():
        if node.kind == "target":
            first_set.setdefault(node.text, node)
    return [_statement(node, first_set) for node in nodes] if first_set else []


def _statement(node: Node, first_set: dict[str, Node]) -> _Statement:
    inner = list(node.walk())
    targets = [each for each in inner if each.kind == "target"]
    introduces = {each.text for each in targets if first_set[each.text] is each}
    reads = {each.text for each in inner if each.kind == "name"}
    return _Statement(node, reads, {each.text for each in targets}, introduces, _may_exit(node))


def _may_exit(node: Node) -> bool:
    if node.kind == "return" or (node.kind, node.text) == ("inert", "exit"):
        return True
    return node.kind != "function" and any(map(_may_exit, node.parts))


def _yields(node: Node, negation: str) -> Iterator[Mistake]:
    """In a chain of tests, one gives way to a later one."""
    later = _next_in_chain(node)
    while later:
        test = node.parts[0]
        edit = test.becomes(negation.format(test.source, later.parts[0].source))
        yield Mistake(STEPS, "", test.line, edits=(edit,), places=(test.span,))
        later = _next_in_chain(later)


def _next_in_chain(node: Node) -> Node | None:
    if node.kind != "if" or len(node.parts) < 3:
        return None
    other = node.parts[2]
    other = other.parts[0] if other.kind == "block" and len(other.parts) == 1 else other
    return other if other.kind == "if" else None
