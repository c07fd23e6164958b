"""The binary format of Excel up to 2003."""

import io
import struct
from functools import lru_cache
from typing import Any

from rules.errors import InputError
from rules.tables.cells import EPOCH_1900, EPOCH_1904, error_cell, number_cell, truth_cell
from rules.tables.sheets import Allowance, Sheet

_FOLDER = 1
_PASSWORD = "the workbook has a password; save a copy with none"


def read_xls(content: bytes) -> list[Sheet]:
    import xlrd  # type: ignore[import-untyped]

    if "EncryptedPackage".encode("utf-16-le") in content:  # An XLSX with a password is wrapped in the old format.
        raise InputError(_PASSWORD)
    try:
        _check_for_circles(content)
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
        )
        allowance = Allowance()
        return [_sheet(book, index, allowance) for index in range(book.nsheets)]
    except InputError:
        raise
    except Exception as error:  # On a damaged file, xlrd raises whatever it happens to run into.
        if "encrypted" in str(error):
            raise InputError(_PASSWORD) from None
        raise InputError("this is a damaged workbook, or an Office file of another kind; save it as XLSX") from None


def _check_for_circles(content: bytes) -> None:
    """xlrd follows a chain of short sectors, or the tree of names, for ever if it leads back into itself."""
    from xlrd.compdoc import CompDoc  # type: ignore[import-untyped]

    class Checked(CompDoc):
        def _get_stream(
            self, memory: bytes, base: int, chain: list[int], size: int, at: int, *rest: Any, **named: Any
        ) -> bytes:
            sector, visited = at, set()
            while sector >= 0 and sector not in visited:
                visited.add(sector)
                sector = chain[sector]
            if sector >= 0:
                raise ValueError("a chain of sectors goes round in a circle")
            stream: bytes = super()._get_stream(memory, base, chain, size, at, *rest, **named)
            if named.get("name") == "directory":
                _check_tree(stream)
            return stream

    document = Checked(content, logfile=io.StringIO())
    any(document.locate_named_stream(name)[0] for name in ("Workbook", "Book"))


def _check_tree(directory: bytes) -> None:
    """Each entry has its kind, then the entries to its left, to its right and inside it."""
    entries = list(struct.iter_unpack("<66xBx3i48x", directory))
    waiting, visited = [entries[0][3]], set()
    while waiting:
        if (number := waiting.pop()) in visited:
            raise ValueError("an entry is listed twice")
        if number >= 0:
            visited.add(number)
            kind, left, right, inside = entries[number]
            waiting += [left, right, inside if kind == _FOLDER else -1]


def _sheet(book: Any, index: int, allowance: Allowance) -> Sheet:
    import xlrd

    source = book.sheet_by_index(index)
    sheet = allowance.new_sheet(source.name, hidden=bool(source.visibility))
    sheet.epoch = EPOCH_1904 if book.datemode else EPOCH_1900

    @lru_cache(maxsize=100_000)
    def cell(kind: int, value: Any, style: int) -> str:
        if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            code = getattr(book.format_map.get(book.xf_list[style].format_key), "format_str", None)
            return number_cell(value, code or ("yyyy" if kind == xlrd.XL_CELL_DATE else ""), sheet.epoch)
        if kind == xlrd.XL_CELL_ERROR:
            return error_cell(xlrd.error_text_from_code.get(value, "#N/A"))
        return truth_cell(value) if kind == xlrd.XL_CELL_BOOLEAN else str(value).replace("\r\n", "\n")

    for row in range(source.nrows):
        allowance.spend(source.row_len(row))
        cells = [cell(each.ctype, each.value, each.xf_index) for each in source.row(row)]
        allowance.spend_text(sum(map(len, cells)))
        sheet.add(row + 1, cells, hidden=row in source.rowinfo_map and bool(source.rowinfo_map[row].hidden))
    sheet.merge([(top + 1, bottom, left, right - 1) for top, bottom, left, right in source.merged_cells])
    book.unload_sheet(index)
    return sheet
