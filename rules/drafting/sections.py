"""A source in parts that each fit one request."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rules.audit.sentences import sentences
from rules.documents.document import BETWEEN_BLOCKS, ROWS, Block, Document
from rules.errors import InputError, quoted, suggest

Span = tuple[int, int]
MAX_SECTIONS = 500


@dataclass(frozen=True)
class Section:
    start: int
    end: int
    title: str

    def to_data(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "title": self.title}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Section":
        return cls(int(data["start"]), int(data["end"]), str(data["title"]))


def sections_of(document: Document, size: int, span: Span | None = None) -> list[Section]:
    """At most `size` characters each, cut at a heading if one is near, else at a block, a sentence or a space."""
    text = document.text
    start, end = span or (0, len(text))
    if not 0 <= start < end <= len(text) or not text[start:end].strip():
        raise InputError("the selection holds no text of the source; select it again")
    if end - start > size * MAX_SECTIONS:
        raise _too_many()
    cuts = [[block.start for block in document.headings], _after_text(document)]
    cuts += [[first for first, _ in sentences(document)]] if end - start > size else []
    sections: list[Section] = []
    while start < end:
        stop = end if end - start <= size else _cut(text, cuts, start + size // 3, start + size)
        if text[start:stop].strip():
            sections.append(Section(start, stop, document.section(start)))
        start = stop
    if len(sections) > MAX_SECTIONS:
        raise _too_many()
    return sections


def sections_left(document: Document, size: int, span: Span, done: Iterable[Section]) -> list[Section]:
    """The rest is cut afresh, so that a smaller size helps a section that was too long."""
    edges = [span[0], *(edge for each in sorted(done, key=lambda each: each.start) for edge in (each.start, each.end))]
    gaps = [gap for gap in zip(edges[::2], [*edges[1::2], span[1]], strict=True) if document.text[slice(*gap)].strip()]
    return [section for gap in gaps for section in sections_of(document, size, gap)]


def _too_many() -> InputError:
    return InputError(f"this makes more than the limit of {MAX_SECTIONS} sections; draft a part of it at a time")


def _after_text(document: Document) -> list[int]:
    """A heading stays with what follows it."""
    return [block.start for before, block in pairwise(document.blocks) if before.kind != "heading"]


def _cut(text: str, cuts: list[list[int]], earliest: int, latest: int) -> int:
    for places in cuts:
        if (at := bisect_right(places, latest)) and places[at - 1] > earliest:
            return places[at - 1]
    return text.rfind(" ", earliest, latest) + 1 or latest


def span_under(document: Document, heading: Block) -> Span:
    """From the heading to the next that is no deeper."""
    later = (each for each in document.headings if each.start > heading.start and each.level <= heading.level)
    return heading.start, next((each.start for each in later), len(document.text))


def span_named(document: Document, words: str) -> Span:
    """Under the one heading that is these words, or has them as its number, or holds them."""
    wanted, titles = " ".join(words.casefold().split()), {each: document.title(each) for each in document.headings}
    if not titles:
        raise InputError("this source has no headings to choose a section by")
    for matches in (str.__eq__, _is_numbered, str.__contains__):
        found = [heading for heading, title in titles.items() if matches(title.casefold(), wanted)]
        if len(found) == 1:
            return span_under(document, found[0])
        if found:
            some = ", ".join(quoted(titles[each]) for each in found[:4])
            raise InputError(f"{quoted(words)} fits {len(found)} headings ({some}); give more of the one that you mean")
    raise InputError(f"no heading holds {quoted(words)}{suggest(words, titles.values())}")


def _is_numbered(title: str, number: str) -> bool:
    return title.split(" ")[0].rstrip(".") == number.rstrip(".")


def text_of(document: Document, start: int, end: int) -> str:
    """As a model reads it: with its bullets and numbers, and the head of a table that it starts inside."""
    blocks, first = document.blocks, document.block_index(start)
    head = first
    while head and blocks[head].kind in ROWS and not document.is_header(head):
        head -= 1
    parts = [document.text[blocks[head].start : blocks[head].end]] if head < first and document.is_header(head) else []
    for block in blocks[first : bisect_left(blocks, end, key=lambda block: block.start)]:
        parts.append(f"{block.label} {document.text[max(block.start, start) : min(block.end, end)]}".strip())
    return BETWEEN_BLOCKS.join(filter(None, parts))
