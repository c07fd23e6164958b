"""The steps of a compiled model. What is used twice becomes a step, so the work never doubles at each use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from rules.dmn.terms import FALSE, Term, every
from rules.errors import InputError, within
from rules.language import tree as t

MAX_WORK = 300_000
MAX_NESTING = 40
MAX_WRITTEN_OUT, MAX_DEPTH_WRITTEN_OUT = 10_000, 80


@dataclass(frozen=True)
class Fault:
    """Where `condition` holds, the model has no answer. `kind` is refused or error. `rules` are a table's matches."""

    kind: str
    condition: t.Node
    message: str
    rules: tuple[t.Node, ...] = ()


@dataclass
class Steps:
    trees: dict[str, t.Node] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    reached: t.Node = t.TRUE
    place: tuple[str, ...] = ()
    work: int = 0
    nesting: int = 0

    def spend(self, amount: int) -> None:
        self.work += amount
        if self.work > MAX_WORK:
            raise InputError(f"with its calls written out, the model is past the limit of {MAX_WORK:,} symbols")

    def named(self, tree: t.Node) -> t.Node:
        root = tree
        while isinstance(root, t.Member):
            root = root.group
        if isinstance(root, t.Name | t.Literal):
            return tree
        name = f"#{len(self.trees) + 1}"
        self.trees[name] = tree
        return t.Name(name)

    def shared(self, term: Term) -> Term:
        members = {name: self.shared(member) for name, member in term.members.items()}
        return replace(term, tree=self.named(term.tree), members=members)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Says where a problem lies, whether it is found now or on some input."""
        outer, self.place = self.place, (*self.place, place)
        with within(place):
            yield
        self.place = outer

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise InputError(f"brackets, conditions and calls are nested deeper than the limit of {MAX_NESTING}")
        yield
        self.nesting -= 1

    @contextmanager
    def only_if(self, condition: t.Node) -> Iterator[None]:
        """A fault in a branch counts only where that branch is taken."""
        outer, self.reached = self.reached, every(self.reached, condition)
        yield
        self.reached = outer

    def fault(self, kind: str, condition: t.Node, cause: str, rules: tuple[t.Node, ...] = ()) -> None:
        if condition != FALSE:
            message = f"{', '.join(self.place)}: {cause}"
            self.faults.append(Fault(kind, self.named(every(self.reached, condition)), message, rules))

    def let(self, body: t.Node) -> t.Let:
        """The tree with the steps that it needs."""
        needed = t.names_in(body)
        for name in reversed(self.trees):
            if name in needed:
                needed |= t.names_in(self.trees[name])
        names = tuple(name for name in self.trees if name in needed)
        return t.Let(names, tuple(self.trees[name] for name in names), body)


def written_out(let: t.Let) -> t.Node:
    """The same tree over the inputs alone, if that is small enough."""
    measures: dict[str, tuple[int, int]] = {}

    def measure(node: t.Node) -> tuple[int, int]:
        if isinstance(node, t.Name):
            return measures.get(node.name, (1, 1))
        inner = [measure(child) for child in node.children()]
        return 1 + sum(size for size, _ in inner), 1 + max((depth for _, depth in inner), default=0)

    trees: dict[str, t.Node] = {}
    for name, step in zip((*let.names, ""), (*let.steps, let.body), strict=True):
        size, depth = measures[name] = measure(step)
        if size > MAX_WRITTEN_OUT or depth > MAX_DEPTH_WRITTEN_OUT:
            return let
        trees[name] = t.substitute(step, trees)
    return trees[""]
