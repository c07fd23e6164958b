"""FEEL's operators. None of them fails on any input: where FEEL has no result, it gives null."""

from dataclasses import replace

from rules.contract.fields import Field
from rules.dmn.item_types import ANY, DAYS, MONTHS
from rules.dmn.model import beyond
from rules.dmn.steps import Steps
from rules.dmn.terms import (
    FALSE,
    NULL,
    UNKNOWN,
    Term,
    derived,
    every,
    is_null,
    is_ordered,
    merged,
    noun,
    opposite,
    or_null,
    some,
)
from rules.errors import InputError
from rules.language import tree as t
from rules.language.evaluate import evaluator

MAX_EXACT_GROWTH = 64
MAX_TEXT_GROWTH = 10_000
MAX_EXACT_EXPONENT = 4
_DURATIONS = (DAYS, MONTHS)
_RESULTS = {
    **{("number", sign, "number"): "number" for sign in ("+", "-", "*", "/", "**")},
    **{(span, sign, span): span for span in _DURATIONS for sign in "+-"},
    **{(span, sign, "number"): span for span in _DURATIONS for sign in "*/"},
    **{("number", "*", span): span for span in _DURATIONS},
    **{(span, "/", span): "number" for span in _DURATIONS},
    **{("date", sign, span): "date" for span in _DURATIONS for sign in "+-"},
    ("date", "-", "date"): DAYS,
    ("text", "+", "text"): "text",
}


def truth(tree: t.Node) -> Term:
    return Term(tree, Field("boolean"))


def need(term: Term, kind_name: str) -> Term:
    if term.kind not in (kind_name, ANY):
        raise InputError(f"it has {noun(term.kind)} where {noun(kind_name)} is needed")
    return term


def is_true(steps: Steps, term: Term) -> t.Node:
    if not need(term, "boolean").nullable:
        return term.tree
    term = steps.shared(term)
    return every(opposite(is_null(term)), term.tree)


def negation(term: Term) -> Term:
    if need(term, "boolean").kind == ANY:
        return NULL
    return derived(opposite(term.tree), "boolean", term)


def logic(operator: str, operands: list[Term]) -> Term:
    if len(operands) == 1:
        return operands[0]
    tree = (every if operator == "and" else some)(*(need(each, "boolean").tree for each in operands))
    return merged(tree, operands)


def negative(term: Term) -> Term:
    if term.kind not in _DURATIONS and need(term, "number").kind == ANY:
        return NULL
    tree = term.tree
    return replace(term, tree=t.Literal(-tree.value) if isinstance(tree, t.Literal) else t.Negative(tree))


def equal(steps: Steps, left: Term, right: Term) -> t.Node:
    """In FEEL, null equals null and nothing else, where an unknown input would leave the comparison open."""
    if ANY in (left.kind, right.kind):
        return every(is_null(left), is_null(right))
    _check_alike(left, right)
    if left.kind in ("list", "group"):
        raise beyond(f"comparing {noun(left.kind)} as a whole")
    if left.nullable or right.nullable:
        left, right = steps.shared(left), steps.shared(right)
    known = every(opposite(is_null(left)), opposite(is_null(right)), _compared("==", left, right))
    return some(every(is_null(left), is_null(right)), known)


def _compared(operator: str, left: Term, right: Term) -> t.Node:
    """Settled at once between constants, so that a table's outputs are ranked and checked before any input comes."""
    tree = t.Compare(operator, left.tree, right.tree)
    settled = isinstance(left.tree, t.Literal) and isinstance(right.tree, t.Literal)
    return t.Literal(evaluator(tree)({})) if settled else tree


def _check_alike(left: Term, right: Term) -> None:
    if left.kind != right.kind:
        raise InputError(f"it compares {noun(left.kind)} with {noun(right.kind)}")


def compare(steps: Steps, operator: str, left: Term, right: Term) -> Term:
    if operator in ("=", "!="):
        alike = equal(steps, left, right)
        return truth(alike if operator == "=" else opposite(alike))
    if ANY in (left.kind, right.kind):
        return NULL
    _check_alike(left, right)
    if not is_ordered(left):
        raise InputError(f"{noun(left.kind)} has no order")
    return derived(_compared(operator, left, right), "boolean", left, right)


def matches(steps: Steps, subject: Term, value: Term) -> Term:
    """A plain value as a unary test: the subject equals it, or is in it where it is a list."""
    if value.kind != "list" or subject.kind == "list":
        return truth(equal(steps, subject, value))
    value = steps.shared(value)
    alike = equal(steps, subject, Term(t.Name("#listed"), value.type.item))
    found = t.Call("any", (t.Comprehension(alike, (t.Loop("#listed", value.tree, None),)),))
    return truth(FALSE if alike == FALSE else every(opposite(is_null(value)), found))


def arithmetic(steps: Steps, operator: str, left: Term, right: Term) -> Term:
    if ANY in (left.kind, right.kind):
        return NULL
    if operator == "+" and right.kind == "date" and left.kind in _DURATIONS:
        left, right = right, left
    result = _RESULTS.get((left.kind, operator, right.kind))
    if result is None:
        raise InputError(f"“{operator}” does not take {noun(left.kind)} and {noun(right.kind)}")
    if left.kind == "date":
        return derived(_date_arithmetic(operator, left, right), result, left, right)
    if operator == "**":
        return _power(left, right)
    growth = left.growth + right.growth
    if operator == "/":
        return bounded(replace(_quotient(steps, left, right, result), growth=growth))
    term = derived(t.Arithmetic(operator, left.tree, right.tree), result, left, right)
    return bounded(replace(term, growth=growth)) if operator == "*" or result == "text" else term


def bounded(term: Term) -> Term:
    """Squaring a number or doubling a text at each of a few dozen steps would exhaust any machine."""
    if term.kind == "text":
        if term.growth > MAX_TEXT_GROWTH:
            raise InputError(f"it joins more than the limit of {MAX_TEXT_GROWTH:,} strings")
    elif term.growth > MAX_EXACT_GROWTH and term.kind != ANY:
        return Term(t.Call("to_34_digits", (term.tree,)), or_null(term.type))
    return term


def _quotient(steps: Steps, left: Term, right: Term, result: str) -> Term:
    if isinstance(right.tree, t.Literal):
        return derived(t.Arithmetic("/", left.tree, right.tree), result, left) if right.tree.value else NULL
    divisor = steps.named(right.tree)
    tree = t.Conditional(t.Compare("==", divisor, t.Literal(0)), UNKNOWN, t.Arithmetic("/", left.tree, divisor))
    return derived(tree, result, NULL)


def _power(base: Term, exponent: Term) -> Term:
    written = exponent.tree.value if isinstance(exponent.tree, t.Literal) else None
    if written in range(MAX_EXACT_EXPONENT + 1) and base.growth <= MAX_EXACT_EXPONENT:
        exact = derived(t.Arithmetic("**", base.tree, exponent.tree), "number", base)
        return replace(exact, growth=base.growth * MAX_EXACT_EXPONENT)
    return derived(t.Call("power", (base.tree, exponent.tree)), "number", NULL)


def _date_arithmetic(operator: str, start: Term, other: Term) -> t.Node:
    if other.kind == "date":
        return t.Call("days_between", (other.tree, start.tree))
    span = (other if operator == "+" else negative(other)).tree
    whole = span if isinstance(span, t.Literal) and isinstance(span.value, int) else t.Call("floor", (span,))
    return t.Call("add_days" if other.kind == DAYS else "add_months", (start.tree, whole))
