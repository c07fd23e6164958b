"""A revision's words in one row, so that a quote can run over several paragraphs."""

from bisect import bisect_right

from rules.documents.following.settings import Outline
from rules.documents.following.words import Span, Word

_LONGEST_SENTENCE = 50


class Stream:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.words: list[Word] = []
        self.firsts: list[int] = []
        for paragraph in outline.paragraphs:
            self.firsts.append(len(self.words))
            self.words += paragraph.words
        self.keys = [key for paragraph in outline.paragraphs for key in paragraph.keys]

    def holder(self, position: int) -> int:
        return bisect_right(self.firsts, position) - 1

    def span(self, positions: range) -> Span:
        return Span(self.words[positions[0]].start, self.words[positions[-1]].end)

    def paragraph_span(self, positions: range) -> Span:
        first, last = (self.outline.paragraphs[self.holder(positions[at])] for at in (0, -1))
        return Span(first.start, last.end)

    def sentence(self, positions: range) -> list[str]:
        """These words, and those around them up to a full stop."""
        start, stop = positions.start, positions.stop
        first, last = self.whole(self.holder(start)).start, self.whole(self.holder(stop - 1)).stop
        while start > max(first, positions.start - _LONGEST_SENTENCE) and self.keys[start - 1] != ".":
            start -= 1
        while stop < min(last, positions.stop + _LONGEST_SENTENCE) and self.keys[stop - 1] != ".":
            stop += 1
        return self.keys[start:stop]

    def whole(self, index: int) -> range:
        return range(self.firsts[index], self.firsts[index] + len(self.outline.paragraphs[index].words))
