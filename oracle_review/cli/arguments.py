"""Arguments that many commands take."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any


def between(kind: Callable[[str], Any], low: float, high: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not low <= (value := kind(text)) <= high:
            raise ArgumentTypeError(f"expected a number from {low:g} to {high:g}")
        return value

    return number


def add_json_argument(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print one JSON object")


def add_seed_argument(command: ArgumentParser, inputs: str = "generated inputs") -> None:
    command.add_argument("--seed", type=int, default=0, metavar="N", help=f"for {inputs} (default 0)")
