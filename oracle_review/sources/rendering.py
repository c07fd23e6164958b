"""A source beside the work, and a passage within a page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from oracle_review.sources.models import SourceRevision
from oracle_review.sources.parts import Span, marked, merged, parts_of
from rules.documents.document import PageStart

EXCERPT_REACH = 240
WINDOW = 3  # Parts.


def window(source: SourceRevision, offset: int) -> range:
    """The parts that are sent for a reader who is at this offset."""
    parts = parts_of(source)
    first = max(min(parts.at(offset) - WINDOW // 2, len(parts) - WINDOW), 0)
    return range(first, min(first + WINDOW, len(parts)))


def parts_html(source: SourceRevision, indexes: Iterable[int], spans: Sequence[Span]) -> SafeString:
    parts, marks = parts_of(source), merged(spans)
    return mark_safe("".join(parts.html(index, marks) for index in indexes))


@dataclass(frozen=True)
class Pane:
    """One source, and the passages to mark in it. A page holds only a window of its first pane."""

    source: SourceRevision
    spans: list[Span]
    # On a source's own page, the passages that records cite. They are marked in the place of `spans`.
    cited: Sequence[Span] | None = None

    @classmethod
    def of_all(cls, sources: dict[str, SourceRevision], excerpts: Iterable["Excerpt"] = ()) -> list["Pane"]:
        """Every source, with those that are cited first."""
        panes = {source.pk: cls(source, []) for source in sources.values()}
        for excerpt in excerpts:
            panes.setdefault(excerpt.source.pk, cls(excerpt.source, [])).spans.append((excerpt.start, excerpt.end))
        return sorted(panes.values(), key=lambda pane: not pane.spans)

    @property
    def marks(self) -> str:
        return ",".join(f"{start}-{end}" for start, end in self.spans)

    @property
    def html(self) -> SafeString:
        shown = window(self.source, self.spans[0][0] if self.spans else 0)
        return parts_html(self.source, shown, self.spans if self.cited is None else self.cited)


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
    def at(self) -> str:
        """How a link names it."""
        return f"{self.start}-{self.end}"

    @property
    def printed_page(self) -> PageStart | None:
        """The page that it starts on, if that can be shown."""
        return self.source.document.page(self.start) if parts_of(self.source).printed else None

    @property
    def html(self) -> SafeString:
        return self.within(EXCERPT_REACH)

    def within(self, reach: int) -> SafeString:
        document = self.source.document
        first, last = (document.blocks[document.block_index(offset)] for offset in (self.start, self.end - 1))
        start, end = first.start, last.end
        if self.start - start > reach:
            start = document.text.find(" ", self.start - reach, self.start) + 1 or self.start
        if end - self.end > reach:
            end = max(document.text.rfind(" ", self.end, self.end + reach), self.end)
        words = mark_safe(marked(document.text, start, end, [(self.start, self.end)]))
        return format_html("{}{}{}", "… " if start > first.start else "", words, " …" if end < last.end else "")
