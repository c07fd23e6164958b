"""CSV, TSV and their kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from rules.errors import InputError
from rules.tables.sheets import MAX_COLUMNS, Allowance, Row, Sheet

MAX_LINE = 20_000_000  # A line is split whole before its cells can be counted.
_BATCH, _PIECE = 100, 20_000
_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


class Delimited:
    def __init__(self, text: str) -> None:
        self.text, self.separators = text, _SEPARATORS
        if declared := _DECLARED_SEPARATOR.match(text):
            self.text, self.separators = text[declared.end() :], declared[1]

    def head(self, separator: str, count: int) -> list[Row]:
        """The first rows as this separator would split them, whether or not it is the right one."""
        start = self.text[:2_000_000]
        rows = islice(chain.from_iterable(_batches(start, separator, strict=False)), min(count, len(start)))
        return [(number, cells[:MAX_COLUMNS]) for number, cells in rows if any(map(str.strip, cells))]

    def likeliest_separator(self, count: int) -> str:
        """The one that splits the most rows into the same number of cells."""

        def evenness(separator: str) -> tuple[int, int]:
            widths = Counter(len(cells) for _, cells in self.head(separator, count) if len(cells) > 1)
            return max(((rows, width) for width, rows in widths.items()), default=(0, 0))

        return max(self.separators, key=evenness)

    def sheet(self, separator: str, header: list[str]) -> Sheet:
        """Spaces around the headings show that every cell is padded."""
        text = _unpadded(self.text, separator) if any(cell.startswith(" ") for cell in header) else self.text
        padded, sheet = any(cell != cell.strip() for cell in header), Allowance().new_sheet()
        for rows in _batches(text, separator, strict=True):
            widths = [len(cells) or 1 for _, cells in rows]
            if padded or max(widths) > MAX_COLUMNS or not sheet.has_room(len(rows), sum(widths)):
                _add_singly(sheet, rows, padded=padded)
            else:
                sheet.allowance.spend(sum(widths))
                sheet.rows += [row for row in rows if (row[1] and row[1][0].strip()) or any(map(str.strip, row[1]))]
        return sheet


def _add_singly(sheet: Sheet, rows: list[Row], *, padded: bool) -> None:
    for number, cells in rows:
        if len(cells) > MAX_COLUMNS:
            if any(map(str.strip, cells[MAX_COLUMNS:])):
                raise InputError(f"the row has more than the limit of {MAX_COLUMNS:,} columns", f"row {number}")
            del cells[MAX_COLUMNS:]
        sheet.allowance.spend(len(cells) or 1)
        sheet.add(number, list(map(str.strip, cells)) if padded else cells)


def _unpadded(text: str, separator: str) -> str:
    """Remove the spaces around cells, which would hide their quotation marks."""
    return re.sub(rf'("(?:[^"]|"")*+") *|({re.escape(separator)}) +', lambda found: found[1] or found[2], text)


def _pieces(text: str) -> Iterator[io.StringIO]:
    """Whole lines, a few at a time, since a StringIO takes four bytes for each character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        if end - start > MAX_LINE:
            line = text.count("\n", 0, end - 1) + 1
            raise InputError(f"the line is longer than the limit of {MAX_LINE:,} characters", f"line {line}")
        yield io.StringIO(text[start:end])
        start = end


def _batches(text: str, separator: str, *, strict: bool) -> Iterator[list[Row]]:
    """The rows before a fault are given before it is raised."""
    batch: list[Row] = []
    done = 0
    try:
        rows = enumerate(csv.reader(chain.from_iterable(_pieces(text)), delimiter=separator, strict=strict), 1)
        while True:
            batch.extend(islice(rows, _BATCH))
            if not batch:
                return
            yield batch
            batch, done = [], done + len(batch)
    except (csv.Error, ValueError) as error:
        if batch:
            yield batch
        if strict:
            cause = (
                f"a cell is too long, past the limit of {csv.field_size_limit():,} characters"
                if "limit" in str(error)
                else "a quotation mark is out of place or never closed"
            )
            raise InputError(cause, f"row {done + len(batch) + 1}") from None
