"""Lookup tables and sets of codes: typed in rows, pasted from a spreadsheet, or uploaded."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from oracle_review.records.building.field_rows import FieldRows, put_field
from oracle_review.records.building.parts import Part, Sheet, remover, run, said
from oracle_review.records.building.values import BLANK, ValueBox, put_value, typed_number
from oracle_review.web.pages import read_upload
from rules.contract.fields import Field, read_field
from rules.contract.values import read_value
from rules.errors import InputError, Problems, quoted
from rules.language.scope import Codes, Table
from rules.language.words import field_words
from rules.oracle.grid import read_pairs

MAX_ENTRIES = 20_000
MAX_BYTES = 1_500_000  # All of it travels with every post, which Django caps at 2.5 MB.
MAX_TABLE_ROWS = 30
_HEADING = re.compile(r"(?:[a-z0-9-]+[ _])?(?:code|key)|codes", re.IGNORECASE)
_PASTING = "Copy two columns from a spreadsheet, or type one to a line, as in “{}”."
Pair = tuple[str, str]


def _as_text(pairs: Iterable[Pair]) -> str:
    written = io.StringIO()
    csv.writer(written, delimiter="\t", lineterminator="\n").writerows(pairs)
    return written.getvalue()


def _pairs_in(text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    problems = Problems()
    try:
        lines = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        raise InputError("a quotation mark is out of place, or never closed") from None
    for number, cells in enumerate(lines, 1):
        is_typed = len(cells) == 1
        key, value, *rest = [cell.strip() for cell in [*(cells[0].split(": ", 1) if is_typed else cells), "", ""]]
        if (not key and not value) or (number == 1 and _HEADING.fullmatch(key) and " " not in key):
            continue
        with problems.at(f"line {number}"):
            if not key or any(rest):
                raise InputError("expected one or two columns, with something in the first")
            if is_typed and not value and re.search("[,;]", key):
                raise InputError(f"is {quoted(key)} one entry or several? Put each on its own line, or add a label")
            if pairs.setdefault(key, value) != value:
                raise InputError(f"{quoted(key)} is listed above as {quoted(pairs[key])}")
    problems.raise_any()
    return pairs


def _is_too_long(text: str) -> bool:
    return len(text.encode()) > MAX_BYTES or text.count("\n") > MAX_ENTRIES


class _Pasted:
    """A box of pairs, to which an uploaded file is added."""

    def __init__(self, sheet: Sheet, name: str, label: str, example: str, upload: UploadedFile | None) -> None:
        self.sheet = sheet
        self.file = Part("file", f"{name}-file", "Or take them from a file", labelled=True, redraws=True)
        self.file.hint = "A spreadsheet or CSV file, with two columns."
        if upload:
            with sheet.faults_at(self.file, at_once=True):
                added = _as_text(read_pairs(read_upload(upload)))
                if _is_too_long(joined := "\n".join(filter(None, [sheet.text(name), added]))):
                    raise InputError(f"the limit here is {MAX_ENTRIES:,} lines, and {MAX_BYTES / 1e6} MB")
                sheet[name] = joined
        self.box = sheet.control("area", name, label, labelled=True, hint=_PASTING.format(example), style="long")

    def read(self) -> dict[str, str]:
        with self.sheet.faults_at(self.box, at_once=True):
            if _is_too_long(self.box.value):
                raise InputError(f"the limit here is {MAX_ENTRIES:,} lines, and {MAX_BYTES / 1e6} MB")
            return _pairs_in(self.box.value.replace("\r\n", "\n"))
        return {}


def _reads_back(pairs: dict[str, str]) -> bool:
    text = _as_text(pairs.items())
    try:
        return not _is_too_long(text) and "\r" not in text and _pairs_in(text) == pairs
    except InputError:
        return False


def _keeper(sheet: Sheet, name: str, count: int) -> list[Part]:
    """Stored entries that no box could hold unchanged are kept, until this is unticked."""
    label = f"Keep the {count:,} entries that it has now, which are too long or unusual to show"
    parts = [
        sheet.control("hidden", f"{name}-unshown", ""),
        sheet.control("check", f"{name}-kept", label, style="plain"),
    ]
    return parts if sheet[f"{name}-unshown"] else []


def put_codes(sheet: Sheet, labels: dict[str, str]) -> None:
    if _reads_back(labels):
        sheet["codes"] = _as_text(labels.items())
    else:
        sheet["codes-kept"] = sheet["codes-unshown"] = "on"


def code_set(sheet: Sheet, upload: UploadedFile | None, stored: dict[str, str]) -> tuple[list[Part], Codes]:
    pasted, faults = _Pasted(sheet, "codes", "Codes", "E11: Type 2 diabetes", upload), sheet.faults
    labels = (stored if sheet["codes-kept"] else {}) | pasted.read()
    if not labels and sheet.faults == faults:
        sheet.fault(pasted.box, "list at least one code")
    return [*_keeper(sheet, "codes", len(stored)), pasted.box, pasted.file], Codes(labels)


def put_table(sheet: Sheet, rows: dict[str, Any], of: dict[str, Any]) -> None:
    put_field(sheet, "holds", of)
    spec = read_field(of)
    if len(rows) <= MAX_TABLE_ROWS and all(key == key.strip() and key.isprintable() and key for key in rows):
        for row, (key, value) in zip(sheet.put_rows("entry", len(rows)), rows.items(), strict=True):
            sheet[f"{row}-key"] = key
            put_value(sheet, f"{row}-value", spec, value)
        return
    sheet.put_rows("entry", 0)
    texts = {key: str(value) for key, value in rows.items()}
    if all(isinstance(value, str | int) for value in rows.values()) and _reads_back(texts):
        sheet["entries"] = _as_text(texts.items())
    else:
        sheet["entries-kept"] = sheet["entries-unshown"] = "on"


def lookup_table(sheet: Sheet, upload: UploadedFile | None, stored: dict[str, Any]) -> tuple[list[Part], Table]:
    sheet.values.setdefault("holds-type", "number")
    holds, of = FieldRows(sheet).field("holds", "What each row gives")
    spec, rows, lines = read_field(of) if of else Field("text"), sheet.rows("entry", at_first=2), []
    entries: dict[str, Any] = {}
    for number, row in enumerate(rows, 1):
        key = sheet.control("box", f"{row}-key", f"Row {number}: for", style="key")
        box = ValueBox(sheet, f"{row}-value", f"Row {number}: value", spec, labelled=False)
        lines.append(run(run(said("For"), key, said("it is"), box.part), remover(row, f"row {number}"), style="row"))
        with sheet.faults_at(box.part):
            text, value = key.value.strip(), box.read()
            if text in entries or (not text and value is not BLANK):
                sheet.fault(key, "this is listed above" if text else "say what this row is for")
            elif text and value is BLANK:
                raise InputError("give its value")
            elif text:
                entries[text] = read_value(spec, value)
    pasted = _Pasted(sheet, "entries", "Or paste its rows", "north: 100.10", upload)
    kept = stored if sheet["entries-kept"] else {}
    with sheet.faults_at(pasted.box, at_once=True):
        problems = Problems()
        for text, value in (kept | pasted.read()).items():
            with problems.at(quoted(text)):
                if text in entries:
                    raise InputError("this is in a row above")
                entries[text] = read_value(spec, _cell(spec, value))
        problems.raise_any()
    adder = sheet.adder("entry", rows, "Add a row")
    hint = "A row is for one value of an input, such as a region or a number of children."
    part = Part("group", "entry", "Rows", parts=[*lines, adder], hint=hint, labelled=True, style="clause")
    if not entries and not sheet.faults:
        sheet.fault(part, "give at least one row")
    gives = Part("more", "holds", f"Each row gives {field_words(spec)}. Change that…", parts=[holds])
    return [part, *_keeper(sheet, "entries", len(stored)), pasted.box, pasted.file, gives], Table(entries, spec)


def _cell(spec: Field, value: Any) -> Any:
    return typed_number(value, spec.unit) if spec.is_numeric and isinstance(value, str) else value
