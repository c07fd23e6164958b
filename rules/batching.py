"""Work that goes a batch at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """In order, and read only as each is reached. `itertools.batched` needs Python 3.12."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])
