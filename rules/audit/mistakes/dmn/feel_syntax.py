"""A FEEL expression as the common tree. The model has compiled, so this need only find its way, not judge."""

import re
from itertools import accumulate

from rules.audit.mistakes.code.syntax import Node
from rules.contract.numbers import read_number
from rules.dmn.tokens import is_numeral, is_word, split, string_value

_KEYWORDS = ("and", "or", "then", "else", "in", "between", "if")
_WORDS = {"true": True, "false": False, "null": None}
_COMPARISONS = {"=": "==", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_SUMS = (("+", "-"), ("*", "/"), ("**",))
_SKIPPED = re.compile(r"(?:\s+|//[^\n]*|/\*.*?(?:\*/|\Z))*", re.DOTALL)


def tokens_of(text: str) -> list[tuple[str, int, int]]:
    """Each with its place in bytes."""
    offsets, found, at = [0, *accumulate(len(each.encode()) for each in text)], [], 0
    for token in split(text):
        start = _SKIPPED.match(text, at).end()  # type: ignore[union-attr]
        at = start + len(token)
        found.append((token, offsets[start], offsets[at]))
    return found


def parse(text: str, names: dict[str, str]) -> Node:
    """`names` gives the contract's name for each of the model's. Raises SyntaxError for what it cannot follow."""
    reader = _Reader(text, names)
    node = reader.expression()
    reader.expect("")
    return node


class _Reader:
    def __init__(self, text: str, names: dict[str, str]) -> None:
        self.tokens, self.at = tokens_of(text), 0
        self.names = sorted(((split(name), own) for name, own in names.items()), key=lambda each: -len(each[0]))

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead][0] if self.at + ahead < len(self.tokens) else ""

    def take(self, *options: str) -> str:
        token = self.peek()
        self.at += token in options
        return token if token in options else ""

    def expect(self, *options: str) -> str:
        if self.peek() not in options:
            raise SyntaxError(self.peek())
        return self.take(*options)

    def since(self, first: int, node: Node) -> Node:
        node.start, node.end = self.tokens[first][1], self.tokens[self.at - 1][2]
        return node

    def expression(self, joiners: tuple[str, ...] = ("or", "and")) -> Node:
        if not joiners:
            return self.comparison()
        first, parts = self.at, [self.expression(joiners[1:])]
        while self.take(joiners[0]):
            parts.append(self.expression(joiners[1:]))
        return self.since(first, Node("logic", joiners[0], parts)) if len(parts) > 1 else parts[0]

    def comparison(self) -> Node:
        first, left = self.at, self.sum()
        if sign := self.take(*_COMPARISONS):
            return self.since(first, Node("compare", parts=[left, self.sum()], value=[_COMPARISONS[sign]]))
        if self.take("between"):
            low, _, high = self.sum(), self.expect("and"), self.sum()
            return self.since(first, Node("range", parts=[left, low, high], value=[">=", "<="]))
        if self.take("in"):
            if self.peek() in ("[", "]", "(") and ".." in (self.peek(2), self.peek(3), self.peek(5)):
                opening, low, _, high = self.take(self.peek()), self.sum(), self.expect(".."), self.sum()
                signs = [">=" if opening == "[" else ">", "<=" if self.expect("]", ")", "[") == "]" else "<"]
                return self.since(first, Node("range", parts=[left, low, high], value=signs))
            return self.since(first, Node("compare", parts=[left, self.sum()], value=["in"]))
        return left

    def sum(self, level: int = 0) -> Node:
        if level == len(_SUMS):
            return self.term()
        first, node = self.at, self.sum(level + 1)
        while sign := self.take(*_SUMS[level]):
            node = self.since(first, Node("sum", sign, [node, self.sum(level + 1)]))
        return node

    def several(self, closing: str) -> list[Node]:
        parts = []
        while not self.take(closing):
            parts.append(self.expression())
            self.take(",", ":")
        return parts

    def term(self) -> Node:
        first = self.at
        if self.take("("):
            parts = self.several(")")
            node = parts[0] if len(parts) == 1 else self.since(first, Node("list", parts=parts))
        else:
            node = self.since(first, self.simple())
        while sign := self.take(".", "("):
            if sign == ".":
                node = self.since(first, Node("member", self.name(), [node]))
            elif node.text == "not":
                node = self.since(first, Node("not", parts=self.several(")")))
            else:
                node = self.since(first, Node("call", parts=[node, *self.several(")")]))
        return node

    def simple(self) -> Node:
        if self.take("if"):
            test, _, then, _ = self.expression(), self.expect("then"), self.expression(), self.expect("else")
            return Node("if", "expression", [test, then, self.expression()])
        if self.take("["):
            return Node("list", parts=self.several("]"))
        if self.take("-", "@"):
            inner = self.term()
            is_negative = inner.kind == "literal" and not isinstance(inner.value, str | None)
            return Node("literal", value=-inner.value) if is_negative else Node("inert", parts=[inner])
        token = self.peek()
        if token in _WORDS or token[:1] == '"' or is_numeral(token):
            self.at += 1
            value = _WORDS[token] if token in _WORDS else string_value(token) if token[0] == '"' else read_number(token)
            return Node("literal", value=value)
        return Node("name", self.name())

    def name(self) -> str:
        for tokens, own in self.names:
            if tokens and all(self.peek(ahead) == token for ahead, token in enumerate(tokens)):
                self.at += len(tokens)
                return own
        words = []
        while is_word(self.peek()) and self.peek() not in _KEYWORDS:
            words.append(self.take(self.peek()))
        if not words:
            raise SyntaxError(self.peek())
        return " ".join(words)
