"""Where the words of a PDF are printed, so that a passage can be shown on its page."""

import struct
from collections.abc import Iterable
from typing import NamedTuple

SCALE = 10_000  # Boxes are in these parts of the page's width and height, as it is displayed.
_WORD = struct.Struct("<2I4H")


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


def pack(start: int, end: int, box: Box) -> bytes:
    return _WORD.pack(start, end, *box)


def boxes_of(page: bytes, spans: Iterable[tuple[int, int]]) -> list[Box]:
    """One box for each printed line of the spans that lies on this page."""
    lines: list[Box] = []
    for first, last in spans:
        previous = None
        for start, end, *edges in _WORD.iter_unpack(page):
            if start < last and first < end:
                word = Box(*edges)
                if previous and _follows(previous, word):
                    line = lines.pop()
                    lines.append(Box(line.left, min(line.top, word.top), word.right, max(line.bottom, word.bottom)))
                else:
                    lines.append(word)
                previous = word
    return lines


def _follows(word: Box, following: Box) -> bool:
    height = word.bottom - word.top
    level = min(word.bottom, following.bottom) - max(word.top, following.top) > height / 3
    return level and word.left < following.left < word.right + 2 * height
