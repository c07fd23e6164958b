"""Code in the contract's words. Each function gives "" where it has nothing that a reviewer could read."""

from rules.audit.mistakes.code.meanings import CONVERSIONS, RECASINGS, Meanings
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.phrases import FLIPPED, constant_words, listed, name_words, order_words, path_words

MAX_DEPTH, LONGEST_AMOUNT, LONGEST_CONDITION = 8, 70, 200
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "//": "divided by"}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==", "in": "not in", "not in": "in"}
_UNTELLING = {
    "val",
    "value",
    "tmp",
    "temp",
    "res",
    "ret",
    "idx",
    "acc",
    "arg",
    "obj",
    "item",
    "left",
    "right",
    "num",
    "pre",
}
_SAME_VALUE = (*CONVERSIONS, *RECASINGS, "str", "String", "strip", "trim", "Date", "getTime", "set", "Set", "frozenset")


class Wording:
    def __init__(self, meanings: Meanings) -> None:
        self.meanings, self.flow, self.inputs = meanings, meanings.flow, meanings.contract.inputs

    def own_name(self, node: Node) -> str:
        """The author's name for it, where that is a word."""
        name = name_words(node.text) if node.kind in ("name", "member", "target", "stored", "pair", "parameter") else ""
        return name if len(name) > 2 and name not in _UNTELLING else ""

    def about(self, node: Node) -> str:
        """The end of a phrase, as in "a comparison that involves age"."""
        inner = self.meanings.inputs_behind(node) or self.meanings.inputs_behind(node.parent or node)
        return f" that involves {listed([path_words(self.inputs, (name,)) for name in inner])}" if inner else ""

    def when(self, node: Node) -> str:
        """The end of a phrase, for the nearest test that it depends on."""
        inner = node
        for outer in node.ancestors():
            if outer.kind == "if" and inner is not outer.parts[0] and self.flow.fixed_truth(outer.parts[0]) is None:
                return worded(" when {}", self.condition(outer.parts[0], holds=inner is outer.parts[1]))
            if outer.kind == "function":
                break
            inner = outer
        return ""

    def amount(self, node: Node, depth: int = 0) -> str:
        if (value := self.meanings.constant(node)) is not None:
            return constant_words(value)
        if (paths := self.meanings.first_paths(node)) and all(paths):
            return listed([path_words(self.inputs, path) for path in paths], "or")
        if depth > MAX_DEPTH:
            return ""
        source = self.flow.resolve(node)
        written_out = self._worked_out(source, depth + 1)
        origins = self.flow.origins(node)
        name = self.own_name(node) or (self.own_name(node.parts[0]) if node.kind == "call" and origins else "")
        is_muddled = source.kind == "sum" and any(self.flow.resolve(part).kind == "if" for part in source.parts)
        if written_out and len(written_out) <= LONGEST_AMOUNT and not (is_muddled and name):
            return written_out
        passed_on = self.amount(origins[0], depth + 1) if len(origins) == 1 and origins[0].kind != "literal" else ""
        return f"the {name}" if name else passed_on

    def term(self, node: Node) -> str:
        """As a part of a sum."""
        source = self.flow.resolve(node)
        is_test = source.kind in ("if", "compare", "logic", "not") and source.text != "??"
        if is_test or self.meanings.sorts(node) == {"boolean"}:
            return worded("the part for when {}", self.condition(source.parts[0] if source.kind == "if" else node))
        if node.kind == "call" and node.arguments and self.flow.origins(node):
            return worded("the part for {}", self.amount(node.arguments[0]))
        return self.amount(node)

    def _worked_out(self, node: Node, depth: int) -> str:
        if node.kind == "sum" and node.text in _SIGNS:
            sides = [self.amount(part, depth) for part in node.parts]
            if node.text == "-" and sides[0] == sides[1]:  # They are those of two items.
                return worded("the difference in {}", self.own_name(node.parts[0]) or sides[0])
            for at in range(node.text == "-", 2) if node.text != "+" else ():
                sides[at] = f"({sides[at]})" if " plus " in sides[at] or " minus " in sides[at] else sides[at]
            if all(sides) and node.text == "-" and "date" in self.meanings.sorts(node.parts[1]):
                return f"the days from {sides[1]} to {sides[0]}"
            return f" {_SIGNS[node.text]} ".join(sides) if all(sides) else ""
        if node.kind == "list" or (node.kind, node.text) == ("if", "expression"):
            items = [self.amount(part, depth) for part in node.parts[node.kind == "if" : 6]]
            is_ordered = node.kind == "list" and any(map(self.meanings.inputs_behind, node.parts[:6]))
            return listed(items, "and" if is_ordered else "or") if all(items) else ""
        if node.kind == "index" and self.meanings.paths(node.parts[1]):
            return worded("the {} for {}", self.own_name(node.parts[0]) or "entry", self.amount(node.parts[1], depth))
        if node.callee in ("min", "max") and len(node.arguments) == 2:
            ordered = sorted(node.arguments, key=lambda each: not self.meanings.inputs_behind(each))
            kept, limit = (self.amount(each, depth) for each in ordered)
            return f"{kept} ({'up to' if node.callee == 'min' else 'at least'} {limit})" if kept and limit else ""
        if node.kind == "each":
            tests = [self.condition(part.parts[0], True, depth) for part in node.parts[-1].parts if part.kind == "if"]
            whole = worded(
                "{} where " + " and ".join(["{}"] * len(tests)) if tests else "{}",
                self.amount(node.parts[0], depth),
                *tests,
            )
            return whole.replace("an item in", "the items in", 1)
        if node.kind == "member" and node.text == "days":
            return self.amount(node.parts[0], depth)
        if node.kind == "member" and node.text in ("length", "year", "month", "day"):
            return worded(f"the {node.text} of {{}}", self.amount(node.parts[0], depth))
        if node.callee == "timedelta" and len(node.parts) == 2 and (span := node.parts[1]).kind == "pair":
            count = self.meanings.constant(span.parts[0])
            return "" if count is None else f"{constant_words(count)} {span.text[: -1 if count == 1 else None]}"
        if node.kind != "call" or not (inner := node.arguments[0] if node.arguments else node.receiver):
            return ""
        if node.callee == "timedelta":
            return worded("{} days", self.amount(inner, depth))
        patterns = dict.fromkeys((*_SAME_VALUE, "round", "floor", "ceil"), "{}") | {
            "len": "the length of {}",
            "sum": "the total of {}",
        }
        return worded(patterns[node.callee], self.amount(inner, depth)) if node.callee in patterns else ""

    def condition(self, node: Node, holds: bool = True, depth: int = 0) -> str:
        words = self._condition(node, holds, depth + 1) if depth < MAX_DEPTH else ""
        if words and len(words) <= LONGEST_CONDITION:
            return words
        is_own = node.kind == "call" and self.flow.origins(node)
        name = self.own_name(node.parts[0] if is_own else node)
        is_telling = " " in name or (node.kind == "name" and self.meanings.sorts(node) == {"boolean"})
        return worded("“{}” holds" if holds else "“{}” does not hold", name * is_telling)

    def _condition(self, node: Node, holds: bool, depth: int) -> str:
        if (paths := self.meanings.paths(node)) and all(paths):
            is_flag = self.meanings.field(paths[0]).type == "boolean"
            return f"{self.amount(node)} is {('yes' if holds else 'no') if is_flag else 'not ' * holds + 'empty'}"
        node = self.flow.resolve(node)
        if node.kind == "not":
            return self.condition(node.parts[0], not holds, depth)
        if (joined := self.meanings.conditions_in(node)) or node.kind in ("logic", "compare"):
            joiner = "and" if ((node.callee or node.text) not in ("or", "any", "some")) == holds else "or"
            if node.kind == "compare":
                parts = [self.comparison(node, at, holds) for at in range(len(node.value))]
            else:
                told = joined or [part for part in node.parts if not self._only_guards(part, node)]
                parts = [self.condition(part, holds, depth) for part in told]
                other = " or " if joiner == "and" else " and "
                parts = [f"({part})" if other in part.replace("on or ", "") else part for part in parts]
            return f" {joiner} ".join(parts) if all(parts) else ""
        if node.callee in ("any", "some", "all", "every") and node.arguments:
            is_some = (node.callee in ("any", "some")) == holds
            words = self.condition(tested(node), holds, depth)
            return words.replace("an item in", "some item in" if is_some else "every item in", 1) * ("an item" in words)
        if node.receiver and node.arguments:
            verb = {"includes": "in", "has": "in", "startswith": "at the start of", "endswith": "at the end of"}
            inner, outer = self.amount(node.arguments[0]), self.amount(node.receiver)
            if inner and outer and (place := verb.get(node.callee.lower())):
                place = "" if place == "in" and " or " in outer else f"{place} "
                return f"{inner} is {'not ' * (not holds)}{place}{outer}"
        return ""

    def _only_guards(self, part: Node, whole: Node) -> bool:
        """As the first half of `x is not None and x > 5`, which goes without saying."""
        if whole.text != "and" or part.value != ["!="] or self.meanings.sorts(part.parts[1]) != {"null"}:
            return False
        later = whole.parts[whole.parts.index(part) + 1 :]
        return any(
            side.source == part.parts[0].source for each in later for side in each.parts if each.kind == "compare"
        )

    def sides(self, node: Node, at: int) -> tuple[Node, str, Node]:
        """One link of a comparison, with any constant on the right."""
        left, sign, right = node.parts[at], node.value[at], node.parts[at + 1]
        if "in" not in sign and self.meanings.inputs_behind(right) and not self.meanings.inputs_behind(left):
            return right, FLIPPED.get(sign, sign), left
        return left, sign, right

    def are_dates(self, *nodes: Node) -> bool:
        kinds = [self.flow.resolve(node).text for node in nodes]
        return any("date" in self.meanings.sorts(node) for node in nodes) and "-" not in kinds

    def comparison(self, node: Node, at: int, holds: bool = True) -> str:
        left, sign, right = self.sides(node, at)
        sign, subject, limit = sign if holds else _OPPOSITES[sign], self.amount(left), self.amount(right)
        if self.meanings.sorts(right) == {"null"}:
            specs = [self.meanings.field(path) for path in self.meanings.paths(left)]
            is_none = specs and specs[0].may_be_none and not specs[0].may_be_unknown
            states = ("does not apply", "applies") if is_none else ("is unknown", "is known")
            return worded(f"{{}} {states[sign == '!=']}", subject)
        if not subject or not limit or subject == limit:
            return ""
        if sign in FLIPPED:
            return f"{subject} is {order_words(sign, limit, dates=self.are_dates(left, right))}"
        among = "among " if "in" in sign and " or " not in limit else ""
        return f"{subject} is {'not ' * (sign in ('!=', 'not in'))}{among}{limit}"


def tested(call: Node) -> Node:
    """The condition that `any`, `filter` and the like put to each item."""
    inner = call.arguments[0] if call.arguments else call
    if inner.kind == "function":
        return next((node.parts[0] for node in inner.walk() if node.kind == "return" and node.parts), inner)
    return inner.parts[0] if inner.kind == "each" else inner


def worded(pattern: str, *words: str) -> str:
    """Nothing, unless there are all the words."""
    return pattern.format(*words) if all(words) else ""
