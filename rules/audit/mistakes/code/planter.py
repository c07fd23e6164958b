"""What each way of planting is given."""

import re
from collections.abc import Iterable
from functools import cached_property

from rules.audit.mistakes.code.dialects import Dialect
from rules.audit.mistakes.code.flow import Flow
from rules.audit.mistakes.code.meanings import Meanings
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.wording import Wording
from rules.audit.mistakes.mistake import Edit, Mistake
from rules.oracle.contract import Contract

_OPERATOR = re.compile(rb"#[^\n]*|//[^\n]*|/\*.*?\*/|([<>]=?|&&|\|\||\band\b|\bor\b)", re.DOTALL)


class Planter:
    def __init__(self, flow: Flow, contract: Contract, dialect: Dialect) -> None:
        self.flow, self.contract, self.dialect = flow, contract, dialect
        self.meanings = Meanings(flow, contract)
        self.words = Wording(self.meanings)

    @cached_property
    def uses(self) -> dict[Node, list[Node]]:
        """For each constant, the expressions that stand for it."""
        uses: dict[Node, list[Node]] = {}
        for node in self.flow.live:
            if node.kind in ("name", "member", "index", "if", "call"):
                sources = self.flow.sources(node)
                is_counter = any(source.kind == "assign" for source in sources)  # It only starts at its constant.
                for source in () if is_counter else sources:
                    uses.setdefault(source, []).append(node)
        return uses

    def mistake(self, kind: str, places: list[Node], edits: Iterable[Edit], words: str, vague: str = "") -> Mistake:
        """`vague` stands in where there are no `words`."""
        first, spans = places[0], tuple(place.span for place in places)
        if any(outer.is_guard for outer in first.ancestors()):
            words, vague = (each and f"{each}, in a check that raises an error" for each in (words, vague))
        return Mistake(kind, words or vague, first.line, first.home.file, tuple(edits), spans, is_vague=not words)

    def swap(self, kind: str, node: Node, new: str, words: str, vague: str = "") -> Mistake:
        return self.mistake(kind, [node], [node.becomes(new)], words, vague)

    def operator(self, node: Node, at: int, new: str) -> list[Edit]:
        """Puts another in place of the operator after that part."""
        gap = _OPERATOR.finditer(node.home.text, node.parts[at].end, node.parts[at + 1].start)
        return [Edit(node.home.file, *found.span(), new) for found in gap if found[1]][:1]


def wrapped(pattern: str, nodes: Iterable[Node], *more: object) -> list[Edit]:
    """Of nodes that lie inside each other, only the outer is wrapped."""
    edits: list[Edit] = []
    for node in sorted(nodes, key=lambda node: (node.home.file, node.start, -node.end)):
        if not edits or edits[-1].file != node.home.file or edits[-1].end <= node.start:
            edits.append(node.becomes(pattern.format(f"({node.source})", *more)))
    return edits
