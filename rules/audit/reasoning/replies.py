"""The answers that an imagined program might give."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from random import Random

from rules.checking.drawing import Drawer
from rules.contract.comparing import as_answer
from rules.contract.fields import Field
from rules.contract.numbers import Number, is_number, round_places
from rules.contract.values import Value, Values, violation
from rules.oracle.oracle import Oracle


class Reply:
    """`seen` holds the outputs as expressions see them."""

    __slots__ = ("from_float", "outputs", "seen")

    def __init__(self, fields: dict[str, Field], outputs: Values, from_float: bool = False) -> None:
        self.outputs, self.from_float = outputs, from_float
        self.seen = {name: as_answer(rounded(fields[name], value)) for name, value in outputs.items()}


def rounded(spec: Field, value: Value) -> Value:
    if spec.places is not None:
        return round_places(value, spec.places) if is_number(value) else value
    if isinstance(value, tuple):
        return tuple(rounded(spec.item, item) for item in value)
    if isinstance(value, dict):
        return {name: rounded(inner, value[name]) for name, inner in spec.fields.items() if name in value}
    return value


def frozen(value: Value) -> Hashable:
    if isinstance(value, dict):
        return tuple((name, frozen(value[name])) for name in sorted(value))
    return tuple(map(frozen, value)) if isinstance(value, tuple) else value


def unit(spec: Field) -> Number:
    """A step that takes a number output clear of its rounding and tolerance."""
    step = 1 if spec.places is None else Fraction(1, 10**spec.places)
    return step + (spec.tolerance or 0)


def plainest(spec: Field) -> Value:
    """A value that the field accepts, and as plain a one as comes to hand."""
    if spec.fields:
        return {name: plainest(inner) for name, inner in spec.fields.items()}
    if spec.of:
        return (plainest(spec.of),) * spec.min_length
    plain = {"boolean": False, "integer": 0, "number": 0, "text": "", "date": date(2020, 1, 1)}
    for value in (plain.get(spec.type), *spec.choices[:1], spec.min, spec.max):
        if value is not None and not violation(spec, value):
            return value
    return Drawer(Random(0), []).value(replace(spec, may_be_unknown=False, may_be_none=False))


def has_part(fields: dict[str, Field], test: Callable[[Field], object]) -> bool:
    return any(test(part) for spec in fields.values() for part in spec.parts())


def required(fields: dict[str, Field]) -> dict[str, Field]:
    """Leaving an optional output out never fails a record, so the program that is hardest to rule out does that."""

    def pruned(spec: Field) -> Field:
        return replace(spec, of=spec.of and pruned(spec.of), fields=required(spec.fields))

    return {name: pruned(spec) for name, spec in fields.items() if not spec.optional}


def with_every_output(oracle: Oracle) -> Oracle:
    """The oracle as it judges a program that gives its optional outputs too."""
    return _with_outputs(oracle, lambda spec: replace(spec, optional=False))


def without_tolerance(oracle: Oracle) -> Oracle:
    return _with_outputs(oracle, lambda spec: replace(spec, tolerance=None, relative_tolerance=None))


def _with_outputs(oracle: Oracle, change: Callable[[Field], Field]) -> Oracle:
    def changed(spec: Field) -> Field:
        inner = {name: changed(part) for name, part in spec.fields.items()}
        return change(replace(spec, of=spec.of and changed(spec.of), fields=inner))

    contract = replace(oracle.contract, outputs={name: changed(spec) for name, spec in oracle.contract.outputs.items()})
    if contract == oracle.contract:
        return oracle
    return replace(oracle, rulebook=oracle.rulebook.but(contract=contract))
