"""A delimited file as rows of cells, with its separator and header found."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath

from rules.documents.encoding import decode
from rules.errors import InputError

MAX_ROWS = 1_000_000
HEADER_SEARCH_ROWS = 50
_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    """Rows are numbered as a spreadsheet shows them. Empty rows, and the header's repeats, are left out."""

    separator: str
    header_row: int
    headings: list[str]
    rows: list[Row]


def read_grid(filename: str, content: bytes, recognises: Callable[[str], bool]) -> Grid:
    """The header is the first row with the most headings that `recognises` knows."""
    suffix = PurePosixPath(filename).suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        raise InputError(f"this version cannot read {suffix} tables; save the sheet as CSV")
    text, separators = decode(content), _SEPARATORS
    if declared := _DECLARED_SEPARATOR.match(text):
        text, separators = text[declared.end() :], declared[1]
    best, separator, header_row, header = 0, "", 0, []
    for candidate in separators:
        for number, cells in islice(_rows(text, candidate, strict=False), HEADER_SEARCH_ROWS):
            if (score := sum(map(recognises, cells))) > best:
                best, separator, header_row, header = score, candidate, number, cells
    if not best:
        raise InputError(f"none of the first {HEADER_SEARCH_ROWS} rows is a header that names an input or output")
    headings = [cell.strip() for cell in header]
    padded = header != headings
    if header_row and any(cell.startswith(" ") for cell in header):
        text = _unpadded(text, separator)
    rows = []
    for number, cells in _rows(text, separator, strict=True):
        trimmed = [cell.strip() for cell in cells]
        if number > header_row and any(trimmed) and trimmed != headings:
            rows.append((number, trimmed if padded else cells))
        if len(rows) > MAX_ROWS:
            raise InputError(f"the table has more than the limit of {MAX_ROWS:,} rows")
    while not headings[-1]:
        headings.pop()
    return Grid(separator, header_row, headings, rows)


def _unpadded(text: str, separator: str) -> str:
    """Remove the spaces around cells, which would hide their quotation marks."""
    return re.sub(rf'("(?:[^"]|"")*+") *|({re.escape(separator)}) +', lambda found: found[1] or found[2], text)


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=separator, strict=strict), 1):
            yield number, cells
    except (csv.Error, ValueError) as error:
        if strict:
            cause = (
                "a cell is too long" if "limit" in str(error) else "a quotation mark is out of place or never closed"
            )
            raise InputError(cause, f"row {number + 1}") from None
