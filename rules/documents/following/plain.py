"""The headings, lists and tables that a text file shows only by how it is typed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.documents.clauses import is_bullet, typed_number

_LINE = re.compile(r"[^\n]+")
_HASHES = re.compile(r"(#{1,6})[ \t]+(.*?)[ \t#]*$")
_RULE = re.compile(r"\s*([-=~*_])\1{2,}\s*$")
_TABLE_RULE = re.compile(r"(?=.*---)[-+=|:\s]+$")
_BAR, _COLUMN_GAP = re.compile(r"\|"), re.compile(r"\t| {3,}")
_CLOSES_A_CLAUSE = re.compile(r"(?:[.:;—]|[;,] (?:and|or))[\"'”’)*_]*$")


class Part(NamedTuple):
    kind: str
    start: int
    end: int
    level: int = 0  # Of an item, how far it is indented.
    cells: tuple[tuple[int, int], ...] = ()


def marker(text: str) -> str:
    """The typed bullet or number that opens a paragraph, if words follow it."""
    first, *rest = text[:80].split(None, 1) or [""]
    if not rest:
        return ""
    if first in ("-", "*", "+", "–"):
        return first
    return first[0] if is_bullet(first[0]) else typed_number(text[:80])


def parts(text: str, start: int, end: int) -> Iterator[Part]:
    """The parts of what stands between two blank lines."""
    lines = list(_LINE.finditer(text, start, end))
    separator = _separator([line[0] for line in lines])
    held: Part | None = None
    for index, line in enumerate(lines):
        typed, indent = line[0].strip(), len(line[0]) - len(line[0].lstrip())
        at, part = line.start() + indent, None
        if not typed:
            continue
        if _RULE.match(typed) or _TABLE_RULE.match(typed):
            if held and held.kind == "paragraph" and index <= 2 and "\n" not in text[held.start : held.end]:
                held = held._replace(kind="heading", level={"=": 1, "-": 2}.get(typed[0], 3))
        elif hashes := _HASHES.match(typed):
            part = Part("heading", at + hashes.start(2), at + hashes.end(2), len(hashes[1]))
        elif separator and separator.search(line[0] if separator is _BAR else typed):
            part = Part("row", at, line.end(), cells=_cells(text, line.start(), line.end(), separator))
        elif marker(typed) and _may_open_an_item(text, held, marker(typed)):
            part = Part("item", at, line.end(), indent)
        elif held and held.kind in ("paragraph", "item"):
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
