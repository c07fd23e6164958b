"""Finding the row, or two rows, that head a table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise, zip_longest
from typing import TypeAlias

from rules.tables.sheets import Row

SEARCH_ROWS = 50
Recogniser: TypeAlias = Callable[[str], bool]
_VALUE = re.compile(r"[\W\d]*|true|false|yes|no", re.IGNORECASE)


@lru_cache(maxsize=4096)
def plain(heading: str) -> str:
    """What a heading is known by, whatever its letter case and spacing."""
    return " ".join(re.split(r"[\s_\u200b-]+", unicodedata.normalize("NFKC", heading).casefold())).strip()


@dataclass(frozen=True)
class Header:
    """`row` is the header's last."""

    row: int = 0
    cells: tuple[str, ...] = ()
    score: int = 0


def _is_wording(cell: str) -> bool:
    return not _VALUE.fullmatch(cell.strip())


def _joined(upper: list[str], lower: list[str], recognises: Recogniser) -> list[str] | None:
    """Two rows as one header, unless the lower holds values under the upper's headings."""
    if len(set(lower) - {""}) < 2:
        return None
    cells, group, is_title = [], "", len(set(upper) - {""}) < 2
    for top, bottom in zip_longest(map(str.strip, upper), map(str.strip, lower), fillvalue=""):
        if top and bottom and recognises(top) and not recognises(bottom):
            return None
        group = top or group  # A merged heading is saved in a CSV only over its first column.
        options = [f"{group} {bottom}", f"{bottom} {group}"] if group and bottom else []
        cells.append(next(filter(recognises, options), bottom or ("" if is_title else top)))
    return cells


def _by_shape(rows: list[Row]) -> Header:
    """The first row with the most words, or the row above it where that only lacks a few headings."""
    width, count = Counter(len(cells) for _, cells in rows).most_common(1)[0]
    limit = width if count * 2 > len(rows) else None  # A stray row that is too long is no header.
    headers = [
        Header(number, tuple(cells), sum(_is_wording(cell) for cell, _ in groupby(cells[:limit])))
        for number, cells in rows
    ]
    best = max(headers, key=lambda header: header.score)
    above = next((header for header in headers if header.row == best.row - 1), Header())
    return above if above.score > 1 and above.score * 3 >= best.score * 2 else best


def find_header(rows: list[Row], recognises: Recogniser | None, wanted_row: int = 0) -> Header:
    """The first row with the most headings that `recognises` knows. With no such test, its shape tells it."""
    rows = [row for row in rows[:wanted_row] if row[0] >= wanted_row - 1] if wanted_row else rows[:SEARCH_ROWS]
    options = [row for row in rows if wanted_row in (0, row[0])]
    if not options or not recognises:
        return _by_shape(options) if options else Header()
    for (above, upper), (number, lower) in pairwise(rows):
        if number == above + 1 and wanted_row in (0, number) and (both := _joined(upper, lower, recognises)):
            options.append((number, both))
    headers = (Header(number, tuple(cells), len(set(filter(recognises, cells)))) for number, cells in options)
    return max(headers, key=lambda header: header.score)
