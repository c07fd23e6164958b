"""Any spreadsheet as rows of text, for what is not a table of cases."""

from rules.errors import InputError, Problems, quoted
from rules.tables.columns import text_of
from rules.tables.delimited import Delimited
from rules.tables.formats import Book, open_book
from rules.tables.grid import Layout, NoHeader, find_grid
from rules.tables.headers import plain
from rules.tables.sheets import Row

_CODE_WORDS = {"code", "codes", "key", "id", "value"}
_LABEL_WORDS = {"label", "name", "description", "term", "display", "meaning", "title"}


def _is_about(words: set[str], heading: str) -> bool:
    return not words.isdisjoint(plain(heading).split()[-1:]) and len(heading.split()) <= 3


def _headed(book: Book) -> tuple[list[Row], list[int]] | None:
    """The rows, and the columns of code and label, where a heading says which is the code."""
    try:
        grid = find_grid(book, lambda cell: _is_about(_CODE_WORDS | _LABEL_WORDS, cell), Layout())
    except NoHeader:
        return None
    headings = grid.headings
    codes = [at for at, heading in enumerate(headings) if _is_about(_CODE_WORDS, heading)]
    if not codes:
        return None
    for number, cells in grid.rows:
        if any(map(str.strip, cells[len(headings) :])):
            cause = "the row has more values than the header; put quotes around text that holds a separator"
            raise InputError(cause, f"row {number}")
    code = min(codes, key=lambda at: "code" not in headings[at].lower())
    others = [at for at, heading in enumerate(headings) if heading and at != code]
    return grid.rows, [code, *sorted(others, key=lambda at: not _is_about(_LABEL_WORDS, headings[at]))]


def _bare(book: Book) -> tuple[list[Row], list[int]]:
    grid = find_grid(book, None, Layout())
    sheets = [book.sheet(grid.separator, [])] if isinstance(book, Delimited) else book
    rows = next(sheet.rows for sheet in sheets if sheet.name == grid.sheet)
    return rows, sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell.strip()})


def read_pairs(content: bytes) -> list[tuple[str, str]]:
    """(code, label) from columns headed so. With no such headings, every row counts, by its first two columns."""
    book, problems = open_book(content), Problems()
    rows, columns = _headed(book) or _bare(book)
    pairs: dict[str, str] = {}
    for number, cells in rows:
        with problems.at(f"row {number}"):
            code, label = (*(text_of(cells[at]).strip() if at < len(cells) else "" for at in columns[:2]), "")[:2]
            if not code:
                raise InputError(f"{quoted(label)} has no code")
            if pairs.setdefault(code, label) != label:
                raise InputError(f"the code {quoted(code)} already has the label {quoted(pairs[code])}")
    problems.raise_any()
    return list(pairs.items())
