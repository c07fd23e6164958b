"""Where the parts of a value come from: the entries of tables and lists, and the fields of objects."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.audit.mistakes.code import classes
from rules.audit.mistakes.code.syntax import Node

if TYPE_CHECKING:
    from rules.audit.mistakes.code.flow import Flow

MAX_ORIGINS, MAX_BASES = 12, 4
SAME_ITEMS = ("sorted", "list", "tuple", "set", "reversed", "filter", "sort", "slice", "reverse", "toSorted")
_RECORDS = ("dict", "SimpleNamespace")
_STRUCTURES = ("table", "list", "function")


def listing(call: Node) -> Node:
    """The list that a call to one of SAME_ITEMS has its items from."""
    return call.receiver or call.parts[-1 if call.callee == "filter" else min(1, len(call.parts) - 1)]


def _opaque() -> Node:
    """A value that cannot be followed. Beside a constant, it keeps that from being taken for the only one."""
    return Node("other")


class Holders:
    def __init__(self, flow: "Flow") -> None:
        self.flow = flow
        self.stores: list[tuple[Node, Node]] = []  # As `a.b` or `a[b]`, each with the value that it is given.
        self._changes: dict[tuple[Node, str], list[Node]] = {}

    def find_changes(self) -> None:
        """Which holders are written to. The key is "" where it is worked out."""
        changes = defaultdict(list)
        for target, value in self.stores:
            for source in self._sources(target.parts[0]) if target.parts else ():
                for holder in self._classes_of(source) or [source]:
                    changes[holder, target.text].append(value if target.text else _opaque())
        self._changes = dict(changes)

    def members(self, owner: Node, key: str) -> list[Node]:
        sources = [each for each in self._sources(owner) if each.kind != "literal" or each.value is not None]
        found = [list(self._members_of(source, key)) for source in sources]
        if not any(found):
            return []
        pairs = zip(sources, found, strict=True)
        return [origin for source, its in pairs for origin in its or [Node("member", key, [source])]]

    def entries(self, owner: Node, key: Node | None) -> Iterator[Node]:
        """With no `key`, any item of a list."""
        keys = self.flow.sources(key) if key else []
        if keys and all(each.kind == "literal" and isinstance(each.value, str) for each in keys):
            yield from (origin for each in keys[:MAX_ORIGINS] for origin in self.members(owner, each.value))
            return
        place = keys[0].value if len(keys) == 1 and keys[0].kind == "literal" else None
        for source in self.flow.sources(owner):
            if source.kind == "list" and source.parts:
                placed = source.parts[place : place + 1] if type(place) is int and place >= 0 else []
                yield from placed or source.parts[:MAX_ORIGINS]
                yield from self._changes.get((source, ""), ())[:1]
            elif source.kind == "each":
                yield source.parts[0]
            elif source.kind == "table" and key:
                # A plain value reads better as "the limit for the region" than as any of several.
                values = [pair.parts[0] for pair in source.parts[:MAX_ORIGINS] if pair.parts]
                yield from values if all(map(self._is_structure, values)) else ()
            elif source.callee in SAME_ITEMS and listing(source) is not source.parts[0] and place is None:
                yield Node("item", parts=[listing(source)])
            elif source.callee == "map" and source.receiver and source.arguments:
                yield Node("call", parts=[source.arguments[0]])

    def _is_structure(self, value: Node) -> bool:
        source = self.flow.resolve(value)
        return source.kind in _STRUCTURES or source.callee in ("frozenset", "Set") or bool(self._classes_of(source))

    def _sources(self, owner: Node) -> list[Node]:
        """Inside a class, `self` stands for the class and all that is made from it."""
        whole = classes.around(owner) if owner.module and owner.source in ("self", "this") else None
        return [whole] if whole else self.flow.sources(owner)

    def _classes_of(self, source: Node) -> list[Node]:
        made_by = self.flow.sources(source.parts[0]) if source.kind == "call" else [source]
        return [each for each in made_by if each.kind == "class"]

    def _members_of(self, source: Node, key: str) -> Iterator[Node]:
        if source.kind == "module":
            yield from self.flow.exported(source.home, key)
        elif source.kind == "inputs" and key in self.flow.inputs:
            yield Node("input", key)
        elif source.kind == "table" or source.callee in _RECORDS:
            if found := [
                pair.parts[0] for pair in source.parts if pair.kind == "pair" and pair.text == key and pair.parts
            ]:
                yield from found + self._changes.get((source, key), []) + self._changes.get((source, ""), [])[:1]
        elif key == "value" and classes.is_enumerated(source):
            yield source
        for whole in self._classes_of(source):
            yield from self._fields(whole, key, self.flow.calls_of(whole) if source is whole else [source])

    def _fields(self, whole: Node, key: str, calls: list[Node], depth: int = 0) -> Iterator[Node]:
        own, names = classes.declared(whole, key), classes.fields(whole)
        if classes.is_enum(whole):  # A member's name says more than its number.
            own = [each for each in own if isinstance(each.value, str) or each.kind == "function"]
        parents = [each for base in classes.bases(whole) for each in self._classes_of(self.flow.resolve(base))]
        for call in calls if key in names else ():
            yield from self._passed(call, key, None if parents else names.index(key)) or own
        yield from own if key not in names or not calls else ()
        yield from self._changes.get((whole, key), ())
        for parent in parents if not own and key not in names and depth < MAX_BASES else ():
            yield from self._fields(parent, key, calls if not any(call.arguments for call in calls) else [], depth + 1)

    def _passed(self, call: Node, key: str, place: int | None) -> list[Node]:
        pairs = [part for part in call.parts if part.kind == "pair"]
        if named := [pair.parts[0] for pair in pairs if pair.text == key]:
            return named
        if call.arguments and (place is None or any(each.source.startswith("*") for each in call.arguments)):
            return [_opaque()]
        placed = call.arguments[place : place + 1] if place is not None else []
        return placed or [Node("member", key, pair.parts) for pair in pairs if not pair.text]
