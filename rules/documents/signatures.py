"""What a file's first bytes say that it is, where its ending says something else."""

from rules.errors import InputError

_OLD_OFFICE, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*")
_SAVE_AS_WORD = "open it in Word or LibreOffice, and save it as a Word document (.docx)"
RECOGNISE_TEXT = "run text recognition (OCR) on it, as Acrobat and OCRmyPDF do, or ask its publisher for a text version"


def check_contents(ending: str, content: bytes) -> None:
    if cause := _why_not(ending, content):
        raise InputError(cause)


def _why_not(ending: str, content: bytes) -> str:
    start = content[:1024]
    if not content:
        return "the source holds no text: the file is empty"
    if start.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            return "the file is encrypted; open it with its password, and save a copy that has none"
        return f"this is an old Office file, such as a .doc; {_SAVE_AS_WORD}"
    if start.startswith(b"{\\rtf") and ending in (".rtf", ".doc", ".docx"):
        return f"this is a rich text file; {_SAVE_AS_WORD}"
    if start.startswith(_PICTURES):
        return f"this is a picture; {RECOGNISE_TEXT}"
    if start.startswith(b"%PDF-"):
        return "" if ending == ".pdf" else "this is a PDF; rename it to end in .pdf"
    if start.startswith(_ZIP):
        if b"opendocument.text" in start:
            return f"this is an OpenDocument file; {_SAVE_AS_WORD}"
        if ending == ".docx":
            return ""
        if b"word/document" in content:
            return "this is a Word document; rename it to end in .docx"
        return "this is a zip or a spreadsheet, not a document; add the document itself, or a PDF of it"
    if ending == ".docx" or (ending == ".pdf" and b"%PDF-" not in start):
        if b"<html" in start.lower() or b"<!doctype html" in start.lower():
            return "this is a web page; download the document again, or rename this to end in .html"
        return f"this is not a {ending} file, or it is damaged; download or save it again"
    return ""
