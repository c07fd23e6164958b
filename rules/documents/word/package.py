"""The XML parts of a Word file, and the styles that its paragraphs and runs inherit from."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from lxml import etree

from rules.documents import limits
from rules.errors import InputError
from rules.zips import OFFICE_RATIO, Unpacking, open_zip

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, etree.XMLSyntaxError)
_DAMAGED = "the Word file is damaged; open it in Word or LibreOffice, and save it again"
_PARTS = ("styles", "numbering", "footnotes", "endnotes")


def name_of(element: Any) -> str:
    """Without its namespace, which differs between Word's ordinary and strict formats."""
    return str(element.tag).rpartition("}")[2]


def child(element: Any, *path: str) -> Any:
    for name in path:
        element = None if element is None else next(element.iterchildren("{*}" + name), None)
    return element


def attribute(element: Any, name: str = "val") -> str:
    return "" if element is None else element.get(element.tag[: element.tag.find("}") + 1] + name, "")


def number(element: Any, default: int, name: str = "val") -> int:
    value = attribute(element, name)
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else default


def is_on(element: Any) -> bool:
    return element is not None and attribute(element) not in ("0", "false", "off")


class Package:
    def __init__(self, content: bytes) -> None:
        self._unpacked, self._unpacking = 0, Unpacking(OFFICE_RATIO)
        try:
            self._archive = open_zip(content)
            top = self._related("")
            main, about = top.get("officeDocument", "word/document.xml"), top.get("extended-properties")
            pages = (about and self._parse(about).findtext("{*}Pages")) or ""
            self.page_count = int(pages) if pages.isdecimal() else 0
            self.body = child(self._parse(main), "body")
            related = self._related(main)
            self.parts = {name: self._parse(related[name]) for name in _PARTS if name in related}
        except _DAMAGE as error:
            raise limits.too_deep() if "depth" in str(error) else InputError(_DAMAGED) from None
        if self.body is None:
            raise InputError("this is not a Word document; save it as one, or as a PDF")
        self._styles = {attribute(style, "styleId"): style for style in self.within("styles", "style")}

    def _parse(self, path: str) -> Any:
        member = self._archive.getinfo(path)
        self._unpacked += member.file_size
        if self._unpacked > limits.MAX_UNPACKED_BYTES:
            raise InputError(
                f"its text unpacks to more than the limit of {limits.MAX_UNPACKED_BYTES // 10**6} MB; "
                "split it into parts"
            )
        if member.flag_bits & 1:
            raise InputError("the file is encrypted; open it with its password, and save a copy that has none")
        self._unpacking.check(member)
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        with self._archive.open(member) as stream:
            return etree.fromstring(stream.read(member.file_size), parser)

    def _related(self, path: str) -> dict[str, str]:
        folder, name = posixpath.split(path)
        listing, present = posixpath.join(folder, "_rels", f"{name}.rels"), set(self._archive.namelist())
        targets = {
            link.get("Type", "").rpartition("/")[2]: posixpath.join("/", folder, link.get("Target", ""))
            for link in (self._parse(listing) if listing in present else ())
        }
        paths = {kind: posixpath.normpath(target).lstrip("/") for kind, target in targets.items()}
        return {kind: path for kind, path in paths.items() if path in present}

    def within(self, part: str, name: str) -> list[Any]:
        return list(self.parts[part].iterchildren("{*}" + name)) if part in self.parts else []

    def styles(self, style_id: str) -> Iterator[Any]:
        """A style, and then those that it is based on."""
        seen = set()
        while style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield self._styles[style_id]
            style_id = attribute(child(self._styles[style_id], "basedOn"))

    def inherited(self, element: Any, *path: str) -> Any:
        """A property of a paragraph (its path starts with pPr) or run (rPr): its own, or else its style's."""
        if (own := child(element, *path)) is not None:
            return own
        return self.styled(attribute(child(element, path[0], f"{path[0][0]}Style")), *path)

    def styled(self, style_id: str, *path: str) -> Any:
        return next((found for style in self.styles(style_id) if (found := child(style, *path)) is not None), None)
