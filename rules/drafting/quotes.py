"""A model's quote, held to the source."""

import re
from typing import Any

from rules import shapes
from rules.citation import Citation, tidy
from rules.documents.document import Document
from rules.documents.passages import cite, occurrences
from rules.drafting.rounds import Unfit, or_else
from rules.drafting.sections import Section
from rules.errors import quoted

MIN_CHARACTERS = 12  # A word or two can be found in any source, and supports nothing.
_WRAPPING = re.compile(r'^["“]?(?:\.\.\.|…)?|(?:\.\.\.|…)?["”]?$')


def citation_of(raw: Any, source: str, document: Document, section: Section) -> Citation:
    """In the source's own words. Of words that stand twice, those in the section are meant. Raises Unfit."""
    with or_else("no_quote"):
        quote = tidy(shapes.text(raw or ""))
        wordings = filter(None, (quote, _WRAPPING.sub("", quote).strip()))  # It may add marks of its own at the ends.
        spans = next(filter(None, (occurrences(document, Citation(source, each)) for each in wordings)), [])
        spans = [span for span in spans if section.start <= span[0] < section.end] or spans
        if not spans:
            raise Unfit("no_quote", f"the quote {quoted(quote)} is not in the source; copy its words exactly")
        if spans[1:]:
            raise Unfit("no_quote", f"the quote {quoted(quote)} stands {len(spans)} times; quote more of it")
        (start, end), block = spans[0], document.blocks[document.block_index(spans[0][0])]
        if end - start < min(MIN_CHARACTERS, block.end - block.start):
            raise Unfit("no_quote", f"the quote {quoted(quote)} is too short to support anything; quote the sentence")
        return cite(source, document, start, end)
