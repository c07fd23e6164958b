"""A blank table for a contract, to be filled in and read back."""

import csv
import io
from typing import Any

from rules.contract.fields import Field
from rules.contract.values import word_is_state
from rules.language.words import field_words
from rules.oracle.contract import Contract
from rules.oracle.table_columns import Headings
from rules.oracle.table_joins import MAX_SHEET_NAME
from rules.oracle.table_spec import SPECIAL_COLUMNS, is_joinable, joined_fields
from rules.tables.sheets import column_letters
from rules.wording import escaped

PREPARED_ROWS = 10_000
_GUIDE, _CASES, _LISTS = "How to fill it in", "All cases", "Drop-down lists"
_SPECIAL = {
    "id": "A name for the case. It may be blank, unless another sheet has rows for the case.",
    "because": "Why the source requires this answer. One reason can be given for all rows instead.",
    "quote": "The source's own words, copied exactly. One passage can be given for all rows instead.",
}


def _headings(fields: dict[str, Field]) -> dict[str, str]:
    """A label, where it leads back to its field and no spreadsheet could take it for a formula."""
    known, headings = Headings(fields, SPECIAL_COLUMNS, {}), {}
    for name, field in fields.items():
        title = field.title(name) + (f" ({field.unit})" if field.unit else "")
        safe = title[0].isalpha() and title.isprintable() and known.target(title) == name
        headings[name] = title if safe and title.lower() not in SPECIAL_COLUMNS else name
    return headings


def _columns(contract: Contract) -> list[tuple[str, Field | None]]:
    fields = contract.fields
    own = [(heading, fields[name]) for name, heading in _headings(fields).items()]
    first, last = ([(name, None) for name in names if name not in fields] for names in (["id"], ["because", "quote"]))
    return [*first, *own, *last]


def csv_template(contract: Contract) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(heading for heading, _ in _columns(contract))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _options(field: Field) -> list[str]:
    values = ["yes", "no"] if field.type == "boolean" else list(field.choices)
    states = {"unknown": field.may_be_unknown, "none": field.may_be_none}
    return values and values + [word for word, allowed in states.items() if allowed and word_is_state(field, word)]


def _put(sheet: Any, row: int, column: int, text: str) -> Any:
    cell = sheet.cell(row, column, escaped(text)[:30_000])
    cell.data_type, cell.number_format = "s", "@"  # Or text that starts with = would be saved as a formula.
    return cell


class _Workbook:
    def __init__(self) -> None:
        from openpyxl import Workbook

        self.book: Any = Workbook()
        self.book.remove(self.book.worksheets[0])
        self.lists: list[list[str]] = []

    def add_table(self, title: str, columns: list[tuple[str, Field | None]]) -> None:
        from openpyxl.styles import Font
        from openpyxl.worksheet.datavalidation import DataValidation

        sheet = self.book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for at, (heading, field) in enumerate(columns):
            letters, kind = column_letters(at), field.type if field else "text"
            _put(sheet, 1, at + 1, heading).font = Font(bold=True)
            sheet.column_dimensions[letters].width = min(max(len(heading) + 4, 14), 45)
            # Formatted as text, a column keeps 007 and 1-2 as they are typed.
            formats = {"text": "@", "choice": "@", "date": "yyyy-mm-dd"}
            sheet.column_dimensions[letters].number_format = formats.get(kind, "General")
            if field and (options := _options(field)):
                source = column_letters(len(self.lists))
                self.lists.append(options)
                formula = f"'{_LISTS}'!${source}$1:${source}${len(options)}"
                rule = DataValidation("list", formula, allow_blank=True, showErrorMessage=True, errorStyle="warning")
                rule.add(f"{letters}2:{letters}{PREPARED_ROWS}")
                sheet.add_data_validation(rule)

    def add_guide(self, lines: list[tuple[str, str]]) -> None:
        sheet = self.book.create_sheet(_GUIDE)
        sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 32, 120
        for row, (subject, advice) in enumerate(lines, 1):
            _put(sheet, row, 1, f"{subject}:")  # With its colon, it is not taken for a heading.
            _put(sheet, row, 2, advice)

    def saved(self) -> bytes:
        sheet = self.book.create_sheet(_LISTS)
        sheet.sheet_state = "hidden"
        for column, options in enumerate(self.lists, 1):
            for row, option in enumerate(options, 1):
                _put(sheet, row, column, option)
        buffer = io.BytesIO()
        self.book.save(buffer)
        return buffer.getvalue()


def _advice(name: str, field: Field, *, output: bool) -> str:
    holds = field_words(field)
    parts = [field.meaning, f"{holds[0].upper()}{holds[1:]}."]
    if is_joinable(field):
        parts.append(
            f"Leave this blank, and fill in the sheet “{name[:MAX_SHEET_NAME]}”, with the case's id on each row."
        )
        parts.append("Write empty here for a list with no items." * (field.type == "list"))
    elif output or field.may_be_unknown:
        parts.append("Leave it blank for a reviewer to answer." if output else "A blank means unknown.")
    return " ".join(filter(None, parts))


def xlsx_template(contract: Contract) -> bytes:
    workbook, fields = _Workbook(), contract.fields
    workbook.add_table(_CASES, _columns(contract))
    for name, field in fields.items():
        if is_joinable(field):
            parts = joined_fields(name, field)
            columns = [(heading, parts[part]) for part, heading in _headings(parts).items()]
            workbook.add_table(name[:MAX_SHEET_NAME], [("case id", None), *columns])
    lines = [
        (fields[name].title(name), _advice(name, fields[name], output=name in contract.outputs)) for name in fields
    ]
    workbook.add_guide(lines + [line for line in _SPECIAL.items() if line[0] not in fields])
    return workbook.saved()
