"""Where each value in the code comes from, and which code the named function can reach.

It is a guess from the text. A wrong guess costs a poorer description or an idle mistake, never a wrong result.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from rules.audit.mistakes.code import classes
from rules.audit.mistakes.code.holders import MAX_ORIGINS, Holders
from rules.audit.mistakes.code.modules import submodule
from rules.audit.mistakes.code.syntax import Module, Node

MAX_STEPS, MAX_PASSES = 24, 4
_SCOPES = ("function", "module", "class", "each")
_VISITORS = ("map", "filter", "some", "every", "find", "findLast", "findIndex", "forEach", "flatMap", "sort", "reduce")
_FREEZERS = ("freeze", "seal", "MappingProxyType")
_LOGGERS = ("console", "logging", "logger", "log", "warnings")


class Flow:
    """Beside the tree's own kinds, an origin may be an `input`, all the `inputs`, or an `item` of its part."""

    def __init__(self, modules: Sequence[Module], function: str, inputs: Sequence[str]) -> None:
        self.modules, self.inputs = modules, inputs
        self.entry: Node | None = None
        self._bound: dict[tuple[Node, str], list[Node]] = defaultdict(list)
        self._stored: dict[tuple[Module, str], list[Node]] = defaultdict(list)
        self._calls: dict[Node, dict[Node, None]] = defaultdict(dict)  # Of each function or class, in order.
        self._holders = Holders(self)
        self._origins: dict[Node, list[Node]] = {}
        for module in modules:
            for node in module.root.walk():
                self._note_bindings(node)
        self.starts = starts = self.exported(modules[0], function)
        for _ in range(MAX_PASSES):  # A call that is found may tell what another one calls.
            known = self.entry, sum(map(len, self._calls.values()))
            self.live = self._reach(starts or [modules[0].root], everything=not starts)
            self.entry = self._find_entry(starts)
            self._holders.find_changes()
            self._origins.clear()
            if known == (self.entry, sum(map(len, self._calls.values()))):
                break
        # Only now are the calls known, and so the branches that a constant argument shuts off.
        self.live = self._reach(starts or [modules[0].root], everything=not starts, prune=True)

    def _note_bindings(self, node: Node) -> None:
        if node.kind == "assign":
            self._bind(node.parts[0], node if node.text else node.parts[1])
        elif node.kind == "loop":
            self._bind(node.parts[0], Node("item", parts=[node.parts[1]]))
        elif node.kind == "switch":
            for target in (part for case in node.parts[1:] for part in case.parts if part.kind == "target"):
                self._bind(target, node.parts[0])
        elif node.kind == "import" and node.parts:
            self._bind(node.parts[0], node)
        elif node.kind == "parameters":
            for at, target in enumerate(node.parts):
                self._bind(target, Node("parameter", target.text, value=at, parent=node.parent))

    def _bind(self, target: Node, value: Node) -> None:
        if target.kind == "target":
            scopes = [each for each in target.ancestors() if each.kind in _SCOPES]
            is_update = value.kind == "assign"
            scope = next((each for each in scopes if is_update and (each, target.text) in self._bound), scopes[0])
            self._bound[scope, target.text].append(value)
        elif target.kind == "stored":
            self._holders.stores.append((target, value))
            self._stored[target.home, target.text].append(value)
        elif target.kind in ("pick", "unpack"):
            for at, part in enumerate(target.parts):
                if target.kind == "pick":
                    self._bind(part.parts[0], Node("member", part.text, [value]))
                else:
                    self._bind(part, Node("index", parts=[value, Node("literal", value=at)]))

    def exported(self, module: Module, name: str, depth: int = 0) -> list[Node]:
        tables = [table for table in self._stored.get((module, "exports"), ()) if table.kind == "table"]
        listed = [pair.parts[0] for table in tables for pair in table.parts if pair.text == name and pair.parts]
        found = listed or self._bound.get((module.root, name)) or self._stored.get((module, name))
        starred = [module.imported.get(node.text) for node in self._bound.get((module.root, "*"), ())]
        return found or [n for other in starred if other and depth < 3 for n in self.exported(other, name, depth + 1)]

    def _find_entry(self, starts: list[Node]) -> Node | None:
        """What is exported, or else the function whose parameters are most like the inputs."""

        def likeness(function: Node) -> int:
            return len({node.text for node in function.parts[0].walk()}.intersection(self.inputs))

        exported = [node for start in starts for node in self.sources(start) if node.kind == "function"]
        alike = [node for node in self.live if node.kind == "function" and likeness(node)]
        return exported[0] if exported else max(alike, key=likeness, default=None)

    def _reach(self, starts: list[Node], *, everything: bool, prune: bool = False) -> list[Node]:
        """The nodes that may be planted in, in the order of the code."""
        seen: dict[Node, bool] = {}
        pending = [(node, True) for node in starts]
        while pending:
            node, is_open = pending.pop()
            if node in seen:
                continue
            is_open = is_open and node.kind != "inert" and not is_logging(node)
            seen[node] = is_open
            parts = node.parts
            if node.kind == "assign" and parts[1].kind == "function" and parts[0].kind == "target":
                parts = parts if everything or (node.parent and node.parent.kind == "class") else []
            elif node.kind == "if" and prune and (fixed := self.fixed_truth(parts[0])) is not None:
                seen[node], parts = False, parts[1:2] if fixed else parts[2:]
            elif node.kind == "call" and not prune:
                self._note_call(node)
            pending += [(part, is_open) for part in parts]
            if node.kind in ("name", "member", "import"):
                origins = self.origins(node)
                pending += [(origin, True) for origin in origins if origin.kind != "module"]
        live = [node for node, is_open in seen.items() if is_open and node.module]
        return sorted(live, key=lambda node: (node.home.file, node.start, -node.end, node.kind))

    def _note_call(self, call: Node) -> None:
        for called in self.sources(call.parts[0]):
            for each in [called, *(classes.constructors(called) if called.kind == "class" else ())]:
                self._calls[each][call] = None
        if _visited(call) and call.arguments and call.arguments[0].kind != "function":
            for function in self.sources(call.arguments[0]):  # As in `items.map(parse)`.
                self._calls[function][call] = None

    def calls_of(self, called: Node) -> list[Node]:
        return list(islice(self._calls.get(called, ()), MAX_ORIGINS))

    def is_own(self, call: Node) -> bool:
        """Whether what it calls is written in the candidate."""
        return any(source.kind in ("function", "class") for source in self.sources(call.parts[0]))

    def listed(self, call: Node) -> list[Node]:
        """What it goes through, where that is written out: `all([a, b])`, `sum(t.values())`, `[a, b].some(f)`."""
        whole = self.resolve(call.receiver or (call.arguments[0] if call.arguments else call))
        if owner := whole.receiver if whole.callee == "values" else None:
            whole = self.resolve(whole.arguments[0] if whole.arguments else owner)
        if whole.kind != ("table" if owner else "list") or not whole.module:
            return []
        parts = [each.parts[0] if each.kind == "pair" and each.text and each.parts else each for each in whole.parts]
        return [] if any(each.kind == "pair" or each.source.startswith(("*", "...")) for each in parts) else parts

    def fixed_truth(self, test: Node) -> bool | None:
        """Whether a test that no input bears on is true, as in a factory that makes several variants."""
        if test.kind == "not":
            return None if (inner := self.fixed_truth(test.parts[0])) is None else not inner
        is_equality = test.kind == "compare" and test.value in (["=="], ["!="])
        sides = [self.resolve(side) for side in (test.parts if is_equality else [test])]
        if any(side.kind != "literal" for side in sides):
            return None
        return (sides[0].value == sides[1].value) == (test.value == ["=="]) if is_equality else bool(sides[0].value)

    def origins(self, node: Node) -> list[Node]:
        """The expressions that may give its value, one step back. None are known for what is worked out in place."""
        if node not in self._origins:
            self._origins[node] = []  # For code that refers to itself.
            self._origins[node] = list(self._find_origins(node))
        return self._origins[node]

    def sources(self, node: Node) -> list[Node]:
        """Its origins, followed as far as they go."""
        found, pending, seen = [], [node], {node}
        while pending and len(seen) < MAX_STEPS * MAX_ORIGINS:
            origins = self.origins(here := pending.pop(0))
            found += [] if origins else [here]
            pending += [origin for origin in dict.fromkeys(origins) if origin not in seen]
            seen.update(origins)
        return found + pending

    def resolve(self, node: Node) -> Node:
        """Followed back for as long as there is only one way."""
        for _ in range(MAX_STEPS):
            if len(origins := self.origins(node)) != 1:
                break
            node = origins[0]
        return node

    def _find_origins(self, node: Node) -> Iterator[Node]:
        match node.kind:
            case "name":
                seen_from = (each for each in node.ancestors() if each.kind != "class" or not node.function)
                scopes = (each for each in seen_from if (each, node.text) in self._bound)
                scope = next(scopes, None)
                yield from self._bound[scope, node.text] if scope else self._starred(node)
            case "parameter":
                yield from self._passed(node)
            case "import":
                whole, part = node.home.imported.get(node.text), node.home.imported.get(submodule(node))
                if part or whole:
                    yield from [part.root] if part else self._taken(whole, node.value)  # type: ignore[arg-type]
            case "member":
                is_read = node.parent and (node.parent.kind != "call" or node is not node.parent.parts[0])
                for origin in self._holders.members(node.parts[0], node.text):
                    yield from _returned(origin) if is_read and classes.is_getter(origin) else [origin]
            case "index" | "item":
                yield from self._holders.entries(node.parts[0], node.parts[1] if node.kind == "index" else None)
            case "call":
                yield from self._results(node)
            case "if" if node.text == "expression":
                fixed = self.fixed_truth(node.parts[0])
                yield from node.parts[1:] if fixed is None else [node.parts[1 if fixed else 2]]
            case "inert" if len(node.parts) == 1 and node.parts[0].kind == "name":
                yield node.parts[0]

    def _starred(self, name: Node) -> list[Node]:
        return self.exported(name.home, name.text) if (name.home.root, "*") in self._bound else []

    def _taken(self, module: Module, name: str | None) -> list[Node]:
        if name:
            return self.exported(module, name)
        return [each for each in self._stored.get((module, "exports"), ()) if each.kind != "table"] or [module.root]

    def _results(self, call: Node) -> Iterator[Node]:
        for called in self.sources(call.parts[0]):
            if called.kind == "function":
                yield from _returned(called)
            elif classes.is_enum(called):
                yield from call.arguments[:1]
        if call.callee in _FREEZERS:
            yield from call.arguments[:1]
        elif call.receiver and call.arguments and call.callee == "get":
            found = [each for each in self._holders.entries(call.receiver, call.arguments[0]) if each.kind != "input"]
            yield from found + call.arguments[1:2] if found else ()
        elif call.receiver and call.callee in ("find", "findLast") and call.arguments:
            yield from [Node("item", parts=[call.receiver])] * (call.arguments[0].kind == "function")

    def _passed(self, parameter: Node) -> Iterator[Node]:
        function, at, name = parameter.parent, parameter.value, parameter.text
        assert function is not None and function.parent is not None
        targets, holder = function.parts[0].parts, function.parent
        default = targets[at].parts if targets[at].kind == "target" else []
        if function is self.entry:
            is_all = len(targets) == 1 or targets[at].kind == "pick" or targets[at].value == "rest"
            yield from [Node("input", name)] if name in self.inputs else [Node("inputs")] if is_all else default
        elif visited := _visited(holder):
            if at == (holder.callee == "reduce") or holder.callee == "sort":
                yield Node("item", parts=[visited])
        elif holder.kind == "pair" and holder.text == "key" and holder.parent and holder.parent.kind == "call":
            yield Node("item", parts=holder.parent.arguments[:1] or [holder.parent.receiver or holder])
        elif name == "cls" and at == 0 and (whole := classes.around(function)):
            yield whole
        elif self.entry:
            at -= targets[0].text in ("self", "cls")
            for call in self.calls_of(function) if at >= 0 else ():
                named = [part.parts[0] for part in call.parts if part.kind == "pair" and part.text == name]
                if (visited := _visited(call)) and not self.is_own(call):
                    yield from [Node("item", parts=[visited])] * (at == (call.callee == "reduce"))
                else:
                    spread = [
                        Node("member", name, each.parts) for each in call.parts if each.kind == "pair" and not each.text
                    ]
                    yield from named or call.arguments[at : at + 1] or spread + default


def _visited(call: Node) -> Node | None:
    """The list whose items a call hands to a function: `items.map(f)`, or `map(f, items)`."""
    if call.callee in ("map", "filter") and not call.receiver and len(call.arguments) == 2:
        return call.arguments[1]
    return call.receiver if call.callee in _VISITORS else None


def _returned(function: Node) -> Iterator[Node]:
    return (part for each in returns_of(function) for part in each.parts)


def returns_of(function: Node) -> Iterator[Node]:
    pending = function.parts[:0:-1]
    while pending:
        node = pending.pop()
        if node.kind == "return":
            yield node
        elif node.kind != "function":
            pending += reversed(node.parts)


def is_logging(node: Node) -> bool:
    return node.callee == "print" or bool(node.receiver and node.receiver.text.lower().strip("_") in _LOGGERS)
