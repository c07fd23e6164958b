"""A quote from a named source, as a field or record cites it."""

import re
from dataclasses import dataclass
from typing import Any

from rules import shapes
from rules.canonical import present
from rules.errors import InputError

_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class Citation:
    source: str
    quote: str
    before: str = ""
    after: str = ""

    def to_data(self) -> dict[str, Any]:
        return present(source=self.source, quote=self.quote, before=self.before, after=self.after)


def tidy(text: str) -> str:
    """Collapse white space, but keep a line break before a number, which may be a line number."""
    return _SPACE.sub(
        lambda gap: "\n" if "\n" in gap[0] and text[gap.end() : gap.end() + 1].isdigit() else " ", text
    ).strip()


def _read_citation(raw: Any) -> Citation:
    keys = ("source", "quote", "before", "after")
    parts = shapes.entries(shapes.mapping(raw, keys, required=keys[:2]), dict.fromkeys(keys, shapes.text))
    citation = Citation(**{key: tidy(value) for key, value in parts.items()})
    if not citation.quote:
        raise InputError("the quote is empty", "quote")
    return citation


def read_citations(raw: Any) -> tuple[Citation, ...]:
    return shapes.each(_read_citation)([raw] if isinstance(raw, dict) else raw)
