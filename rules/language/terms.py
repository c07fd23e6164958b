"""Values as z3 terms, for proofs. Unlike those for generating inputs, these leave out nothing that a field allows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from math import inf
from typing import Any

import z3

from rules.contract import patterns
from rules.contract.comparing import as_answer
from rules.contract.fields import Field, usual_span
from rules.contract.numbers import Number, is_number, places_of, simplest
from rules.contract.values import NONE, State, Value
from rules.language import tree as t
from rules.language.calendars import MONTH_FUNCTIONS, Days, Months
from rules.language.evaluate import Evaluator, evaluator
from rules.language.solver import LEAST_PLACES
from rules.language.symbols import Symbol, Symbols, read_back

Condition = Any  # A z3 term, or a plain bool where it is known, which keeps the terms small.
_PLAIN_PIECES = re.compile(r"\\[^A-Za-z0-9]|\\[dw]|\(\?:|\[(?!\^)(?:\\[^A-Za-z0-9]|\\[dw]|[^\]\\\[])+\]")


def either(*conditions: Condition) -> Condition:
    left = [condition for condition in conditions if condition is not False]
    if any(condition is True for condition in left):
        return True
    return z3.Or(left) if left[1:] else left[0] if left else False


def both(*conditions: Condition) -> Condition:
    left = [condition for condition in conditions if condition is not True]
    if any(condition is False for condition in left):
        return False
    return z3.And(left) if left[1:] else left[0] if left else True


def no(condition: Condition) -> Condition:
    return not condition if isinstance(condition, bool) else z3.Not(condition)


def choose(condition: Condition, then: Condition, otherwise: Condition) -> Condition:
    return then if then is otherwise else either(both(condition, then), both(no(condition), otherwise))


def is_read_exactly(pattern: str) -> bool:
    """Whether the pattern's shape, which knows only printable ASCII, is all that it matches."""
    return (
        pattern.isascii() and pattern.isprintable() and not re.search(r"[.\\\[^$]|\(\?", _PLAIN_PIECES.sub("", pattern))
    )


@dataclass(frozen=True)
class Held:
    """`value` is as in a `Symbol`. Where it is `stated`, unknown is an answer and not missing information.

    A list has terms for its first few items. Where it is `longer`, nothing is assumed about it.
    """

    value: Any
    unknown: Condition = False
    none: Condition = False
    stated: Condition = False
    longer: Condition = False

    @property
    def has_value(self) -> Condition:
        return no(either(self.unknown, self.none))


