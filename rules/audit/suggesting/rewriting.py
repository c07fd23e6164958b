"""Versions of a candidate that may be what its writer meant. Only `suggest` runs them: they have no words.

Planted mistakes take something from the code. These put back what a mistake may have taken.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.code.modules import read_modules
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import Edit, Mistake
from rules.audit.mistakes.planting import form_of, path_of, root_of
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.reordering import STEPS, TESTS, reorderings
from rules.candidates.candidate import Candidate
from rules.contract.numbers import is_number, numeral
from rules.errors import InputError

MAX_REWRITES, MAX_NODES, MAX_RESTATED = 80, 5000, 2
REFINED, RAW, BOUND, SIGN, POOL, GROUPING, ALSO = "refined", "raw", "bound", "sign", "pool", "grouping", "also"
RESTATED, SWAPPED, PROVISO, TALLY = "restated", "swapped figure", "proviso", "other tally"
KINDS = frozenset({TESTS, STEPS, REFINED, RAW, BOUND, SIGN, POOL, GROUPING, ALSO, RESTATED, SWAPPED, PROVISO, TALLY})
_NO_AMOUNTS = ("compare", "not", "literal", "function", "class", "import", "table", "list")


def rewrites(candidate: Candidate, clues: Clues) -> list[Mistake]:
    """Some will not run, since types are not looked at."""
    if (form := form_of(candidate)) not in ("python", "javascript"):
        return []
    try:
        modules = read_modules(path_of(candidate), root_of(candidate))
    except (InputError, RecursionError):
        return []
    nodes = list(islice((node for module in modules for node in module.root.walk()), MAX_NODES))
    rewriter = _Rewriter(dialects.PYTHON if form == "python" else dialects.JAVASCRIPT, clues)
    written = [node for node in nodes if node.end > node.start]
    by_way = [list(islice(chain.from_iterable(map(way, written)), MAX_REWRITES)) for way in rewriter.ways]
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_way)))
    distinct = {each.edits: each for each in islice(in_turn, MAX_REWRITES)}
    return [*reorderings(nodes, rewriter.dialect), *distinct.values()]


class _Rewriter:
    def __init__(self, dialect: dialects.Dialect, clues: Clues) -> None:
        self.dialect, self.clues = dialect, clues
        self.math = "Math." * (dialect is dialects.JAVASCRIPT)
        self.ways: list[Callable[[Node], Iterable[Mistake]]] = [
            self._restated,
            _stand_ins,
            _tallies,
            self._bounds,
            self._signs,
            self._pools,
            self._groupings,
            self._provisos,
            _unchained,
        ]

    def _restated(self, node: Node) -> Iterator[Mistake]:
        """A constant gives way to the nearest figures that only the source has."""
        if node.kind != "literal" or not is_number(node.value) or isinstance(node.value, bool) or node.value <= 0:
            return
        kind = RESTATED if self.clues.is_unstated(node.value) else SWAPPED
        near = [each for each in self.clues.missing if node.value / 2 <= each <= 2 * node.value]
        near = [each for each in near if (each * 10**6).denominator == 1 and (kind == RESTATED or node.value > 2)]
        for figure in sorted(near, key=lambda each: (abs(each - node.value), each))[:MAX_RESTATED]:
            yield _swap(kind, node, numeral(figure))

    def _bounds(self, node: Node) -> Iterator[Mistake]:
        """A value that replaces an earlier one is only a floor on it, or only a cap."""
        if node.kind != "assign" or node.text or node.parts[0].kind != "target" or not (home := _function_of(node)):
            return
        name, value = node.parts[0].text, node.parts[1]
        is_set = any(each.kind == "target" and each.text == name for each in _before(node, home))
        if is_set and not any(each.kind == "name" and each.text == name for each in value.walk()):
            yield from (_swap(BOUND, value, f"{self.math}{end}({name}, ({value.source}))") for end in ("min", "max"))

    def _signs(self, node: Node) -> Iterator[Mistake]:
        """A difference is never below zero."""
        if node.kind not in ("sum", "assign") or node.text != "-" or (node.parent or node).callee in ("abs", "max"):
            return
        left, right = node.parts
        if node.kind == "assign":
            if held := left.source or left.text * (left.kind == "target"):
                yield _swap(SIGN, right, f"{self.math}min({held}, ({right.source}))")
        elif left.kind != "literal" and right.kind != "literal":
            yield _swap(SIGN, node, f"{self.math}abs({node.source})")

    def _pools(self, node: Node) -> Iterator[Mistake]:
        """Amounts are added where the greatest was taken, or the other way about."""
        if node.callee == "any" and self.dialect is dialects.PYTHON:
            yield _swap(POOL, node.parts[0], "sum")
        amounts = node.arguments if node.callee == "max" else node.parts if node.kind == "sum" else []
        if len(amounts) == 2 and all(each.kind != "literal" for each in amounts) and node.text in ("", "+"):
            pattern = "(({}) + ({}))" if node.callee else self.math + "max({}, {})"
            yield _swap(POOL, node, pattern.format(*(each.source for each in amounts)))

    def _groupings(self, node: Node) -> Iterator[Mistake]:
        """`a and b or c` for `a and (b or c)`, and the like."""
        operators = self.dialect.operators

        def joined(word: str, parts: Iterable[str]) -> str:
            return "(" + f" {operators[word]} ".join(f"({each})" for each in parts) + ")"

        for inner in node.parts if node.kind == "logic" and node.text in operators else ():
            if inner.kind == "logic" and inner.text in operators and inner.text != node.text:
                others = [each.source for each in node.parts if each is not inner]
                for freed in inner.parts:
                    rest = joined(inner.text, (each.source for each in inner.parts if each is not freed))
                    yield _swap(GROUPING, node, joined(inner.text, [joined(node.text, [*others, rest]), freed.source]))

    def _provisos(self, node: Node) -> Iterator[Mistake]:
        """A test holds only where a condition that the code has named does too."""
        parent, home = node.parent, _function_of(node)
        if not parent or not home or (node.kind, node.text) == ("logic", "or"):
            return
        if (parent.kind == "if" and node is parent.parts[0]) or (parent.kind, parent.text) == ("logic", "or"):
            used = {each.text for each in parent.walk() if each.kind in ("name", "target")}
            earlier = (each for each in _before(node, home) if each.kind == "assign" and each.end <= node.start)
            named = [each.parts[0] for each in earlier if each.parts[1].kind in ("compare", "logic", "not")]
            for name in dict.fromkeys(each.text for each in named if each.kind == "target" and each.text not in used):
                yield _swap(PROVISO, node, f"(({node.source}) {self.dialect.operators['and']} {name})")


def _stand_ins(node: Node) -> Iterator[Mistake]:
    """A value that was worked out from another is read in its place, or the other way about."""
    if node.kind != "assign" or node.text or node.parts[0].kind != "target" or not (home := _function_of(node)):
        return
    name, value = node.parts[0].text, node.parts[1]
    own = {each.text for each in value.walk() if each.kind == "target"}
    parents = {each.source: None for each in _readings(value) if own.isdisjoint(part.text for part in each.walk())}
    if value.kind in _NO_AMOUNTS or name in parents:
        return
    for use in (each for each in _readings(home) if each.start >= node.end):
        if use.source in parents:
            yield _swap(REFINED, use, name)
        elif use.source == name and len(parents) <= 2:
            yield from (_swap(RAW, use, parent) for parent in parents)


def _tallies(node: Node) -> Iterator[Mistake]:
    """Of two things that are counted, the other one is tested."""
    if node.kind == "name" and (node.parent or node).kind == "compare" and (home := _function_of(node)):
        added = [each.parts[0] for each in home.walk() if (each.kind, each.text) == ("assign", "+")]
        names = list(dict.fromkeys(each.text for each in added if each.kind == "target"))
        yield from (_swap(TALLY, node, other) for other in names if node.text in names and other != node.text)


def _unchained(node: Node) -> Iterator[Mistake]:
    """A test is made even after the one before it has held."""
    if node.kind == "if" and node.text == "statement" and node.parts[2:]:
        text, other = node.home.text, node.parts[2]
        other = other.parts[0] if other.kind == "block" and not other.end else other
        word = b"el" if text.startswith(b"elif", other.start) else b"else "
        start = other.start if word == b"el" else other.start - len(word)
        if other.kind == "if" and text.startswith(word, start):
            yield Mistake(ALSO, "", other.line, edits=(Edit(node.home.file, start, start + len(word), ""),))


def _readings(whole: Node) -> Iterator[Node]:
    """Names, and fields of them, whose values are used. Constants in capitals are left out."""
    for node in whole.walk():
        parent = node.parent
        is_plain = node.kind == "name" or (node.kind == "member" and node.parts[0].kind == "name")
        if is_plain and parent and node.end > node.start and not node.source[0].isupper():
            is_called = parent.kind == "call" and node is parent.parts[0]
            is_owner = parent.kind == "member" and not (parent.parent and parent.parent.receiver is node)
            if not is_called and not is_owner:
                yield node


def _function_of(node: Node) -> Node | None:
    return next((each for each in node.ancestors() if each.kind == "function"), None)


def _before(node: Node, home: Node) -> Iterator[Node]:
    for each in home.walk():
        if each is node:
            return
        yield each


def _swap(kind: str, node: Node, new: str) -> Mistake:
    return Mistake(kind, "", node.line, edits=(node.becomes(new),))
