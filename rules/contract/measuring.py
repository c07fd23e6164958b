"""Comparing numbers under an output's rounding and tolerance."""

from fractions import Fraction

from rules.contract.fields import Field
from rules.contract.numbers import FLOAT_DIGITS, Number, round_places, round_significant, size


def compare_numbers(actual: Number, wanted: Number, field: Field | None, from_float: bool = False) -> int:
    """-1, 0 or 1, where 0 means the same within the field's tolerance."""
    if field is not None:
        if from_float:
            actual, wanted = round_significant(actual), round_significant(wanted)
        if field.places is not None:
            actual, wanted = round_places(actual, field.places), round_places(wanted, field.places)
        if size(actual - wanted) <= leeway(max(size(actual), size(wanted)), field):
            return 0
    return (actual > wanted) - (actual < wanted)


def leeway(value: Number, field: Field, from_float: bool = False) -> Number:
    """How far the true answer may lie from this one. A float is only good to its last trusted digit."""
    allowed = field.tolerance or (field.relative_tolerance or 0) * size(value)
    return max(allowed, Fraction(size(value), 10 ** (FLOAT_DIGITS - 1))) if from_float else allowed
