"""What one revision does to the passages of another, and what is offered in the place of one that it lacks."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from oracle_review.sources.models import SourceRevision, Successor
from oracle_review.sources.rendering import Excerpt
from rules.citation import Citation
from rules.documents.document import Document
from rules.documents.following import Fate, Following, follow, marked
from rules.documents.passages import cite, locate

STATE_WORDS = {
    "unchanged": "Its paragraph has the same words, under the same headings.",
    "context": "Its words stand, but their paragraph, headings, list or table changed.",
    "changed": "Its words changed, and it has a likely successor.",
    "ambiguous": "It could be any of several places.",
    "gone": "Nothing in the new text is like it.",
}
_REACH = 600  # Characters of a long paragraph, on each side of the passage.


def following(old: SourceRevision, new: SourceRevision) -> Following:
    return _following(old, new, old.created, new.created)


@lru_cache(maxsize=16)
def _following(old: SourceRevision, new: SourceRevision, *created: object) -> Following:
    return follow(old.document, new.document)


@dataclass(frozen=True)
class Move:
    """A passage of `old`, and the place in `new` that a person is offered for it."""

    old: SourceRevision
    start: int
    end: int
    new: SourceRevision

    @cached_property
    def fate(self) -> Fate:
        return following(self.old, self.new).passage(self.start, self.end)

    @property
    def state(self) -> str:
        """A passage that no quote can tell from its twin cannot be followed."""
        return "ambiguous" if self.fate.new and not self.fate.citation("") else self.fate.state

    @property
    def state_words(self) -> str:
        return STATE_WORDS[self.state]

    @cached_property
    def chosen(self) -> Successor | None:
        own = Successor.objects.filter(old=self.old, old_start=self.start, old_end=self.end, new=self.new)
        return own.select_related("chosen_by").order_by("pk").last()

    @cached_property
    def citation(self) -> Citation | None:
        if self.chosen:
            return cite(self.new.name, self.new.document, self.chosen.start, self.chosen.end)
        return self.fate.citation(self.new.name)

    @property
    def before(self) -> Excerpt:
        return Excerpt(self.old, self.start, self.end)

    @cached_property
    def after(self) -> Excerpt | None:
        passage = self.citation and locate(self.citation, {self.new.name: self.new.document})
        return Excerpt(self.new, passage.start, passage.end) if passage else None

    @property
    def lookalikes(self) -> list[Excerpt]:
        return [Excerpt(self.new, *span) for span in self.fate.lookalikes]

    @property
    def token(self) -> str:
        """A form sends it back, to say exactly what was shown."""
        return f"{self.old.pk}:{self.before.at}:{self.new.pk}:{self.after.at if self.after else ''}"

    @property
    def sides(self) -> tuple[SafeString, SafeString]:
        """The two paragraphs, with the passage underlined and the words that differ marked."""
        after = self.after
        old, old_span = _around(self.old.document, self.start, self.end)
        new, new_span = _around(self.new.document, after.start, after.end) if after else ("", (0, 0))
        segments = [(each.kind != "same", each.old, each.new) for each in marked(old, new)] if after else []
        return (
            _drawn([(differs, text) for differs, text, _ in segments] or [(False, old)], "del", old_span),
            _drawn([(differs, text) for differs, _, text in segments], "ins", new_span),
        )


def _around(document: Document, start: int, end: int) -> tuple[str, tuple[int, int]]:
    """The passage's whole paragraphs, and where it lies in them."""
    first, last = (document.blocks[document.block_index(offset)] for offset in (start, end - 1))
    left = min(first.start, start)
    return document.text[left : max(last.end, end)], (start - left, end - left)


def _drawn(runs: list[tuple[bool, str]], tag: str, passage: tuple[int, int]) -> SafeString:
    pieces, at = [], 0
    for differs, text in runs:
        first, last = (min(max(edge - at, 0), len(text)) for edge in passage)
        for is_quoted, part in ((False, text[:first]), (True, text[first:last]), (False, text[last:])):
            shown = part if differs or is_quoted or len(part) < 2 * _REACH else f"{part[:_REACH]} … {part[-_REACH:]}"
            html = format_html("<{0}>{1}</{0}>", tag, shown) if differs else shown
            pieces += [format_html('<span class="quoted">{}</span>', html) if is_quoted else html] if part else []
        at += len(text)
    return format_html_join("", "{}", ((piece,) for piece in pieces))
