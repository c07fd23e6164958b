"""Workbooks in each format, written by other people's libraries."""

import io
import zipfile
from dataclasses import dataclass, field
from datetime import date

import openpyxl
import xlwt
from odf import office, opendocument, style, table, text
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from rules.oracle.files import zipped


@dataclass(frozen=True)
class Formatted:
    number: float
    code: str
    shown: str


@dataclass(frozen=True)
class Error:
    code: str = "#DIV/0!"


@dataclass(frozen=True)
class Page:
    """`merged` holds (top, bottom, left, right), each from 0."""

    rows: list
    name: str = "Sheet1"
    hidden: bool = False
    merged: list = field(default_factory=list)


def _cells(page):
    return [(r, c, value) for r, row in enumerate(page.rows) for c, value in enumerate(row) if value is not None]


def _saved(save):
    buffer = io.BytesIO()
    save(buffer)
    return buffer.getvalue()


def xlsx(*pages, from_1904=False):
    book = openpyxl.Workbook()
    book.remove(book.active)
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    for page in pages:
        sheet = book.create_sheet(page.name)
        sheet.sheet_state = "hidden" if page.hidden else "visible"
        for r, c, value in _cells(page):
            if isinstance(value, Formatted):
                sheet.cell(r + 1, c + 1, value.number).number_format = value.code
            else:
                sheet.cell(r + 1, c + 1, value.code if isinstance(value, Error) else value)
        for top, bottom, left, right in page.merged:
            sheet.merge_cells(start_row=top + 1, end_row=bottom + 1, start_column=left + 1, end_column=right + 1)
    return _saved(book.save)


def xls(*pages, from_1904=False):
    book = xlwt.Workbook()
    book.dates_1904 = from_1904
    for page in pages:
        sheet = book.add_sheet(page.name, cell_overwrite_ok=True)
        sheet.visibility = int(page.hidden)
        for span in page.merged:
            sheet.merge(*span)
        for r, c, value in _cells(page):
            if isinstance(value, Error):
                sheet.row(r).set_cell_error(c, value.code)
            elif isinstance(value, Formatted):
                sheet.write(r, c, value.number, xlwt.easyxf(num_format_str=value.code))
            else:
                sheet.write(
                    r, c, value, xlwt.easyxf(num_format_str="d-mmm-yy" if isinstance(value, date) else "General")
                )
    return _saved(book.save)


def _ods_cell(value, **spans):
    shown, kind = str(value), {"valuetype": "string"}
    if value is None:
        return table.TableCell()
    if isinstance(value, Error):
        shown, kind = value.code, {"valuetype": "string", "formula": "of:=1/0"}
    elif isinstance(value, Formatted):
        shown, kind = value.shown, {"valuetype": "percentage" if "%" in value.code else "float", "value": value.number}
    elif isinstance(value, bool):
        kind = {"valuetype": "boolean", "booleanvalue": str(value).lower()}
    elif isinstance(value, date):
        shown, kind = f"{value:%d/%m/%y}", {"valuetype": "date", "datevalue": value.isoformat()}
    elif isinstance(value, int | float):
        shown, kind = f"{value:g}", {"valuetype": "float", "value": value}
    cell = table.TableCell(**kind, **spans)
    cell.addElement(office.Annotation())
    cell.firstChild.addElement(text.P(text="A comment, which is no part of the cell."))
    cell.addElement(text.P(text=shown))
    return cell


def ods(*pages, from_1904=False):
    document, unseen = opendocument.OpenDocumentSpreadsheet(), style.Style(name="unseen", family="table")
    unseen.addElement(style.TableProperties(display="false"))
    document.automaticstyles.addElement(unseen)
    for page in pages:
        sheet = table.Table(name=page.name, **({"stylename": unseen} if page.hidden else {}))
        spans = {
            (top, left): {"numberrowsspanned": bottom - top + 1, "numbercolumnsspanned": right - left + 1}
            for top, bottom, left, right in page.merged
        }
        for r, values in enumerate(page.rows):
            sheet.addElement(row := table.TableRow())
            for c, value in enumerate(values):
                row.addElement(_ods_cell(value, **spans.get((r, c), {})))
        document.spreadsheet.addElement(sheet)
    return _saved(document.write)


WRITERS = {"xlsx": xlsx, "xls": xls, "ods": ods}


def rewritten(content, part, old, new):
    """The workbook with a change to its XML that no library would make."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode(), 1)})
