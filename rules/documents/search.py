"""Looking for words in a source, whatever their case, hyphens, ligatures or line breaks."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from rules.documents.document import Document
from rules.documents.folding import fold

MAX_QUERY = 200
_BREAKS = re.compile(r"[\s|‐‑‒–—-]+")
_GAPS = re.compile(r"(?<![\s‐\u00ad-])\s+")


def search(document: Document, query: str, since: int = 0) -> Iterator[tuple[int, int]]:
    """Each place where the query stands, from an offset on, widened to whole words."""
    words = [word for typed in _BREAKS.split(query[:MAX_QUERY]) if (word := fold(typed).lower)]
    if not words:
        return
    folded, reached = document.folded, since
    skipped = bisect_left(folded.spans, (since, 0))
    pattern = re.compile("[-| ]{0,3}".join(map(re.escape, words)))
    for found in pattern.finditer(folded.lower, folded.starts[skipped]) if skipped < len(folded.starts) else ():
        start, end = folded.original(*found.span())
        # Folded text has no spaces, and “ate” must not be found in “at every”.
        whole = folded.is_edge(found.start()) and folded.is_edge(found.end())
        if start >= reached and (whole or len(_GAPS.findall(document.text[start:end])) < len(words)):
            reached = end
            yield start, end
