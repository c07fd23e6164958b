"""Whatever a file holds, it is read or refused with advice, and the process that asked lives on."""

import io
import zipfile

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from rules.documents import limits
from rules.documents.extract import extract
from rules.documents.isolation import call_apart
from rules.errors import InputError
from rules.oracle.files import zipped
from tests.support.documents import drawn, handbook, paragraph, word_file

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


def swollen():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(limits.MAX_UNPACKED_BYTES + 1))
    return buffer.getvalue()


BAD = {
    "locked.pdf": (lambda: handbook(1, encrypt="secret"), "encrypted; open it with its password"),
    "scan.pdf": (lambda: drawn(lambda canvas: canvas.rect(9, 9, 90, 90)), "probably a scan; run text recognition"),
    "cut.pdf": (lambda: handbook(1)[:900], "damaged; download it again"),
    "long.pdf": (lambda: drawn(*[lambda canvas: None] * 3001), "3,001 pages, and the limit is 3,000"),
    "huge.pdf": (lambda: bytes(limits.MAX_SOURCE_BYTES + 1), "limit of 50 MB"),
    "sign-in.pdf": (lambda: b"<!DOCTYPE html><p>Sign in", "this is a web page"),
    "word.pdf": (lambda: word_file(paragraph("So.")), "rename it to end in .docx"),
    "pdf.docx": (lambda: handbook(1), "rename it to end in .pdf"),
    "locked.docx": (lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted; open it"),
    "old.doc": (lambda: OLD_OFFICE, r"save it as a Word document \(.docx\)"),
    "cut.docx": (lambda: word_file(paragraph("So."))[:-200], "damaged; open it in Word"),
    "broken.docx": (lambda: zipped({"word/document.xml": b"<a><b></a>"}), "damaged; open it in Word"),
    "swollen.docx": (swollen, "unpacks to more than the limit of 100 MB"),
    "deep.docx": (lambda: zipped({"word/document.xml": b"<a>" * 300 + b"</a>" * 300}), "nested deeper"),
    "blank.docx": (word_file, "holds no text"),
    "deep.html": (lambda: b"<div>" * 5000 + b"So.", "nested deeper than the limit of 200"),
    "wide.html": (lambda: b"<table><tr><td>a<td colspan=99999>b", "limit of 1,000 columns"),
    "wordy.html": (lambda: b"<pre>" + b"a" * (limits.MAX_CHARACTERS + 1), "limit of 10,000,000 characters"),
    "app.html": (lambda: b"<script>draw()</script>", "holds no text"),
    "photo.pdf": (lambda: b"\xff\xd8\xff\xe0", "this is a picture; run text recognition"),
    "slides.key": (lambda: b"So.", "a .key file cannot be read as a source; save it as PDF"),
}


@pytest.mark.parametrize("filename", BAD)
def test_a_file_that_cannot_be_read_gets_advice(filename):
    make, advice = BAD[filename]
    with pytest.raises(InputError, match=advice):
        extract(filename, make())


def test_a_pdf_that_only_forbids_changes_is_read():
    assert "Rule 10 says" in extract("a.pdf", handbook(1, encrypt=StandardEncryption("", "owner", canModify=0))).text


def test_a_reader_that_crashes_or_hangs_is_a_refusal(tmp_path, monkeypatch):
    faults = "import os, time\ndef crash(_): os.abort()\ndef hang(_): time.sleep(30)\n"
    (tmp_path / "faulty_reader.py").write_text(faults)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="damaged, or too complex"):
        call_apart("faulty_reader", "crash", b"")
    monkeypatch.setattr(limits, "MAX_QUIET_SECONDS", 0.5)
    with pytest.raises(InputError, match="takes too long"):
        call_apart("faulty_reader", "hang", b"")
