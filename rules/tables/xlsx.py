"""XLSX, in its usual and strict forms.

calamine reads an error or an uncalculated formula as a blank, which here would mean unknown, and builds the whole
rectangle of a sparse sheet. openpyxl sees merged cells only by holding every cell, and formulas only in a second pass.
"""

import posixpath
import re
from datetime import datetime
from functools import lru_cache

from rules.errors import InputError
from rules.tables.cells import EPOCH_1900, EPOCH_1904, UNCALCULATED, date_cell, error_cell, number_cell, truth_cell
from rules.tables.package import Attributes, Package, Walker, local_name
from rules.tables.sheets import Allowance, Sheet, Span, read_position

MAX_STYLES = 200_000
WORKBOOK = "xl/workbook.xml"
# The formats that a workbook gives only by number (ECMA-376, 18.8.30), as far as they change what a cell means.
_BUILT_IN = (
    {2: "0.00", 9: "0%", 10: "0.00%"}
    | dict.fromkeys([*range(14, 18), 22, *range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd")
    | dict.fromkeys([*range(18, 22), *range(32, 36), *range(45, 48)], "h:mm:ss")
)
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


def _unescaped(parts: list[str]) -> str:
    text = "".join(parts)
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=2048)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _index(written: str) -> int:
    if (index := int(written)) < 0:  # It would count from the end, and give some other cell's text.
        raise ValueError(written)
    return index


def _place(reference: str) -> tuple[int, int]:
    letters = reference.rstrip("0123456789")
    return read_position(reference[len(letters) :]), _column(letters)


class _Listing(Walker):
    """The attributes of the few elements that matter in a part that describes the workbook."""

    def __init__(self, package: Package, part: str, *tags: str) -> None:
        self.found: dict[str, list[Attributes]] = {tag: [] for tag in tags}
        self.skipping = False
        if part.lower() in package.members:
            self.walk(package.open(part))

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("cellStyleXfs", "dxfs"):  # These reuse the elements of cells' styles.
            self.skipping = True
        elif tag in self.found and not self.skipping:
            self.found[tag].append({local_name(key): value for key, value in attributes.items()})
            if len(self.found[tag]) > MAX_STYLES:
                raise InputError(f"the workbook has more than the limit of {MAX_STYLES:,} styles or parts")

    def end(self, tag: str) -> None:
        self.skipping &= tag not in ("cellStyleXfs", "dxfs")


class _Texts(Walker):
    """Gathers runs of text, without the guides to pronunciation that Japanese workbooks put among them."""

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance
        self.parts: list[str] = []
        self.strings: list[str] = []
        self.phonetic = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.phonetic |= tag == "rPh"
        if tag == "t" and not self.phonetic:
            self.text = self.parts

    def end(self, tag: str) -> None:
        self.text = None
        self.phonetic &= tag != "rPh"
        if tag == "si":
            self.allowance.spend(1)
            self.strings.append(_unescaped(self.parts))
            self.parts = []


class _Cells(_Texts):
    def __init__(self, sheet: Sheet, strings: list[str], formats: list[str]) -> None:
        super().__init__(sheet.allowance)
        self.sheet, self.strings, self.formats = sheet, strings, formats
        self.number, self.column = 0, -1
        self.cells: list[str] = []
        self.attributes: Attributes = {}
        self.hidden = self.has_formula = self.has_value = False
        self.spans: list[Span] = []
        self.number_cell = lru_cache(maxsize=100_000)(self._number_cell)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.column = _column(attributes["r"].rstrip("0123456789")) if "r" in attributes else self.column + 1
            self.attributes, self.parts, self.has_formula, self.has_value = attributes, [], False, False
        elif tag == "v":
            self.text, self.has_value = self.parts, True
        elif tag == "f":
            self.has_formula = True
        elif tag == "row":
            self.number, self.column, self.cells = read_position(attributes.get("r", self.number + 1)), -1, []
            self.hidden = attributes.get("hidden") in ("1", "true")
        elif tag == "mergeCell":
            self.allowance.spend(10)
            first, _, last = attributes["ref"].partition(":")
            (top, left), (bottom, right) = _place(first), _place(last or first)
            self.spans.append((top, bottom, left, right))
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if tag == "c":
            if cell := self._cell():
                self.sheet.put(self.cells, self.number, self.column, cell)
        elif tag == "row":
            self.sheet.add(self.number, self.cells, hidden=self.hidden)
        else:
            super().end(tag)

    def _cell(self) -> str:
        kind, written = self.attributes.get("t", "n"), "".join(self.parts)
        if not written:
            return UNCALCULATED if self.has_formula and not (kind == "str" and self.has_value) else ""
        if kind == "n":
            return self.number_cell(written, self.attributes.get("s", "0"))
        if kind == "s":
            return self.strings[_index(written)]
        if kind == "b":
            return truth_cell(written in ("1", "true"))
        if kind == "d" and written[4:5] == "-":
            return date_cell(datetime.fromisoformat(written).replace(tzinfo=None))
        return error_cell(written) if kind == "e" else _unescaped(self.parts)

    def _number_cell(self, written: str, style: str) -> str:
        number_format = self.formats[int(style)] if 0 <= int(style) < len(self.formats) else ""
        return number_cell(float(written), number_format, self.sheet.epoch)


def _number_formats(package: Package, part: str) -> list[str]:
    styles = _Listing(package, part, "numFmt", "xf").found
    codes = _BUILT_IN | {int(entry["numFmtId"]): entry.get("formatCode", "") for entry in styles["numFmt"]}
    return [codes.get(int(style.get("numFmtId", 0)), "") for style in styles["xf"]]


def read_xlsx(package: Package) -> list[Sheet]:
    links = _Listing(package, "xl/_rels/workbook.xml.rels", "Relationship").found["Relationship"]
    paths = {link["Id"]: posixpath.normpath(posixpath.join("/xl", link["Target"])).lstrip("/") for link in links}
    kinds = {link["Id"]: posixpath.basename(link["Type"]) for link in links}
    parts = {kind: paths[key] for key, kind in kinds.items()}
    book, allowance = _Listing(package, WORKBOOK, "sheet", "workbookPr").found, Allowance()
    texts, formats = _Texts(allowance), _number_formats(package, parts.get("styles", ""))
    if parts.get("sharedStrings", "").lower() in package.members:
        texts.walk(package.open(parts["sharedStrings"]))
    from_1904 = any(entry.get("date1904") in ("1", "true") for entry in book["workbookPr"])
    sheets = []
    for path, entry in {paths[e["id"]]: e for e in book["sheet"] if kinds.get(e["id"]) == "worksheet"}.items():
        sheet = allowance.new_sheet(entry["name"], hidden=entry.get("state", "visible") != "visible")
        sheet.epoch = EPOCH_1904 if from_1904 else EPOCH_1900
        cells = _Cells(sheet, texts.strings, formats)
        cells.walk(package.open(path))
        sheet.merge(cells.spans)
        sheets.append(sheet)
    return sheets
