"""What every way of rewriting needs to know of the code."""

from collections.abc import Iterator

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import Mistake
from rules.audit.suggesting.clues import Clues
from rules.checking.spaces import states


class Code:
    def __init__(self, dialect: dialects.Dialect, clues: Clues) -> None:
        self.dialect, self.clues = dialect, clues
        self.math = "Math." * (dialect is dialects.JAVASCRIPT)
        self.may_have_no_value = {each.slot.path[-1] for each in clues.scales.values() if states(each.spec)}


def readings(whole: Node) -> Iterator[Node]:
    """Names, and fields of them, whose values are used. Constants in capitals are left out."""
    for node in whole.walk():
        parent = node.parent
        is_plain = node.kind == "name" or (node.kind == "member" and node.parts[0].kind == "name")
        if is_plain and parent and node.end > node.start and not node.source[0].isupper():
            is_called = parent.kind == "call" and node is parent.parts[0]
            is_owner = parent.kind == "member" and not (parent.parent and parent.parent.receiver is node)
            if not is_called and not is_owner:
                yield node


def before(node: Node, home: Node) -> Iterator[Node]:
    for each in home.walk():
        if each is node:
            return
        yield each


def swap(kind: str, node: Node, new: str) -> Mistake:
    return Mistake(kind, "", node.line, edits=(node.becomes(new),))
