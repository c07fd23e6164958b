"""Which format a file is in. Its content decides, since its name is often wrong."""

import io
import re
from typing import TypeAlias
from xml.parsers.expat import ExpatError

from rules.documents.encoding import decode
from rules.errors import InputError
from rules.tables.delimited import Delimited
from rules.tables.html import read_html
from rules.tables.ods import read_ods
from rules.tables.package import ZIP_DAMAGE, Package
from rules.tables.sheets import Sheet
from rules.tables.xls import read_xls
from rules.tables.xlsx import WORKBOOK, read_xlsx

ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
Book: TypeAlias = Delimited | list[Sheet]
_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|!--|html|head|body|meta|style|div|table)\b", re.IGNORECASE)
_SAVE_AS = "save it as XLSX or CSV"
_OTHER_ZIP = f"this is a zip or another kind of document, not an XLSX or ODS workbook; {_SAVE_AS}"


def _is_workbook(package: Package) -> bool:
    return WORKBOOK in package.members or {"content.xml", "meta-inf/manifest.xml"} <= package.members.keys()


def is_other_zip(content: bytes) -> bool:
    try:
        return content.startswith(_ZIP) and not _is_workbook(Package(content))
    except ZIP_DAMAGE:
        return False


def unpacked_size(content: bytes) -> int:
    try:
        return Package(content).size if content.startswith(_ZIP) else len(content)
    except ZIP_DAMAGE:
        return len(content)


def check_kind(content: bytes) -> None:
    """Refuse what is plainly no spreadsheet, without reading its cells."""
    if is_other_zip(content):
        raise InputError(_OTHER_ZIP)
    if not content.startswith((_ZIP, _COMPOUND)):
        decode(content)


def open_book(content: bytes) -> Book:
    if content.startswith(_COMPOUND):
        return read_xls(content)
    try:
        return _read_package(Package(content)) if content.startswith(_ZIP) else _read_text(content)
    except (*ZIP_DAMAGE, ExpatError, LookupError, AssertionError):
        raise InputError("the workbook is damaged; open it in a spreadsheet program and save it again") from None


def _read_package(package: Package) -> Book:
    if not _is_workbook(package):
        raise InputError(_OTHER_ZIP)
    if WORKBOOK in package.members:
        return read_xlsx(package)
    if b"encryption-data" in package.open("meta-inf/manifest.xml").read(100_000):
        raise InputError("the workbook has a password; save a copy with none")
    return read_ods(package.open("content.xml"))


def _read_text(content: bytes) -> Book:
    text = decode(content)
    if not _MARKUP.match(text):
        return Delimited(text)
    if "<office:document" in text[:1000]:
        return read_ods(io.BytesIO(content))
    if "<Workbook" in text[:1000]:
        raise InputError(f"this is in the XML format of Excel 2003; {_SAVE_AS}")
    return read_html(text) or Delimited(text)
