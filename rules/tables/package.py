"""The zipped XML that XLSX and ODS files are made of, read as a stream so that no tree is ever held."""

import zipfile
import zlib
from functools import lru_cache
from typing import IO, TypeAlias
from xml.parsers import expat

from rules.errors import InputError
from rules.zips import OFFICE_RATIO, Unpacking, open_zip

MAX_UNPACKED_BYTES = 500_000_000
MAX_DEPTH = 100
MAX_TAG_BYTES = 10_000_000  # The parser reads an unfinished tag or comment again with each chunk.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError, OverflowError)
Attributes: TypeAlias = dict[str, str]


@lru_cache(maxsize=512)
def local_name(tag: str) -> str:
    return tag.rpartition(":")[2]


class Walker:
    """Is told of each element by its name without a prefix. `text` gathers characters while it is a list."""

    text: list[str] | None = None

    def start(self, tag: str, attributes: Attributes) -> None: ...

    def end(self, tag: str) -> None: ...

    def walk(self, stream: IO[bytes]) -> None:
        depth = 0

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            if (depth := depth + 1) > MAX_DEPTH:
                raise InputError(f"the workbook is nested deeper than the limit of {MAX_DEPTH}")
            self.start(local_name(tag), attributes)

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            self.end(local_name(tag))

        def characters(text: str) -> None:
            if self.text is not None:
                self.text.append(text)

        def refuse_entities(*declaration: object) -> None:
            raise InputError("the workbook declares XML entities or attributes, which no spreadsheet program does")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.EntityDeclHandler = characters, refuse_entities
        parser.AttlistDeclHandler, given = refuse_entities, 0
        while chunk := stream.read(1 << 20):
            parser.Parse(chunk)
            if (given := given + len(chunk)) - parser.CurrentByteIndex > MAX_TAG_BYTES:
                raise InputError(f"the workbook has a tag longer than the limit of {MAX_TAG_BYTES // 10**6} MB")
        parser.Parse(b"", True)


class Package:
    def __init__(self, content: bytes) -> None:
        self.archive, self.unpacking = open_zip(content), Unpacking(OFFICE_RATIO)
        self.members = {member.filename.replace("\\", "/").lower(): member for member in self.archive.infolist()}
        self.size = sum(member.file_size for member in self.archive.infolist())
        if self.size > MAX_UNPACKED_BYTES:
            raise InputError(f"the file unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB")

    def open(self, name: str) -> IO[bytes]:
        member = self.members[name.lower()]
        if member.flag_bits & 1:
            raise InputError("the workbook is encrypted; save it again with no password")
        self.unpacking.check(member)
        return self.archive.open(member)
