"""Expressions in plain words, for reviewers who do not program. A phrase that could run on is put in brackets."""

from dataclasses import dataclass, field, replace
from typing import TypeGuard

from rules.contract.dates import read_date
from rules.contract.fields import Field
from rules.contract.numbers import is_number
from rules.errors import InputError
from rules.language import tree as t
from rules.language.describing import field_words, unit_of_lower_end, value_words, with_unit
from rules.language.functions import FUNCTIONS
from rules.language.nouns import in_sentence, is_person, item_noun, singular, statement
from rules.language.scope import SIDES, Codes, Scope, Table
from rules.language.verbs import COMPARISONS, DATE_COMPARISONS, outcome_in, state_words
from rules.language.write import ATOM, CONDITIONAL, NEGATIVE, NOT, SUM, operand_levels, precedence

__all__ = ["condition_words", "field_words", "value_words"]

_ARITHMETIC = {"+": "+", "-": "−", "*": "×", "/": "÷", "//": "÷ (rounded down)", "%": "modulo", "**": "to the power"}
_AGGREGATES = {"sum": "total", "min": "lowest", "max": "highest"}
_ORDINALS = ("", "second ", "third ", "fourth ")
GAP = t.Name("…")  # What a form has yet to be told.
_MARK = "\x00"  # Around a name. No stored text can hold it.


class Line(str):
    """Plain text. Every second one of its `parts` is the name of a field or term, for a page to set in bold."""

    parts: list[str]

    def __new__(cls, marked: str) -> "Line":
        line = super().__new__(cls, marked.replace(_MARK, ""))
        line.parts = marked.split(_MARK)
        return line


def named(title: str) -> str:
    return f"{_MARK}{title}{_MARK}"


def condition_words(tree: t.Node, scope: Scope) -> list[str]:
    return Speaker(scope).lines(tree)


def _listed(phrases: list[str], joint: str) -> str:
    return f"{', '.join(phrases[:-1])} {joint} {phrases[-1]}" if phrases[1:] else phrases[0]


