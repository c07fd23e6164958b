"""A file's text, by its ending."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath

from rules.documents import markdown
from rules.documents.document import Document, Piece
from rules.documents.encoding import decode
from rules.errors import InputError

MAX_SOURCE_BYTES = 10_000_000


def _plain_pieces(text: str) -> Iterator[Piece]:
    lines = "\n".join(line.rstrip() for line in text.split("\n"))
    for paragraph in re.split(r"\n{2,}", lines):
        yield Piece("paragraph", paragraph.strip("\n"))


EXTRACTORS: dict[str, Callable[[str], Iterable[Piece]]] = {
    ".md": markdown.pieces,
    ".markdown": markdown.pieces,
    ".txt": _plain_pieces,
    ".text": _plain_pieces,
    "": _plain_pieces,
}


def extract(filename: str, content: bytes) -> Document:
    path = PurePosixPath(filename.replace("\\", "/"))
    extractor = EXTRACTORS.get(path.suffix.lower())
    if extractor is None:
        raise InputError(f"a {path.suffix} file cannot be read as a source; save it as text (.txt) or Markdown (.md)")
    if len(content) > MAX_SOURCE_BYTES:
        raise InputError(f"the source is larger than the limit of {MAX_SOURCE_BYTES // 10**6} MB")
    document = Document.assemble(path.name, extractor(unicodedata.normalize("NFC", decode(content))))
    if not document.blocks:
        raise InputError("the source holds no text")
    return document
