"""Mistakes in rounding: the other way, not at all, or where there should be none."""

from collections.abc import Iterator

from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import worded
from rules.audit.mistakes.mistake import Mistake

_WAYS = {"round": "nearest", "floor": "down", "trunc": "down", "int": "down", "ceil": "up"}
_WAYS |= {"toFixed": "nearest"}
_WORDS = {
    "down": "is rounded down",
    "up": "is rounded up",
    "nearest": "is rounded to the nearest, with halves going up",
    "even": "is rounded to the nearest, with halves going to the even neighbour",
}
_MODES = {"ROUND_HALF_UP": "nearest", "ROUND_HALF_EVEN": "even", "ROUND_FLOOR": "down", "ROUND_CEILING": "up"}


def _subject(planter: Planter, node: Node, whole: Node) -> tuple[str, str]:
    """Its words, and what stands in for them."""
    parent = whole.parent
    holder = parent.parts[0] if parent and parent.kind == "assign" else parent
    named = worded("the {}", planter.words.own_name(holder)) if holder and holder.kind != "member" else ""
    is_answer = parent and parent.kind == "return" and planter.flow.entry in list(parent.ancestors())[:2]
    words = planter.words.amount(node) or named or ("the answer" if is_answer else "")
    return words, f"an amount{planter.words.about(node)}"


def _others(planter: Planter, node: Node, inner: Node, source: str, way: str, places: int) -> Iterator[Mistake]:
    words, vague = _subject(planter, inner, node)
    for other, pattern in planter.dialect.roundings.items():
        if other != way and (other != "even" or way == "nearest"):
            new = pattern.format(f"({source})", 10**places)
            yield planter.swap(
                "rounding", node, new, worded(f"{{}} {_WORDS[other]}", words), f"{vague} {_WORDS[other]}"
            )
    if way:
        yield planter.swap(
            "rounding", node, f"({source})", worded("{} is not rounded", words), f"{vague} is not rounded"
        )


def in_call(planter: Planter, node: Node) -> Iterator[Mistake]:
    name, arguments = node.callee, node.arguments
    if name == "quantize" and node.receiver and arguments:
        yield from _modes(planter, node, node.receiver)
    if name not in _WAYS or planter.flow.is_own(node):
        return
    inner, *rest = [node.receiver, *arguments] if name == "toFixed" and node.receiver else arguments or [node]
    places = planter.meanings.constant(rest[0]) if rest else 0
    is_conversion = name == "int" and planter.meanings.sorts(inner) != {"number"}
    if inner is not node and not is_conversion and type(places) is int and 0 <= places <= 12:
        way = "even" if name == "round" and not node.receiver else _WAYS[name]
        yield from _others(planter, node, inner, inner.source, way, places)


def _modes(planter: Planter, node: Node, inner: Node) -> Iterator[Mistake]:
    words, vague = _subject(planter, inner, node)
    for mode, way in _MODES.items():
        if mode not in node.source:
            new = f"({inner.source}).quantize({node.arguments[0].source}, '{mode}')"
            yield planter.swap("rounding", node, new, worded(f"{{}} {_WORDS[way]}", words), f"{vague} {_WORDS[way]}")


def in_sum(planter: Planter, node: Node) -> Iterator[Mistake]:
    if node.text == "//":
        left, right = node.parts
        yield from _others(planter, node, node, f"({left.source}) / ({right.source})", "down", 0)
    elif planter.dialect.roundings and (node.text == "/" or (node.text == "*" and _has_a_fraction(planter, node))):
        is_rounded = node.parent is not None and (node.parent.callee in _WAYS or node.parent.text == "quantize")
        pattern = planter.dialect.roundings["down"]
        if not is_rounded and planter.meanings.inputs_behind(node) and node.parts[0].callee not in _WAYS:
            words, vague = _subject(planter, node, node)
            ending = "is rounded down to a whole number"
            new = pattern.format(f"({node.source})", 1)
            yield planter.swap("rounding", node, new, worded(f"{{}} {ending}", words), f"{vague} {ending}")


def _has_a_fraction(planter: Planter, node: Node) -> bool:
    return any(getattr(planter.meanings.constant(part), "denominator", 1) > 1 for part in node.parts)


def in_name(planter: Planter, node: Node) -> Iterator[Mistake]:
    if node.text == "BigInt" and not planter.flow.origins(node):
        yield planter.swap("rounding", node, "Number", "whole numbers of more than 15 digits are rounded")
