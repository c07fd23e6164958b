"""Comparing z3 terms as `rules.contract.comparing` compares values: with states, rounding and tolerance."""

from fractions import Fraction
from typing import Any

import z3

from rules.contract.fields import Field
from rules.contract.numbers import FLOAT_DIGITS
from rules.language.symbols import BeyondSolver
from rules.language.terms import Condition, Held, Terms, both, either, no
from rules.language.translate import MAX_PAIRS, round_term

FLOAT_ERROR = Fraction(1, 10 ** (FLOAT_DIGITS - 1))


def to_places(terms: Terms, number: Any, spec: Field | None) -> Any:
    if spec is None or spec.places is None or z3.is_int(number):
        return number
    if terms.places.get(number.get_id(), spec.places + 1) <= spec.places:
        return number
    rounded = round_term(number, terms.constant(spec.places).value)
    return z3.simplify(rounded) if z3.is_rational_value(number) else rounded


def leeway(terms: Terms, size: Any, spec: Field) -> Any:
    if spec.relative_tolerance:
        return terms.constant(spec.relative_tolerance).value * size
    return terms.constant(spec.tolerance or 0).value


def order(terms: Terms, first: Any, second: Any, spec: Field | None) -> tuple[Condition, Condition]:
    """Whether the first number is the same as the second, and whether it is less if it is not."""
    if spec is None or spec.type != "number":
        return first == second, first < second
    first, second = to_places(terms, first, spec), to_places(terms, second, spec)
    alike, blurs = first == second, terms.floats is not False and spec.places is None
    if spec.tolerance or spec.relative_tolerance or blurs:
        gap, sizes = z3.Abs(first - second), (z3.Abs(first), z3.Abs(second))
        larger = z3.If(sizes[0] > sizes[1], *sizes)
        allowed = leeway(terms, larger, spec)
        blurred = blurs and both(
            terms.floats, terms.boolean(), gap <= allowed + terms.constant(FLOAT_ERROR).value * larger
        )
        alike = either(gap <= allowed, blurred)
    return alike, first < second


def same(terms: Terms, left: Held, right: Held, spec: Field | None) -> tuple[Condition, Condition]:
    """Whether they are the same, and whether an unknown input leaves that open."""
    is_answer = either(both(left.unknown, left.stated), both(right.unknown, right.stated))
    is_open = both(no(is_answer), either(left.unknown, right.unknown))
    in_one_state = either(both(is_answer, left.unknown, right.unknown), both(left.none, right.none))
    if left.value is None or right.value is None:
        return in_one_state, is_open
    have_values = both(left.has_value, right.has_value)
    alike, may_be_alike = _same_values(terms, left.value, right.value, spec)
    return either(in_one_state, both(have_values, alike)), either(is_open, both(have_values, may_be_alike))


def _same_values(terms: Terms, left: Any, right: Any, spec: Field | None) -> tuple[Condition, Condition]:
    if isinstance(left, dict):
        fields = spec.fields if spec else {}
        parts = [(True, same(terms, left[name], right[name], fields.get(name))) for name in left if name in right]
    elif isinstance(left, list):
        if len(left) * len(right) > MAX_PAIRS:
            raise BeyondSolver
        ours, theirs = _positions(left), _positions(right)
        parts = [(True, (ours[-1] == theirs[-1], False))]
        for (has, item), position in zip(left, ours, strict=False):
            for (also, partner), other in zip(right, theirs, strict=False):
                if (counts := both(has, also, position == other)) is not False:
                    parts.append((counts, same(terms, item, partner, spec and spec.of)))
    else:
        return (order(terms, left, right, spec)[0] if z3.is_arith(left) else left == right), False
    alike = both(*(either(no(counts), equal) for counts, (equal, _) in parts))
    if all(is_open is False for _, (_, is_open) in parts):
        return alike, False
    return alike, both(no(alike), *(either(no(counts), equal, is_open) for counts, (equal, is_open) in parts))


def _positions(items: list[tuple[Condition, Held]]) -> list[Any]:
    """How many items are present before each one, and then in all."""
    positions: list[Any] = [0]
    for present, _ in items:
        positions.append(positions[-1] + (int(present) if isinstance(present, bool) else z3.If(present, 1, 0)))
    return positions


def in_range(terms: Terms, held: Held, spec: Field) -> Condition:
    """Whether an answer's numbers and dates lie within the contract, as far as tolerance stretches it."""
    if isinstance(held.value, dict):
        inside = [in_range(terms, inner, spec.fields[name]) for name, inner in held.value.items()]
    elif isinstance(held.value, list):
        inside = [either(no(present), in_range(terms, item, spec.item)) for present, item in held.value]
    else:
        inside = [held.value is None or between(terms, held.value, spec.min, spec.max, spec)]
    return either(no(held.has_value), both(*inside))


def between(terms: Terms, value: Any, low: Any, high: Any, spec: Field) -> Condition:
    limits = []
    for limit, is_upper in ((low, False), (high, True)):
        if limit is not None:
            alike, less = order(terms, value, terms.constant(limit).value, spec)
            limits.append(either(alike, less if is_upper else no(less)))
    return both(*limits)
