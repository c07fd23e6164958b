"""Finding the row, or two rows, that head a table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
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
    cells, group = [], ""
    for top, bottom in zip_longest(map(str.strip, upper), map(str.strip, lower), fillvalue=""):
        if top and bottom and recognises(top) and not recognises(bottom):
            return None
        group = top or group  # A merged heading is saved in a CSV only over its first column.
        options = [f"{group} {bottom}", f"{bottom} {group}"] if group and bottom else []
        cells.append(next(filter(recognises, options), bottom or top))
    return cells


def find_header(rows: list[Row], recognises: Recogniser | None, wanted_row: int = 0) -> Header:
    """The first row with the most headings that `recognises` knows, or with no such test, the most words."""
    rows = [row for row in rows[: wanted_row or SEARCH_ROWS] if row[0] <= wanted_row or not wanted_row]
    options = list(rows)
    if recognises:
        pairs = [(number, upper, lower) for (above, upper), (number, lower) in pairwise(rows) if number == above + 1]
        options += [(number, both) for number, upper, lower in pairs if (both := _joined(upper, lower, recognises))]
    usual = Counter(len(cells) for _, cells in rows).most_common(1)
    width = None if recognises or not usual or usual[0][1] * 2 <= len(rows) else usual[0][0]
    headers = [
        Header(number, tuple(cells), len(set(filter(recognises or _is_wording, cells[:width]))))
        for number, cells in options
        if wanted_row in (0, number)
    ]
    return max(headers, key=lambda header: header.score, default=Header())
