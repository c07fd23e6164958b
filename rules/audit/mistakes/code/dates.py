"""Arithmetic on dates, which each language spells in its own way."""

import re
from collections import Counter
from collections.abc import Callable

from rules.audit.mistakes.code.meanings import Meanings
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.phrases import name_words

DAY_IN_MILLISECONDS = 86_400_000
_SPELLINGS_OF_A_DAY = [Counter(each) for each in ([24, 60, 60, 1000], [24, 3600, 1000], [86400, 1000])]
_ADDER = re.compile(r"add ((?:working |business )?day|week|month|year)s")


def spells_a_day(literal: Node) -> bool:
    """Whether it is one of the figures in `24 * 60 * 60 * 1000`, which belong to no rule."""
    product = literal
    while product.parent and (product.parent.kind, product.parent.text) == ("sum", "*"):
        product = product.parent
    factors = Counter(each.value for each in product.walk() if each.kind == "literal")
    return any(literal.value in spelling and spelling <= factors for spelling in _SPELLINGS_OF_A_DAY)


def date_words(meanings: Meanings, node: Node, amount: Callable[[Node], str]) -> str:
    """Empty for anything else."""
    pattern, parts = _pattern(meanings, node)
    words = [amount(part) for part in parts]
    return pattern.format(*words) if all(words) else ""


def _pattern(meanings: Meanings, node: Node) -> tuple[str, list[Node]]:
    if node.kind == "sum" and node.text in ("/", "+", "-") and type(span := meanings.constant(node.parts[1])) is int:
        days, rest = divmod(span, DAY_IN_MILLISECONDS)
        if days and not rest and "date" in meanings.sorts(node.parts[0]):
            if node.text == "/":
                return "{}" + f" divided by {days}" * (days > 1), node.parts[:1]
            return f"{{}} {'plus' if node.text == '+' else 'minus'} {days} day{'s' * (days != 1)}", node.parts[:1]
    if node.kind == "call" and len(node.arguments) == 2 and "date" in meanings.sorts(node.arguments[0]):
        if node.callee in ("min", "max"):
            return f"the {'earlier' if node.callee == 'min' else 'later'} of {{}} and {{}}", node.arguments
        if unit := _ADDER.fullmatch(name_words(node.callee)):
            return f"{{}} plus {{}} {unit[1]}{'s' * (meanings.constant(node.arguments[1]) != 1)}", node.arguments
    return "", []
