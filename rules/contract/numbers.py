"""Exact numbers. They are held as integers or fractions, and written as decimals."""

import re
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import Any, TypeAlias

from rules.errors import InputError, quoted
from rules.shapes import describe

Number: TypeAlias = int | Fraction

NUMBERS = (int, Fraction)
MAX_DIGITS = 400
FLOAT_DIGITS = 15
TOO_MANY_DIGITS = f"past the limit of {MAX_DIGITS} digits"
_SURELY_SHORT_BITS = MAX_DIGITS // 2
_NUMERAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
PLAIN_NUMERAL = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_POWERS = [10**places for places in range(50)]
_new = object.__new__
_FLOAT_CONTEXT = Context(prec=FLOAT_DIGITS, rounding=ROUND_HALF_EVEN)


def simplest(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


def size(value: Number) -> Number:
    return -value if value < 0 else value


def bits_in(value: Number) -> int:
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def is_number(value: Any) -> bool:
    return type(value) in NUMBERS


def from_ratio(top: int, bottom: int) -> Number:
    """`bottom` must be positive. Fraction's constructor would take twice as long, in telling what it was given."""
    common = gcd(top, bottom)
    if common == bottom:
        return top // bottom
    fraction: Any = _new(Fraction)
    fraction._numerator, fraction._denominator = top // common, bottom // common
    return fraction


def from_numeral(text: str) -> Number:
    """It must be digits, with at most a sign and a point."""
    whole, _, decimals = text.partition(".")
    return from_ratio(int(whole + decimals), _POWERS[len(decimals)])


def from_binary(number: float) -> Number:
    """The decimal that a finite float stands for, to the digits that it can be trusted with."""
    written = repr(number)
    if len(written) <= FLOAT_DIGITS and "e" not in written:
        return from_numeral(written)
    return from_ratio(*_FLOAT_CONTEXT.create_decimal(written).as_integer_ratio())


def read_number(raw: Any) -> Number:
    if isinstance(raw, str) and PLAIN_NUMERAL.fullmatch(raw):
        return from_numeral(raw)
    if is_number(raw):
        if bits_in(raw) > _SURELY_SHORT_BITS and len(written := numeral(raw)) > MAX_DIGITS:
            raise InputError(f"{quoted(written)} is {TOO_MANY_DIGITS}")
        return simplest(raw)
    written = raw.strip().replace("−", "-") if isinstance(raw, str) else ""
    if len(written) <= MAX_DIGITS and not _NUMERAL.fullmatch(written):
        raise InputError(f"expected a number, but found {describe(raw)}")
    if len(written) > MAX_DIGITS or len(format(Decimal(written), "f")) > MAX_DIGITS:
        raise InputError(f"{quoted(written)} is {TOO_MANY_DIGITS}")
    return simplest(Fraction(Decimal(written)))


def read_integer(raw: Any) -> int:
    value = read_number(raw)
    if not isinstance(value, int):
        raise InputError(f"expected a whole number, but found {quoted(numeral(value))}")
    return value


def places_of(value: Number) -> int | None:
    """How many decimal places the value needs, or None for one such as a third."""
    return places_for(value.denominator)


@lru_cache(maxsize=1024)
def places_for(denominator: int) -> int | None:
    rest, counts = denominator, []
    for prime in (2, 5):
        count = 0
        while rest % prime == 0:
            rest, count = rest // prime, count + 1
        counts.append(count)
    return max(counts) if rest == 1 else None


def _digits(whole: int) -> str:
    try:
        return str(whole)
    except ValueError:  # A calculated number may be longer than Python will write.
        return str(Decimal(whole))


def numeral(value: Number) -> str:
    """The normalised decimal: no exponent, no trailing zero, no negative zero."""
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return _digits(top)
    if (places := places_for(bottom)) is None:
        return numeral(round_significant(value))
    digits = _digits(abs(top) * 10**places // bottom).zfill(places + 1)
    return f"{'-' if top < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def scaled(top: int, bottom: int, places: int) -> int:
    """How many units of the last place the ratio rounds to. Halves go away from zero."""
    top, bottom = (top * 10**places, bottom) if places >= 0 else (top, bottom * 10**-places)
    units = (2 * abs(top) + bottom) // (2 * bottom)
    return -units if top < 0 else units


def round_places(value: Number, places: int = 0) -> Number:
    needed = places_of(value)
    if needed is not None and needed <= places:
        return simplest(value)
    units = scaled(*value.as_integer_ratio(), places)
    return from_ratio(units, 10**places) if places >= 0 else units * 10**-places


def significant(top: int, bottom: int) -> tuple[int, int]:
    """The ratio, kept to the digits that a binary float can be trusted with."""
    places = places_for(bottom)
    if places is not None and abs(top) * 10**places < bottom * 10**FLOAT_DIGITS:
        return top, bottom
    return _FLOAT_CONTEXT.divide(top, bottom).as_integer_ratio()


def round_significant(value: Number | float) -> Number:
    return from_ratio(*significant(*value.as_integer_ratio()))
