"""Code in the contract's words. Each function gives "" where it has nothing that a reviewer could read."""

from rules.audit.mistakes.code.dates import date_words
from rules.audit.mistakes.code.meanings import CONVERSIONS, RECASINGS, Meanings
from rules.audit.mistakes.code.syntax import Node
from rules.audit.mistakes.code.weekdays import weekday_in
from rules.audit.mistakes.phrases import FLIPPED, constant_words, listed, name_words, order_words, path_words
from rules.contract.dates import MONTHS
from rules.contract.values import Value
from rules.language.tree import OPPOSITES

MAX_DEPTH, LONGEST_AMOUNT, LONGEST_CONDITION = 8, 70, 200
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "//": "divided by"}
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
_MONTH_AND_DAY = [("member", "month"), ("member", "day")]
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

    def amount(self, node: Node, depth: int = 0) -> str:
        if (value := self.meanings.constant(node)) is not None:
            return constant_words(value)
        if (paths := self.meanings.first_paths(node)) and all(paths):
            words = listed([path_words(self.inputs, path) for path in paths], "or")
            return f"the part of {words} that counts" if self.meanings.is_narrowed(node) else words
        if depth > MAX_DEPTH:
            return ""
        source = self.flow.resolve(node)
        written_out = self._dated(node, depth + 1) or self._worked_out(source, depth + 1)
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
            test, holds = (source.parts[0], source.parts[1].value != 0) if source.kind == "if" else (node, True)
            return worded("the part for when {}", self.condition(test, holds))
        if node.kind == "call" and node.arguments and self.flow.origins(node):
            return worded("the part for {}", self.amount(node.arguments[0]))
        return self.amount(node)

    def _dated(self, node: Node, depth: int) -> str:
        """A helper's name may say more than its code, so each step back is tried."""
        for _ in range(MAX_DEPTH):
            if words := date_words(self.meanings, node, lambda part: self.amount(part, depth)):
                return words
            if len(origins := self.flow.origins(node)) != 1:
                break
            node = origins[0]
        return ""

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
        if node.kind == "logic" and node.text != "and" and [part.kind for part in node.parts[1:]] == ["literal"]:
            return worded("{} (or else {})", *(self.amount(part, depth) for part in node.parts))
        if day := self._day_of_the_year(node, depth):
            return day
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
        if node.kind == "member" and node.text == "length":
            return self._size(node.parts[0], depth)
        if part := self.meanings.part_of_date(node):
            return worded(f"the {part[0]} of {{}}", self.amount(part[1], depth))
        if node.callee == "timedelta" and len(node.parts) == 2 and (span := node.parts[1]).kind == "pair":
            count = self.meanings.constant(span.parts[0])
            return "" if count is None else f"{constant_words(count)} {span.text[: -1 if count == 1 else None]}"
        if node.kind != "call" or not (inner := node.arguments[0] if node.arguments else node.receiver):
            return ""
        if node.callee == "timedelta":
            return worded("{} days", self.amount(inner, depth))
        if node in self.meanings.moved_dates:
            return ""
        if node.callee == "parse" and self.meanings.sorts(node) == {"date"}:
            return self.amount(inner, depth)
        if node.callee == "len":
            return self._size(inner, depth)
        if node.callee == "sum" and (times := self._times(inner, depth, is_summed=True)):
            return times
        patterns = dict.fromkeys((*_SAME_VALUE, "round", "floor", "ceil"), "{}") | {"sum": "the total of {}"}
        return worded(patterns[node.callee], self.amount(inner, depth)) if node.callee in patterns else ""

    def _day_of_the_year(self, pair: Node, depth: int = 0) -> str:
        """For either side of `(day.month, day.day) >= (11, 15)`."""
        if _is_month_and_day(pair):
            return worded("the month and day of {}", self.amount(pair.parts[0].parts[0], depth))
        sides = pair.parent.parts if pair.kind == "list" and pair.parent and pair.parent.kind == "compare" else []
        match self.meanings.constants(pair):
            case [int(month), int(day)] if 1 <= month <= len(MONTHS) and any(map(_is_month_and_day, sides)):
                return f"{day} {MONTHS[month - 1].title()}"
        return ""

    def _size(self, whole: Node, depth: int) -> str:
        """Of a text or a list. One that has been narrowed is not as long as the input that it came from."""
        if self.meanings.is_narrowed(whole):
            times, name = self._times(whole, depth), self.own_name(whole)
            return worded("the number of “{}”", name) if name and not 0 < len(times) <= LONGEST_AMOUNT else times
        is_list = self.meanings.sorts(whole) == {"list"}
        return worded("the number of items in {}" if is_list else "the length of {}", self.amount(whole, depth))

    def _times(self, items: Node, depth: int, *, is_summed: bool = False) -> str:
        """For a count of the items that pass a test."""
        source, tests = self.flow.resolve(items), list[Node]()
        if source.kind == "each" and len(source.parts) == 2:
            term, (_, whole, *filters) = source.parts[0], source.parts[1].parts
            tests = [each.parts[0] for each in filters]
            if is_summed and term.value != 1:
                tests = [*tests, term] if self.meanings.sorts(term) == {"boolean"} else []
        elif source.callee == "filter" and source.receiver:
            whole, tests = source.receiver, [tested(source)]
        if not tests or self.meanings.is_narrowed(whole):
            return ""
        words = [self.condition(test, True, depth) for test in tests]
        return worded("the number of times that ({})", " and ".join(words) * all(words))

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
            spec = self.meanings.field(paths[0])
            state = "not " * holds + ("0" if spec.is_numeric else "empty")
            return f"{self.amount(node)} is {('yes' if holds else 'no') if spec.type == 'boolean' else state}"
        if node.kind != "literal" and self.meanings.sorts(node) == {"number"}:
            return worded("{} is not 0" if holds else "{} is 0", self.amount(node, depth))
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
            if days := self.days(
                node.arguments[0], "in" if holds else "not in", self.meanings.constants(node.receiver)
            ):
                return " is ".join(days)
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
        taken = [each.parts[1] for each in map(self.flow.resolve, nodes) if (each.kind, each.text) == ("sum", "-")]
        has_a_date = any("date" in self.meanings.sorts(node) or _is_month_and_day(node) for node in nodes)
        return has_a_date and not any("date" in self.meanings.sorts(each) for each in taken)

    def days(self, subject: Node, sign: str, values: list[Value]) -> tuple[str, str] | None:
        """For a test on the day of the week: the date, and the days that meet it."""
        weekday = weekday_in(self.flow, subject)
        if not weekday or not (days := weekday.days(sign, values)):
            return None
        return self.amount(weekday.date) or f"a date{self.about(weekday.date)}", days

    def other_days(self, subject: Node, old: tuple[str, list[Value]], new: tuple[str, list[Value]]) -> str:
        """Where such a test has another sign or other values."""
        before, after = self.days(subject, *old), self.days(subject, *new)
        return f"{before[0]} is tested for “{after[1]}” instead of “{before[1]}”" if before and after else ""

    def ends_of_range(self, node: Node) -> tuple[int, int] | None:
        """The first and last of `range(18, 71)`."""
        call = self.flow.resolve(node)
        match [self.meanings.constant(each) for each in call.arguments] if call.callee == "range" else []:
            case [int(first), int(stop)]:
                return first, stop - 1
        return None

    def comparison(self, node: Node, at: int, holds: bool = True) -> str:
        left, sign, right = self.sides(node, at)
        sign, subject, limit = sign if holds else OPPOSITES[sign], self.amount(left), self.amount(right)
        if days := self.days(left, sign, self.meanings.constants(right)):
            return " is ".join(days)
        if self.meanings.sorts(right) == {"null"}:
            specs = [self.meanings.field(path) for path in self.meanings.paths(left)]
            is_none = specs and specs[0].may_be_none and not specs[0].may_be_unknown
            states = ("does not apply", "applies") if is_none else ("is unknown", "is known")
            return worded(f"{{}} {states[sign == '!=']}", subject)
        if "in" in sign and (ends := self.ends_of_range(right)):
            return worded(f"{{}} is {'not ' * (sign != 'in')}from {ends[0]} to {ends[1]}", subject)
        if not subject or not limit or subject == limit:
            return ""
        if sign in FLIPPED:
            return f"{subject} is {order_words(sign, limit, dates=self.are_dates(left, right))}"
        among = "among " if "in" in sign and " or " not in limit else ""
        return f"{subject} is {'not ' * (sign in ('!=', 'not in'))}{among}{limit}"


def _is_month_and_day(node: Node) -> bool:
    return node.kind == "list" and [(part.kind, part.text) for part in node.parts] == _MONTH_AND_DAY


def tested(call: Node) -> Node:
    """The condition that `any`, `filter` and the like put to each item."""
    inner = call.arguments[0] if call.arguments else call
    if inner.kind == "function":
        return next((node.parts[0] for node in inner.walk() if node.kind == "return" and node.parts), inner)
    return inner.parts[0] if inner.kind == "each" else inner


def worded(pattern: str, *words: str) -> str:
    """Nothing, unless there are all the words."""
    return pattern.format(*words) if all(words) else ""
