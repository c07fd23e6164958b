"""Which paragraphs are titles, headings and table headers, where a format leaves that open."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from itertools import groupby, pairwise

from rules.documents.document import ROWS, Document
from rules.documents.following.editions import without_edition
from rules.documents.following.paragraphs import Paragraph, ending, is_plain
from rules.documents.following.words import NEXT_CELL

HEADINGS = ("heading", "caption")
TITLE_LEVEL, _CAPTION_LEVEL = -(10**9), 100
_MOST_TITLE_WORDS = 40
_YEAR = re.compile(r"(19|20)\d\d")


def settle_roles(documents: Sequence[Document], found: Sequence[list[Paragraph]]) -> None:
    """Of two revisions together, so that the same words get the same role in both."""
    for document, own in zip(documents, found, strict=True):
        _rank_captions(own, document.text)
        _find_headers(own)
    trust = [0 if is_plain(document) else 1 if ending(document) == ".pdf" else 2 for document in documents]
    if trust[0] != trust[1]:
        poorer = trust.index(min(trust))
        _borrow_structure(found[poorer], found[1 - poorer])
    _raise_titles(found)


def _rank_captions(found: list[Paragraph], text: str) -> None:
    """Captions lie below real headings, and rank among themselves by their numbers and capitals.

    One that recurs, as “Dosing” might, must lie under others that tell its uses apart.
    """
    uses = Counter(paragraph.keys for paragraph in found if paragraph.kind == "caption")
    for paragraph in found:
        if paragraph.kind == "caption":
            depth = paragraph.label.rstrip(".").count(".") + 1 if paragraph.label else 10 + (uses[paragraph.keys] > 1)
            paragraph.level = _CAPTION_LEVEL + depth - text[paragraph.start : paragraph.end].isupper() / 2
    for above, below in reversed(list(pairwise(found))):
        if above.kind == below.kind == "caption" and above.level >= below.level and not above.label:
            above.level = below.level - 1  # With nothing between them, the first holds the second.


def _find_headers(found: list[Paragraph]) -> None:
    """Where a table marks no header, its first row is one, unless that has figures like those of the next."""
    for (is_table, _), group in groupby(found, lambda paragraph: (paragraph.kind in ROWS, paragraph.table)):
        rows = list(group)
        if is_table and rows[0].kind == "row" and rows[1:]:
            figures = _figures(rows[0])
            if not any(figures) or figures != _figures(rows[1]):
                rows[0].kind = "header"


def cells_of(row: Paragraph) -> list[tuple[str, ...]]:
    cells: list[tuple[str, ...]] = [()]
    for word in row.words:
        cells[-1:] = [cells[-1], ()] if word.key == NEXT_CELL else [(*cells[-1], word.key)]
    return cells


def _figures(row: Paragraph) -> list[tuple[str, ...]]:
    def shape(key: str) -> str:
        return "year" if _YEAR.fullmatch(key) else "9" if key[-1].isdigit() else key

    return [tuple(map(shape, cell)) if any(key[-1].isdigit() for key in cell) else () for cell in cells_of(row)]


def _wording(paragraph: Paragraph) -> tuple[str, ...]:
    keys = tuple(word.key.casefold() for word in paragraph.words)
    return without_edition(keys) if len(keys) < _MOST_TITLE_WORDS else keys


def _borrow_structure(poorer: list[Paragraph], richer: list[Paragraph]) -> None:
    """Text and PDF only hint at what is a heading, so take that from the same words in the other revision."""
    known: dict[tuple[str, ...], deque[Paragraph]] = defaultdict(deque)
    for paragraph in richer:
        known[_wording(paragraph)].append(paragraph)
    levels: dict[float, float] = {}  # What each look of heading turned out to be.
    unknown = []
    for paragraph in poorer:
        twins = known.get(_wording(paragraph))
        if not twins:
            unknown.append(paragraph)
        elif paragraph.kind not in ROWS and twins[0].kind not in ROWS:
            twin = twins.popleft() if len(twins) > 1 else twins[0]
            if paragraph.kind in HEADINGS and twin.kind in HEADINGS:
                levels[paragraph.level] = max(twin.level, levels.get(paragraph.level, twin.level))
            if twin.kind != "item" or paragraph.kind != "item":
                paragraph.kind, paragraph.level, paragraph.label = twin.kind, twin.level, twin.label
    for paragraph in unknown:
        if paragraph.kind in HEADINGS:
            paragraph.level = levels.get(paragraph.level, paragraph.level)


def _raise_titles(found: Sequence[list[Paragraph]]) -> None:
    """A title governs everything, though Word ranks it with the chapters. It need only show in one revision."""
    openings = []
    for own in found:
        headings = [paragraph for paragraph in own if paragraph.kind in HEADINGS]
        if first := min((one for one in own[:3] if one.kind in HEADINGS), key=lambda one: one.level, default=None):
            stands_alone = all(other.level > first.level for other in headings if other is not first)
            is_empty = first is own[0] and any(one.kind in HEADINGS and one.level == first.level for one in own[1:2])
            names_an_edition = first is own[0] and _wording(first) not in ((), first.keys)
            openings.append((first, stands_alone or is_empty or names_an_edition))
    titles = {_wording(first) for first, is_title in openings if is_title}
    for first, _ in openings:
        if _wording(first) in titles:
            first.level = TITLE_LEVEL
