"""A criterion left out of those that code writes out and then goes through, as in `[a, b].filter(Boolean).length`."""

from collections.abc import Iterator

from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.phrases import path_words

_METHODS = ("filter", "count", "map", "forEach", "flatMap", "find", "reduce", "some", "every", "includes")
_FUNCTIONS = ("map", "filter", "max", "min")
_VIEWS = ("values", "items", "entries")


def in_collection(planter: Planter, node: Node) -> Iterator[Mistake]:
    items = node.parts
    if len(items) < 2 or any(_is_spread(item) for item in items) or not _is_gone_through(planter, node):
        return
    for item in items:
        held = item.parts[0] if item.kind == "pair" else item
        if not (name := _input_named(planter, held)) and not planter.meanings.inputs_behind(held):
            continue
        words = f"it leaves out {name}" if name else _left_out(planter, held)
        vague = f"a criterion{planter.words.about(held)} is left out"
        if node.kind == "list":
            opening, closing = (
                ("[", "]") if node.source[0] == "[" else ("{", "}") if node.source[0] == "{" else ("(", ")")
            )
            rest = "".join(f"({other.source}), " for other in items if other is not item)
            yield planter.swap("dropped", node, f"{opening}{rest}{closing}", words, vague)
        elif planter.meanings.sorts(held) == {"boolean"}:
            new = f"{held.source}: " * (held.kind == "inert") + planter.dialect.false  # In `{ met }`, the key stays.
            yield planter.mistake("dropped", [node], [held.becomes(new)], words, vague)


def _is_spread(item: Node) -> bool:
    return not (item.text and item.parts) if item.kind == "pair" else item.source.startswith(("*", "..."))


def _input_named(planter: Planter, item: Node) -> str:
    """For `["cough", "fever"].filter((name) => inputs[name])`."""
    inputs = planter.contract.inputs
    return path_words(inputs, (item.value,)) if item.kind == "literal" and item.value in inputs else ""


def _left_out(planter: Planter, item: Node) -> str:
    meanings, whole = planter.meanings, planter.flow.resolve(item)
    if whole.kind in ("list", "table") and whole.module:  # A row, such as a test with its points.
        parts = (part.parts[0] if part.kind == "pair" and part.parts else part for part in whole.parts)
        item = next(filter(meanings.inputs_behind, parts), item)
    if meanings.sorts(item) == {"boolean"}:
        return worded("it leaves out the criterion that {}", planter.words.condition(item))
    return worded("it leaves out {}", planter.words.term(item))


def _is_gone_through(planter: Planter, node: Node) -> bool:
    """Otherwise its items may be taken by position, and to leave one out would only break the code."""
    for use in (node, *planter.uses.get(node, ())):
        if node.kind == "table":
            if not (view := _call_on(use)) or view.callee not in _VIEWS:
                continue
            use = view
        if use.parent and use.parent.kind == "loop" and use is use.parent.parts[1]:
            return True
        call = _call_on(use)
        if (
            call
            and call.callee in (_METHODS if call.receiver is use else _FUNCTIONS)
            and not _is_planted(planter, call)
        ):
            return True
    return False


def _call_on(node: Node) -> Node | None:
    """The call whose receiver or last argument it is."""
    parent = node.parent
    if parent and parent.parent and parent.parent.receiver is node:
        return parent.parent
    return parent if parent and parent.kind == "call" and parent.arguments[-1:] == [node] else None


def _is_planted(planter: Planter, call: Node) -> bool:
    """Plain sums and conditions have words of their own."""
    return bool(planter.meanings.conditions_in(call)) or planter.meanings.is_plain_sum(call)
