"""Numbers as arguments."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any


def between(kind: Callable[[str], Any], low: float, high: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not low <= (value := kind(text)) <= high:
            raise ArgumentTypeError(f"expected a number from {low:g} to {high:g}")
        return value

    return number
