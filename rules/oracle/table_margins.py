"""Rows that stand with a table but are not cases: a second header, and notes or totals at the foot."""

import re

from rules.errors import Problem, quoted
from rules.oracle.table_columns import Columns, Headings
from rules.tables.conversions import names_other_unit
from rules.tables.headers import plain
from rules.tables.sheets import Row

MAX_FOOTER_ROWS = 20
DASHES = ("-", "–", "—")
_BRACKETED = re.compile(r"\(\D.*\)|\[[^\d\"{\[\]].*\]")
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|mean|average|count)( \(.*\))?:?$|# ", re.IGNORECASE)
_VALUE = re.compile(r"[-+($€£]*[\d.]|(true|false|yes|no|y|n|unknown|none)$", re.IGNORECASE)


def filled(cells: list[str]) -> list[str]:
    """A merged cell counts once."""
    return list(dict.fromkeys(filter(None, map(str.strip, cells))))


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


def is_bracketed(cells: list[str]) -> bool:
    return all(_BRACKETED.fullmatch(cell) or cell in DASHES for cell in filled(cells))


class Margins:
    """`rows` holds the numbers of those that are skipped, with a warning, if they cannot be read as cases."""

    def __init__(self, columns: Columns, headings: Headings) -> None:
        self.columns, self.headings, rows = columns, headings, columns.grid.rows
        self.second_header = dict(row for row in rows[:1] if self._is_second_header(row[1]))
        candidates = self.second_header | dict(rows[footer_start(rows, len(columns.index)) :])
        self.rows = {number for number, cells in candidates.items() if not self._holds_a_choice(cells)}

    def _under(self, cells: list[str]) -> dict[str, str]:
        return {name: cells[at].strip() for name, at in self.columns.index.items() if at < len(cells)}

    def _is_second_header(self, cells: list[str]) -> bool:
        """Remarks in brackets, the fields' other names, or units under the numbers with nothing under the rest."""
        fields, under = self.columns.fields, self._under(cells)
        written = {name: cell for name, cell in under.items() if cell and not is_bracketed([cell])}
        numbers = {name for name in written if name in fields and fields[name].is_numeric}
        sparse = len(written) < len(self.columns.index)
        return any(under.values()) and all(
            self.headings.targets.get(plain(cell)) == name
            or (name in numbers and (cell == fields[name].unit or (sparse and not re.search(r"^\W*\d|\d$", cell))))
            for name, cell in written.items()
        )

    def _holds_a_choice(self, cells: list[str]) -> bool:
        """One that is spelt right shows that a sparse row was meant as a case."""
        fields = self.columns.fields
        return any(
            plain(cell) in map(plain, fields[name].choices)
            for name, cell in self._under(cells).items()
            if cell and name in fields
        )

    def unit_clashes(self, number: int) -> list[Problem]:
        fields = self.columns.fields
        return [
            Problem(f"this says {quoted(cell)}, but the field is in {fields[name].unit}", (name,))
            for name, cell in self._under(self.second_header.get(number, [])).items()
            if name in fields and name not in self.columns.unit_index and cell not in DASHES
            if self.headings.targets.get(plain(cell)) != name
            and names_other_unit(f"({cell.strip('()[]')})", fields[name])
        ]
