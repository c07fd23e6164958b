"""Sheets of rows, and the limits that every format is held to while it is read."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeAlias

from rules.errors import InputError
from rules.tables.cells import EPOCH_1900

MAX_ROWS = 1_048_576  # As in Excel, which leaves room for a million cases and their header.
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_CHARACTERS = 500_000_000
MAX_SHEETS = 250
_FARTHEST = 10**12

Row: TypeAlias = tuple[int, list[str]]
Span: TypeAlias = tuple[int, int, int, int]  # The first and last row, from 1; the first and last column, from 0.


def column_letters(index: int) -> str:
    rest, last = divmod(index, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def read_position(written: str | int) -> int:
    """A row's number, or a count of rows or columns. Those that lie past every limit are all alike."""
    return max(-_FARTHEST, min(int(written), _FARTHEST))


class Allowance:
    """Counts cells before they are built, since a few bytes of a workbook can stand for billions."""

    def __init__(self) -> None:
        self.cells = self.characters = self.sheets = 0

    def spend(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MAX_CELLS:
            raise InputError(f"the file has more than the limit of {MAX_CELLS:,} cells; split it into several")

    def spend_text(self, characters: int) -> None:
        """Cells share a repeated text, but each is then read, hashed and stored in full."""
        self.characters += characters
        if self.characters > MAX_CHARACTERS:
            raise InputError(f"the file's cells hold more than the limit of {MAX_CHARACTERS:,} characters; split it")

    def new_sheet(self, name: str = "", *, hidden: bool = False) -> "Sheet":
        self.sheets += 1
        if self.sheets > MAX_SHEETS:
            raise InputError(f"the workbook has more than the limit of {MAX_SHEETS} sheets")
        return Sheet(name, self, hidden)


@dataclass
class Sheet:
    """Only rows that hold something are kept. `fault` stops this sheet from being used, and no other."""

    name: str
    allowance: Allowance
    hidden: bool = False
    epoch: datetime = EPOCH_1900
    rows: list[Row] = field(default_factory=list)
    hidden_rows: list[int] = field(default_factory=list)
    fault: str = ""

    def put(self, cells: list[str], row: int, column: int, cell: str, times: int = 1) -> None:
        if column + times > MAX_COLUMNS:
            place = f"{column_letters(max(column, MAX_COLUMNS))}{row}"
            self.fault = f"the cell {place} lies past the limit of {MAX_COLUMNS:,} columns; clear it"
            return
        self.allowance.spend_text(len(cell) * times)
        if (gap := column + times - len(cells)) > 0:
            self.allowance.spend(gap)
            cells += [""] * gap
        cells[column : column + times] = [cell] * times

    def has_room(self, rows: int, cells: int) -> bool:
        return len(self.rows) + rows <= MAX_ROWS and self.allowance.cells + cells <= MAX_CELLS

    def add(self, number: int, cells: list[str], times: int = 1, *, hidden: bool = False) -> None:
        if not (cells and cells[0].strip()) and not any(map(str.strip, cells)):
            return
        if len(self.rows) + times > MAX_ROWS:
            raise InputError(f"the table has more than the limit of {MAX_ROWS:,} rows")
        self.rows.append((number, cells))
        if times > 1:
            self.allowance.spend(len(cells) * (times - 1))
            self.allowance.spend_text(sum(map(len, cells)) * (times - 1))
            self.rows += [(number + more, cells.copy()) for more in range(1, times)]
        if hidden:
            self.hidden_rows += range(number, number + times)

    def merge(self, spans: list[Span]) -> None:
        """A merged cell's value belongs to every row and column that it covers."""
        rows = dict(self.rows) if spans else {}
        for top, bottom, left, right in spans:
            if right < left or not (cell := next(iter(rows.get(top, [])[left : left + 1]), "")):
                continue
            bottom, width = min(bottom, self.rows[-1][0]), min(right + 1, MAX_COLUMNS) - left
            self.allowance.spend(max((bottom - top + 1) * width, 0))
            for number in filter(rows.__contains__, range(top, bottom + 1)):
                self.put(rows[number], number, left, cell, width)
