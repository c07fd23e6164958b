"""What each paragraph stands under: its headings, lead-ins, table headers and footnotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules.documents.document import ROWS, Document
from rules.documents.following.editions import without_edition
from rules.documents.following.paragraphs import Paragraph, note_mark, paragraphs
from rules.documents.following.roles import HEADINGS, TITLE_LEVEL, cells_of, settle_roles
from rules.errors import shorten

_DEEPEST = 30


@dataclass(frozen=True)
class Governor:
    """Words that govern a paragraph. `role` is heading, lead-in, table header, row heading or footnote."""

    role: str
    index: int  # Of the paragraph that holds them.
    key: int  # The same for the same words, in either revision.


Setting = tuple[Governor, ...]
_Head = tuple[str, int, tuple[str, ...]]  # A role, a paragraph, and the words of it that count.
Numbering = dict[tuple[str, ...], int]


@dataclass(frozen=True)
class Outline:
    document: Document
    paragraphs: list[Paragraph]
    wordings: list[int]  # For each paragraph, a number that stands for its words.
    settings: list[Setting]

    def setting_key(self, index: int) -> tuple[int, ...]:
        return tuple(governor.key for governor in self.settings[index])

    def text(self, index: int) -> str:
        paragraph = self.paragraphs[index]
        return " ".join(self.document.text[paragraph.start : paragraph.end].split())


def outlines(old: Document, new: Document) -> tuple[Outline, Outline]:
    found = paragraphs(old), paragraphs(new)
    settle_roles((old, new), found)
    numbering: Numbering = {}
    return _outline(old, found[0], numbering), _outline(new, found[1], numbering)


def _outline(document: Document, found: list[Paragraph], numbering: Numbering) -> Outline:
    def number(keys: tuple[str, ...]) -> int:
        return numbering.setdefault(keys, len(numbering))

    wordings = [number(paragraph.keys) for paragraph in found]
    notes = {note_mark(paragraph): index for index, paragraph in enumerate(found) if paragraph.kind == "note"}
    headings, lead_ins = _headings(found), _lead_ins(found)
    names = {index: number(keys) for index, keys in _heading_words(found).items() if keys}
    settings: list[Setting] = []
    for index, in_table in enumerate(_table_heads(found)):
        own = [Governor("heading", at, names[at]) for at in headings[index] if at in names]
        own += [Governor("lead-in", at, wordings[at]) for at in lead_ins[index]]
        own += [Governor(role, at, number(keys)) for role, at, keys in in_table]
        marks = [mark for at in (*(governor.index for governor in own), index) for mark in found[at].notes]
        own += [Governor("footnote", notes[mark], wordings[notes[mark]]) for mark in marks if mark in notes]
        settings.append(() if found[index].kind == "note" else tuple(own))
    return Outline(document, found, wordings, settings)


def _heading_words(found: list[Paragraph]) -> dict[int, tuple[str, ...]]:
    """A title names its edition, which every revision changes, so that part of it governs nothing."""
    named = {
        index: without_edition(paragraph.keys) if paragraph.level == TITLE_LEVEL else paragraph.keys
        for index, paragraph in enumerate(found)
        if paragraph.kind in HEADINGS
    }
    subtitles = [index for index in (1, 2) if index in named and found[index].kind == "caption"]
    return named | {index: () for index in subtitles if not without_edition(named[index], years=False)}


def _headings(found: list[Paragraph]) -> list[tuple[int, ...]]:
    chains: list[tuple[int, ...]] = []
    chain: tuple[int, ...] = ()
    for index, paragraph in enumerate(found):
        if paragraph.kind in HEADINGS:
            chain = tuple(at for at in chain if found[at].level < paragraph.level)
        chains.append(chain)
        if paragraph.kind in HEADINGS:
            chain = (*chain[-_DEEPEST:], index)
    return chains


def _style(item: Paragraph, labels: list[str]) -> tuple[float, str]:
    """Items of one list share this. “(i)” is a letter after “(h)”, and otherwise a numeral."""
    label = item.label
    if re.fullmatch(r"\(?[ivx]+[.)]", label) and not any(_letter_before(one, label) for one in labels):
        return item.level, re.sub("[ivx]+", "i", label)
    shape = re.sub(r"\d+", "1", re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", label)))
    return item.level, shape if re.search(r"\w", shape) else "•"


def _letter_before(one: str, label: str) -> bool:
    letters = one.strip("()."), label.strip("().")
    return len(letters[0]) == len(letters[1]) == 1 and ord(letters[0]) + 1 == ord(letters[1])


def _lead_ins(found: list[Paragraph]) -> list[tuple[int, ...]]:
    """For an item, the paragraph before its list and the items that hold it. Otherwise, one that ends in a colon."""
    chains: list[tuple[int, ...]] = []
    opening: tuple[int, ...] = ()
    holders: list[tuple[tuple[float, str], int]] = []
    for index, paragraph in enumerate(found):
        above = found[index - 1] if index else None
        announced = above is not None and above.kind not in (*HEADINGS, *ROWS) and above.keys[-1] == ":"
        if paragraph.kind == "note":
            chains.append(())
        elif paragraph.kind == "item":
            if not holders:
                opening = (index - 1,) if above and above.kind == "paragraph" else ()
            if paragraph.label or not holders:
                styles = [style for style, _ in holders]
                style = _style(paragraph, [found[at].label for _, at in holders])
                kept = styles.index(style) if style in styles else sum(level <= style[0] for level, _ in styles)
                holders = [*holders[: min(kept, _DEEPEST)], (style, index)]
                chains.append((*opening, *(at for _, at in holders[:-1])))
            else:  # A further paragraph of an item.
                holders = [holder for holder in holders if holder[0][0] <= paragraph.level] or holders[:1]
                chains.append((*opening, *(at for _, at in holders)))
        elif paragraph.kind in ROWS and above and above.kind in ROWS and above.table == paragraph.table:
            chains.append(chains[-1])
        else:
            introduced = announced and paragraph.kind not in HEADINGS
            chains.append((*chains[-1][-_DEEPEST:], index - 1) if introduced else ())
            holders = holders if introduced and paragraph.kind == "code" else []
    return chains


def _table_heads(found: list[Paragraph]) -> list[list[_Head]]:
    """For a row: its table's headers, the row of one cell above it, and what its blank first cells repeat."""
    heads: list[list[_Head]] = []
    for (is_table, _), group in groupby(found, lambda paragraph: (paragraph.kind in ROWS, paragraph.table)):
        headers: list[_Head] = []
        band: list[_Head] = []
        filled: dict[int, _Head] = {}
        for row in group:
            index, cells = len(heads), cells_of(row) if is_table else []
            blank = next((column for column, cell in enumerate(cells) if cell), 0)
            repeated = [filled[column] for column in range(blank) if column in filled]
            heads.append([*headers, *(band if cells[1:] else ()), *repeated])
            if row.kind == "header":
                headers = [*headers[-_DEEPEST:], ("table header", index, row.keys)]
            elif len(cells) == 1:
                band, filled = [("row heading", index, row.keys)], {}
            else:
                filled |= {column: ("row heading", index, cell) for column, cell in enumerate(cells) if cell}
    return heads


def setting_changes(old: Outline, x: int, new: Outline, y: int) -> Iterator[str]:
    """In sentences, how the setting of one paragraph differs from that of another."""
    for role in dict.fromkeys(governor.role for governor in (*old.settings[x], *new.settings[y])):
        before, after = ([one for one in own if one.role == role] for own in (old.settings[x], new.settings[y]))
        if [one.key for one in before] != [one.key for one in after]:
            was, now = _named(old, before, after), _named(new, after, before)
            if not was and not now:  # Only their order differs.
                was, now = _named(old, before, []), _named(new, after, [])
            if was and now:
                yield f"Its {role} was {was}, and is now {now}."
            else:
                yield f"It no longer has the {role} {was}." if was else f"It now has the {role} {now}."


def _named(outline: Outline, governors: list[Governor], but: list[Governor]) -> str:
    shared = {one.key for one in but}
    return " › ".join(f"“{shorten(outline.text(one.index), 200)}”" for one in governors if one.key not in shared)
