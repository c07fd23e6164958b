"""A file's text, by its ending."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import PurePosixPath

from rules.documents import limits, markdown
from rules.documents.document import Document, Piece
from rules.documents.encoding import decode
from rules.documents.isolation import read_apart
from rules.documents.signatures import check_contents
from rules.errors import InputError


def _plain_pieces(text: str) -> Iterator[Piece]:
    lines = "\n".join(line.rstrip() for line in text.split("\n"))
    for paragraph in re.split(r"\n{2,}", lines):
        yield Piece("paragraph", paragraph.strip("\n"))


def _read_text(pieces: Callable[[str], Iterable[Piece]], filename: str, content: bytes) -> Document:
    _check_size(content, limits.MAX_TEXT_BYTES)
    return Document.assemble(filename, pieces(unicodedata.normalize("NFC", decode(content))))


EXTRACTORS: dict[str, Callable[[str, bytes], Document]] = {
    ".pdf": partial(read_apart, "rules.documents.pdf.reader"),
    ".docx": partial(read_apart, "rules.documents.word.reader"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), partial(read_apart, "rules.documents.web_page")),
    **dict.fromkeys((".md", ".markdown"), partial(_read_text, markdown.pieces)),
    **dict.fromkeys((".txt", ".text", ""), partial(_read_text, _plain_pieces)),
}


def _check_size(content: bytes, limit: int) -> None:
    if len(content) > limit:
        raise InputError(f"the source is larger than the limit of {limit // 10**6} MB; split it into parts")


def extract(filename: str, content: bytes) -> Document:
    path = PurePosixPath(filename.replace("\\", "/"))
    ending = path.suffix.lower()
    _check_size(content, limits.MAX_SOURCE_BYTES)
    check_contents(ending, content)
    if ending not in EXTRACTORS:
        raise InputError(
            f"a {path.suffix} file cannot be read as a source; "
            "save it as PDF, Word (.docx), HTML, Markdown (.md) or text (.txt)"
        )
    document = EXTRACTORS[ending](path.name, content)
    if not document.blocks:
        raise InputError("the source holds no text")
    return document
