"""Tables in a web page, which many systems export under the name of an Excel file."""

from html.parser import HTMLParser

from rules.errors import InputError
from rules.tables.sheets import MAX_COLUMNS, Allowance, Sheet, Span, read_position

# For each tag or comment that never ends, the parser reads all that follows it.
MAX_TAG, MAX_UNENDED = 5_000_000, 10
_CHUNK = 1_000_000


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.allowance = Allowance()
        self.sheets: list[Sheet] = []
        self.number, self.column, self.cell_column = 0, 0, 0
        self.cells: list[str] = []
        self.lines: list[list[str]] | None = None
        self.unended: int | None = None  # Counted once the text has run out.
        self.spans: list[Span] = []
        self.covered_until: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.end_table()
            self.sheets.append(self.allowance.new_sheet(f"Table {len(self.sheets) + 1}"))
        elif tag == "tr":
            self.end_row()
            self.number += 1
        elif tag in ("td", "th") and self.sheets:
            self.end_cell()
            self.start_cell({name: read_position(value) for name, value in attrs if value and value.isdecimal()})
        elif tag == "br" and self.lines is not None:
            self.lines.append([])

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self.end_cell()

    def handle_data(self, data: str) -> None:
        if self.unended is not None and data.startswith("<"):
            self.unended += 1
            if self.unended > MAX_UNENDED:
                raise InputError(f"a tag or comment never ends, more often than the limit of {MAX_UNENDED} times")
        if self.lines is not None:
            self.lines[-1].append(data)

    def start_cell(self, counts: dict[str, int]) -> None:
        while self.covered_until.get(self.column, -1) >= self.number:
            self.allowance.spend(1)
            self.column += 1
        rows, columns = counts.get("rowspan") or 1, min(counts.get("colspan") or 1, MAX_COLUMNS)
        if rows * columns > 1:
            self.allowance.spend(columns)
            self.spans.append((self.number, self.number + rows - 1, self.column, self.column + columns - 1))
            self.covered_until |= dict.fromkeys(range(self.column, self.column + columns), self.number + rows - 1)
        self.lines, self.cell_column, self.column = [[]], self.column, self.column + columns

    def end_cell(self) -> None:
        if self.lines and (cell := "\n".join(" ".join("".join(line).split()) for line in self.lines).strip()):
            self.sheets[-1].put(self.cells, self.number, self.cell_column, cell)
        self.lines = None

    def end_row(self) -> None:
        self.end_cell()
        if self.cells:
            self.sheets[-1].add(self.number, self.cells)
        self.cells, self.column = [], 0

    def end_table(self) -> None:
        self.end_row()
        if self.sheets:
            self.sheets[-1].merge(self.spans)
        self.number, self.spans, self.covered_until = 0, [], {}


def read_html(text: str) -> list[Sheet]:
    tables = _Tables()
    for start in range(0, len(text), _CHUNK):
        tables.feed(text[start : start + _CHUNK])
        if len(tables.rawdata) > MAX_TAG:
            raise InputError(f"a tag or comment never ends, or is longer than the limit of {MAX_TAG:,} characters")
    tables.unended = 0
    tables.close()
    tables.end_table()
    return tables.sheets
