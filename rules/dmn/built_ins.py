"""The FEEL functions that a model may call."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules.contract.dates import read_date
from rules.contract.numbers import read_number, simplest
from rules.dmn.item_types import ANY, DAYS, MONTHS
from rules.dmn.model import beyond
from rules.dmn.operators import bounded, need, negation
from rules.dmn.steps import Steps
from rules.dmn.terms import NULL, UNKNOWN, Term, derived, listed, noun
from rules.errors import InputError, quoted
from rules.language import tree as t

_IN_MONTHS = re.compile(r"(-?)P(?=.)(?:([0-9]+)Y)?(?:([0-9]+)M)?")
_IN_DAYS = re.compile(r"(-?)P(?=.)(?:([0-9]+)D)?(?:T(?=.)(?:([0-9]+)H)?(?:([0-9]+)M)?(?:([0-9]+(?:\.[0-9]+)?)S)?)?")
_DURATIONS = (
    (MONTHS, _IN_MONTHS, (Fraction(12), Fraction(1))),
    (DAYS, _IN_DAYS, (Fraction(1), Fraction(1, 24), Fraction(1, 1440), Fraction(1, 86400))),
)


def _only(name: str, arguments: list[Term]) -> Term:
    if len(arguments) != 1:
        raise beyond(f"{quoted(name)} with {len(arguments)} arguments")
    return arguments[0]


def _written(name: str, arguments: list[Term]) -> str:
    tree = _only(name, arguments).tree
    if not (isinstance(tree, t.Literal) and isinstance(tree.value, str)):
        raise beyond(f"{quoted(name)} of anything but a string that is written out")
    return tree.value


def _duration(text: str) -> Term:
    for kind_name, pattern, units in _DURATIONS:
        if found := pattern.fullmatch(text):
            amounts = [read_number(amount or "0") for amount in found.groups()[1:]]
            size = simplest(sum(amount * unit for amount, unit in zip(amounts, units, strict=True)))
            return derived(t.Literal(-size if found[1] else size), kind_name)
    raise InputError(f"{quoted(text)} is not a duration such as P1Y6M or P30D")


def _date(text: str) -> Term:
    return derived(t.Literal(read_date(text)), "date")


def temporal(text: str) -> Term:
    """What follows an @."""
    return _duration(text) if text.lstrip("-").startswith("P") else _date(text)


def aggregate(name: str, steps: Steps, arguments: list[Term]) -> Term:
    """Of one list, or of several values. Null where there are none, or any is null."""
    items = arguments[0] if len(arguments) == 1 and arguments[0].kind == "list" else listed(arguments)
    item = Term(UNKNOWN, items.type.item, growth=items.growth)
    if item.kind == ANY:
        return NULL
    if item.kind != "number" and (name == "sum" or item.kind not in ("date", DAYS, MONTHS)):
        raise InputError(f"{quoted(name)} does not take {noun(item.kind)}")
    if isinstance(items.tree, t.Items):
        growth = max(argument.growth for argument in arguments)
        return replace(derived(t.Call(name, (items.tree,)), item.kind, item), growth=growth)
    held = steps.named(items.tree)
    is_empty = t.Compare("==", t.Call("len", (held,)), t.Literal(0))
    result = derived(t.Conditional(is_empty, UNKNOWN, t.Call(name, (held,))), item.kind, item, NULL)
    return bounded(result) if item.kind != "date" else result


def _count(steps: Steps, arguments: list[Term]) -> Term:
    items = need(_only("count", arguments), "list")
    return NULL if items.kind == ANY else derived(t.Call("len", (items.tree,)), "number", replace(items, growth=1))


BUILT_INS: dict[str, Callable[[Steps, list[Term]], Term]] = {
    "not": lambda steps, arguments: negation(_only("not", arguments)),
    "date": lambda steps, arguments: _date(_written("date", arguments)),
    "duration": lambda steps, arguments: _duration(_written("duration", arguments)),
    "count": _count,
    **{name: partial(aggregate, name) for name in ("min", "max", "sum")},
}
