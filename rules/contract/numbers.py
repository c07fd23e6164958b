"""Exact numbers. They are held as integers or fractions, and written as decimals."""

import re
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

from rules.errors import InputError, quoted
from rules.shapes import describe

Number: TypeAlias = int | Fraction

MAX_DIGITS = 400
FLOAT_DIGITS = 15
_NUMERAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
PLAIN_NUMERAL = re.compile(r"(-?[0-9]{1,30})(?:\.([0-9]{1,30}))?")
_FLOAT_CONTEXT = Context(prec=FLOAT_DIGITS, rounding=ROUND_HALF_EVEN)


def simplest(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


def size(value: Number) -> Number:
    return -value if value < 0 else value


def is_number(value: Any) -> bool:
    return type(value) in (int, Fraction)


def from_digits(whole: str, decimals: str) -> Number:
    decimals = decimals.rstrip("0")
    return Fraction(int(whole + decimals), 10 ** len(decimals)) if decimals else int(whole)


def read_number(raw: Any) -> Number:
    if isinstance(raw, str) and (plain := PLAIN_NUMERAL.fullmatch(raw)):
        return from_digits(*plain.groups(""))
    if is_number(raw):
        return simplest(raw)
    written = raw.strip().replace("−", "-") if isinstance(raw, str) else ""
    if len(written) <= MAX_DIGITS and not _NUMERAL.fullmatch(written):
        raise InputError(f"expected a number, but found {describe(raw)}")
    if len(written) > MAX_DIGITS or len(format(Decimal(written), "f")) > MAX_DIGITS:
        raise InputError(f"{quoted(written)} is past the limit of {MAX_DIGITS} digits")
    return simplest(Fraction(Decimal(written)))


def read_integer(raw: Any) -> int:
    value = read_number(raw)
    if not isinstance(value, int):
        raise InputError(f"expected a whole number, but found {quoted(numeral(value))}")
    return value


def places_of(value: Number) -> int | None:
    """How many decimal places the value needs, or None for one such as a third."""
    return _places_for(value.denominator)


@lru_cache(maxsize=1024)
def _places_for(denominator: int) -> int | None:
    rest, counts = denominator, []
    for prime in (2, 5):
        count = 0
        while rest % prime == 0:
            rest, count = rest // prime, count + 1
        counts.append(count)
    return max(counts) if rest == 1 else None


def numeral(value: Number) -> str:
    """The normalised decimal: no exponent, no trailing zero, no negative zero."""
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return str(top)
    if (places := _places_for(bottom)) is None:
        return numeral(round_significant(value))
    digits = str(abs(top) * 10**places // bottom).zfill(places + 1)
    return f"{'-' if top < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def round_places(value: Number, places: int = 0) -> Number:
    """Halves go away from zero."""
    needed = places_of(value)
    if needed is not None and needed <= places:
        return simplest(value)
    scale = Fraction(10) ** places
    whole = int(size(value) * scale + Fraction(1, 2))
    return simplest((-whole if value < 0 else whole) / scale)


def round_significant(value: Number | float) -> Number:
    """Keep the digits that a binary float can be trusted with."""
    top, bottom = value.as_integer_ratio()
    top, bottom = _FLOAT_CONTEXT.divide(top, bottom).as_integer_ratio()
    return top if bottom == 1 else Fraction(top, bottom)
