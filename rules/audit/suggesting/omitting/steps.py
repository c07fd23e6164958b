"""The steps of a candidate's code, and the places in its tests where an `and` or an `or` may be missing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.audit.mistakes.code.syntax import Node

_CONDITIONS = ("compare", "logic", "not")


class Step(NamedTuple):
    node: Node
    is_test: bool
    branches: Sequence[Node] = ()  # What a test leads to.


def steps_in(nodes: Sequence[Node]) -> Iterator[Step]:
    """A loop's own test is left out, since to fix its outcome would hang the candidate."""
    for node in nodes:
        if not (parent := node.parent):
            continue
        if parent.kind == "if" and node is parent.parts[0]:
            yield Step(node, True, parent.parts[1:] if parent.text == "expression" else parent.parts[1:2])
        elif node.kind in _CONDITIONS and parent.kind not in ("logic", "not", "other"):
            yield Step(node, True)
        elif node.kind in ("assign", "return") and node.parts:
            yield from [Step(node, False)] * (node.parts[-1].kind not in (*_CONDITIONS, "function", "if"))


def places_in(test: Node) -> Iterator[tuple[Node, bool]]:
    """Each with an outcome to give it. An operand is left out where that outcome would settle its whole."""
    pending = [test]
    while pending:
        node = pending.pop()
        whole = node.parent if node is not test else None
        for passes in (False, True) if node.end > node.start else ():
            if not whole or (whole.kind == "logic" and (whole.text == "or") != passes):
                yield node, passes
        pending += reversed(node.parts) if node.kind in ("logic", "not") else ()
