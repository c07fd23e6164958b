"""What an expression stands for: a field of the contract, a constant, or a sort of value."""

import re
from contextlib import suppress
from datetime import date
from fractions import Fraction
from functools import cached_property

from rules.audit.mistakes.code.flow import MAX_STEPS, Flow, returns_of
from rules.audit.mistakes.code.holders import SAME_ITEMS, listing
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.mistake import Path
from rules.contract.fields import Field
from rules.contract.numbers import is_number, read_number, simplest
from rules.contract.values import Value
from rules.errors import InputError
from rules.oracle.contract import Contract

MAX_VISITS = 400
CONVERSIONS = ("int", "float", "Decimal", "Fraction", "Number", "BigInt", "parseInt", "parseFloat")
RECASINGS = ("lower", "upper", "casefold", "toLowerCase", "toUpperCase")
SETS = ("set", "frozenset", "Set", "freeze")
_SETTER = re.compile(r"set(UTC)?(Date|Month|FullYear)|setTime")
_DATE_MAKERS = ("date", "Date", "getTime", "fromisoformat")
_NARROWING = ("filter", "slice", "set")
_DATE_PARTS = {(0, 4): "year", (5, 7): "month", (8,): "day of the month", (8, 10): "day of the month"}
_DATE_PARTS |= {(4,): "month and day", (5,): "month and day", (5, 10): "month and day", (0, 10): "date"}
QUANTIFIERS = {"any": "all", "all": "any", "some": "every", "every": "some"}  # Each with its opposite.
_NUMERIC = (
    *CONVERSIONS,
    "len",
    "sum",
    "round",
    "abs",
    "floor",
    "ceil",
    "trunc",
    "index",
    "indexOf",
    "count",
    "quantize",
)
_TESTS = ("test", "isdigit", "any", "all", "some", "every", "includes", "has", "startswith", "startsWith", "isinstance")


