"""Any spreadsheet as rows of text, for what is not a table of cases."""

from rules.errors import InputError, Problems, quoted
from rules.tables.columns import text_of
from rules.tables.delimited import Delimited
from rules.tables.formats import Book, open_book
from rules.tables.grid import Grid, Layout, NoHeader, find_grid
from rules.tables.headers import Recogniser, plain
from rules.tables.sheets import Row

_CODE_WORDS = {"code", "codes", "key", "id", "value"}
_LABEL_WORDS = {"label", "name", "description", "term", "display", "meaning", "title"}


def read_grid(filename: str, content: bytes, recognises: Recogniser) -> Grid:
    """The header is the first row with the most headings that `recognises` knows. The content decides the format."""
    return find_grid(open_book(content), recognises, Layout())


def _is_about(words: set[str], heading: str) -> bool:
    return not words.isdisjoint(plain(heading).split()[-1:]) and len(heading.split()) <= 3


def read_pairs(content: bytes) -> list[tuple[str, str]]:
    """(code, label) from columns headed so. With no such headings, every row counts, by its first two columns."""
    book = open_book(content)
    try:
        grid = find_grid(book, lambda cell: _is_about(_CODE_WORDS | _LABEL_WORDS, cell), Layout())
    except NoHeader:
        grid = None
    headed = [at for at, heading in enumerate(grid.headings) if _is_about(_CODE_WORDS, heading)] if grid else []
    if grid and headed:
        code = min(headed, key=lambda at: "code" not in grid.headings[at].lower())
        others = [at for at, heading in enumerate(grid.headings) if heading and at != code]
        columns = [code, *sorted(others, key=lambda at: not _is_about(_LABEL_WORDS, grid.headings[at]))]
        rows = grid.rows
    else:
        grid = find_grid(book, None, Layout(sheet=grid.sheet if grid else ""))
        rows = _every_row(book, grid)
        columns = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell.strip()})
    pairs: dict[str, str] = {}
    problems = Problems()
    for number, cells in rows:
        with problems.at(f"row {number}"):
            if any(map(str.strip, cells[len(grid.headings) :])) and headed:
                raise InputError("the row has more values than the header; put quotes around text with a separator")
            key, label = (*(text_of(cells[at]).strip() if at < len(cells) else "" for at in columns[:2]), "")[:2]
            if not key:
                raise InputError(f"{quoted(label)} has no code")
            if pairs.setdefault(key, label) != label:
                raise InputError(f"the code {quoted(key)} already has the label {quoted(pairs[key])}")
    problems.raise_any()
    return list(pairs.items())


def _every_row(book: Book, grid: Grid) -> list[Row]:
    if isinstance(book, Delimited):
        return book.sheet(grid.separator, []).rows
    return next(sheet.rows for sheet in book if sheet.name == grid.sheet)
