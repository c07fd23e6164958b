"""A Word document's paragraphs, tables and notes, in order."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

from rules.documents import limits, notices
from rules.documents.characters import tidy_lines
from rules.documents.clauses import BULLET, typed_number
from rules.documents.document import Document, Piece
from rules.documents.flattening import LONGEST_CELL, cell_text, is_layout
from rules.documents.reader_process import still_working
from rules.documents.word.numbering import LEVELS, Numbering
from rules.documents.word.package import Package, attribute, child, is_on, name_of, number
from rules.documents.word.runs import PAGE_TURN, Reference, Runs, Words

_HEADING_STYLE = re.compile(r"heading ([1-9])|title", re.IGNORECASE)
_LONGEST_UNSTYLED_HEADING = 120


def read(content: bytes, filename: str) -> Document:
    package = Package(content)
    body = _Body(package)
    pieces: list[Piece] = []
    notes: list[Piece] = []
    for piece in body.blocks(package.body):
        if piece.kind == "heading":  # Notes close their section, so that they split no passage.
            pieces += notes
            notes = []
        pieces.append(piece)
        notes += body.notes()
    pieces += notes
    # Only Word knows where its pages end, and it says so when it saves.
    if next(package.body.iter("{*}lastRenderedPageBreak"), None) is None:
        pieces = [piece._replace(pages=()) for piece in pieces]
    elif package.page_count not in (0, body.page):
        body.runs.notices[notices.ROUGH_PAGES] = None
    return Document.assemble(filename, pieces, body.runs.notices)


def _contents(parent: Any, *names: str) -> Iterator[Any]:
    """Children of these names, looking through content controls and tracked insertions."""
    for element in parent:
        name = name_of(element)
        if name in names:
            yield element
        elif name in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from _contents(element, *names)


class _Body:
    def __init__(self, package: Package) -> None:
        self.package, self.runs, self.numbering = package, Runs(package), Numbering(package)
        self.tables, self.page = count(1), 1
        self.referred: list[tuple[Reference, int]] = []  # Each with its page, until `notes` takes them.
        self.note_bodies = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in package.within(f"{kind}s", kind)
        }
        sizes: Counter[int] = Counter()
        for run in package.body.iterfind("{*}p/{*}r"):
            sizes[number(child(run, "rPr", "sz"), 0)] += len(run.findtext("{*}t") or "")
        self.usual_size = max(sizes, key=sizes.__getitem__, default=0) or 24

    def blocks(self, parent: Any, *, in_cell: bool = False) -> Iterator[Piece]:
        words, elements = Words(), list(_contents(parent, "p", "tbl"))
        for element, following in zip(elements, [*elements[1:], None], strict=False):
            if name_of(element) == "tbl":
                yield from self.table(element)
                continue
            self.runs.read(element, words)
            # Where its paragraph mark is deleted, whatever is left of it runs into the next.
            unmarked = any(child(element, "pPr", "rPr", change) is not None for change in ("del", "moveFrom"))
            if unmarked and (not "".join(words.parts) or (following is not None and name_of(following) == "p")):
                continue
            yield self.paragraph(element, words, in_cell)
            for box in words.boxes:
                yield from self.blocks(box, in_cell=in_cell)
            words = Words()

    def paragraph(self, element: Any, words: Words, in_cell: bool) -> Piece:
        still_working()
        written = "".join(words.parts)
        self.referred += [(note, self.page + note.turns) for note in words.notes]
        text, pages = tidy_lines(written.replace(PAGE_TURN, "")), {0: self.page}
        for turn in re.finditer(PAGE_TURN, written):
            self.page += 1
            offset = len(tidy_lines(written[: turn.start()].replace(PAGE_TURN, "")))
            if offset < len(text):
                pages[offset + text[offset].isspace()] = self.page
        label, depth = self.numbering.count(element)
        level = self.outline_level(element)
        if not level and not in_cell and label != BULLET and self.looks_like_a_heading(text, words):
            level = 2 if words.size > self.usual_size else 3
        kind = "heading" if level else "item" if depth or typed_number(text) else "paragraph"
        return Piece(kind, text, level or depth, label, pages=tuple(pages.items()))

    def outline_level(self, paragraph: Any) -> int:
        outline = self.package.inherited(paragraph, "pPr", "outlineLvl")
        if outline is not None:
            return level + 1 if (level := number(outline, LEVELS)) < LEVELS else 0
        for style in self.package.styles(attribute(child(paragraph, "pPr", "pStyle"))):
            if named := _HEADING_STYLE.fullmatch(attribute(child(style, "name"))):
                return int(named[1] or 1)
        return 0

    def looks_like_a_heading(self, text: str, words: Words) -> bool:
        """Many authors make a line bold or large, and use no heading style."""
        stands_out = words.bold or words.size >= self.usual_size * 1.25
        return stands_out and 0 < len(text) <= _LONGEST_UNSTYLED_HEADING and text[-1] not in ".,;"

    def table(self, table: Any) -> Iterator[Piece]:
        rows = [
            (row, list(_contents(row, "tc"))) for row in _contents(table, "tr") if child(row, "trPr", "del") is None
        ]
        if is_layout([len(cells) for _, cells in rows], len(rows) == 1 and table.find(".//{*}tbl") is not None):
            yield from (piece for _, cells in rows for cell in cells for piece in self.blocks(cell))
            return
        table_number, heading = next(self.tables), True
        marked = any(is_on(child(row, "trPr", "tblHeader")) for row, _ in rows)
        for index, (row, cells) in enumerate(rows):
            running = any(sum(map(len, cell.itertext("{*}t"))) > LONGEST_CELL for cell in cells)
            contents = self.cells(cells, in_cell=not running)
            pieces = [piece for cell in contents for piece in cell if piece.text]
            if running or not pieces:
                yield from pieces
                continue
            widths = [number(child(cell, "tcPr", "gridSpan"), 1) or 1 for cell in cells]
            texts = [
                ("", number(child(row, "trPr", "gridBefore"), 0)),
                *zip(map(cell_text, contents), widths, strict=True),
            ]
            texts = [(text, min(width, limits.MAX_COLUMNS)) for text, width in texts if width]
            heading &= is_on(child(row, "trPr", "tblHeader")) if marked else index == 0 and self.heads(table, row)
            yield Piece.row(table_number, texts, header=heading)._replace(pages=pieces[0].pages[:1])

    def cells(self, cells: list[Any], *, in_cell: bool) -> list[list[Piece]]:
        contents, first, last = [], self.page, self.page
        for cell in cells:
            self.page = first  # Each cell of a row notes the same turn of the page.
            contents.append(list(self.blocks(cell, in_cell=in_cell)))
            last = max(last, self.page)
        self.page = last
        return contents

    def heads(self, table: Any, first_row: Any) -> bool:
        """A first row that is not marked as a header is one if it is bold, shaded or styled as one."""
        runs = [run for run in first_row.iter("{*}r") if (run.findtext("{*}t") or "").strip()]
        fills = [attribute(child(cell, "tcPr", "shd"), "fill") for cell in _contents(first_row, "tc")]
        look = child(table, "tblPr", "tblLook")
        styled = child(table, "tblPr", "tblStyle") is not None and attribute(look, "firstRow") in ("1", "true")
        bold = all(is_on(self.package.inherited(run, "rPr", "b")) for run in runs)
        return styled or bold or all(fill.upper() not in ("", "AUTO", "FFFFFF") for fill in fills)

    def notes(self) -> list[Piece]:
        """Those referred to since this was last called."""
        referred, self.referred, reached, pieces = self.referred, [], self.page, []
        for note, page in referred:
            text = cell_text(self.blocks(self.note_bodies.pop((note.kind, note.id), ()), in_cell=True))
            pieces.append(Piece("note", text, label=note.mark, pages=((0, page),)))
        self.page = reached
        return pieces
