"""Comparing numbers under an output's rounding and tolerance."""

from fractions import Fraction

from rules.contract.fields import Field
from rules.contract.numbers import FLOAT_DIGITS, Number, scaled, significant, size


def compare_numbers(actual: Number, wanted: Number, field: Field | None, from_float: bool = False) -> int:
    """-1, 0 or 1, where 0 means the same within the field's tolerance.

    It works in whole numbers over one denominator, which is ten times as fast as arithmetic on fractions.
    """
    one, other = actual.as_integer_ratio(), wanted.as_integer_ratio()
    if field is not None and from_float:
        one, other = significant(*one), significant(*other)
    if field is not None and field.places is not None:
        left, right, bottom = scaled(*one, field.places), scaled(*other, field.places), 10**field.places
    else:
        left, right, bottom = one[0] * other[1], other[0] * one[1], one[1] * other[1]
    if field is not None and (margin := field.tolerance or field.relative_tolerance):
        share, whole = margin.as_integer_ratio()
        if abs(left - right) * whole <= share * (bottom if field.tolerance else max(abs(left), abs(right))):
            return 0
    return (left > right) - (left < right)


def leeway(value: Number, field: Field, from_float: bool = False) -> Number:
    """How far the true answer may lie from this one. A float is only good to its last trusted digit."""
    allowed = field.tolerance or (field.relative_tolerance or 0) * size(value)
    return max(allowed, Fraction(size(value), 10 ** (FLOAT_DIGITS - 1))) if from_float else allowed
