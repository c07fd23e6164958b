"""Arithmetic to 34 digits, for compiled models where exact arithmetic has no result or too long a one.

An oracle's own expressions cannot call these. Each gives unknown where there is no such number.
"""

from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction

from rules.contract.numbers import Number, simplest

_DECIMAL128 = Context(prec=34, Emax=6144, Emin=-6143, traps=[])
_WORKING = Context(prec=50, Emax=6144, Emin=-6143, traps=[])


def _decimal(value: Number, context: Context) -> Decimal:
    return context.divide(Decimal(value.numerator), Decimal(value.denominator))


def _number(value: Decimal) -> Number | None:
    return simplest(Fraction(value)) if value.is_finite() else None


def to_34_digits(value: Number) -> Number | None:
    return _number(_decimal(value, _DECIMAL128))


def power(base: Number, exponent: Number) -> Number | None:
    if exponent == 0:
        return 1
    return _number(_DECIMAL128.plus(_WORKING.power(_decimal(base, _WORKING), _decimal(exponent, _WORKING))))


DECIMAL_FUNCTIONS: dict[str, Callable[..., Number | None]] = {"to_34_digits": to_34_digits, "power": power}
