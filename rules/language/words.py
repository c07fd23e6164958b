"""Expressions and values in plain words, for reviewers who do not program."""

from dataclasses import dataclass, field, replace
from datetime import date

from rules.contract.fields import Field
from rules.contract.numbers import is_number, numeral
from rules.contract.values import NONE, State, Value
from rules.language import tree as t
from rules.language.functions import FUNCTIONS
from rules.language.scope import SIDES, Scope
from rules.language.write import ATOM, CONDITIONAL, NEGATIVE, NOT, SUM, operand_levels, precedence

_COMPARISONS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "in": "is one of",
    "not in": "is not one of",
}
_DATE_COMPARISONS = {"<": "is before", "<=": "is on or before", ">": "is after", ">=": "is on or after"}
_ARITHMETIC = {"+": "+", "-": "−", "*": "×", "/": "÷", "//": "÷ (rounded down)", "%": "modulo", "**": "to the power"}


def value_words(spec: Field | None, value: Value) -> str:
    if value is None or value is State.UNKNOWN_ANSWER:
        return "Unknown"
    if value is NONE or value is State.NONE_ANSWER:
        return "Does not apply"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, date):
        return f"{value.day} {value:%B} {value.year}"
    if isinstance(value, tuple):
        return "; ".join(value_words(spec and spec.of, item) for item in value) or "No items"
    if isinstance(value, dict) and spec:
        parts = ((spec.fields[name].title(name), value_words(spec.fields[name], held)) for name, held in value.items())
        return ", ".join(f"{title}: {words}" for title, words in parts)
    if is_number(value):
        return f"{numeral(value)} {spec.unit if spec else ''}".rstrip()
    return str(value) or "Empty text"


def field_words(spec: Field) -> str:
    """What a field may hold."""
    nouns = {"boolean": "yes or no", "integer": "a whole number", "number": "a number", "date": "a date"}
    parts = [nouns.get(spec.type, "text")]
    if spec.choices:
        parts = ["one of: " + ", ".join(spec.choices)]
    elif spec.of:
        length = (
            f"{spec.min_length} to {spec.max_length}" if spec.max_length is not None else f"{spec.min_length} or more"
        )
        parts = [f"a list of {length} items, each {field_words(spec.of)}"]
    elif spec.fields:
        inner = (
            f"{held.title(name)} ({'; '.join(filter(None, [field_words(held), held.meaning]))})"
            for name, held in spec.fields.items()
        )
        parts = ["a group of " + ", ".join(inner)]
    details = [
        ("in {}", spec.unit),
        ("from {}", spec.min),
        ("up to {}", spec.max),
        ("to {} decimal places", spec.places),
        ("compared within {}", spec.tolerance),
        ("compared within {}%", spec.relative_tolerance and spec.relative_tolerance * 100),
    ]
    parts += [words.format(value_words(None, value)) for words, value in details if value not in (None, "")]
    flags = [
        ("in a fixed form", spec.pattern),
        ("or unknown", spec.may_be_unknown),
        ("or “does not apply”", spec.may_be_none),
        ("which a program may leave out", spec.optional),
    ]
    return ", ".join(parts + [words for words, holds in flags if holds])


def words(tree: t.Node, scope: Scope) -> str:
    """Takes the tree as written, so that definitions keep their names."""
    return _Speaker(scope).say(tree, truth=False)


def condition_words(tree: t.Node, scope: Scope) -> list[str]:
    """One line for each thing that must hold."""
    parts = t.conjuncts(tree)
    return [
        ("either " if isinstance(part, t.Logic) and parts[1:] else "") + _Speaker(scope).say(part, truth=True)
        for part in parts
    ]


