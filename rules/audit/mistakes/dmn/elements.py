"""A model's text, and where each of its elements stands in it."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element
from xml.parsers import expat
from xml.sax.saxutils import escape

from rules.audit.mistakes.mistake import Edit
from rules.dmn.xml_reading import read_file, read_xml
from rules.documents.encoding import decode
from rules.errors import within

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_DECLARED_ENCODING = re.compile(rb"""\A<\?xml[^>]*encoding=["']([\w-]+)""")
_START_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")


def model_text(path: Path) -> bytes:
    """In UTF-8, with no declaration to say otherwise."""
    with within(path.name):
        content = read_file(path)
        read_xml(content)
        declared = _DECLARED_ENCODING.match(content)
        try:
            text = content.decode(declared[1].decode()) if declared else decode(content)
        except (LookupError, ValueError):
            text = decode(content)
        if not text.lstrip().startswith("<"):
            text = decode(content)
    return _DECLARATION.sub("", text).replace("\r\n", "\n").encode()


class Places:
    def __init__(self, file: str, text: bytes) -> None:
        self.file, self.text, self.root = file, text, read_xml(text)[1]
        parser, spans, opened = expat.ParserCreate(), list[list[int]](), list[list[int]]()

        def start(*_: object) -> None:
            spans.append([parser.CurrentByteIndex])
            opened.append(spans[-1])

        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _: opened.pop().append(parser.CurrentByteIndex)
        parser.Parse(text, True)
        self._spans = dict(zip(self.root.iter(), spans, strict=True))

    def line(self, element: Element) -> int:
        return self.text.count(b"\n", 0, self._spans[element][0]) + 1

    def _inside(self, element: Element) -> tuple[int, int]:
        start, end = self._spans[element]
        tag = _START_TAG.match(self.text, start)
        return tag.end() if tag else end, end

    def holding(self, element: Element, new: str) -> Edit:
        """The element must not be empty."""
        return Edit(self.file, *self._inside(element), escape(new))

    def without(self, element: Element) -> Edit:
        start, end = self._spans[element]
        return Edit(self.file, start, self.text.index(b">", end) + 1, "")
