"""A document as paragraphs that can be compared, whatever format it came in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import PurePosixPath

from rules.documents.characters import raised
from rules.documents.document import BETWEEN_CELLS, ROWS, Block, Document
from rules.documents.following import plain
from rules.documents.following.words import NEXT_CELL, Word, words

# Only figures, since “Part B” and “Annex I” are names.
_NAMED_NUMBER = re.compile(
    r"(?i:section|chapter|part|article|table|§)\s*\d+(?:\.\d+)*(?:[.:]\s+|\s+[-–—]\s+|\s+(?=[A-Z]))"
)
_BARE_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,3})*)\s+(?=[^\W\d_]{3})")


@dataclass
class Paragraph:
    """A heading, caption, paragraph, item, header, row, note or code. A caption only looks like a heading."""

    kind: str
    start: int
    end: int
    words: list[Word] = field(repr=False)
    level: float = 0
    label: str = ""  # Its bullet or number, which is not among its words.
    table: int = 0
    notes: tuple[str, ...] = ()  # The marks of the footnotes that it refers to.

    @cached_property
    def keys(self) -> tuple[str, ...]:
        keys = tuple(word.key for word in self.words)
        return tuple(map(str.casefold, keys)) if self.kind in ("heading", "caption") else keys


def ending(document: Document) -> str:
    return PurePosixPath(document.filename).suffix.lower()


def is_plain(document: Document) -> bool:
    return ending(document) in (".txt", ".text", "") and all(block.kind == "paragraph" for block in document.blocks)


def paragraphs(document: Document) -> list[Paragraph]:
    text = plain.without_line_numbers(document.text) if is_plain(document) else document.text
    found = list(_typed(document, text) if is_plain(document) else _marked_up(document))
    for paragraph in found:
        _take_label(paragraph, text)
    _take_counting_numbers(found, text)
    _take_named_numbers(found, text)
    _take_footnote_marks(found)
    return [paragraph for paragraph in found if paragraph.words]


def _marked_up(document: Document) -> Iterator[Paragraph]:
    for index, block in enumerate(document.blocks):
        if block.kind in ROWS:
            kind = "header" if document.is_header(index) else "row"
            found = _row_words(document.text, document.cells(block))
        elif block.kind == "code":
            kind, found = "code", _code_words(document.text, block)
        else:
            kind, found = block.kind, words(document.text, block.start, block.end)
        yield Paragraph(kind, block.start, block.end, found, block.level, block.label, block.table)


def _typed(document: Document, text: str) -> Iterator[Paragraph]:
    unwrapped = plain.is_unwrapped(text)
    for number, (start, end) in enumerate(_stretches(document), 1):
        for part in plain.parts(text, start, end, unwrapped=unwrapped):
            cells = [(*cell, 1) for cell in part.cells]
            found = _row_words(text, cells) if cells else words(text, part.start, part.end)
            yield Paragraph(part.kind, part.start, part.end, found, part.level, table=number if cells else 0)


def _stretches(document: Document) -> Iterator[tuple[int, int]]:
    """What stands between blank lines, except that those may also part the rows of one table."""

    def is_a_row(block: Block) -> bool:
        typed = document.text[block.start : block.end]
        return BETWEEN_CELLS in typed and "\n" not in typed

    for are_rows, group in groupby(document.blocks, is_a_row):
        blocks = list(group)
        yield from [(blocks[0].start, blocks[-1].end)] if are_rows else [(one.start, one.end) for one in blocks]


def _row_words(text: str, cells: Sequence[tuple[int, int, int]]) -> list[Word]:
    """The bounds of cells count as words, so that a value cannot slip into another column."""
    found: list[Word] = []
    for start, end, width in cells:
        found += [*words(text, start, end), *[Word(NEXT_CELL, end, end)] * width]
    while found and found[-1].key == NEXT_CELL:
        found.pop()
    return found


def _code_words(text: str, block: Block) -> list[Word]:
    """In code, how far a line is indented may be what it means."""
    found, start = [], block.start
    for line in text[block.start : block.end].split("\n"):
        indent = len(line) - len(line.lstrip())
        found += [Word("→" * indent, start, start)] * bool(indent) + words(text, start, start + len(line))
        start += len(line) + 1
    return found


def _take_label(paragraph: Paragraph, text: str) -> None:
    if paragraph.kind in (*ROWS, "code", "note"):
        return
    typed = text[paragraph.start : paragraph.end]
    label = "" if paragraph.label else plain.marker(typed)
    if label[-1:].isdigit() or (label in ("-", "+", "–") and paragraph.kind != "item"):
        label = ""  # “2.5 L” and “- 5” may be amounts.
    if paragraph.kind == "paragraph" and not label and plain.looks_like_a_heading(typed):
        paragraph.kind = "caption"
    if label:
        _drop_label(paragraph, label)
        paragraph.kind = "item" if paragraph.kind == "paragraph" else paragraph.kind


def _drop_label(paragraph: Paragraph, label: str) -> None:
    paragraph.label = label.strip()
    paragraph.words = [word for word in paragraph.words if word.start >= paragraph.start + len(label)]


def _take_counting_numbers(found: list[Paragraph], text: str) -> None:
    """“4 Dosing” and “4.2 Adults may…” open with a label, and not an amount, only where others count up to it."""
    numbered = []
    for paragraph in found:
        opening = _BARE_NUMBER.match(text, paragraph.start, paragraph.end)
        if opening and not paragraph.label and text[opening.end()].isupper() and paragraph.kind not in (*ROWS, "code"):
            number = tuple(map(int, opening[1].split(".")))
            if len(number) > 1 or paragraph.kind in ("heading", "caption"):
                numbered.append((paragraph, number, opening[0], text[opening.end() : paragraph.end]))
    numbers = {number for _, number, _, _ in numbered}
    wordings = Counter((number[:-1], rest.removesuffix("s")) for _, number, _, rest in numbered)
    for paragraph, (*above, last), label, rest in numbered:
        counted = any((*above, last + step) in numbers for step in (-1, 1)) or (last == 1 and tuple(above) in numbers)
        if counted and wordings[tuple(above), rest.removesuffix("s")] == 1:  # In “1 Point”, “2 Points”, it is no label.
            _drop_label(paragraph, label)
            paragraph.kind = "item" if paragraph.kind == "paragraph" else paragraph.kind


def _take_named_numbers(found: list[Paragraph], text: str) -> None:
    """“Chapter 3: Fees” has a label, unless only its number tells it from another chapter."""
    numbered = [
        (paragraph, opening[0], text[opening.end() : paragraph.end])
        for paragraph in found
        if paragraph.kind in ("heading", "caption") and not paragraph.label
        if (opening := _NAMED_NUMBER.match(text, paragraph.start, paragraph.end))
    ]
    wordings = Counter(rest for _, _, rest in numbered)
    for paragraph, label, rest in numbered:
        if wordings[rest] == 1:
            _drop_label(paragraph, label)


def note_mark(note: Paragraph) -> str:
    return raised(note.label.rstrip("."))


def _take_footnote_marks(found: list[Paragraph]) -> None:
    """A mark's number changes when an earlier footnote is added, so it is the footnote's words that are compared."""
    counts = Counter(note_mark(paragraph) for paragraph in found if paragraph.kind == "note")
    marks = {mark for mark, count in counts.items() if count == 1 and mark.isdigit()}
    for paragraph in found if marks else ():
        for at, word in enumerate(paragraph.words):
            if word.key in marks:
                paragraph.notes += (word.key,)
                if at and not paragraph.words[at - 1].key[-1].isdigit():  # After a digit it may be a power.
                    paragraph.words[at] = word._replace(key="†")
