"""The headings, lists and tables that a text file shows only by how it is typed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.documents.clauses import is_bullet, typed_number

_LINE = re.compile(r"[^\n]+")
_HASHES = re.compile(r"(#{1,6})[ \t]++(.*[^ \t#]|)[ \t#]*$")
_RULE = re.compile(r"\s*([-=~*_])\1{2,}\s*$")
_TABLE_RULE = re.compile(r"(?=.*---)[-+=|:\s]+$")
_BAR, _COLUMN_GAP = re.compile(r"\|"), re.compile(r"\t| {3,}")
_CLOSES_A_CLAUSE = re.compile(r"(?:[.:;—]|[;,] (?:and|or))[\"'”’)*_]*$")
_CAPTION = re.compile(r"[^\n=<>≤≥|]{0,90}[^\s.,;:!=<>≤≥|\"'”’]")
_MARGIN_NUMBER = re.compile(r"^[ \t]*([0-9]{1,5})(?:[ \t]+|$)(\S?)", re.MULTILINE)
_MOST_CAPTION_WORDS, _LONGEST_WRAPPED_LINE, _LEAST_NUMBERED_LINES = 12, 160, 8


class Part(NamedTuple):
    kind: str
    start: int
    end: int
    level: int = 0  # Of an item, how far it is indented.
    cells: tuple[tuple[int, int], ...] = ()


def marker(text: str) -> str:
    """The typed bullet or number that opens a paragraph, if words follow it."""
    first, *rest = text[:80].split(None, 1) or [""]
    if not rest or (len(first) == 2 and first[0].isupper() and first[1] == "." and rest[0][0].islower()):  # E. coli
        return ""
    if first in ("-", "*", "+", "–"):
        return first
    return first[0] if is_bullet(first[0]) else typed_number(text[:80])


def looks_like_a_heading(typed: str) -> bool:
    opens_well = typed.lstrip("*_")[:1].isupper() or typed[:1].isdigit() or typed[:1] == "§"
    return (
        opens_well
        and bool(_CAPTION.fullmatch(typed.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹*_")))
        and len(typed.split()) <= _MOST_CAPTION_WORDS
    )


def without_line_numbers(text: str) -> str:
    """With spaces in their place. Numbers that count the rows of a table are kept: those start no line mid-sentence."""
    numbers = list(_MARGIN_NUMBER.finditer(text))
    counting = sum(int(number[1]) in (int(above[1]) + 1, 1) for above, number in pairwise(numbers))
    mid_sentence = sum(
        number[2].islower()
        and len(text[above.end() : number.start()].split()) > 4
        and text[number.start() - 2].isalpha()
        for above, number in pairwise(numbers)
    )
    if counting < max(0.9 * len(_LINE.findall(text)) - 1, _LEAST_NUMBERED_LINES) or 3 * mid_sentence < counting:
        return text
    return _MARGIN_NUMBER.sub(lambda number: " " * (len(number[0]) - len(number[2])) + number[2], text)


def is_unwrapped(text: str) -> bool:
    """Whether each line is a paragraph, as when Word saves a document as text."""
    lengths = list(map(len, _LINE.findall(text)))
    return len(lengths) > 3 + 10 * text.count("\n\n") and max(lengths) > _LONGEST_WRAPPED_LINE


def _opens_with_a_heading(lines: list[str]) -> bool:
    """Whether the first line was ended on purpose: the next word starts a sentence, and would have fitted."""
    if len(lines) < 2 or not looks_like_a_heading(lines[0].strip()) or not lines[1].lstrip()[:1].isupper():
        return False
    return len(lines[0]) + len(lines[1].split()[0]) + 10 < max(map(len, lines))


def parts(text: str, start: int, end: int, *, unwrapped: bool) -> Iterator[Part]:
    """The parts of what stands between two blank lines."""
    lines = list(_LINE.finditer(text, start, end))
    separator = _separator([line[0] for line in lines])
    headed = _opens_with_a_heading([line[0] for line in lines])
    held: Part | None = None
    for index, line in enumerate(lines):
        typed, indent = line[0].strip(), len(line[0]) - len(line[0].lstrip())
        at, part = line.start() + indent, None
        if not typed or _RULE.match(typed) or _TABLE_RULE.match(typed):
            if typed and held and held.kind == "paragraph" and index <= 2 and "\n" not in text[held.start : held.end]:
                held = held._replace(kind="heading", level={"=": 1, "-": 2}.get(typed[0], 3))
        elif hashes := _HASHES.match(typed):
            part = Part("heading", at + hashes.start(2), at + hashes.end(2), len(hashes[1]))
        elif separator and separator.search(line[0] if separator is _BAR else typed):
            part = Part("row", at, line.end(), cells=_cells(text, line.start(), line.end(), separator))
        elif marker(typed) and (unwrapped or _may_open_an_item(text, held, marker(typed))):
            part = Part("item", at, line.end(), indent)
        elif unwrapped and "\t" in typed:
            part = Part("row", at, line.end(), cells=_cells(text, line.start(), line.end(), _COLUMN_GAP))
        elif held and held.kind in ("paragraph", "item") and not unwrapped and not (headed and index == 1):
            held = held._replace(end=line.end())
            continue
        else:
            part = Part("paragraph", at, line.end())
        if held:
            yield held
        held = part
    if held:
        yield held


def _may_open_an_item(text: str, held: Part | None, label: str) -> bool:
    """Wrapping can also bring “- 5” or “18.” to the start of a line."""
    if held is None or held.kind not in ("paragraph", "item") or is_bullet(label):
        return True
    if _CLOSES_A_CLAUSE.search(text[max(held.end - 12, held.start) : held.end]):
        return True
    above = marker(text[held.start : held.start + 80]) if held.kind == "item" else ""
    numbers = [re.sub(r"\D", "", one) for one in (above, label)]
    if numbers[1]:
        return int(numbers[1]) == 1 or (bool(numbers[0]) and int(numbers[1]) - int(numbers[0]) == 1)
    return bool(above)


def _separator(lines: list[str]) -> re.Pattern[str] | None:
    """What parts the cells, where most of these lines are rows of a table."""
    filled = [line.strip() for line in lines if not _TABLE_RULE.match(line)]
    for pattern in (_BAR, _COLUMN_GAP):
        rows = [line for line in filled if pattern.search(line) and (pattern is _BAR or not marker(line))]
        if len(rows) >= max(2, len(filled) - 1):
            return pattern
    return None


def _cells(text: str, start: int, end: int, separator: re.Pattern[str]) -> tuple[tuple[int, int], ...]:
    gaps = [found.span() for found in separator.finditer(text, start, end)]
    cells = list(zip([start, *(gap[1] for gap in gaps)], [*(gap[0] for gap in gaps), end], strict=True))
    if separator is _BAR and not text[slice(*cells[0])].strip() and not text[slice(*cells[-1])].strip():
        return tuple(cells[1:-1])
    return tuple(cells)
