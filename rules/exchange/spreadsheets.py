"""Cases as CSV or XLSX. The folder around the table is a draft that holds everything else."""

import csv
import io
from collections.abc import Iterator
from datetime import date
from typing import Any

import msgspec

from rules.batching import batched
from rules.citation import Citation, read_citations
from rules.contract.dates import ISO_DATE
from rules.contract.numbers import FLOAT_DIGITS
from rules.documents.extract import extract
from rules.documents.passages import locate
from rules.errors import InputError, quoted
from rules.exchange.as_stored import BATCH, decode
from rules.exchange.drafts import FILE_NAME, as_yaml, frame_data, source_files
from rules.exchange.export import Account, Contents, Settings, Subject
from rules.exchange.rows import NUMERAL, Row, Rows
from rules.tables.sheets import MAX_COLUMNS, MAX_ROWS, column_letters

MAX_CSV_CELL, MAX_XLSX_CELL = 130_000, 32_767 // 2  # Excel counts some characters twice.
_FIRST_TRUE_DAY = "1900-03-01"  # Excel counts a 29 February 1900 that never was.
_TOO_LONG = f"cases with a cell that is too long, which are in {FILE_NAME} instead"


class _Folder:
    def __init__(self, subject: Subject, account: Account, *, guarded: bool) -> None:
        self.subject, self.account, self.rows = subject, account, Rows(subject, guarded=guarded)
        self.records = [record.to_data(subject.rulebook.contract) for record in subject.rules]
        if len(self.rows.headings) > MAX_COLUMNS:
            raise InputError(f"the table would have more than the limit of {MAX_COLUMNS:,} columns")
        for record in subject.rules:
            account.leave_out(record.id, f"records that are not cases, which are in {FILE_NAME} and not in the table")
        account.carried = len(self.records)

    def fitting(self, longest: int) -> Iterator[Row]:
        for row, line in self.rows:
            self.account.carried += 1
            if len("".join(row)) <= longest or max(map(len, row)) <= longest:  # The first is quicker to tell.
                yield row
            else:
                self.records.append(decode(line))
                self.account.leave_out(self.records[-1]["id"], _TOO_LONG)

    def around(self, table: str) -> Contents:
        paths, files = source_files(self.subject.frame)
        return {FILE_NAME: self._yaml(table, paths, files)} | {path: [content] for path, content in files.items()}

    def _yaml(self, table: str, paths: dict[str, str], files: dict[str, bytes]) -> Iterator[bytes]:
        oracle = self.subject.frame
        for name in paths.keys() - oracle.originals.keys():
            self._note_what_changes(name, files[paths[name]])
        yield as_yaml(frame_data(oracle, paths) | {"tables": [table], "records": self.records}).encode()

    def _note_what_changes(self, name: str, content: bytes) -> None:
        """A release holds only a source's text, without the numbers of its lists that a quote may include."""
        rulebook, again = self.subject.rulebook, extract("source.txt", content)
        if again.digest != rulebook.sources[name].digest:
            self.account.notes.append(
                f"As plain text, {quoted(name)} is spaced otherwise, so the folder's hash differs."
            )
        cited: list[Citation] = [each for text in self.rows.cited for each in read_citations(msgspec.json.decode(text))]
        cited += [each for record in self.subject.rules for each in record.cites]
        cited += [each for field in rulebook.contract.fields for each in rulebook.contract.citations(field)]
        for citation in dict.fromkeys(each for each in cited if each.source == name):
            try:
                locate(citation, {name: again})
            except InputError:
                advice = f"put the original of {quoted(name)} in the place of its text before importing the folder"
                self.account.notes.append(f"{quoted(citation.quote)} is quoted as it is printed; {advice}.")
                return


def write_csv(subject: Subject, settings: Settings, account: Account) -> Contents:
    folder = _Folder(subject, account, guarded=True)

    def text_of(rows: list[Row]) -> str:
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        return text.getvalue()

    def pieces() -> Iterator[bytes]:
        yield text_of([folder.rows.headings]).encode("utf-8-sig")  # Without the mark, Excel garbles accents.
        yield from (text_of(rows).encode() for rows in batched(folder.fitting(MAX_CSV_CELL), BATCH))

    return {"cases.csv": pieces()} | folder.around("cases.csv")


def _typed(text: str, kind: str) -> Any:
    """As a number, truth or date where a workbook would keep it exactly."""
    if kind in ("integer", "number") and NUMERAL.fullmatch(text) and sum(map(str.isdigit, text)) <= FLOAT_DIGITS:
        return float(text) if "." in text else int(text)
    if kind == "boolean" and text in ("true", "false"):
        return text == "true"
    if kind == "date" and ISO_DATE.fullmatch(text) and text >= _FIRST_TRUE_DAY:
        try:
            return date.fromisoformat(text)
        except ValueError:  # A case that must be refused may give such a day.
            return text
    return text


def write_xlsx(subject: Subject, settings: Settings, account: Account) -> Contents:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    folder, book = _Folder(subject, account, guarded=False), Workbook(write_only=True)
    sheet, headings, fields = book.create_sheet("All cases"), folder.rows.headings, folder.rows.fields
    kinds = [fields[heading].type if heading in fields else "text" for heading in headings]

    def cell(text: str, kind: str) -> Any:
        value = _typed(text, kind)
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        made = WriteOnlyCell(sheet, value)
        made.data_type = "s"  # Or text that starts with = would be saved as a formula.
        if kind in ("text", "choice") and not value[0].isalpha():
            made.number_format = "@"  # It then stays text when somebody edits it.
        return made

    sheet.freeze_panes = "A2"
    for at, heading in enumerate(headings):
        wide = heading in ("id", "because", "quote")
        sheet.column_dimensions[column_letters(at)].width = 36 if wide else min(max(len(heading) + 4, 12), 45)
    first = [cell(heading, "") for heading in headings]
    for each in first:
        each.font = Font(bold=True)
    sheet.append(first)
    for number, row in enumerate(folder.fitting(MAX_XLSX_CELL), 2):
        if number > MAX_ROWS:
            raise InputError(f"a sheet holds at most {MAX_ROWS:,} rows; export CSV instead")
        sheet.append(list(map(cell, row, kinds)))
    book.save(content := io.BytesIO())
    return {"cases.xlsx": [content.getvalue()]} | folder.around("cases.xlsx")