@dataclass(frozen=True)
class Speaker:
    """Takes trees as written, so that definitions keep their names. `items` has each loop's field and noun."""

    scope: Scope
    items: dict[str, tuple[Field | None, str]] = field(default_factory=dict)

    def lines(self, tree: t.Node) -> list[str]:
        """One for each thing that must hold."""
        parts = t.conjuncts(tree)
        return [
            Line(("either " if isinstance(part, t.Logic) and parts[1:] else "") + self.say(part, truth=True))
            for part in parts
        ]

    def field_of(self, node: t.Node) -> Field | None:
        match node:
            case t.Name(name) | t.Member(t.Name("before" | "after"), name):
                return self.items[name][0] if name in self.items else self.scope.fields.get(name)
            case t.Member(group, name):
                holder = self.field_of(group)
                return holder.fields.get(name) if holder else None
            case t.Lookup(table) if isinstance(term := self.scope.terms.get(table), Table):
                return term.of
            case t.Call("date" | "add_days" | "add_months" | "add_years"):
                return Field("date")
            case t.Call("sum" | "min" | "max", (t.Comprehension(element, (loop,)),)):
                return self.within(loop.variable, loop.over).field_of(element)
        return None

    def title(self, node: t.Name | t.Member) -> str:
        known = self.field_of(node)
        return known.title(node.name) if known else node.name.replace("_", " ")

    def within(self, variable: str, over: t.Node) -> "Speaker":
        listed = self.field_of(over)
        noun = item_noun(listed, self.title(over)) if listed and listed.of and _is_path(over) else "item"
        taken = [used for _, used in self.items.values()]
        noun = next((word + noun for word in _ORDINALS if word + noun not in taken), variable)
        return replace(self, items=self.items | {variable: (listed and listed.of, noun)})

    def say(self, node: t.Node, least: int = CONDITIONAL, *, truth: bool = False) -> str:
        if node == GAP:
            return "…"
        if truth and (_is_path(node) or isinstance(node, t.Lookup)):
            return self.truth(node, holds=True)
        inner = node.operand if isinstance(node, t.Not) else node
        if _is_quantified(inner):
            runs_on = least > CONDITIONAL
        else:
            runs_on = least > SUM and isinstance(node, t.Call | t.Lookup | t.Items) and not _written_date(node)
        return f"({self.phrase(node)})" if precedence(node) < least or runs_on else self.phrase(node)

    def amount(self, node: t.Node, like: Field | None) -> str:
        """What is compared with, or added to, a field: in that field's unit, or as a date."""
        if like and like.type == "date" and isinstance(node, t.Literal):
            return _written_date(t.Call("date", (node,))) or self.say(node, SUM)
        written = node.operand if isinstance(node, t.Negative) else node
        is_plain = like and isinstance(written, t.Literal) and is_number(written.value)
        return with_unit(self.say(node, SUM), like.unit if like and is_plain else "")

    def truth(self, node: t.Node, *, holds: bool) -> str:
        verdict = "is true" if holds else "is false"
        match node:
            case t.Name(name) if name not in self.items:
                title = self.title(node)
                return named(plain) if (plain := statement(title, holds)) else f"“{named(title)}” {verdict}"
            case t.Member(t.Name(item)) if item in self.items:
                title, noun = self.title(node), self.items[item][1]
                if title.startswith(("Is ", "Has ")) and (plain := statement(title, holds)):
                    return f"the {noun} {named(in_sentence(plain))}"
                return f"“{named(title)}” {verdict} of the {noun}"
            case t.Member(t.Name(side), name) if side in SIDES:
                return f"“{named(self.title(node))}” {verdict} {side} the change"
        return f"{self.say(node, SUM)} {verdict}"

    def phrase(self, node: t.Node) -> str:
        match node:
            case t.Literal(str() as text):
                return f"“{text}”" if text else "empty text"
            case t.Literal(bool() as value):
                return str(value).lower()
            case t.Literal(value):
                words = value_words(None, value).lower()
                return f"“{words}”" if " " in words else words
            case t.Name(name):
                return f"the {self.items[name][1]}" if name in self.items else named(self.title(node))
            case t.Member(t.Name(side), name) if side in SIDES:
                return f"{self.phrase(t.Name(name))} {side} the change"
            case t.Member(t.Name(item)) if item in self.items:
                return f"the {self.items[item][1]}'s {named(self.title(node))}"
            case t.Member(group):
                return f"{named(self.title(node))} of {self.say(group, ATOM)}"
            case t.Lookup(table, key):
                return f"the {named(table.replace('_', ' '))} for {self.say(key, ATOM)}"
            case t.Items(items):
                return f"the list of {self.all_of(items)}" if items else "an empty list"
            case t.Not(t.Name() | t.Member() | t.Lookup() as operand):
                return self.truth(operand, holds=False)
            case t.Not(t.Call("any", (t.Comprehension(element, (loop,)),))):
                return f"there is no {self.such(loop, element)}"
            case t.Not(operand):
                return f"it is false that ({self.say(operand, truth=True)})"
            case t.Negative(t.Literal() as number):
                return f"−{self.phrase(number)}"
            case t.Negative(operand):
                return f"minus {self.say(operand, NEGATIVE)}"
            case t.Logic(operator, operands):
                return f" {operator} ".join(self.say(operand, NOT, truth=True) for operand in operands)
            case t.Arithmetic(operator, left, right):
                left_level, right_level = operand_levels(node)
                joined = operator == "+" and any(isinstance(getattr(side, "value", 0), str) for side in (left, right))
                sign = "followed by" if joined else _ARITHMETIC[operator]
                first = self.say(left, ATOM if isinstance(left, t.Call | t.Lookup | t.Items) else left_level)
                return f"{first} {sign} {self.say(right, right_level)}"
            case t.Chain((t.Compare("<=", low, middle), t.Compare("<=", _, high))):
                like = self.field_of(middle)
                lower = like and replace(like, unit=unit_of_lower_end(like.unit))
                ends = f"{self.amount(low, lower)} to {self.amount(high, like)}"
                return f"{self.say(middle, SUM)} is from {ends} inclusive"
            case t.Chain(links):
                return f"({' and '.join(map(self.phrase, links))})"
            case t.Compare("in" | "not in"):
                return self.membership(node)
            case t.Compare():
                return self.comparison(node)
            case t.IsState(operand, state, negated):
                return f"{self.say(operand, SUM)} {state_words(self.field_of(operand), state, negated)}"
            case t.Conditional(condition, then, otherwise):
                return (
                    f"{self.say(then, NOT)} if {self.say(condition, NOT, truth=True)}, otherwise {self.say(otherwise)}"
                )
            case t.Call():
                return self.call(node)
            case t.Comprehension(element, loops):
                inner, each = self.looping(loops, "each")
                return f"({inner.say(element, SUM)}, for {each})"
        raise TypeError(node)

    def all_of(self, nodes: tuple[t.Node, ...]) -> str:
        return _listed([self.say(node, ATOM) for node in nodes], "and")

    def comparison(self, node: t.Compare) -> str:
        first, second = self.field_of(node.left), self.field_of(node.right)
        if (found := outcome_in(node)) and (verb := found[0].words_for(self.field_of(found[1]))):
            outcome, subject, by = found
            like = self.field_of(subject) if outcome.sign != "*" else None
            return f"{self.phrase(subject)} {verb}{f' {self.amount(by, like)}' if by else ''}"
        if node.operator == "==" and isinstance(node.right, t.Literal) and isinstance(node.right.value, bool):
            return self.truth(node.left, holds=node.right.value)
        dated = any(side and side.type == "date" for side in (first, second))
        verb = (DATE_COMPARISONS if dated else COMPARISONS)[node.operator]
        if node.operator in ("==", "!=") and _is_path(node.right):
            verb += " the same as"
        elif node.operator == "!=" and first and first.type == "boolean":
            verb = "is anything but"
        return f"{self.say(node.left, SUM)} {verb} {self.amount(node.right, first)}"

    def membership(self, node: t.Compare) -> str:
        left, inside = self.say(node.left, SUM), node.operator == "in"
        match node.right:
            case t.Items(items) if items:
                like = self.field_of(node.left)
                each = [
                    self.amount(item, like) if isinstance(item, t.Literal) else self.say(item, ATOM) for item in items
                ]
                if inside:
                    return f"{left} is {_listed(each, 'or')}"
                return f"{left} is {'neither' if each[1:] else 'not'} {' nor '.join(each)}"
            case t.Name(name) if isinstance(term := self.scope.terms.get(name), Codes | Table):
                held = "one of the codes in" if isinstance(term, Codes) else "listed in the table"
                return f"{left} is {'' if inside else 'not '}{held} {self.phrase(node.right)}"
        return f"{self.say(node.right, SUM)} {'contains' if inside else 'does not contain'} {left}"

    def call(self, node: t.Call) -> str:
        match node:
            case t.Call("any", (t.Comprehension(element, (loop,)),)):
                return f"there is at least one {self.such(loop, element)}"
            case t.Call("all" | "any" as name, (t.Comprehension(element, loops),)):
                inner, each = self.looping(loops, "every" if name == "all" else "at least one")
                return f"for {each}, {inner.say(element, truth=True)}"
            case t.Call("len", (t.Comprehension(_, (loop,)),)):
                return f"the number of {self.those(loop)}"
            case t.Call("len", (listed,)) if (spec := self.field_of(listed)) and spec.of:
                return f"the number of {self.those(t.Loop('', listed, None))}"
            case t.Call("sum" | "min" | "max" as name, (t.Comprehension(element, (loop,)),)):
                inner = self.within(loop.variable, loop.over)
                if isinstance(element, t.Member) and element.group == t.Name(loop.variable):
                    return f"the {_AGGREGATES[name]} {named(inner.title(element))} of all {self.those(loop)}"
                if element == t.Name(loop.variable):
                    return f"the {_AGGREGATES[name]} of all {self.those(loop)}"
                return f"the {_AGGREGATES[name]} of {inner.say(element, ATOM)} over all {self.those(loop)}"
            case t.Call("min" | "max" as name, arguments) if len(arguments) > 1:
                which = _AGGREGATES[name] if arguments[2:] else {"min": "lower", "max": "higher"}[name]
                return f"the {which} of {self.all_of(arguments)}"
            case t.Call("round", (value,)):
                return f"{self.say(value, ATOM)} rounded to a whole number"
            case t.Call("date", (text,)):
                return _written_date(node) or f"the date {self.say(text, ATOM)}"
        function = FUNCTIONS.get(node.function)
        if function is None or len(node.arguments) not in map(len, function.signatures):
            return "…"  # Still being typed.
        return function.words.format(*(self.say(argument, ATOM) for argument in node.arguments))

    def those(self, loop: t.Loop) -> str:
        is_plural = _is_path(loop.over) and singular(self.title(loop.over))
        listed = f"{'' if is_plural else 'items in '}{self.say(loop.over, ATOM)}"
        if not loop.condition:
            return listed
        inner = self.within(loop.variable, loop.over)
        noun = inner.items[loop.variable][1]
        return f"{listed} (counting only each {noun} {inner.that(loop.variable, loop.condition)})"

    def such(self, loop: t.Loop, *also: t.Node) -> str:
        """One of the loop's items, with what must hold of it."""
        inner, conditions = self.within(loop.variable, loop.over), [*filter(None, [loop.condition]), *also]
        noun = inner.items[loop.variable][1]
        evident = isinstance(loop.over, t.Name) and singular(self.title(loop.over)) == noun
        one = named(noun) if evident else f"{noun} in {self.say(loop.over, ATOM)}"
        return f"{one} {inner.that(loop.variable, t.all_of(*conditions))}" if conditions else one

    def that(self, variable: str, condition: t.Node) -> str:
        """A relative clause on an item."""
        noun, clauses = self.items[variable][1], []
        who, whom = ("who", "whom") if is_person(noun) else ("that", "which")
        for part in t.conjuncts(condition):
            text = self.say(part, NOT, truth=True)
            if text.startswith(f"the {noun}'s "):
                clauses.append("whose" + text.removeprefix(f"the {noun}'s"))
            elif text.replace(_MARK, "").startswith(tuple(f"the {noun} {verb} " for verb in ("is", "has", "does"))):
                clauses.append(who + text.removeprefix(f"the {noun}"))
            elif text.endswith((f"” is true of the {noun}", f"” is false of the {noun}")):
                clauses.append(f"of {whom} {text.removesuffix(f' of the {noun}')}")
            else:
                clauses.append(f"for {whom} {text}")
        return " and ".join(clauses)

    def looping(self, loops: tuple[t.Loop, ...], quantity: str) -> tuple["Speaker", str]:
        inner, parts = self, []
        for loop in loops:
            parts.append(f"{quantity} {inner.such(loop)}")
            inner = inner.within(loop.variable, loop.over)
        return inner, ", and ".join(parts)


def _is_path(node: t.Node) -> TypeGuard[t.Name | t.Member]:
    return isinstance(node, t.Name | t.Member)


def _is_quantified(node: t.Node) -> bool:
    return isinstance(node, t.Call) and node.function in ("all", "any")


def _written_date(node: t.Node) -> str:
    match node:
        case t.Call("date", (t.Literal(text),)):
            try:
                return value_words(None, read_date(text))
            except InputError:
                return ""
    return ""
