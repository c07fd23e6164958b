"""HTML as a reader sees it: no scripts, styles, menus or form controls."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from lxml import etree

from rules.documents import limits, notices
from rules.documents.characters import clean, lowered, raised, tidy_lines
from rules.documents.clauses import BULLET, letters, roman, typed_number
from rules.documents.document import Document, Piece
from rules.documents.encoding import decode
from rules.documents.flattening import LONGEST_CELL, cell_text, is_layout
from rules.documents.reader_process import still_working
from rules.errors import InputError


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_UNREAD = _tags("title script style template noscript nav svg canvas iframe select textarea datalist annotation rp")
_HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | _tags(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "
    "header hr legend li main menu ol p pre section summary table td th tr ul"
)
_NOTICES = {
    **dict.fromkeys(("del", "ins"), notices.TRACKED),
    **dict.fromkeys(("s", "strike"), notices.STRUCK),
    "img": notices.PICTURES,
    "math": notices.EQUATIONS,
}
_COUNTERS = {"a": letters, "A": lambda n: letters(n).upper(), "i": roman, "I": lambda n: roman(n).upper()}
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I"}
_NOTES = _tags("footnote footnotes doc-footnote doc-endnote doc-endnotes")
_CHARSET = re.compile(rb"<(?:meta[^>]{0,200}charset|\?xml[^>]{0,50}encoding)\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_SPACE = re.compile(r"\s+")


def read(content: bytes, filename: str) -> Document:
    # Browsers read on past these end tags, where libxml2 may stop.
    text = re.sub(r"(?i)</(?:html|body)\s*>", "", _decoded(content))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    page = _Page()
    if root is not None:
        page.walk(root, _Place())
        page.end_block(_Place())
    return Document.assemble(filename, page.pieces, page.notices)


def _decoded(content: bytes) -> str:
    """Good UTF-8 outranks a declaration, which pages that are saved again often carry over wrongly."""
    declared = _CHARSET.search(content[:4096])
    if declared and not _is_utf8(content):
        with suppress(LookupError, UnicodeError):
            encoding = codecs.lookup(declared[1].decode()).name
            if not encoding.startswith(("utf", "ascii", "iso8859-1")) or encoding[-2:] in ("13", "15"):
                content = content.decode(encoding).encode()
    return decode(content)


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content


def _number(element: Any, name: str, default: int) -> int:
    value = element.get(name, "").strip()
    return int(value) if re.fullmatch("-?[0-9]{1,9}", value) else default


@dataclass(frozen=True)
class _Place:
    kind: str = "paragraph"
    level: int = 0
    depth: int = 0
    shifted: str = ""  # "sup" or "sub"


class _Page:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.notices: dict[str, None] = {}
        self.words: list[str] = []
        self.label = ""
        self.tables = count(1)

    def write(self, text: str | None, place: _Place) -> None:
        if text:
            text = text if place.kind == "code" else _SPACE.sub(" ", text)
            self.words.append({"sup": raised, "sub": lowered}.get(place.shifted, str)(text))

    def end_block(self, place: _Place) -> None:
        still_working()
        written, self.words = "".join(self.words), []
        texts = [clean(written).strip("\n").rstrip()] if place.kind == "code" else re.split(r"\n\s*\n", written)
        for text in texts if place.kind == "code" else map(tidy_lines, texts):
            if text:
                kind = "item" if place.kind == "paragraph" and typed_number(text) else place.kind
                self.pieces.append(Piece(kind, text, place.level, self.label))
                self.label = ""

    def walk(self, element: Any, outer: _Place) -> None:
        tag = element.tag
        if outer.depth > limits.MAX_NESTING:
            raise limits.too_deep()
        if tag in _NOTICES:
            self.notices[_NOTICES[tag]] = None
        if tag in _UNREAD or tag == "del" or element.get("role") == "navigation":
            return
        place = _inside(element, outer)
        if tag == "br":
            self.words.append("\n")
        if tag == "img" and element.get("alt", "").strip() in ("≥", "≤", "±", "µ", "μ", "<", ">"):
            self.write(element.get("alt"), place)  # Older journals print these signs as pictures.
        if tag in _BLOCKS:
            self.end_block(outer)
        if tag != "table" or not self.table(element, place):
            self.children(element, place)
        if tag in _BLOCKS:
            self.end_block(place)

    def children(self, element: Any, place: _Place) -> None:
        self.write(element.text, place)
        labels = _labels(element)
        for child in element:
            if child.tag == "li":
                self.end_block(place)
                self.label = next(labels)
            self.walk(child, place)
            self.label = "" if child.tag == "li" else self.label
            self.write(child.tail, place)

    def table(self, table: Any, place: _Place) -> bool:
        """False for a table that only lays out a page, whose contents are read like any others."""
        rows = [(row, row.xpath("td|th")) for row in table.xpath("tr|thead/tr|tbody/tr") + table.xpath("tfoot/tr")]
        stray = table.xpath("*[not(self::tr|self::thead|self::tbody|self::tfoot|self::caption)][normalize-space()]")
        holds_headings = bool(table.xpath(".//td//*[self::h1 or self::h2 or self::h3 or self::table]"))
        unheaded = not any(cell.tag == "th" for _, cells in rows for cell in cells)
        shape = [len(cells) for _, cells in rows]
        if stray or table.get("role") == "presentation" or is_layout(shape, holds_headings and unheaded):
            return False
        for caption in table.xpath("caption"):
            self.walk(caption, place)
        number, heading = next(self.tables), True
        hanging: dict[int, tuple[int, int]] = {}  # By column: the last row and the width of a cell that spans rows.
        for index, (row, cells) in enumerate(rows):
            if any(len(cell.xpath("normalize-space()")) > LONGEST_CELL for cell in cells):
                self.walk(row, place)
                continue
            heading &= row.getparent().tag == "thead" or all(map(_heads, cells))
            self.pieces.append(Piece.row(number, list(self.cells(cells, index, hanging, place)), header=heading))
        return True

    def cells(
        self, cells: list[Any], row: int, hanging: dict[int, tuple[int, int]], place: _Place
    ) -> Iterator[tuple[str, int]]:
        column = 0
        for cell in cells:
            while (above := hanging.get(column)) and above[0] >= row:
                yield "", above[1]
                column += above[1]
            width = max(_number(cell, "colspan", 1), 1)
            hanging[column] = (row + _number(cell, "rowspan", 1) - 1, width)
            if (column := column + width) > limits.MAX_COLUMNS:
                raise InputError(f"a table is wider than the limit of {limits.MAX_COLUMNS:,} columns")
            outside, self.pieces = self.pieces, []
            self.walk(cell, replace(place, kind="paragraph"))
            text, self.pieces = cell_text(self.pieces), outside
            yield text, width


def _heads(cell: Any) -> bool:
    words = "".join(cell.itertext()).split()
    return bool(cell.tag == "th" or words == "".join(cell.xpath(".//b//text()|.//strong//text()")).split())


def _inside(element: Any, outer: _Place) -> _Place:
    tag, place = element.tag, replace(outer, depth=outer.depth + 1)
    if tag in _HEADINGS or element.get("role") == "heading":
        level = int(tag[1]) if tag in _HEADINGS else max(_number(element, "aria-level", 2), 1)
        return replace(place, kind="heading", level=level)
    if tag in ("sup", "sub"):
        return replace(place, shifted=tag)
    if tag == "pre":
        return replace(place, kind="code")
    if outer.kind == "note" or not _NOTES.isdisjoint(f"{element.get('class')} {element.get('role')}".split()):
        return replace(place, kind="note") if tag in _BLOCKS else place
    if tag in ("li", "dd"):
        return replace(place, kind="item", level=outer.level + 1 if outer.kind == "item" else 1)
    return place


def _labels(listing: Any) -> Iterator[str]:
    items, style = listing.findall("li"), listing.get("style", "")
    step = -1 if "reversed" in listing.attrib else 1
    number = _number(listing, "start", len(items) if step < 0 else 1)
    styled = next((letter for name, letter in _LIST_STYLES.items() if name in style), listing.get("type"))
    for item in items:
        number = _number(item, "value", number)
        if re.search(r"list-style(-type)?:\s*none", style):
            yield ""
        else:
            yield f"{_COUNTERS.get(item.get('type') or styled, str)(number)}." if listing.tag == "ol" else BULLET
        number += step
