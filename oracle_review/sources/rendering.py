"""A source as HTML, with passages marked. A block's element holds its text and nothing else, so offsets carry over."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from oracle_review.sources.models import SourceRevision
from rules.documents.document import Block, Document

Span = tuple[int, int]
EXCERPT_REACH = 240


def _marked(text: str, start: int, end: int, spans: Iterable[Span]) -> SafeString:
    parts, position = [], start
    for first, last in sorted(spans):
        first, last = max(first, position), min(last, end)
        if first < last:
            parts.append(format_html("{}<mark>{}</mark>", text[position:first], text[first:last]))
            position = last
    return format_html("{}{}", format_html_join("", "{}", ([part] for part in parts)), text[position:end])


def _block(document: Document, block: Block, spans: list[Span]) -> SafeString:
    return format_html(
        '<{0} class="block-{1} level-{2}" data-start="{3}" data-label="{4}">{5}</{0}>',
        "h3" if block.kind == "heading" else "p",
        block.kind,
        min(block.level, 4),
        block.start,
        block.label,
        _marked(document.text, block.start, block.end, spans),
    )


@dataclass(frozen=True)
class Pane:
    source: SourceRevision
    spans: list[Span]

    @classmethod
    def of_all(cls, sources: dict[str, SourceRevision], excerpts: Iterable["Excerpt"] = ()) -> list["Pane"]:
        """Every source, with those that are cited first."""
        panes = {source.pk: cls(source, []) for source in sources.values()}
        for excerpt in excerpts:
            panes[excerpt.source.pk].spans.append((excerpt.start, excerpt.end))
        return sorted(panes.values(), key=lambda pane: not pane.spans)

    @property
    def html(self) -> SafeString:
        document = self.source.document
        return format_html_join("\n", "{}", ([_block(document, block, self.spans)] for block in document.blocks))


@dataclass(frozen=True)
class Excerpt:
    """A passage with the words around it."""

    source: SourceRevision
    start: int
    end: int

    @property
    def quote(self) -> str:
        return self.source.document.text[self.start : self.end]

    @property
    def section(self) -> str:
        return self.source.document.section(self.start)

    @property
    def html(self) -> SafeString:
        document = self.source.document
        first, last = (document.blocks[document.block_index(offset)] for offset in (self.start, self.end - 1))
        start, end = first.start, last.end
        if self.start - start > EXCERPT_REACH:
            start = document.text.find(" ", self.start - EXCERPT_REACH, self.start) + 1 or self.start
        if end - self.end > EXCERPT_REACH:
            end = max(document.text.rfind(" ", self.end, self.end + EXCERPT_REACH), self.end)
        marked = _marked(document.text, start, end, [(self.start, self.end)])
        return format_html("{}{}{}", "… " if start > first.start else "", marked, " …" if end < last.end else "")
