"""Rewrites of what is worked out."""

from collections.abc import Iterator

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import Mistake
from rules.audit.suggesting.rewriting.code import Code, before, readings, swap
from rules.contract.numbers import is_number, numeral

MAX_RESTATED = 2
LEVELS = (2, 3, 4, 5)
_NO_AMOUNTS = ("compare", "not", "literal", "function", "class", "import", "table", "list")


def restated(code: Code, node: Node) -> Iterator[Mistake]:
    """A constant gives way to the nearest figures that only the source has."""
    if node.kind != "literal" or not is_number(node.value) or node.value <= 0:
        return
    kind = "restated" if code.clues.is_unstated(node.value) else "swapped figure"
    near = [each for each in code.clues.missing if node.value <= 2 * each <= 4 * node.value]
    near = [each for each in near if (each * 10**6).denominator == 1 and (kind == "restated" or node.value > 2)]
    for figure in sorted(near, key=lambda each: (abs(each - node.value), each))[:MAX_RESTATED]:
        yield swap(kind, node, numeral(figure))


def sides(code: Code, node: Node) -> Iterator[Mistake]:
    """Of two values, the same one is always taken."""
    amounts = node.arguments if node.callee in ("min", "max") else []
    if len(amounts) == 2 and all(each.kind != "literal" for each in amounts):
        yield from (swap("one side", node, f"({each.source})") for each in amounts)


def stand_ins(code: Code, node: Node) -> Iterator[Mistake]:
    """A value that was worked out from another is read in its place, or the other way about."""
    if node.kind != "assign" or node.text or node.parts[0].kind != "target" or not (home := node.function):
        return
    name, value = node.parts[0].text, node.parts[1]
    own = {each.text for each in value.walk() if each.kind == "target"}
    parents = {each.source: None for each in readings(value) if own.isdisjoint(part.text for part in each.walk())}
    if value.kind in _NO_AMOUNTS or name in parents:
        return
    for use in (each for each in readings(home) if each.start >= node.end):
        if use.source in parents:
            yield swap("refined", use, name)
        elif use.source == name and len(parents) <= 2:
            yield from (swap("raw", use, parent) for parent in parents)


def tallies(code: Code, node: Node) -> Iterator[Mistake]:
    """Of two things that are counted, the other one is tested."""
    if node.kind == "name" and (node.parent or node).kind == "compare" and (home := node.function):
        added = [each.parts[0] for each in home.walk() if (each.kind, each.text) == ("assign", "+")]
        names = list(dict.fromkeys(each.text for each in added if each.kind == "target"))
        yield from (swap("other tally", node, other) for other in names if node.text in names and other != node.text)


def bounds(code: Code, node: Node) -> Iterator[Mistake]:
    """A value that replaces an earlier one is only a floor or a cap, or is added. A level only goes up by one."""
    if node.kind != "assign" or node.text or node.parts[0].kind != "target" or not (home := node.function):
        return
    name, value = node.parts[0].text, node.parts[1]
    is_set = any(each.kind == "target" and each.text == name for each in before(node, home))
    if is_set and not any(each.kind == "name" and each.text == name for each in value.walk()):
        yield from (swap("bound", value, f"{code.math}{end}({name}, ({value.source}))") for end in ("min", "max"))
        if value.kind == "literal" and is_number(value.value) and value.value > 0:
            yield swap("added", value, f"({name} + {value.source})")
            if value.value in LEVELS:
                yield swap("stepped", value, f"{code.math}min({name} + 1, {value.source})")


def signs(code: Code, node: Node) -> Iterator[Mistake]:
    """A difference is never below zero."""
    if node.kind not in ("sum", "assign") or node.text != "-" or (node.parent or node).callee in ("abs", "max"):
        return
    left, right = node.parts
    if node.kind == "assign":
        if held := left.source or left.text * (left.kind == "target"):
            yield swap("sign", right, f"{code.math}min({held}, ({right.source}))")
    elif left.kind != "literal" and right.kind != "literal":
        yield swap("sign", node, f"{code.math}abs({node.source})")


def sizes(code: Code, node: Node) -> Iterator[Mistake]:
    """A change counts in one direction only."""
    if node.callee == "abs" and len(node.arguments) == 1:
        yield swap("signed", node, f"({node.arguments[0].source})")


def fallbacks(code: Code, node: Node) -> Iterator[Mistake]:
    """The greater of two amounts is taken, where the second only stood in for the first."""
    is_tested = (node.parent or node).kind not in ("assign", "sum", "call", "compare", "return", "pair")
    amounts = node.parts if node.kind == "logic" and node.text in ("or", "??") and not is_tested else []
    if len(amounts) == 2 and all(each.kind not in ("compare", "logic", "not") for each in amounts):
        yield swap("greater", node, f"{code.math}max({amounts[0].source}, {amounts[1].source})")


def pools(code: Code, node: Node) -> Iterator[Mistake]:
    """Amounts are added where the greatest was taken, or the other way about."""
    if node.callee == "any" and code.dialect is dialects.PYTHON:
        yield swap("pool", node.parts[0], "sum")
    amounts = node.arguments if node.callee == "max" else node.parts if node.kind == "sum" else []
    if len(amounts) == 2 and all(each.kind != "literal" for each in amounts) and node.text in ("", "+"):
        pattern = "(({}) + ({}))" if node.callee else code.math + "max({}, {})"
        yield swap("pool", node, pattern.format(*(each.source for each in amounts)))


WAYS = (restated, sides, stand_ins, tallies, bounds, signs, sizes, fallbacks, pools)
