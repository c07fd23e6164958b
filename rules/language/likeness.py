"""Comparing z3 terms as `rules.contract.comparing` compares values: with states, rounding and tolerance."""

from typing import Any

import z3

from rules.contract.fields import Field
from rules.language.symbols import BeyondSolver
from rules.language.terms import Condition, Held, Terms, both, either, no
from rules.language.translate import MAX_PAIRS, round_term


def to_places(terms: Terms, number: Any, spec: Field | None) -> Any:
    if spec is None or spec.places is None or terms.places_in(number) <= spec.places:
        return number
    places = terms.constant(spec.places).value
    if z3.is_rational_value(number):
        return z3.simplify(round_term(number, places))
    rounded = round_term(terms.blurred(number), places)
    terms.note_places(rounded, spec.places)
    return rounded


def leeway(terms: Terms, size: Any, spec: Field) -> Any:
    if spec.relative_tolerance:
        return terms.constant(spec.relative_tolerance).value * size
    return terms.constant(spec.tolerance or 0).value


def reaches(terms: Terms, first: Any, second: Any, spec: Field | None) -> Condition:
    """Whether the first is the same or greater. As two alternatives, a chain of these would be beyond the solver."""
    if spec is None or spec.type != "number":
        return first >= second
    first, second = to_places(terms, first, spec), to_places(terms, second, spec)
    first = first if terms.blur is None or spec.places is not None else first + terms.blur
    if (share := spec.relative_tolerance) and share < 1:
        kept = terms.constant(1 - share).value
        return z3.If(second >= 0, first >= second * kept, first * kept >= second)
    if spec.tolerance or share:
        sizes = z3.Abs(first), z3.Abs(second)
        first = first + leeway(terms, z3.If(sizes[0] > sizes[1], *sizes), spec)
    return first >= second


def _same_number(terms: Terms, first: Any, second: Any, spec: Field | None) -> Condition:
    if spec is None or spec.type != "number":
        return first == second
    first, second = to_places(terms, first, spec), to_places(terms, second, spec)
    if not (spec.tolerance or spec.relative_tolerance) and (terms.blur is None or spec.places is not None):
        return first == second
    return both(reaches(terms, first, second, spec), reaches(terms, second, first, spec))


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
        return (_same_number(terms, left, right, spec) if z3.is_arith(left) else left == right), False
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
    above = low is None or reaches(terms, value, terms.constant(low).value, spec)
    return both(above, high is None or reaches(terms, terms.constant(high).value, value, spec))
