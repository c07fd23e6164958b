"""Python and JavaScript, with each name followed back to the input or the constant that it stands for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from rules.audit.mistakes.code.dialects import Dialect
from rules.audit.mistakes.code.flow import Flow
from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import Edit, Mistake
from rules.audit.mistakes.phrases import FLIPPED
from rules.audit.suggesting.reading.leftovers import without_leftovers
from rules.audit.suggesting.reading.scanned import ScannedCode, Step
from rules.candidates.candidate import Candidate
from rules.checking.constants import Mention, plain_name
from rules.contract.numbers import is_number
from rules.contract.values import Value
from rules.oracle.contract import Contract

MAX_NODES = 20_000
_VALUES = ("name", "member", "index", "call", "literal")
_EXPRESSIONS = ("compare", "logic", "not", "sum", "member", "index", "call", "each", "assign", "return")
Place = tuple[str, int]  # A file, and where a line of it starts.


class ParsedCode(ScannedCode):
    def __init__(self, candidate: Candidate, contract: Contract, flow: Flow, dialect: Dialect) -> None:
        super().__init__(candidate)
        self.modules, self.dialect = flow.modules, dialect
        self.files = {module.file: module.text for module in self.modules}
        self.texts = without_leftovers(flow, contract) | self._unparsed()
        self._planter = Planter(flow, contract, dialect)
        self._meanings = self._planter.meanings
        written = [node for node in flow.live if node.end > node.start][:MAX_NODES]
        self._at = {node.span: node for node in written}
        self._working = [node for node in written if not _is_in_a_guard(node)]
        self._steps = self._find_steps()
        self._limits = dict(self._find_limits())

    def _unparsed(self) -> dict[str, str]:
        parsed = {file.rpartition("/")[2] for file in self.files}
        return {name: text for name, text in self.texts.items() if name.rpartition("/")[2] not in parsed}

    def mentions(self) -> list[Mention]:
        """A limit is also mentioned beside the input that it is compared with, whatever either is called there."""
        scanned = super().mentions()
        values, known = {each.value for each in scanned}, {(name, each.value) for each in scanned for name in each.near}
        limits = [(subject, value) for subject, _, value in self._limits.values() if value in values]
        pairs = dict.fromkeys((plain_name(name), value) for each, value in limits for name in self._inputs_in(each))
        return scanned + [Mention(value, frozenset([name])) for name, value in pairs if (name, value) not in known]

    def steps(self) -> list[Step]:
        """An input that cannot be followed to any use is looked for by its name."""
        followed = {plain_name(name) for step in self._steps.values() for name in step.names}
        named = ([name for name in step.names if plain_name(name) not in followed] for step in super().steps())
        return [*self._steps.values(), *(Step(tuple(names)) for names in named)]

    def step_of(self, mistake: Mistake) -> Step:
        """For a constant that has a name, it is where that is used."""
        if not (node := self._node_of(mistake)):
            return Step(())
        whole = node.parent if node.parent and node.parent.kind == "call" else node
        uses = [use for each in (node, whole) for use in self._planter.uses.get(each, ())] * (node.kind == "literal")
        steps = [self._steps[at] for at in dict.fromkeys(map(_place, [node, *uses])) if at in self._steps]
        return _step((name for step in steps for name in step.names), (v for step in steps for v in step.constants))

    def compared_at(self, edit: Edit) -> tuple[str, Value]:
        for (file, start, end), (_, sign, value) in self._limits.items():
            if file == edit.file and start <= edit.start < end and is_number(value):
                return sign, value
        return "", None

    def is_in_a_guard(self, mistake: Mistake) -> bool:
        return bool((node := self._node_of(mistake)) and _is_in_a_guard(node))

    def _node_of(self, mistake: Mistake) -> Node | None:
        return self._at.get(mistake.places[0]) if mistake.places else None

    def _inputs_in(self, node: Node) -> list[str]:
        """By the last part of its path. None where a helper serves several inputs."""
        paths = self._meanings.first_paths(node)
        return [step for step in paths[0] if isinstance(step, str)][-1:] if len(paths) == 1 else []

    def _find_steps(self) -> dict[Place, Step]:
        """To hand an input to a helper is to use it only where it cannot be followed further."""
        values = [node for node in self._working if node.kind in _VALUES]
        reads = [(node, name) for node in values for name in self._inputs_in(node)]
        used = {name for node, name in reads if not self._is_handed_on(node)}
        names, constants = defaultdict(list), defaultdict(list)
        for node, name in reads:
            if name not in used or not self._is_handed_on(node):
                names[_place(node)].append(name)
        for node in values:
            if (value := self._meanings.constant(node)) is not None:
                constants[_place(node)].append(value)
        return {place: _step(names[place], constants[place]) for place in sorted({*names, *constants})}

    def _is_handed_on(self, node: Node) -> bool:
        parent = node.parent or node
        holder = parent.parent if parent.kind == "pair" and parent.parent else parent
        is_renamed = parent.kind == "assign" and not parent.text
        return is_renamed or (holder.kind == "call" and self._planter.flow.is_own(holder))

    def _find_limits(self) -> Iterator[tuple[tuple[str, int, int], tuple[Node, str, Value]]]:
        """By the gap that holds the operator: what is tested, how, and against which constant."""
        for node in (each for each in self._working if each.kind == "compare"):
            for sign, (left, right) in zip(node.value, pairwise(node.parts), strict=True):
                for subject, way, limit in ((left, sign, right), (right, FLIPPED.get(sign, sign), left)):
                    if sign in FLIPPED and (value := self._meanings.constant(limit)) is not None:
                        yield (node.home.file, left.end, right.start), (subject, way, value)


def _step(names: Iterable[str], constants: Iterable[Value]) -> Step:
    return Step(tuple(dict.fromkeys(names)), tuple(dict.fromkeys(constants)))


def _is_in_a_guard(node: Node) -> bool:
    return any(outer.is_guard for outer in node.ancestors())


def _place(node: Node) -> Place:
    """The line on which its whole expression starts. Each entry of a list or a table stands on its own."""
    start = node.start
    for outer in node.ancestors():
        is_inner = outer.kind in _EXPRESSIONS or (outer.kind in ("if", "loop", "pair") and outer.text != "statement")
        if not is_inner or (outer.kind == "loop" and outer.end):
            break
        start = outer.start if outer.end else start
    return node.home.file, node.home.text.rfind(b"\n", 0, start)
