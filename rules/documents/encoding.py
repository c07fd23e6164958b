"""Text from bytes, however an editor or spreadsheet saved it."""

import codecs

from rules.errors import InputError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_BINARY = {b"%PDF-": "a PDF", b"PK\x03\x04": "a zip, Word or Excel file", b"\xd0\xcf\x11\xe0": "an old Office file"}


def decode(content: bytes) -> str:
    """Every line ends in \\n. Without a byte-order mark, what is not UTF-8 or UTF-16 is taken as Windows-1252."""
    for signature, name in _BINARY.items():
        if content.startswith(signature):
            raise InputError(f"this is {name}, not text; save it as plain text")
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "") or _unmarked(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError("the text is damaged or in an unknown encoding; save it as UTF-8", f"line {line}") from None
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise InputError("the file holds a NUL byte, so it is not text", f"line {line}")
    return text


def _unmarked(content: bytes) -> str:
    start = content[:400]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes) > 1:
            return encoding
    try:
        content.decode()
    except UnicodeDecodeError:
        # Where some of it is good UTF-8, the rest is damage, and Windows-1252 would garble it silently.
        return "cp1252" if content.decode(errors="ignore").isascii() else "utf-8"
    return "utf-8"
