"""Whether a hyphen at the end of a line is part of its word. The document's other words are the dictionary."""

import re
from collections.abc import Iterable
from itertools import pairwise

from rules.documents.pdf.shapes import Line

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-‐]$")


class Hyphens:
    def __init__(self, lines: Iterable[Line]) -> None:
        texts = [line.text.lower() for line in lines]
        self.known = set(_WORD.findall(" ".join(texts)))
        self.known |= {"-".join(pair) for word in self.known if "-" in word for pair in pairwise(word.split("-"))}
        breaks = [halves for above, below in pairwise(texts) if (halves := _halves(above[-40:], below))]
        # Word breaks lines only at hyphens that were typed, while a typesetter adds its own.
        added = sum(first + second in self.known for first, second in breaks)
        self.adds_hyphens = added > sum(f"{first}-{second}" in self.known for first, second in breaks)

    def join(self, last: str, following: str) -> tuple[str, str]:
        """The last word of a line as it should be written, and what comes between it and the next line."""
        if following in ("and", "or", "to") and last.endswith("-"):  # As in “pre- and post-operative”.
            return last, " "
        if following[0].islower() and (halves := _halves(last.lower(), following.lower())):
            typed = "-".join(halves) in self.known
            if not typed and ("".join(halves) in self.known or (self.adds_hyphens and "-" not in last[:-1])):
                return last[:-1], ""
        unspaced = "\u3000" <= last[-1] <= "\u9fff" and "\u3000" <= following[0] <= "\u9fff"
        return last, "" if unspaced or (len(last) > 1 and last[-1] in "-‐–—/") else " "


def _halves(above: str, below: str) -> tuple[str, str] | None:
    first = above.endswith(("-", "‐")) and _BROKEN.search(above)
    second = first and _WORD.match(below)
    return (first[1], second[0].partition("-")[0]) if first and second else None