@dataclass(frozen=True)
class _Speaker:
    scope: Scope
    variables: dict[str, Field | None] = field(default_factory=dict)

    def field_of(self, node: t.Node) -> Field | None:
        match node:
            case t.Name(name) | t.Member(t.Name("before" | "after"), name):
                return self.variables.get(name) or self.scope.fields.get(name)
            case t.Member(group, name):
                holder = self.field_of(group)
                return holder.fields.get(name) if holder else None
            case t.Call("date" | "add_days" | "add_months" | "add_years"):
                return Field("date")
        return None

    def say(self, node: t.Node, least: int = CONDITIONAL, *, truth: bool = False) -> str:
        text = self.phrase(node)
        if truth and isinstance(node, t.Name | t.Member | t.Lookup):
            return f"{text} is yes"
        wordy = (
            isinstance(node, t.Call) and node.function != "date" and (least > SUM or node.function in ("all", "any"))
        )
        return f"({text})" if precedence(node) < least or (wordy and least > CONDITIONAL) else text

    def phrase(self, node: t.Node) -> str:
        match node:
            case t.Literal(str() as text):
                return f"“{text}”"
            case t.Literal(value):
                return value_words(None, value).lower()
            case t.Name(name):
                known = self.scope.fields.get(name)
                return (
                    known.title(name) if known else f"the {name}" if name in self.variables else name.replace("_", " ")
                )
            case t.Member(t.Name(side), name) if side in SIDES:
                return f"{self.phrase(t.Name(name))} {side} the change"
            case t.Member(group, name):
                return f"{(self.field_of(node) or Field('text')).title(name)} of {self.say(group, ATOM)}"
            case t.Lookup(table, key):
                return f"the {table.replace('_', ' ')} for {self.say(key, ATOM)}"
            case t.Items(items):
                return ", ".join(self.say(item, SUM) for item in items) or "an empty list"
            case t.Not(t.Name() | t.Member() as operand):
                return f"{self.phrase(operand)} is no"
            case t.Not(operand):
                return f"it is not so that ({self.say(operand, truth=True)})"
            case t.Negative(operand):
                return (
                    f"−{self.phrase(operand)}"
                    if isinstance(operand, t.Literal)
                    else f"minus {self.say(operand, NEGATIVE)}"
                )
            case t.Logic(operator, operands):
                return f" {operator} ".join(self.say(operand, NOT, truth=True) for operand in operands)
            case t.Arithmetic(operator, left, right):
                left_level, right_level = operand_levels(node)
                joined = operator == "+" and any(isinstance(getattr(side, "value", 0), str) for side in (left, right))
                sign = "followed by" if joined else _ARITHMETIC[operator]
                first = self.say(left, ATOM if isinstance(left, t.Call) else left_level)
                return f"{first} {sign} {self.say(right, right_level)}"
            case t.Chain((t.Compare("<=", low, middle), t.Compare("<=", _, high))):
                return f"{self.say(middle, SUM)} is from {self.say(low, SUM)} to {self.say(high, SUM)}, both included"
            case t.Chain(links):
                return " and ".join(map(self.phrase, links))
            case t.Compare():
                return self.comparison(node)
            case t.IsState(operand, "unknown", negated):
                return f"{self.say(operand, SUM)} is {'not unknown' if negated else 'unknown'}"
            case t.IsState(operand, _, negated):
                return f"{self.say(operand, SUM)} is {'anything but ' if negated else ''}“does not apply”"
            case t.Conditional(condition, then, otherwise):
                return f"{self.say(then, NOT)} if {self.say(condition, truth=True)}, otherwise {self.say(otherwise)}"
            case t.Call():
                return self.call(node)
            case t.Comprehension(element, loops):
                inner, each = self.looping(loops, "each")
                return f"{inner.say(element, SUM)}, for {each}"
        raise TypeError(node)

    def comparison(self, node: t.Compare) -> str:
        left, right = self.say(node.left, SUM), self.say(node.right, SUM)
        first, second = self.field_of(node.left), self.field_of(node.right)
        match node:
            case t.Compare("==", t.Member(t.Name(one), name), t.Member(t.Name(other), same_name)):
                if name == same_name and {one, other} == set(SIDES):
                    return f"{self.phrase(t.Name(name))} stays the same"
            case t.Compare("in" | "not in") if second:
                return f"{right} {'contains' if node.operator == 'in' else 'does not contain'} {left}"
        dated = any(side and side.type == "date" for side in (first, second))
        verb = (_COMPARISONS | (_DATE_COMPARISONS if dated else {}))[node.operator]
        if node.operator == "==" and first and second:
            verb = "is the same as"
        unit = first.unit if first and isinstance(node.right, t.Literal) and is_number(node.right.value) else ""
        return f"{left} {verb} {right} {unit}".rstrip()

    def call(self, node: t.Call) -> str:
        match node:
            case t.Call("all" | "any" as name, (t.Comprehension(element, loops),)):
                inner, each = self.looping(loops, "every" if name == "all" else "at least one")
                return f"for {each}, {inner.say(element, truth=True)}"
            case t.Call("len", (t.Comprehension(_, loops),)):
                return f"the count of {self.looping(loops, 'each')[1]}"
            case t.Call("min" | "max", arguments) if len(arguments) > 1:
                return self.call(t.Call(node.function, (t.Items(arguments),)))
            case t.Call("round", (value,)):
                return f"{self.say(value, ATOM)} rounded to a whole number"
            case t.Call("date", (text,)):
                return f"the date {self.say(text, ATOM)}"
        return FUNCTIONS[node.function].words.format(*(self.say(argument, ATOM) for argument in node.arguments))

    def looping(self, loops: tuple[t.Loop, ...], quantity: str) -> tuple["_Speaker", str]:
        inner, parts = self, []
        for loop in loops:
            over, listed = inner.say(loop.over, ATOM), inner.field_of(loop.over)
            inner = replace(inner, variables=inner.variables | {loop.variable: listed and listed.of})
            where = f" where {inner.say(loop.condition, truth=True)}" if loop.condition else ""
            parts.append(f"{quantity} {loop.variable} in {over}{where}")
        return inner, " and ".join(parts)
