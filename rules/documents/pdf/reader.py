"""A PDF's headings, paragraphs, tables and footnotes, in the order in which they are read."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar

from pypdfium2 import PdfiumError

from rules.documents import boxes, limits
from rules.documents.clauses import BULLET, is_bullet, typed_number
from rules.documents.document import BETWEEN_CELLS, Document, Piece
from rules.documents.notices import about_pages
from rules.documents.pdf.furniture import remove_furniture
from rules.documents.pdf.hyphens import Hyphens
from rules.documents.pdf.opening import open_pdf
from rules.documents.pdf.paragraphs import Column, Paragraph, note_mark, page_columns, paragraphs_of
from rules.documents.pdf.printed import count_characters, read_page
from rules.documents.pdf.shapes import Line, Page, Row, Table, Word, lines_in, usual_size
from rules.documents.pdf.tables import lift_grids
from rules.documents.reader_process import still_working
from rules.documents.signatures import RECOGNISE_TEXT
from rules.errors import InputError

T = TypeVar("T")
Placed = list[tuple[int, int, Word]]  # Each word, with where it starts and ends in a piece's text.
_LONGEST_HEADING = 200
_PATHS_OF_A_BLANK_PAGE = 5  # More may be letters that are drawn as outlines.
_LARGE_PICTURE = 0.06  # Of the page's area.


def read(content: bytes, filename: str) -> Document:
    pages = _pages(content)
    lines = [line for page in pages for line in lines_in(page.items)]
    body_size, hyphens = usual_size(lines), Hyphens(lines)
    for page in pages:
        lift_grids(page)
        still_working()
    remove_furniture(pages, body_size)
    if not any(page.items for page in pages):
        raise InputError(f"the PDF holds no text, so it is probably a scan; {RECOGNISE_TEXT}")
    columns: list[Column] = []
    for page in pages:
        columns += page_columns(page)
        still_working()
    written = [pair for pair in _Writer(hyphens, body_size).pieces(paragraphs_of(columns)) if pair[0].text.strip()]
    labels = {page.number: page.label for page in pages if page.label}
    document = Document.assemble(filename, [piece for piece, _ in written], _notices(pages, labels), labels)
    printed = [bytearray() for _ in pages]
    for block, (_, placed) in zip(document.blocks, written, strict=True):
        for start, end, word in placed:
            printed[word.page - 1] += boxes.pack(block.start + start, block.start + end, word.box)
    return replace(document, boxes=tuple(map(bytes, printed)))


def _each_page(pdf: Any, work: Callable[[Any, int], T]) -> Iterator[T]:
    for number in range(1, len(pdf) + 1):
        try:
            yield work(pdf, number)
        except PdfiumError:
            raise InputError("the page is damaged; download the PDF again", f"page {number}") from None
        still_working()


def _pages(content: bytes) -> list[Page]:
    pdf, characters = open_pdf(content), 0
    for count in _each_page(pdf, count_characters):  # Far quicker than reading them.
        limits.check_characters(characters := characters + count)
    pages = list(_each_page(pdf, read_page))
    if sum(page.unreadable for page in pages) * 3 > characters:
        raise InputError(f"the PDF's fonts do not say which letters they draw; {RECOGNISE_TEXT}")
    return pages


def _notices(pages: list[Page], labels: dict[int, str]) -> Iterator[str]:
    def has_large_picture(page: Page) -> bool:
        covered = sum(picture.width * picture.height for picture in page.pictures)
        return covered > _LARGE_PICTURE * page.area.width * page.area.height

    findings = {
        "no text was found. Words on a scanned page cannot be searched or cited until text recognition (OCR) is run.": [
            page for page in pages if not page.items and (page.pictures or page.paths > _PATHS_OF_A_BLANK_PAGE)
        ],
        "words within pictures are not read, so look at the page itself.": [
            page for page in pages if page.items and not page.recognised and has_large_picture(page)
        ],
        "the text was recognised from a scan, so check its numbers against the page itself.": [
            page for page in pages if page.recognised
        ],
        "some characters could not be read, and are shown as \ufffd.": [page for page in pages if page.unreadable],
    }
    for finding, found in findings.items():
        yield from about_pages([page.number for page in found], labels, finding)


def _turns(placed: Placed) -> tuple[tuple[int, int], ...]:
    starts = {word.page: start for start, _, word in reversed(placed)}
    return tuple((start if index else 0, page) for index, (page, start) in enumerate(sorted(starts.items())))


def _numbered_titles(blocks: list[Paragraph | Table]) -> Iterator[Paragraph]:
    """Short numbered lines in plain type that stand over prose or their own subsection, unlike a list's items."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph) and not block.is_note]
    numbers = [typed_number(paragraph.lines[0].text).rstrip(".") for paragraph in paragraphs]
    for index, (paragraph, following) in enumerate(pairwise(paragraphs)):
        number, words = numbers[index], paragraph.lines[0].words
        if number[:1].isdigit() and len(paragraph.lines) == 1 and 1 < len(words) < 12 and words[1].text[0].isupper():
            listed = index > 0 and numbers[index - 1] and not number.startswith(f"{numbers[index - 1]}.")
            introduced = index > 0 and paragraphs[index - 1].lines[-1].text.endswith(":")
            heads = numbers[index + 1].startswith(f"{number}.") or (not numbers[index + 1] and following.lines[1:])
            if heads and not listed and not introduced:
                yield paragraph


