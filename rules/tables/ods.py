"""OpenDocument spreadsheets. A repeat count is never written out unless its cells hold something."""

from datetime import datetime
from functools import lru_cache
from typing import IO

from rules.shapes import MAX_TEXT
from rules.tables.cells import UNCALCULATED, Stored, date_cell, error_cell, plain_number, truth_cell
from rules.tables.package import Attributes, Walker
from rules.tables.sheets import Allowance, Sheet, Span, read_position

_CELLS = ("table-cell", "covered-table-cell")
_ASIDES = ("annotation", "frame", "custom-shape", "shapes", "dde-link")  # Their text is no cell's.
_BREAKS = {"tab": "\t", "line-break": "\n"}


def _count(attributes: Attributes, name: str) -> int:
    return max(read_position(attributes[name]), 1) if name in attributes else 1


class _Tables(Walker):
    def __init__(self) -> None:
        self.allowance = Allowance()
        self.sheets: list[Sheet] = []
        self.style, self.hidden_styles = "", set[str]()
        self.number, self.column, self.asides, self.paragraphs = 1, 0, 0, 0
        self.cells: list[str] = []
        self.parts: list[str] = []
        self.row: Attributes = {}
        self.cell: Attributes = {}
        self.spans: list[Span] = []
        self.plain_number = lru_cache(maxsize=100_000)(plain_number)

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.asides or tag in _ASIDES:
            self.asides += 1
            self.text = None
        elif tag in _CELLS:
            self.cell, self.parts, self.paragraphs = attributes, [], 0
        elif tag == "p":
            self.parts += ["\n"] if self.paragraphs else []
            self.text, self.paragraphs = self.parts, self.paragraphs + 1
        elif tag == "s":
            self.allowance.spend(spaces := min(_count(attributes, "text:c"), MAX_TEXT + 1))
            self.parts.append(" " * spaces)
        elif tag in _BREAKS:
            self.parts.append(_BREAKS[tag])
        elif tag == "table-row":
            self.row, self.cells, self.column = attributes, [], 0
        elif tag == "table":
            hidden = attributes.get("table:style-name") in self.hidden_styles
            self.sheets.append(self.allowance.new_sheet(attributes.get("table:name", ""), hidden=hidden))
            self.number, self.spans = 1, []
        elif tag == "style":
            self.style = attributes.get("style:name", "")
        elif tag == "table-properties" and attributes.get("table:display") == "false":
            self.hidden_styles.add(self.style)

    def end(self, tag: str) -> None:
        if self.asides:
            self.asides -= 1
        elif tag == "p":
            self.text = None
        elif tag in _CELLS:
            times = _count(self.cell, "table:number-columns-repeated")
            if tag == "table-cell" and (cell := self._cell()):
                self.sheets[-1].put(self.cells, self.number, self.column, cell, times)
                self._note_span()
            self.column += times
        elif tag == "table-row":
            times, hidden = _count(self.row, "table:number-rows-repeated"), self.row.get("table:visibility", "visible")
            self.sheets[-1].add(self.number, self.cells, times, hidden=hidden != "visible")
            self.number += times
        elif tag == "table":
            self.sheets[-1].merge(self.spans)

    def _note_span(self) -> None:
        rows, columns = (_count(self.cell, f"table:number-{side}-spanned") for side in ("rows", "columns"))
        if rows * columns > 1:
            self.spans.append((self.number, self.number + rows - 1, self.column, self.column + columns - 1))

    def _cell(self) -> str:
        cell, shown = self.cell, "".join(self.parts)
        kind = cell.get("office:value-type", "")
        # Only LibreOffice marks an error as one.
        if cell.get("calcext:value-type") == "error" or ("table:formula" in cell and shown.startswith(("#", "Err:"))):
            return error_cell(shown)
        if kind in ("float", "currency", "percentage") and "office:value" in cell:
            return self.plain_number(float(cell["office:value"]), percent=kind == "percentage", shown=shown)
        if kind == "date":
            return date_cell(datetime.fromisoformat(cell["office:date-value"]).replace(tzinfo=None))
        if kind == "time":
            return Stored(shown or cell["office:time-value"], "date", shown or cell["office:time-value"])
        if kind == "boolean":
            return truth_cell(cell.get("office:boolean-value") in ("true", "1"))
        if "table:formula" in cell and kind != "string" and not self.paragraphs:
            return UNCALCULATED
        return shown or cell.get("office:string-value", "")


def read_ods(stream: IO[bytes]) -> list[Sheet]:
    tables = _Tables()
    tables.walk(stream)
    return tables.sheets