class Meanings:
    def __init__(self, flow: Flow, contract: Contract) -> None:
        self.flow, self.contract = flow, contract
        self._behind: dict[Node, list[str]] = {}
        self._paths: dict[Node, list[Path]] = {}

    def field(self, path: Path) -> Field:
        spec = Field("group", fields=self.contract.inputs)
        for step in path:
            spec = spec.fields[step] if isinstance(step, str) else spec.item
        return spec

    def paths(self, node: Node) -> list[Path]:
        """The fields that it may be. Empty if it may be anything else."""
        if node not in self._paths:
            self._paths[node] = []  # For code that refers to itself.
            each = [self._own_paths(source) for source in self.flow.sources(node)]
            self._paths[node] = list(dict.fromkeys(path for paths in each for path in paths)) if all(each) else []
        return self._paths[node]

    def first_paths(self, node: Node) -> list[Path]:
        """Also where a parameter is given another value later, as in `code = code.upper()`."""
        first = self.flow.origins(node)[:1] if node.kind == "name" else []
        return self.paths(node) or (self.paths(first[0]) if first and first[0].kind in ("parameter", "member") else [])

    def _own_paths(self, node: Node) -> list[Path]:
        if node.kind in ("input", "inputs"):
            return [(node.text,) if node.text else ()]
        owner, key = (node.parts[0], node.text) if node.kind in ("member", "index", "item") else (None, "")
        if node.callee == "get" and node.arguments:
            owner, key = node.receiver, str(node.arguments[0].value)
        elif node.kind == "call" and node.callee in SAME_ITEMS:
            return [path for path in self.paths(listing(node)) if self.field(path).type != "date"]
        elif node.kind == "each":
            return [path[:-1] for path in self.paths(node.parts[0]) if path[-1:] == (0,)]
        specs = [(path, self.field(path)) for path in self.paths(owner)] if owner else []
        return [(*path, key or 0) for path, spec in specs if (key in spec.fields if key else spec.of)]

    def constant(self, node: Node, depth: int = 0) -> Value:
        """Its number, text or date, or None."""
        node = self.flow.resolve(node)
        if node.kind == "literal" or depth > MAX_STEPS // 4 or node.kind not in ("call", "sum"):
            return _as_date(node.value) if node.kind == "literal" else None
        values = [self.constant(part, depth + 1) for part in (node.arguments if node.kind == "call" else node.parts)]
        with suppress(InputError, ValueError, TypeError, ArithmeticError):
            match node.callee or node.text, values:
                case word, [value] if word in CONVERSIONS and value is not None:
                    return value if is_number(value) else read_number(str(value))
                case "date", [int(), int(), int()]:
                    return date(*values)
                case "date" | "Date" | "fromisoformat", [date() as day]:
                    return day
                case "*" | "/" as sign, [left, right] if is_number(left) and is_number(right):
                    return simplest(Fraction(left) * right if sign == "*" else Fraction(left) / right)
        return None

    def constants(self, node: Node) -> list[Value]:
        """Those of a list that is written out, or else its own."""
        whole = self.flow.resolve(node)
        whole = self.flow.resolve(whole.arguments[0]) if whole.callee in SETS and whole.arguments else whole
        return [self.constant(part) for part in (whole.parts if whole.kind == "list" else [whole])]

    def is_narrowed(self, node: Node, depth: int = 0) -> bool:
        """Whether it is a list that may lack some items of the one that it came from."""
        for source in self.flow.sources(node) if depth < MAX_STEPS // 4 else ():
            if source.kind == "each":
                _, whole, *filters = source.parts[-1].parts
                if filters or self.is_narrowed(whole, depth + 1):
                    return True
            is_a_list = source.callee in SAME_ITEMS and not self.sorts(listing(source)) & {"text", "date"}
            if is_a_list and (source.callee in _NARROWING or self.is_narrowed(listing(source), depth + 1)):
                return True
        return False

    @cached_property
    def moved_dates(self) -> set[Node]:
        """JavaScript's dates that are changed in place, and so are no longer the input that they were made from."""
        setters = (node for node in self.flow.live if _SETTER.fullmatch(node.callee))
        return {source for call in setters if call.receiver for source in self.flow.sources(call.receiver)}

    def part_of_date(self, node: Node) -> tuple[str, Node] | None:
        """The name of the part that it takes, and the date. JavaScript is given dates as text, which it cuts up."""
        if node.kind == "member" and node.text in ("year", "month", "day"):
            return node.text + " of the month" * (node.text == "day"), node.parts[0]
        if node.receiver and node.callee in ("slice", "substring"):
            is_date = self.sorts(node.receiver) == {"date"} or node.receiver.callee == "toISOString"
            part = _DATE_PARTS.get(tuple(map(self.constant, node.arguments)))
            return (part, node.receiver) if is_date and part else None
        return None

    def inputs_behind(self, node: Node) -> list[str]:
        """The inputs that its value is worked out from, in the contract's order."""
        if node not in self._behind:
            found, pending, seen = set[str](), [node], {node}
            while pending and len(seen) < MAX_VISITS:
                here = pending.pop(0)
                if paths := self._own_paths(here):
                    found.update(str(name) for path in paths for name in path[:1] or self.contract.inputs)
                    continue
                origins = self.flow.origins(here)
                inner = here.parts if here.kind != "function" and (here.kind != "member" or not origins) else []
                inner = inner + ([self.test_over(here)] if here.kind == "assign" else [])
                pending += (more := [each for each in dict.fromkeys(origins + inner) if each not in seen])
                seen.update(more)
            self._behind[node] = [name for name in self.contract.inputs if name in found]
        return self._behind[node]

    def conditions_in(self, call: Node) -> list[Node]:
        """Those that `all([a, b])` or `[a, b].some(Boolean)` joins."""
        test = call.arguments[0] if call.receiver and call.arguments else None
        is_plain = test is None or test.text == "Boolean" or _is_identity(test)
        return self.flow.listed(call) if call.callee in QUANTIFIERS and is_plain else []

    def is_plain_sum(self, call: Node) -> bool:
        """As `sum(terms)` or `terms.reduce((a, b) => a + b)` is."""
        if call.callee == "reduce":
            given = [part for each in call.arguments[:1] for end in returns_of(each) for part in end.parts]
            is_adding = bool(given) and given[0].text == "+"
        else:
            is_adding = call.callee == "sum"
        return is_adding and all(
            self.flow.resolve(term).kind not in ("list", "table") for term in self.flow.listed(call)
        )

    def test_over(self, node: Node) -> Node:
        """The test under which it is evaluated, or else itself."""
        for outer in node.ancestors():
            if outer.kind == "if" and len(outer.parts) > 1:
                return outer.parts[0] if _holds(outer.parts[1], node) else node
            if outer.kind == "switch":
                return outer.parts[0]
            if outer.kind == "function":
                break
        return node

    def sorts(self, node: Node, depth: int = 0) -> set[str]:
        """Any of number, text, date, boolean, null and list, and "" for what cannot be told."""
        return {sort for source in self.flow.sources(node) for sort in self._own_sorts(source, depth)}

    def _own_sorts(self, node: Node, depth: int) -> set[str]:
        if paths := self._own_paths(node):
            return {"number" if spec.is_numeric else spec.type for spec in map(self.field, paths)}
        if node.kind == "literal":
            return {{str: "text", bool: "boolean", type(None): "null"}.get(type(node.value), "number")}
        if node.kind in ("compare", "not") or node.callee in _TESTS or (node.kind == "logic" and node.text == "and"):
            return {"boolean"}
        if (node.kind in ("sum", "assign") and node.text in "+-") or node.callee in ("min", "max"):
            parts = node.arguments if node.kind == "call" else node.parts[node.kind == "assign" :]
            inner = {sort for part in parts[:2] for sort in self.sorts(part, depth + 1)} if depth < 3 else {""}
            return next(({sort} for sort in ("date", "text", "number") if sort in inner), {""})
        called = self.flow.resolve(node.parts[0]).text if node.kind == "call" else ""
        if node.kind == "sum" or called in _NUMERIC or node.text in ("length", "days", "year", "month", "day", "size"):
            return {"number"}
        if node.receiver and node.callee == "replace" and depth < 3 and "date" in self.sorts(node.receiver, depth + 1):
            return {"date"}
        is_a_date = {called, node.callee} & {*_DATE_MAKERS} or (node.receiver and node.receiver.text == "Date")
        return {"list" if node.kind in ("list", "each") else "date" if is_a_date else ""}

    def comes_from_text(self, node: Node) -> bool:
        if paths := self.paths(node):
            return any(part.type == "text" for path in paths for part in self.field(path).parts())
        specs = (self.contract.inputs[name] for name in self.inputs_behind(node))
        return bool(self.sorts(node) & {"text", ""}) and any(p.type == "text" for spec in specs for p in spec.parts())


def _as_date(value: Value) -> Value:
    """JavaScript is given dates as text."""
    with suppress(ValueError):
        return date.fromisoformat(value) if isinstance(value, str) and value[4::3] == "--" else value
    return value


def _is_identity(function: Node) -> bool:
    """As `(met) => met` is."""
    body = function.parts[1] if function.kind == "function" and len(function.parts) == 2 else function
    return body.kind == "return" and [part.kind for part in body.parts] == ["name"]


def _holds(outer: Node, node: Node) -> bool:
    return outer is node or any(each is outer for each in node.ancestors())
