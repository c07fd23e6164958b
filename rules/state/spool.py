"""Rows set aside by column, so that each database is read once and memory holds only a column or two."""

import pickle
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO, Any

IN_MEMORY = 32_000_000
LONG = 64


def spool_file() -> "SpooledTemporaryFile[bytes]":
    """It has no name, so nobody else can read it, and it goes with the process."""
    return SpooledTemporaryFile(IN_MEMORY)


class Spool:
    """One side of one table. A row is known by its position."""

    def __init__(self, file: IO[bytes], columns: Sequence[str]) -> None:
        self._file = file
        self._starts = [0]
        self._places: dict[str, list[tuple[int, int]]] = {column: [] for column in columns}
        self._last: dict[str, tuple[int, Sequence[Any]]] = {}
        self.long: set[str] = set()

    def __len__(self) -> int:
        return self._starts[-1]

    def add(self, columns: Sequence[Sequence[Any]]) -> None:
        self._file.seek(0, 2)
        for (name, places), values in zip(self._places.items(), columns, strict=True):
            content = pickle.dumps(values, pickle.HIGHEST_PROTOCOL)
            places.append((self._file.tell(), len(content)))
            self._file.write(content)
            if len(content) > LONG * (len(values) + 1):
                self.long.add(name)
        self._starts.append(len(self) + len(columns[0]))

    def _chunk(self, column: str, number: int) -> Sequence[Any]:
        if self._last.get(column, (-1,))[0] != number:
            offset, size = self._places[column][number]
            self._file.seek(offset)
            self._last[column] = (number, pickle.loads(self._file.read(size)))
        return self._last[column][1]

    def value(self, column: str, row: int) -> Any:
        number = bisect_right(self._starts, row) - 1
        return self._chunk(column, number)[row - self._starts[number]]

    def values(self, column: str, rows: Sequence[int] | None = None) -> Iterator[Any]:
        """Those of all rows, or of these, which must be in order."""
        return chain.from_iterable(self._pieces(column, range(len(self)) if rows is None else rows))

    def _pieces(self, column: str, rows: Sequence[int]) -> Iterator[Sequence[Any]]:
        at = 0
        while at < len(rows):
            number = bisect_right(self._starts, rows[at]) - 1
            chunk, start = self._chunk(column, number), self._starts[number]
            end = bisect_left(rows, start + len(chunk), at)
            yield chunk if end - at == len(chunk) else [chunk[row - start] for row in rows[at:end]]
            at = end


def shortened(value: Any) -> Any:
    """Equal only where the values are, and never long."""
    if isinstance(value, str | bytes) and len(value) > LONG // 2:
        return (
            isinstance(value, str),
            blake2b(value.encode() if isinstance(value, str) else value, digest_size=16).digest(),
        )
    return value
