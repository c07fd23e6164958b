"""The input that is worth most, among many whose worth only falls."""

import heapq
from collections.abc import Callable, Iterable
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class Ranking(Generic[T]):
    def __init__(self, worth: Callable[[T], float], is_open: Callable[[T], bool]) -> None:
        self._worth, self._is_open = worth, is_open
        self._heap: list[tuple[float, int, T]] = []
        self._order = count()

    def add(self, inputs: Iterable[T]) -> None:
        for each in inputs:
            heapq.heappush(self._heap, (-self._worth(each), next(self._order), each))

    def best(self) -> T | None:
        """An input is weighed again only when it comes to the top. One that is no longer open is dropped."""
        heap = self._heap
        while heap:
            was, order, top = heap[0]
            if (now := -self._worth(top)) > was:
                heapq.heapreplace(heap, (now, order, top))
            elif self._is_open(top):
                return top
            else:
                heapq.heappop(heap)
        return None
