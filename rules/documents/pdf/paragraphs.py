"""Lines gathered into paragraphs, across columns and pages, with footnotes set aside."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.documents.clauses import is_bullet, typed_number
from rules.documents.pdf.columns import columns_of
from rules.documents.pdf.shapes import Area, Line, Page, Table, bounds, lines_in, usual_size
from rules.documents.pdf.tables import with_aligned_tables

_ENDED = re.compile(r"[.!?:;。][\"'’”)\]⁰¹²³⁴-⁹, ]*$")
_LISTED = re.compile(r"(?:,|\band|\bor)$")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.|Box|Exhibit) [A-Z]?[0-9]", re.IGNORECASE)
_NOTE_MARK = re.compile(r"[0-9]{1,3}\.?|[*†‡§]+")
_FURTHEST_FLOAT = 6  # Tables, captions and the like that may stand between two halves of a paragraph.


@dataclass
class Column:
    left: float
    right: float
    items: list[Line | Table]
    notes: list[Line]
    turned: bool = False


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    column: Column  # The one in which its last line stands.
    indent: float
    opens_column: bool
    is_note: bool = False

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def face(self) -> str:
        faces = {line.face for line in self.lines}
        return faces.pop() if len(faces) == 1 else ""


def page_columns(page: Page) -> Iterator[Column]:
    lines = lines_in(page.items)
    em = usual_size(lines)
    level_rules = [rule for rule in page.rules if rule.width > rule.height]
    obstacles = [area for area in level_rules[:200] + page.pictures[:50] if not any(map(area.holds_middle_of, lines))]
    for areas in columns_of(page.items + obstacles, em):
        if written := [area for area in areas if area.text]:
            items = list(with_aligned_tables(areas, em))
            left, _, right, _ = bounds(lines_in(items) or written)
            if len(written) == len(page.items) and sum(line.right > right - 3 * em for line in lines_in(items)) < 3:
                # Too few lines are full to show where the margin is.
                right = max(right, page.area.right - (left - page.area.left) - 2 * em)
            split = _notes_start(items, [area for area in areas if not area.text], right - left, em)
            yield Column(left, right, items[:split], lines_in(items[split:]))
    for line in page.turned:
        yield Column(line.left, float("inf"), [line], [], turned=True)


def _notes_start(items: list[Line | Table], rules: list[Area], width: float, em: float) -> int:
    """Footnotes are the small print at a column's foot that opens with a raised mark, or lies under a short rule."""
    start = len(items)
    largest = max([em, *(line.size for line in lines_in(items[:1]))])
    for index, line in reversed(list(enumerate(items))):
        if not isinstance(line, Line) or line.size > 0.95 * largest:
            break
        above = items[index - 1] if index else None
        ruled = above and any(above.bottom + 1 < rule.top < line.top and rule.width < 0.6 * width for rule in rules)
        if line.words[0].raised or (ruled and isinstance(above, Line) and above.size > line.size):
            start = index
    return start


def note_mark(line: Line) -> str:
    first = line.words[0]
    return first.text if len(line.words) > 1 and (first.raised or _NOTE_MARK.fullmatch(first.text)) else ""


def line_spacing(columns: list[Column]) -> dict[float, float]:
    """For each size of type, the usual drop from one line of a paragraph to the next."""
    drops = Counter(
        (above.size, round(drop * 2) / 2)
        for column in columns
        for above, below in pairwise(lines_in(column.items) + column.notes)
        if above.size == below.size and 0 < (drop := below.baseline - above.baseline) < 2.8 * above.size
        if not _ENDED.search(above.text) and not _leaves_room(above, below, column)
    )
    return {size: drop for (size, drop), _ in reversed(drops.most_common())}


def paragraphs_of(columns: list[Column]) -> list[Paragraph | Table]:
    spacing = line_spacing(columns)
    blocks: list[Paragraph | Table] = []
    last_note: Paragraph | None = None
    for column in columns:
        current: Paragraph | None = None
        for index, item in enumerate(column.items):
            if isinstance(item, Table):
                blocks.append(item)
                current = None
            elif current and _runs_on(current, item, column, spacing):
                current.lines.append(item)
            else:
                opens = index == 0 or (index < _FURTHEST_FLOAT * 3 and _is_float(blocks[-1], item))
                current = Paragraph([item], column, item.left - column.left, opens and not column.turned)
                blocks.append(current)
        for line in column.notes:
            if last_note is None or line.words[0].raised or (note_mark(line) and _ENDED.search(last_note.text)):
                last_note = Paragraph([], column, 0, False, is_note=True)
                blocks.append(last_note)
            last_note.lines.append(line)
    return _rejoined(blocks)


