"""One table out of a file: its sheet, separator and header found, and the rows below."""

import sys
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from rules.errors import InputError, quoted, shorten, suggest
from rules.tables.cells import EPOCH_1900, identity
from rules.tables.delimited import Delimited
from rules.tables.formats import Book
from rules.tables.headers import SEARCH_ROWS, Header, Recogniser, find_header, plain
from rules.tables.sheets import Row, Sheet


class NoHeader(InputError):
    """The file was read, but no row of it names what was looked for."""


@dataclass(frozen=True)
class Layout:
    """Where the table is. What is left empty is found."""

    sheet: str = ""
    header_row: int = 0
    last_row: int = 0


@dataclass(frozen=True)
class Grid:
    """Rows are numbered as a spreadsheet shows them. Empty rows, and the header's repeats, are left out.

    `separator` is empty for a workbook, and `sheet` for a delimited file.
    """

    separator: str
    header_row: int
    headings: list[str]
    rows: list[Row]
    sheet: str = ""
    epoch: datetime = EPOCH_1900
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def names(self) -> list[str]:
        """A different name for each column: its heading, or its number where that is blank or repeated."""
        names: dict[str, None] = {}
        for number, heading in enumerate(self.headings, 1):
            name = heading if heading and heading not in names else f"column {number}"
            while name != heading and name in self.headings:
                name += "'"
            names[name] = None
        return list(names)

    def distinct(self, index: int) -> list[str]:
        return list({identity(cells[index]): cells[index] for _, cells in self.rows if index < len(cells)}.values())


def listed(numbers: list[int]) -> str:
    return shorten(", ".join(map(str, numbers[:50])))


def find_grid(book: Book, recognises: Recogniser | None, layout: Layout) -> Grid:
    """With no `recognises`, the header is told by its shape alone."""
    if isinstance(book, Delimited):
        if layout.sheet:
            raise InputError(f"this is a text file, so it has no sheet {quoted(layout.sheet)}")
        depth = layout.header_row or SEARCH_ROWS
        separators = book.separators if recognises else book.likeliest_separator(depth + SEARCH_ROWS)
        headers = {each: find_header(book.head(each, depth), recognises, layout.header_row) for each in separators}
        separator = max(headers, key=lambda each: headers[each].score)
        header = _required(headers[separator], recognises, layout)
        return _grid(book.sheet(separator, list(header.cells)), header, layout, separator, [])
    sheets = [_named(book, layout.sheet)] if layout.sheet else [sheet for sheet in book if not sheet.hidden]
    found = [(sheet, find_header(sheet.rows, recognises, layout.header_row)) for sheet in sheets if sheet.rows]
    if not found:
        faults = [sheet.fault for sheet in sheets if sheet.fault]
        raise InputError(faults[0] if faults else "the sheet is empty" if layout.sheet else "no visible sheet has rows")
    sheet, header = max(found, key=lambda pair: pair[1].score if recognises else min(pair[1].score, 2))
    if sheet.fault:
        raise InputError(sheet.fault, f"sheet {quoted(sheet.name)}")
    warnings = [
        f"only the sheet {quoted(sheet.name)} is read, though {quoted(other.name)} has such headings too (see sheet)"
        for other, its in found
        if other is not sheet and (its.score == header.score if recognises else its.cells == header.cells)
    ]
    return _grid(sheet, _required(header, recognises, layout), layout, "", warnings)


def _named(sheets: list[Sheet], name: str) -> Sheet:
    alike = [sheet for sheet in sheets if sheet.name == name] or [s for s in sheets if plain(s.name) == plain(name)]
    if not alike:
        raise InputError(f"there is no sheet {quoted(name)}{suggest(name, [sheet.name for sheet in sheets])}")
    return alike[0]


def _required(header: Header, recognises: Recogniser | None, layout: Layout) -> Header:
    if header.score or (header.cells and not recognises):
        return header
    if not header.cells:
        raise InputError(f"row {layout.header_row} is empty" if layout.header_row else "the table has no header")
    where = f"row {layout.header_row} is not" if layout.header_row else f"none of the first {SEARCH_ROWS} rows is"
    raise NoHeader(f"{where} a header that names an input or output")


def _grid(sheet: Sheet, header: Header, layout: Layout, separator: str, warnings: list[str]) -> Grid:
    headings = [cell.strip() for cell in header.cells]
    while not headings[-1]:
        headings.pop()
    last, width, first = layout.last_row or sys.maxsize, len(headings), headings[0]
    rows = [
        row
        for row in sheet.rows
        if header.row < row[0] <= last
        and (row[1][0].strip() != first or [cell.strip() for cell in row[1][:width]] != headings)
    ]
    if not separator:  # A workbook's cells cannot have shifted, so those with no heading are a column like any other.
        headings += [""] * (max((len(cells) for _, cells in rows), default=0) - width)
    if hidden := [number for number in sheet.hidden_rows if header.row < number <= last]:
        warnings.append(f"these rows are hidden or filtered out, and are read like the others: {listed(hidden)}")
    return Grid(separator, header.row, headings, rows, sheet.name, sheet.epoch, warnings)
