"""Code without what has no bearing on its answers: prose, messages, and constants and helpers that nothing uses.

A docstring may quote a figure, or a constant hold it, while the rule leaves it out. That figure must count as lacking.
"""

from collections import Counter
from collections.abc import Iterator

from rules.audit.mistakes.code import classes
from rules.audit.mistakes.code.flow import Flow, is_logging
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import edited
from rules.oracle.contract import Contract

MAX_ROUNDS = 4  # A constant may be used only by a helper that is itself unused.


def without_leftovers(flow: Flow, contract: Contract) -> dict[str, str]:
    """By file. Whatever is named anywhere else is kept, since not every call can be followed."""
    roots = [module.root for module in flow.modules]
    parts = [part for spec in contract.fields.values() for part in spec.parts()]
    given = {*contract.fields, *(name for part in parts for name in (*part.fields, *part.choices))}
    idle = {node for root in roots for node in root.walk() if _is_prose(node)}
    entries = {flow.entry, *flow.starts}
    for _ in range(MAX_ROUNDS):
        working = [node for root in roots for node in _outside(root, idle)]
        named = {word for node in working for word in _words_read(node)}
        unused = {each for node in working for each in _unused_in(node, named, given) if entries.isdisjoint(each.parts)}
        if not unused:
            break
        idle |= unused
    texts = {}
    for module in flow.modules:
        outermost = [each for node in _outside(module.root, idle) for each in node.parts if each in idle]
        spans = [each if each.end else each.parts[0] for each in outermost]
        texts[module.file] = edited(module.text, [each.becomes(" ") for each in spans]).decode()
    return texts


def _is_prose(node: Node) -> bool:
    is_docstring = node.kind == "inert" and [part.kind for part in node.parts] == ["literal"]
    return node.end > node.start and (is_docstring or (node.kind, node.text) == ("inert", "exit") or is_logging(node))


def _outside(root: Node, idle: set[Node]) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += [part for part in node.parts if part not in idle]


def _words_read(node: Node) -> list[str]:
    if node.kind == "pick":
        return [pair.text for pair in node.parts]
    if node.kind in ("literal", "import"):
        return [node.value] if isinstance(node.value, str) else []
    return [node.text] if node.kind in ("name", "member") else []


def _unused_in(node: Node, named: set[str], given: set[str]) -> list[Node]:
    """An entry that is not named may still be looked up or looped over, unless the others beside it are named."""
    if node.kind in ("table", "class"):
        entries = [each for each in node.parts if _key(each) and each.parts[-1].kind != "function"]
        uses = Counter(_key(each) in named for each in entries)
        is_by_name = uses[True] >= uses[False] and (node.kind == "class" or given.isdisjoint(map(_key, entries)))
        is_spelling = not classes.is_enum(node) or all(isinstance(each.parts[-1].value, str) for each in entries)
        return [each for each in entries if _key(each) not in named] if is_by_name and is_spelling else []
    is_defined = node.kind == "assign" and not node.text and _key(node) and (node.parent or node).kind != "class"
    is_called_elsewhere = is_defined and _is_decorated(node)
    return [node] if is_defined and _key(node) not in named and not is_called_elsewhere else []


def _key(node: Node) -> str:
    if node.kind == "pair":
        return node.text * bool(node.parts)
    return node.parts[0].text if node.kind == "assign" and node.parts[0].kind == "target" else ""


def _is_decorated(node: Node) -> bool:
    before = node.home.text[max(node.start - 200, 0) : node.start].rstrip().rpartition(b"\n")[2]
    return node.parts[1].kind in ("function", "class") and before.lstrip().startswith(b"@")