class Terms:
    """Makes the terms of one question. `preferences` steer an example towards values that can be written down."""

    def __init__(self, trees: Iterable[t.Node], list_length: int = 3) -> None:
        nodes = [node for tree in trees for node in tree.walk()]
        by_month = any(isinstance(node, t.Call) and node.function in MONTH_FUNCTIONS for node in nodes)
        dates = [node.value for node in nodes if isinstance(node, t.Literal) and isinstance(node.value, date)]
        self.symbols = Symbols(list_length, LEAST_PLACES, dates, Months if by_month else Days)
        self.constraints = self.symbols.constraints
        self.preferences: list[Any] = []
        self._places: dict[int, float] = {}  # By id, the numbers that need no rounding to so many places.
        self._kept: list[Any] = []  # An id is reused once nothing holds its term or tree.
        self._readings: dict[int, tuple[set[str], Evaluator]] = {}
        self.floats: Condition = False  # Whether answers may be binary floats, which are compared to 15 digits.
        self.blur: Any = None  # If so, how far apart two numbers may be and still count as the same.

    def reading(self, node: t.Node) -> tuple[set[str], Evaluator]:
        """The names in a tree, and its evaluator, worked out once."""
        if id(node) not in self._readings:
            self._kept.append(node)
            compiled = cache(partial(evaluator, node))
            self._readings[id(node)] = t.names_in(node), lambda values: compiled()(values)
        return self._readings[id(node)]

    def boolean(self) -> Any:
        return self.symbols.fresh(z3.Bool)

    def allow_floats(self, most: Number) -> None:
        """Let answers be binary floats. One blur serves all comparisons, or `y == 5` and `y > 5` could both hold."""
        self.floats, self.blur = self.boolean(), self.symbols.fresh(z3.Real)
        self.constraints += [*self.within(self.blur, 0, most), either(self.floats, self.blur == 0)]

    def blurred(self, number: Any) -> Any:
        """Any number that floats could not tell from it."""
        if self.blur is None:
            return number
        error = self.symbols.fresh(z3.Real)
        self.constraints += [-self.blur <= error, error <= self.blur]
        return number + error

    def places_in(self, number: Any) -> float:
        """The most decimal places that it can have, which is infinite where that is not known."""
        if z3.is_rational_value(number):
            return inf if (places := places_of(number.as_fraction())) is None else places
        return 0 if z3.is_int(number) else self._places.get(number.get_id(), inf)

    def note_places(self, number: Any, places: float) -> None:
        self._places[number.get_id()] = places
        self._kept.append(number)

    def term(self, condition: Condition) -> Any:
        return self.symbols.true if condition is True else self.symbols.false if condition is False else condition

    def constant(self, value: Value, *, answer: bool = False) -> Held:
        value = as_answer(value) if answer else value
        if value is None or isinstance(value, State):
            is_none = value in (NONE, State.NONE_ANSWER)
            return Held(None, not is_none, is_none, stated=value not in (None, NONE))
        if isinstance(value, tuple):
            return Held([(True, self.constant(item)) for item in value])
        if isinstance(value, dict):
            return Held({name: self.constant(inner) for name, inner in value.items()})
        return Held(self.symbols.constant(simplest(value) if is_number(value) else value).value)

    def declare(self, spec: Field, *, answer: bool = False) -> Held:
        """An answer's numbers are as rounding leaves them, and the caller holds them to their range."""
        unknown = spec.may_be_unknown and self.boolean()
        none = spec.may_be_none and both(self.boolean(), no(unknown))
        held = Held(None, unknown, none, stated=answer)
        if spec.type == "group":
            inner = {name: self.declare(part, answer=answer) for name, part in spec.fields.items()}
            return replace(held, value=inner, longer=both(held.has_value, either(*(i.longer for i in inner.values()))))
        if spec.type != "list":
            return replace(held, value=self._scalar(spec, answer))
        most = self.symbols.list_length if spec.max_length is None else min(spec.max_length, self.symbols.list_length)
        length = self.symbols.fresh(z3.Int)
        self.constraints += [
            length >= spec.min_length,
            *([] if spec.max_length is None else [length <= spec.max_length]),
        ]
        self.preferences.append(length <= most)
        items = [(length > index, self.declare(spec.item, answer=answer)) for index in range(most)]
        longer = either(most != spec.max_length and length > most, *(both(has, item.longer) for has, item in items))
        return replace(held, value=items, longer=both(held.has_value, longer))

    def _scalar(self, spec: Field, answer: bool) -> Any:
        symbols = self.symbols
        if spec.type == "boolean":
            return self.boolean()
        if spec.choices:
            return self._choice(spec.choices)
        if spec.type == "text":
            term = symbols.fresh(z3.String)
            if spec.pattern:
                matches = z3.InRe(term, symbols.pattern(patterns.shape_of(spec.pattern)))
                (self.constraints if is_read_exactly(spec.pattern) else self.preferences).append(matches)
            return term
        if spec.type == "date":
            term, span = symbols.calendar.new_date(), usual_span(spec, symbols.dates)
            self.constraints += self.within(term, spec.min or date.min, spec.max or date.max)
            self.preferences += self.within(term, *span)
            return term
        term = symbols.fresh(z3.Int)
        if spec.type == "number":
            decimal = z3.ToReal(term) / 10 ** (symbols.places if spec.places is None else spec.places)
            term = symbols.fresh(z3.Real) if spec.places is None else decimal
            if spec.places is not None:
                self.note_places(term, spec.places)
            self.preferences += [term == decimal] if spec.places is None and not answer else []
        self.constraints += [] if answer and spec.type == "number" else self.within(term, spec.min, spec.max)
        return term

    def _choice(self, choices: tuple[str, ...]) -> Any:
        """One of some constants, which spares z3 its theory of strings."""
        if len(choices) == 1:
            return self.symbols.text(choices[0])
        half = len(choices) // 2
        return z3.If(self.boolean(), self._choice(choices[half:]), self._choice(choices[:half]))

    def within(self, term: Any, low: Value, high: Value) -> list[Any]:
        limits = [] if low is None else [term >= self.constant(low).value]
        return limits + ([] if high is None else [term <= self.constant(high).value])

    def symbol(self, held: Held, *, bare: bool = False) -> Symbol:
        """For the plain translator. A `bare` one is taken to be known."""
        value = held.value
        if isinstance(value, dict):
            value = {name: self.symbol(inner, bare=bare) for name, inner in value.items()}
        elif isinstance(value, list):
            value = [(self.term(present), self.symbol(item, bare=bare)) for present, item in value]
        return Symbol(value, self.term(not bare and held.unknown), self.term(not bare and held.none))

    def read(self, model: Any, spec: Field, held: Held) -> Value:
        """Raises ValueError for a value that cannot be written down, such as the square root of two."""
        try:
            return read_back(model, self.symbols.calendar, spec, self.symbol(held))
        except (AttributeError, OverflowError, z3.Z3Exception) as error:
            raise ValueError from error
