"""A source's extracted text, with the blocks and pages that give it structure. Offsets count code points."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from rules.canonical import present, sha256
from rules.documents.characters import raised
from rules.documents.clauses import is_bullet, typed_number
from rules.documents.folding import Folded, fold, has_counting_lines
from rules.errors import shorten

BETWEEN_BLOCKS, BETWEEN_CELLS = "\n\n", " | "
ROWS = ("header", "row")
_MARK = re.compile("(?<![0-9⁰¹²³⁴-⁹⁻])[⁰¹²³⁴-⁹]+")  # After a digit it is a power.


class Piece(NamedTuple):
    """A block as an extractor finds it. Its kind is heading, paragraph, item, header, row, note or code."""

    kind: str
    text: str
    level: int = 0
    label: str = ""
    table: int = 0
    cells: tuple[int, ...] = ()
    widths: tuple[int, ...] = ()
    pages: tuple[tuple[int, int], ...] = ()  # Offsets in `text`, each with the page that it lies on from there.

    @classmethod
    def row(cls, table: int, cells: Sequence[tuple[str, int]], *, header: bool) -> "Piece":
        """Each cell is its text, and how many columns it spans."""
        texts, widths = [text for text, _ in cells], tuple(width for _, width in cells)
        return cls(
            "header" if header else "row",
            BETWEEN_CELLS.join(texts) if any(texts) else "",
            table=table,
            cells=tuple(map(len, texts)),
            widths=widths if max(widths, default=1) > 1 else (),
        )


@dataclass(frozen=True)
class Block:
    kind: str
    start: int
    end: int
    level: int = 0
    label: str = ""  # A bullet or an automatic number, which is no part of the text.
    table: int = 0  # Shared by the rows of one table. Markdown's rows have neither this nor `cells`.
    cells: tuple[int, ...] = ()  # The length of each cell's text.
    widths: tuple[int, ...] = ()  # The columns that each cell spans, where any spans several.

    def to_data(self) -> dict[str, Any]:
        place = {"kind": self.kind, "start": self.start, "end": self.end}
        table = present(table=self.table or None, cells=list(self.cells), widths=list(self.widths))
        return place | present(level=self.level or None, label=self.label) | table

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Block":
        lists: dict[str, Any] = {key: tuple(data[key]) for key in ("cells", "widths") if key in data}
        return cls(**data | lists)


class PageStart(NamedTuple):
    """From here the text lies on this page. A page starts again where its footnotes follow a later page's text."""

    start: int
    number: int  # Its place in the file, from 1.
    label: str  # The number printed on it.


class Cell(NamedTuple):
    start: int
    end: int
    width: int


@dataclass(frozen=True)
class Document:
    filename: str
    text: str
    blocks: tuple[Block, ...]
    pages: tuple[PageStart, ...] = ()
    notices: tuple[str, ...] = ()
    # Where each word is printed on each page of a PDF; see `boxes`. Only a fresh extraction has it.
    boxes: tuple[bytes, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def assemble(
        cls,
        filename: str,
        pieces: Iterable[Piece],
        notices: Iterable[str] = (),
        page_labels: Mapping[int, str] | None = None,
    ) -> "Document":
        texts, blocks, start = [], [], 0
        pages: list[PageStart] = []
        for piece in pieces:
            if piece.text.strip():
                texts.append(piece.text)
                shape = (piece.level, piece.label, piece.table, piece.cells, piece.widths)
                blocks.append(Block(piece.kind, start, start + len(piece.text), *shape))
                for offset, number in piece.pages:
                    if not pages or pages[-1].number != number:
                        pages.append(PageStart(start + offset, number, (page_labels or {}).get(number, str(number))))
                start += len(piece.text) + len(BETWEEN_BLOCKS)
        return cls(filename, BETWEEN_BLOCKS.join(texts), tuple(blocks), tuple(pages), tuple(notices))

    def structure(self) -> dict[str, Any]:
        """All but the text, as JSON holds it."""
        blocks, pages = [block.to_data() for block in self.blocks], [list(page) for page in self.pages]
        return present(filename=self.filename, blocks=blocks, pages=pages, notices=list(self.notices))

    @classmethod
    def from_structure(cls, text: str, data: dict[str, Any]) -> "Document":
        blocks, pages = map(Block.from_data, data.get("blocks", ())), map(PageStart._make, data.get("pages", ()))
        return cls(data.get("filename", ""), text, tuple(blocks), tuple(pages), tuple(data.get("notices", ())))

    @cached_property
    def digest(self) -> str:
        return sha256(self.text)

    @cached_property
    def folded(self) -> Folded:
        return fold(self.text)

    @cached_property
    def folded_with_numbers(self) -> Folded:
        """What look like line numbers may be a table's years, ages or scores."""
        return fold(self.text, keep_numbers=True) if has_counting_lines(self.text) else self.folded

    @cached_property
    def folded_as_printed(self) -> Folded:
        """As people quote the original: with its bullets and numbers, but no bars between cells or footnote marks."""
        labels = {block.start: block.label for block in self.blocks if block.label}
        bars = {cell.end + 1 for block in self.blocks if block.kind in ROWS for cell in self.cells(block)[:-1]}
        marks = {raised(block.label.rstrip(".")) for block in self.blocks if block.kind == "note"}
        omitted = bars | {at for found in _MARK.finditer(self.text) if found[0] in marks for at in range(*found.span())}
        return fold(self.text, inserted=labels, omitted=omitted) if labels or omitted else self.folded

    @cached_property
    def headings(self) -> tuple[Block, ...]:
        return tuple(block for block in self.blocks if block.kind == "heading")

    def block_index(self, offset: int) -> int:
        return max(bisect_right(self.blocks, offset, key=lambda block: block.start) - 1, 0)

    def title(self, heading: Block) -> str:
        return f"{heading.label} {' '.join(self.text[heading.start : heading.end].split())}".strip()

    def page(self, offset: int) -> PageStart | None:
        index = bisect_right(self.pages, offset, key=lambda page: page.start)
        return self.pages[index - 1] if index else None

    def cells(self, row: Block) -> list[Cell]:
        lengths = row.cells or [len(text) for text in self.text[row.start : row.end].split(BETWEEN_CELLS)]
        starts = accumulate((length + len(BETWEEN_CELLS) for length in lengths), initial=row.start)
        widths = row.widths or [1] * len(lengths)
        return [Cell(start, start + size, width) for start, size, width in zip(starts, lengths, widths, strict=False)]

    def is_header(self, index: int) -> bool:
        """Whether this block heads the columns of a table, as the first row of a Markdown table always does."""
        block = self.blocks[index]
        if block.kind == "row" and not block.table:
            return index == 0 or self.blocks[index - 1].kind != "row"
        return block.kind == "header"

    def section(self, offset: int) -> str:
        """Where a reader would say the offset is: its heading, its clause or footnote, and its page."""
        index, page = self.block_index(offset), self.page(offset)
        before = bisect_right(self.headings, offset, key=lambda block: block.start)
        heading = shorten(self.title(self.headings[before - 1]), 160) if before else ""
        parts = [heading, self._clause(self.blocks[index]), page and f"page {page.label}"]
        return ", ".join(part for part in parts if part) or f"paragraph {index + 1}"

    def _clause(self, block: Block) -> str:
        if block.kind == "note":
            return f"footnote {block.label}".strip()
        if block.kind != "item":
            return ""
        label = block.label or typed_number(self.text[block.start : min(block.start + 30, block.end)])
        return "" if not label or is_bullet(label) else f"item {label.removesuffix('.')}"