def _same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.06 * max(one, other)


def _leaves_room(line: Line, following: Line, column: Column) -> bool:
    """Whether the next word would have fitted, so that the line was ended on purpose."""
    word = following.words[0]
    return column.right - line.right > word.right - word.left + 0.8 * line.size


def _opens_item(line: Line) -> bool:
    return is_bullet(line.words[0].text) or bool(typed_number(line.text))


def _runs_on(paragraph: Paragraph, line: Line, column: Column, spacing: dict[float, float]) -> bool:
    last, em = paragraph.lines[-1], line.size
    before, text = last.text, line.text
    ended, room = bool(_ENDED.search(before)), _leaves_room(last, line, column)
    mid_sentence = not ended and text[0].islower() and not (room and _opens_item(line))
    usual = spacing.get(last.size, 1.35 * em)
    if line.baseline - last.baseline > max(usual * 1.13, usual + 1) or is_bullet(line.words[0].text):
        return False
    if not _same_size(last.size, em):
        return not ended and not room and abs(last.size - em) < 0.25 * em and paragraph.face != "bold"
    if (paragraph.face == "bold") != (line.face == "bold"):
        return mid_sentence or not (ended or room or paragraph.face == "bold")
    if mid_sentence or (paragraph.face == "bold" and not ended and not _opens_item(line)):
        return True
    if _opens_item(line) and (ended or room or (_opens_item(paragraph.lines[0]) and _LISTED.search(before))):
        return False
    shift, opening = line.left - last.left, len(paragraph.lines) == 1
    hangs = opening and _opens_item(last) and any(abs(line.left - word.left) < 2 for word in last.words[1:2])
    if ended and not hangs and (shift > em / 2 or (shift < -em / 2 and not opening)):
        return False
    # A ragged paragraph may leave room in the middle of a sentence.
    ragged = not ended and not opening and last.width > 0.6 * (column.right - column.left) and abs(shift) < 2 * em
    return not room or ragged


def _is_float(block: Paragraph | Table, body: Line) -> bool:
    if isinstance(block, Table) or block.is_note or block.column.turned:
        return True
    return bool(_CAPTION.match(block.lines[0].text)) or block.size < 0.94 * body.size


def _rejoined(blocks: list[Paragraph | Table]) -> list[Paragraph | Table]:
    """Mends each paragraph that the end of a column cut in two. What stood between its halves follows it."""
    kept: list[Paragraph | Table] = []
    for block in blocks:
        if isinstance(block, Paragraph) and block.opens_column and (half := _first_half(kept, block)):
            half.lines += block.lines
            half.column = block.column
        else:
            kept.append(block)
    return kept


def _first_half(kept: list[Paragraph | Table], second: Paragraph) -> Paragraph | None:
    line, floats = second.lines[0], 0
    if _CAPTION.match(line.text) or is_bullet(line.words[0].text):
        return None
    for block in reversed(kept):
        if isinstance(block, Paragraph) and not _is_float(block, line):
            last = block.lines[-1]
            if block.column is second.column or not _same_size(last.size, line.size):
                return None
            if (block.face == "bold") != (second.face == "bold"):
                return None
            ended, room = _ENDED.search(last.text), _leaves_room(last, line, block.column)
            if not ended and line.text[0].islower() and not _opens_item(line):
                return block
            below = last.words[0].page == line.words[0].page and last.baseline < line.baseline
            if room or floats or below or (_opens_item(line) and (ended or _LISTED.search(last.text))):
                return None
            # Where paragraphs open with an indent, a line without one goes on from the sentence before.
            indented = len(block.lines) > 1 and block.indent > line.size / 2 > second.indent
            return block if not ended or (indented and block.lines[0].left > block.lines[1].left) else None
        floats += isinstance(block, Table) or not (block.is_note or block.column.turned)
        if floats > _FURTHEST_FLOAT:
            break
    return None
