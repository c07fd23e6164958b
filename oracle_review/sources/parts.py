"""A source cut into parts of a few kilobytes, each of which can be drawn and sent alone.

An element with `data-start` holds its stretch of the source's text and nothing else, so offsets carry over.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple

from oracle_review.sources.models import SourceRevision
from rules.documents.document import BETWEEN_CELLS, ROWS, Block, Document, PageStart

Span = tuple[int, int]
PART_BYTES = 6_000
_LONGEST_SLICE = 3_000  # Characters. A longer block is drawn as several.
_MOST_CELLS = 100
_LONGEST_REPEATED_HEADER = 600


class Slice(NamedTuple):
    block: int
    start: int
    end: int


def merged(spans: Sequence[Span]) -> list[Span]:
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start < found[-1][1]:
            found[-1] = (found[-1][0], max(found[-1][1], end))
        else:
            found.append((start, end))
    return found


def marked(text: str, start: int, end: int, spans: Sequence[Span]) -> str:
    """As HTML. The spans are in order, and do not overlap."""
    html, position = "", start
    for index in range(bisect_right(spans, start, key=lambda span: span[1]), len(spans)):
        first, last = max(spans[index][0], start), min(spans[index][1], end)
        if first >= last:
            break
        html += f"{escape(text[position:first], False)}<mark>{escape(text[first:last], False)}</mark>"
        position = last
    return html + escape(text[position:end], False)


class Parts:
    def __init__(self, document: Document, *, printed: bool) -> None:
        self.document, self.printed = document, printed
        self.turns: list[PageStart] = []  # Where each page first begins.
        for page in document.pages:
            if not self.turns or page.number > self.turns[-1].number:
                self.turns.append(page)
        self.turn_starts = [page.start for page in self.turns]
        self.headers: dict[int, list[int]] = {}  # By the index of a part's first block, if that is within a table.
        self.parts: list[list[Slice]] = []
        header: list[int] = []
        size = PART_BYTES
        for piece in self._slices():
            if document.is_header(piece.block):
                header = [*header[-2:], piece.block] if header[-1:] == [piece.block - 1] else [piece.block]
            elif header and self._table_of(piece.block) != self._table_of(header[0]):
                header = []
            cost = len(self._element(piece, ()).encode())
            if size + cost > PART_BYTES:
                self.parts.append([])
                self.headers[piece.block], size = [index for index in header if index < piece.block], 0
            self.parts[-1].append(piece)
            size += cost
        self.starts = [part[0].start for part in self.parts]

    def __len__(self) -> int:
        return len(self.parts)

    def at(self, offset: int) -> int:
        return max(bisect_right(self.starts, offset) - 1, 0)

    def span(self, index: int) -> Span:
        return self.starts[index], self.starts[index + 1] if index + 1 < len(self) else len(self.document.text)

    def _slices(self) -> Iterator[Slice]:
        text = self.document.text
        for index, block in enumerate(self.document.blocks):
            start = block.start
            while len(text[start : min(block.end, start + _LONGEST_SLICE + 1)].encode()) > _LONGEST_SLICE:
                if self._table_of(index) is not None:
                    break
                reach = start + len(
                    text[start : start + _LONGEST_SLICE].encode()[:_LONGEST_SLICE].decode(errors="ignore")
                )
                breaks = (
                    text.rfind(mark, start + (reach - start) // 2, reach) + len(mark) for mark in ("\n", ". ", " ")
                )
                end = next((place for place in breaks if place > start + 1), reach)
                yield Slice(index, start, end)
                start = end
            yield Slice(index, start, block.end)

    def _table_of(self, index: int) -> int | None:
        """A row that is too large to send whole is drawn as a paragraph."""
        block = self.document.blocks[index]
        if block.kind not in ROWS or block.end - block.start > 2 * _LONGEST_SLICE:
            return None
        return block.table if self.document.text.count(BETWEEN_CELLS, block.start, block.end) < _MOST_CELLS else None

    def html(self, index: int, spans: Sequence[Span]) -> str:
        start, end = self.span(index)
        flags = " data-last" * (index + 1 == len(self)) + " data-printable" * self.printed
        html = [f'<div data-part="{index}" data-from="{start}" data-to="{end}"{flags}>']
        for table, group in groupby(self.parts[index], lambda piece: self._table_of(piece.block)):
            pieces = list(group)
            elements = "".join(self._element(piece, spans) for piece in pieces)
            if table is not None:
                again = self.headers[pieces[0].block] if pieces[0].start == start else []
                label = escape(f"Table in {self.document.section(pieces[0].start)}")
                elements = (
                    f'<div class="scroll" tabindex="0" role="group" aria-label="{label}">'
                    f"<table>{''.join(map(self._repeated, again))}{elements}</table></div>"
                )
            html.append(elements)
        return "".join(html) + "</div>"

    def _element(self, piece: Slice, spans: Sequence[Span]) -> str:
        block = self.document.blocks[piece.block]
        if self._table_of(piece.block) is not None:
            return self._row(block, self.document.is_header(piece.block), spans)
        tag, opens = "h2" if block.kind == "heading" else "p", piece.start == block.start
        look = "" if block.kind == "paragraph" else f' class="block-{escape(block.kind)} level-{min(block.level, 4)}"'
        label = f' data-label="{escape(block.label)}"' if block.label and opens else ""
        return f'<{tag}{look} data-start="{piece.start}"{label}>{self._words(piece.start, piece.end, spans)}</{tag}>'

    def _row(self, block: Block, heads: bool, spans: Sequence[Span]) -> str:
        html = "<tr>"
        for start, end, width in self.document.cells(block):
            tag, wide = "th" if heads and start < end else "td", f' colspan="{width}"' if width > 1 else ""
            html += f'<{tag}{wide} data-start="{start}">{self._words(start, end, spans, in_cell=True)}</{tag}>'
        return html + "</tr>"

    def _repeated(self, index: int) -> str:
        """A header drawn again, above the rest of its table. It cannot be selected there."""
        block, text = self.document.blocks[index], self.document.text
        if block.end - block.start > _LONGEST_REPEATED_HEADER:
            return ""
        cells = [
            ("th" if start < end else "td", width, text[start:end]) for start, end, width in self.document.cells(block)
        ]
        html = "".join(f'<{tag} colspan="{width}">{escape(words)}</{tag}>' for tag, width, words in cells)
        return f'<tr class="again">{html}</tr>'

    def _words(self, start: int, end: int, spans: Sequence[Span], *, in_cell: bool = False) -> str:
        html, text, starts = "", self.document.text, self.turn_starts
        for page in self.turns[bisect_left(starts, start) : bisect_left(starts, end + in_cell)]:
            html += marked(text, start, page.start, spans) + self._page_mark(page)
            start = page.start
        return html + marked(text, start, end, spans)

    def _page_mark(self, page: PageStart) -> str:
        label = escape(page.label)
        if self.printed:
            names = f'data-page="{page.number}" data-label="{label}" aria-label="See page {label}"'
            return f'<button class="turn" {names}></button>'
        return f'<span class="turn" data-label="{label}"></span>'


def parts_of(source: SourceRevision) -> Parts:
    return _parts(source, source.created)


@lru_cache(maxsize=128)
def _parts(source: SourceRevision, created: datetime) -> Parts:
    return Parts(source.document, printed=source.is_pdf and source.printed_pages.exists())
