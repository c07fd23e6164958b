"""The expression tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

from rules.contract.fields import Field

OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==", "in": "not in", "not in": "in"}


@dataclass(frozen=True)
class Node:
    def children(self) -> Iterator["Node"]:
        for slot in fields(self):
            held = getattr(self, slot.name)
            yield from (part for part in (held if isinstance(held, tuple) else [held]) if isinstance(part, Node))

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def with_children(self, change: Callable[["Node"], "Node"]) -> "Node":
        return replace(self, **{slot.name: _changed(getattr(self, slot.name), change) for slot in fields(self)})


def _changed(held: Any, change: Callable[[Node], Node]) -> Any:
    """A closure that called itself would keep `change` until a collection, and with it 17 MB of a solver's context."""
    if isinstance(held, tuple):
        return tuple(_changed(each, change) for each in held)
    return change(held) if isinstance(held, Node) else held


@dataclass(frozen=True)
class Literal(Node):
    value: Any


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Member(Node):
    group: Node
    name: str


@dataclass(frozen=True)
class Lookup(Node):
    """`table[key]`. Binding fills in the rows."""

    table: str
    key: Node
    rows: tuple[tuple[Any, Any], ...] = ()


@dataclass(frozen=True)
class Items(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Not(Node):
    operand: Node


@dataclass(frozen=True)
class Negative(Node):
    operand: Node


@dataclass(frozen=True)
class Logic(Node):
    operator: str
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Arithmetic(Node):
    operator: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Compare(Node):
    """Binding sets `measure` to the output that is compared as it is, and `inexact` to all that the sides use."""

    operator: str
    left: Node
    right: Node
    measure: Field | None = None
    inexact: tuple[tuple[str, Field], ...] = ()


@dataclass(frozen=True)
class Chain(Node):
    """`a < b < c`. Binding turns it into its links, joined by `and`."""

    links: tuple[Compare, ...]


@dataclass(frozen=True)
class IsState(Node):
    operand: Node
    state: str
    negated: bool


@dataclass(frozen=True)
class Conditional(Node):
    condition: Node
    then: Node
    otherwise: Node


@dataclass(frozen=True)
class Call(Node):
    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Loop(Node):
    variable: str
    over: Node
    condition: Node | None


@dataclass(frozen=True)
class Comprehension(Node):
    element: Node
    loops: tuple[Loop, ...]


@dataclass(frozen=True)
class Group(Node):
    """Builds a group. Like `Let`, it comes only from compiling a model, and has no syntax."""

    names: tuple[str, ...]
    values: tuple[Node, ...]


@dataclass(frozen=True)
class Let(Node):
    """Works out each step once, in order. Later steps and the body use a step by its name."""

    names: tuple[str, ...]
    steps: tuple[Node, ...]
    body: Node


TRUE = Literal(True)


def all_of(*conditions: Node) -> Node:
    return Logic("and", conditions) if len(conditions) > 1 else conditions[0] if conditions else TRUE


def conjuncts(tree: Node) -> list[Node]:
    if isinstance(tree, Logic) and tree.operator == "and":
        return [part for operand in tree.operands for part in conjuncts(operand)]
    return [tree]


def names_in(tree: Node) -> set[str]:
    return {node.name for node in tree.walk() if isinstance(node, Name)}


def constants_in(tree: Node) -> list[Any]:
    """Every value that is written out, a lookup table's keys included."""
    literals = [node.value for node in tree.walk() if isinstance(node, Literal)]
    return literals + [key for node in tree.walk() if isinstance(node, Lookup) for key, _ in node.rows]


def substitute(tree: Node, replacements: dict[str, Node]) -> Node:
    if isinstance(tree, Name):
        return replacements.get(tree.name, tree)
    return tree.with_children(lambda child: substitute(child, replacements))
