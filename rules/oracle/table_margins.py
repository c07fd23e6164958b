"""Rows that stand with a table but are not cases: a second header, and notes or totals at the foot."""

import re

from rules.tables.sheets import Row

MAX_FOOTER_ROWS = 20
_BRACKETED = re.compile(r"\(\D.*\)|\[[^\d\"{\[\]].*\]")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average|count)( \(.*\))?:?$|# ", re.IGNORECASE)
_VALUE = re.compile(r"[-+($€£]*[\d.]|(true|false|yes|no|y|n|unknown|none)$", re.IGNORECASE)


def filled(cells: list[str]) -> list[str]:
    """A merged cell counts once."""
    return list(dict.fromkeys(filter(None, map(str.strip, cells))))


def looks_like_second_header(cells: list[str], known: set[str]) -> bool:
    """Remarks in brackets under the headings, or the `known` units and labels of the fields."""
    return all(_BRACKETED.fullmatch(cell) or cell in known for cell in filled(cells))


def looks_like_a_remark(cells: list[str], width: int) -> bool:
    """A total, a comment, or words in a cell or two of a wider table."""
    words = filled(cells)
    if _TOTAL.match(words[0]):
        return True
    return len(words) <= min(2, width // 2) and not any(map(_VALUE.match, words))


def footer_start(rows: list[Row], width: int) -> int:
    """The index from which every row looks like a remark."""
    start = len(rows)
    while start > max(1, len(rows) - MAX_FOOTER_ROWS) and looks_like_a_remark(rows[start - 1][1], width):
        start -= 1
    return start
