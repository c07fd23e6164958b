"""A dictionary that works out what it lacks."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
MAX_REMEMBERED = 200_000


class Memo(dict[K, V]):
    """Looking up a known key runs no Python code, which counts where every cell of a table passes through one."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self.work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self.work_out(key)
        if len(self) < MAX_REMEMBERED:
            self[key] = value
        return value
