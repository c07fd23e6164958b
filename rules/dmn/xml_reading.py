"""XML from users' files: no document type, so no entities and nothing fetched, and limits on size and depth."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from rules.documents.encoding import decode
from rules.errors import InputError

MAX_BYTES = 10_000_000
MAX_DEPTH = 40
MAX_NAMESPACE = 300  # The parser writes it out in every name that uses it.
_LONG_NAMESPACE = re.compile(rb"""xmlns(?::[^\s=:]*+)?\s*+=\s*+(?:"[^"]{%d}|'[^']{%d})""" % ((MAX_NAMESPACE + 1,) * 2))


def read_file(path: Path) -> bytes:
    """No more than `read_xml` needs to tell that the file is too large."""
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}") from None


def read_xml(content: bytes) -> tuple[str, Element]:
    """The root's namespace, and the root. Tags in that namespace lose it; any other name is "NAMESPACE name"."""
    if len(content) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES // 10**6} MB")
    if _LONG_NAMESPACE.search(content.replace(b"\0", b"")):  # In whichever encoding.
        raise InputError(f"a namespace is longer than the limit of {MAX_NAMESPACE} characters")
    try:
        return _parse(content)
    except (expat.ExpatError, ValueError, LookupError):
        text = decode(content)  # An editor may have saved it in another encoding than it declares.
    try:
        return _parse(text.lstrip())
    except expat.ExpatError as error:
        line = error.lineno + text[: len(text) - len(text.lstrip())].count("\n")
        raise InputError(f"this is not well-formed XML ({expat.ErrorString(error.code)})", f"line {line}") from None


def _parse(content: bytes | str) -> tuple[str, Element]:
    parser, builder = expat.ParserCreate(namespace_separator=" "), TreeBuilder()
    own, open_tags = "", list[str]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal own
        namespace, _, name = tag.rpartition(" ")
        if not open_tags:
            own = namespace
        if len(open_tags) == MAX_DEPTH:
            raise InputError(f"this is nested deeper than the limit of {MAX_DEPTH}", f"line {parser.CurrentLineNumber}")
        open_tags.append(name if namespace == own else f"{namespace} {name}")
        builder.start(open_tags[-1], attributes)

    def refuse_doctype(*_: object) -> None:
        raise InputError("a DOCTYPE, with its entities, is not read; delete it", f"line {parser.CurrentLineNumber}")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: builder.end(open_tags.pop())
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.Parse(content, True)
    return own, builder.close()
