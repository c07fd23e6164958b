"""Values as z3 terms: declaring a field's, writing a constant's, and reading one back from a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Any

import z3

from rules.contract import patterns
from rules.contract.fields import Field, usual_span
from rules.contract.numbers import simplest
from rules.contract.values import NONE, State, Value
from rules.language.calendars import Days

_Z3_ESCAPE = re.compile(r"\\u\{([0-9a-fA-F]+)\}")


class BeyondSolver(Exception):
    """The expression uses something that has no translation."""


@dataclass(frozen=True)
class Symbol:
    """`value` is a z3 term, a dict of symbols for a group, or a list of (is present, symbol) for a list."""

    value: Any
    unknown: Any
    none: Any


def _fresh(context: Any, numbers: Iterator[int], make: Any) -> Any:
    return make(f"v{next(numbers)}", context)


class Symbols:
    """Makes the terms of one query, and gathers the constraints that keep them meaningful."""

    def __init__(self, list_length: int, places: int, dates: list[date], calendar: type[Days]) -> None:
        # A context of its own makes the result independent of earlier queries and other threads.
        self.context = z3.Context()
        z3.Z3_enable_concurrent_dec_ref(self.context.ref())  # The garbage collector may run in any thread.
        # Nothing here refers back to `self`, so that z3's memory is freed as soon as the query ends.
        self.fresh = partial(_fresh, self.context, count(1))
        self.constraints: list[Any] = []
        self.list_length, self.places, self.dates = list_length, places, dates
        self.false, self.true = z3.BoolVal(False, self.context), z3.BoolVal(True, self.context)
        self.calendar = calendar(partial(self.fresh, z3.Int), self.constraints)
        self.date_functions = self.calendar.functions()
        self.effort = 10_000

    def any(self, terms: Any) -> Any:
        return z3.Or(self.false, *terms)

    def all(self, terms: Any) -> Any:
        return z3.And(self.true, *terms)

    def text(self, value: str) -> Any:
        # z3 reads backslash escapes in its string constants.
        return z3.StringVal(value.replace("\\", "\\u{5c}"), self.context)

    def constant(self, value: Value) -> Symbol:
        if value is None or isinstance(value, State):
            return Symbol(None, self.false if value is NONE else self.true, self.true if value is NONE else self.false)
        if isinstance(value, bool):
            term = z3.BoolVal(value, self.context)
        elif isinstance(value, str):
            term = self.text(value)
        elif isinstance(value, Fraction):
            term = z3.RealVal(str(value), self.context)
        elif isinstance(value, int | date):
            term = z3.IntVal(self.calendar.encode(value) if isinstance(value, date) else value, self.context)
        else:
            raise BeyondSolver
        return Symbol(term, self.false, self.false)

    def declare(self, field: Field) -> Symbol:
        unknown = self.fresh(z3.Bool) if field.may_be_unknown else self.false
        none = self.fresh(z3.Bool) if field.may_be_none else self.false
        self.constraints.append(z3.Not(z3.And(unknown, none)))
        return Symbol(self._declare_value(field), unknown, none)

    def _declare_value(self, field: Field) -> Any:
        if field.type == "group":
            return {name: self.declare(inner) for name, inner in field.fields.items()}
        if field.type == "list":
            most = max(field.min_length, self.list_length)
            most = most if field.max_length is None else min(most, field.max_length)
            length = self.fresh(z3.Int)
            self.constraints += [length >= field.min_length, length <= most]
            return [(length > index, self.declare(field.item)) for index in range(most)]
        if field.type == "boolean":
            return self.fresh(z3.Bool)
        return self._declare_text(field) if field.type in ("text", "choice") else self._declare_ordered(field)

    def _declare_text(self, field: Field) -> Any:
        term = self.fresh(z3.String)
        if field.choices:
            self.constraints.append(self.any(term == self.text(choice) for choice in field.choices))
        elif field.pattern:
            self.constraints.append(z3.InRe(term, self.pattern(patterns.shape_of(field.pattern))))
        return term

    def _declare_ordered(self, field: Field) -> Any:
        term = self.calendar.new_date() if field.type == "date" else self.fresh(z3.Int)
        if field.type == "number":
            term = z3.ToReal(term) / 10 ** (self.places if field.places is None else field.places)
        low, high = usual_span(field, self.dates) if field.type == "date" else (field.min, field.max)
        if low is not None:
            self.constraints.append(term >= self.constant(low).value)
        if high is not None:
            self.constraints.append(term <= self.constant(high).value)
        return term

    def pattern(self, shape: patterns.Shape) -> Any:
        match shape:
            case patterns.Characters(members):
                return z3.Union([z3.Range(self.text(low), self.text(high)) for low, high in _ranges(members)])
            case patterns.Either(options):
                return z3.Union([self.pattern(option) for option in options])
            case patterns.Series(parts) if parts:
                return z3.Concat([self.pattern(part) for part in parts]) if parts[1:] else self.pattern(parts[0])
            case patterns.Repeat(part, least, most) if most != 0:
                return z3.Loop(self.pattern(part), least, most or 0)
        return z3.Re(self.text(""))


def _ranges(members: str) -> list[tuple[str, str]]:
    ranges: list[tuple[str, str]] = []
    for member in members:
        if ranges and ord(member) == ord(ranges[-1][1]) + 1:
            ranges[-1] = (ranges[-1][0], member)
        else:
            ranges.append((member, member))
    return ranges


def read_back(model: Any, calendar: Days, field: Field, symbol: Symbol) -> Value:
    def holds(term: Any) -> bool:
        return bool(z3.is_true(model.eval(term, model_completion=True)))

    if holds(symbol.unknown):
        return None
    if holds(symbol.none):
        return NONE
    if field.type == "group":
        return {name: read_back(model, calendar, inner, symbol.value[name]) for name, inner in field.fields.items()}
    if field.type == "list":
        return tuple(read_back(model, calendar, field.item, item) for present, item in symbol.value if holds(present))
    if field.type == "boolean":
        return holds(symbol.value)
    term = model.eval(symbol.value, model_completion=True)
    if field.type in ("text", "choice"):
        return _Z3_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), term.as_string())
    number = simplest(Fraction(term.as_string()))
    return calendar.decode(int(number)) if field.type == "date" else number
