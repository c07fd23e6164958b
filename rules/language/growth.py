"""Limits on what is calculated, since exact numbers and joined text can double in length with each definition."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.contract.numbers import Number, bits_in

MAX_BITS = 100_000
MAX_JOINED = 1_000_000
_ADDED_AT_ONCE = 16


def bounded(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def run(left: Any, right: Any) -> Any:
        result = operation(left, right)
        if type(result) is int:
            bits = result.bit_length()
        elif type(result) is Fraction:
            bits = bits_in(result)
        elif isinstance(result, str | tuple) and len(result) > MAX_JOINED:
            raise ValueError(f"the result is longer than the limit of {MAX_JOINED:,} characters or items")
        else:
            return result
        if bits > MAX_BITS:
            raise ValueError(f"the exact result is longer than the limit of {MAX_BITS:,} bits")
        return result

    return run


_add_some = bounded(sum)


def total(items: tuple[Number, ...]) -> Number:
    """Fractions may all have different denominators, which multiply."""
    so_far: Number = 0
    for start in range(0, len(items), _ADDED_AT_ONCE):
        so_far = _add_some(items[start : start + _ADDED_AT_ONCE], so_far)
    return so_far
