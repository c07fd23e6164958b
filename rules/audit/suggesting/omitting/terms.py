"""What a piece of code speaks of, in terms that a sentence may share with it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

from rules.audit.mistakes.code.meanings import Meanings
from rules.audit.mistakes.code.syntax import Node
from rules.audit.suggesting.figures import stems_in
from rules.audit.suggesting.scales import Scale
from rules.checking.constants import plain_name
from rules.contract.numbers import Number, is_number
from rules.contract.values import Value

NEARNESS = (1, 0.5, 0.15)  # Of a term in the code itself, and of one in what it is worked out from, step by step.
BESIDE, SHORT_BRANCH = 0.7, 13  # For a term in what a test leads to, where that has no more nodes than this.
MAX_VISITS, MAX_TEXT = 400, 1000
_PLUMBING = frozenset(stems_in("math min max len sum return rule true false none"))


class Verbatim(NamedTuple):
    """A name or text as the code spells it, which may be a choice."""

    text: str


Term: TypeAlias = str | Number | Scale | Verbatim  # A plain text is the stem of a word.
Terms: TypeAlias = dict[Term, float]  # Each with its nearness.


class Vocabulary:
    def __init__(self, meanings: Meanings, scales: Iterable[Scale]) -> None:
        self._meanings = meanings
        self._by_name: dict[str, list[Scale]] = defaultdict(list)
        for scale in scales:
            self._by_name[plain_name(scale.own_name)].append(scale)

    def of(self, node: Node, branches: Iterable[Node] = ()) -> Terms:
        """With those of the name that it is assigned to, and of the `branches` that it leads to."""
        found = self._behind(node)
        holder = next((each for each in node.ancestors() if each.kind in ("assign", "pair")), None)
        named = holder.parts[:1] if holder and holder.kind == "assign" and holder.parts[1].kind != "function" else []
        for each in (*branches, *named):
            parts = list(islice(each.walk(), SHORT_BRANCH + 1))
            for part in parts if len(parts) <= SHORT_BRANCH else ():
                constant: Value = self._meanings.constant(part) if part.kind == "name" else None
                for term in (*self._own(part), *[constant] * is_number(constant)):
                    found[term] = max(found.get(term, 0), BESIDE)
        return found

    def _behind(self, node: Node) -> Terms:
        found: Terms = {}
        level, seen = [node], set[Node]()
        for nearness in NEARNESS:
            parts = list(islice((part for each in level for part in each.walk() if part not in seen), MAX_VISITS))
            seen.update(parts)
            found = dict.fromkeys((term for part in parts for term in self._own(part)), nearness) | found
            level = list(dict.fromkeys(origin for part in parts for origin in self._origins(part)))[:MAX_VISITS]
        return found

    def _origins(self, node: Node) -> Iterator[Node]:
        """What a variable is worked out from, and the tests under which it is."""
        meanings = self._meanings
        for origin in (
            meanings.flow.origins(node) if node.kind in ("name", "member") and not meanings.paths(node) else ()
        ):
            yield origin
            yield meanings.test_over(origin)
            yield from meanings.flow.origins(origin) if origin.kind == "parameter" else ()

    def _own(self, node: Node) -> list[Term]:
        if node.kind == "literal" and is_number(node.value):
            return [abs(node.value)]
        is_name = node.kind in ("name", "member", "target", "input", "pair")
        text = node.text if is_name else node.value if node.kind == "literal" else None
        if not isinstance(text, str) or len(text) > MAX_TEXT:
            return []
        scales = self._by_name.get(plain_name(text), []) if is_name and node.kind != "target" else []
        words = stems_in(re.sub(r"[\d_]", " ", text))
        return [*(word for word in words if len(word) > 1 and word not in _PLUMBING), *scales, Verbatim(text)]
