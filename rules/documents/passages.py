"""Finding a quote in a source, and quoting a selection so that it is found again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.citation import Citation, tidy
from rules.documents import markdown
from rules.documents.document import Document
from rules.documents.folding import Folded, fold
from rules.errors import InputError, quoted, suggest

MAX_COMPARED = 200_000_000  # Characters, over all the places where one quote stands.
_MARKUP = re.compile(r"^(#+|[0-9]+\.|-) \D|\]\(|\\|&\w+;|<http")
_WORD_CHARACTER = re.compile("[A-Za-z0-9]")


@dataclass(frozen=True)
class Passage:
    source: str
    start: int
    end: int


def locate(citation: Citation, sources: dict[str, Document]) -> Passage:
    document = sources.get(citation.source)
    if document is None:
        raise InputError(f"there is no source named {quoted(citation.source)}{suggest(citation.source, sources)}")
    spans = occurrences(document, citation)
    if len(spans) == 1:
        return Passage(citation.source, *spans[0])
    subject = f"the quote {quoted(citation.quote)}"
    if spans:
        places = "; ".join(dict.fromkeys(document.section(start) for start, _ in spans[:3]))
        raise InputError(
            f"{subject} stands {len(spans)} times in {citation.source} ({places}); "
            "quote more of it, or add `before` or `after` text to tell which"
        )
    context = " with that `before` and `after` text" if citation.before or citation.after else ""
    raise InputError(f"{subject} is not in {citation.source}{context}")


def occurrences(document: Document, citation: Citation) -> list[tuple[int, int]]:
    found = _spans_in(document.folded, citation) or _spans_in(document.folded_as_printed, citation)
    found = found or _spans_in(document.folded_with_numbers, citation)
    return [(start, end) for start, end in found if start < end]  # A clause's number alone has no place in the text.


def _spans_in(folded: Folded, citation: Citation) -> list[tuple[int, int]]:
    before, after = _folded(citation.before), _folded(citation.after)
    for needle in _readings(citation.quote):
        spans, start = [], folded.text.find(needle) if needle else -1
        room = MAX_COMPARED // (len(needle) + len(before) + len(after) + 1)
        while start >= 0:
            if (room := room - 1) < 0:
                raise InputError(
                    f"the quote {quoted(citation.quote)} stands too often to search within the limit of "
                    f"{MAX_COMPARED:,} characters; quote other words"
                )
            end = start + len(needle)
            # Folding a fragment may keep a hyphen or space at its edge that folding the whole text drops.
            if (
                folded.is_edge(start)
                and folded.is_edge(end)
                and folded.text[max(start - len(before) - 2, 0) : start].rstrip(" -").endswith(before)
                and folded.text[end : end + len(after) + 2].lstrip(" -").startswith(after)
            ):
                spans.append(folded.original(start, end))
            start = folded.text.find(needle, start + 1)
        if spans:
            return spans
    return []


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    return fold(text).text.strip(" -")


def _readings(quote: str) -> Iterator[str]:
    """The quote as it stands, and then as it would be without the markup or line numbers copied with it."""
    yield fold(quote).text
    if _MARKUP.search(quote):
        yield _folded(" ".join(piece.text for piece in markdown.pieces(quote)))
    yield fold(quote, numbered=True).text


def cite(source: str, document: Document, start: int, end: int) -> Citation:
    """The citation of a selection, widened to whole words, with as much context as tells it from its twins."""
    text = document.text
    if not 0 <= start < end <= len(text):
        raise InputError("the selection is not in the source; select it again")
    start, end = _whole_words(text, start, end)
    quote = tidy(text[start:end])
    for reach in (0, 20, 80, 320, 1280):
        left, right = _whole_words(text, max(start - reach, 0), min(end + reach, len(text)))
        citation = Citation(source, quote, tidy(text[left:start]), tidy(text[end:right]))
        if len(occurrences(document, citation)) == 1:
            return citation
    raise InputError("that selection cannot be told from the text around it; select some whole words")


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    def splits_a_word(offset: int) -> bool:
        return 0 < offset < len(text) and all(map(_WORD_CHARACTER.match, text[offset - 1 : offset + 1]))

    while splits_a_word(start):
        start -= 1
    while splits_a_word(end):
        end += 1
    return start, end