class _Writer:
    def __init__(self, hyphens: Hyphens, body_size: float) -> None:
        self.hyphens, self.body_size = hyphens, body_size
        self.titles: set[Paragraph] = set()

    def pieces(self, blocks: list[Paragraph | Table]) -> Iterator[tuple[Piece, Placed]]:
        self.titles = set(_numbered_titles(blocks))
        styles = {style for block in blocks if isinstance(block, Paragraph) and (style := self.heading_style(block))}
        ranks = {style: rank for rank, style in enumerate(sorted(styles, reverse=True), 1)}
        notes: list[tuple[Piece, Placed]] = []
        tables, table = 0, None
        for block in blocks:
            still_working()
            if isinstance(block, Table):
                rows = _continuing(table, block) if table else None
                if rows is None:
                    tables, table, rows = tables + 1, block, block.rows
                yield from (self.row(tables, row) for row in rows)
            elif block.is_note:
                mark = note_mark(block.lines[0])
                notes.append(self.piece("note", block, 0, unicodedata.normalize("NFKC", mark).rstrip(".")))
            elif style := self.heading_style(block):
                yield from notes  # Notes close their section, so that they split no passage.
                notes, table = [], None
                yield self.piece("heading", block, min(ranks[style], 6))
            else:
                table = None
                yield self.paragraph(block)
        yield from notes

    def heading_style(self, paragraph: Paragraph) -> tuple[int, bool, int] | None:
        """What ranks a heading: its size, its weight and the depth of its number."""
        if paragraph.is_note or paragraph.column.turned or len(paragraph.lines) > 4:
            return None
        text, face = paragraph.text, paragraph.face
        if len(text) > _LONGEST_HEADING or is_bullet(text[0]) or text[0].islower() or not any(map(str.isalpha, text)):
            return None
        large = paragraph.size > self.body_size * 1.15 and (
            face == "bold" or len(paragraph.lines) == 1 or paragraph.size > self.body_size * 1.3
        )
        set_off = face == "bold" or (face == "italic" and len(paragraph.lines) == 1 and text[-1] != ":")
        set_off |= paragraph in self.titles
        if text[-1] in ".,;" or not (large or (set_off and paragraph.size > self.body_size * 0.85)):
            return None
        return round(paragraph.size), face == "bold", -typed_number(text).rstrip(".").count(".")

    def paragraph(self, paragraph: Paragraph) -> tuple[Piece, Placed]:
        first = paragraph.lines[0]
        depth = 1 + min(max(int(paragraph.indent / (1.5 * paragraph.size)), 0), 3)
        if is_bullet(first.words[0].text) and first.words[1:]:
            return self.piece("item", paragraph, depth, BULLET)
        if typed_number(first.text):
            return self.piece("item", paragraph, depth)
        return self.piece("paragraph", paragraph)

    def piece(self, kind: str, paragraph: Paragraph, level: int = 0, label: str = "") -> tuple[Piece, Placed]:
        """A label stands for the first word."""
        first, *rest = paragraph.lines
        text, placed = self.write([Line.of(first.words[1:]) if label else first, *rest])
        return Piece(kind, text, level, label, pages=_turns(placed)), placed

    def row(self, table: int, row: Row) -> tuple[Piece, Placed]:
        cells, start = [], 0
        placed: Placed = []
        for lines, width in row.cells:
            text, words = self.write(lines)
            cells.append((text, width))
            placed += [(start + first, start + last, word) for first, last, word in words]
            start += len(text) + len(BETWEEN_CELLS)
        return Piece.row(table, cells, header=row.header)._replace(pages=_turns(placed)), placed

    def write(self, lines: list[Line]) -> tuple[str, Placed]:
        parts, placed, length = [], [], 0
        for index, line in enumerate(lines):
            for word, following in zip(line.words, [*line.words[1:], None], strict=True):
                text, after = word.text, "" if following is None or following.attached else " "
                if following is None and index + 1 < len(lines):
                    text, after = self.hyphens.join(text, lines[index + 1].words[0].text)
                placed.append((length, length + len(text), word))
                parts.append(text + after)
                length += len(text) + len(after)
        return "".join(parts), placed


def _continuing(table: Table, rest: Table) -> list[Row] | None:
    """The further rows, if the second table is the first one going on in the next column or page."""

    def columns(each: Table) -> int:
        return sum(width for _, width in each.rows[0].cells)

    def page(each: Table) -> int:
        return next(line.words[0].page for row in each.rows for lines, _ in row.cells for line in lines)

    headers = {row.text for row in table.rows if row.header} or {table.rows[0].text}
    if columns(table) != columns(rest) or (page(table) == page(rest) and table.bottom < rest.top):
        return None
    if rest.rows[0].header and rest.rows[0].text not in headers:
        return None
    return [replace(row, header=False) for row in rest.rows if row.text not in headers]
