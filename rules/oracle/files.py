"""The files of an oracle, in a folder or a zip."""

import io
import os
import posixpath
import stat
import unicodedata
import zipfile
from pathlib import Path
from typing import Protocol

from rules.canonical import sha256
from rules.errors import InputError
from rules.tables.package import ZIP_DAMAGE
from rules.zips import MAX_TIGHT_BYTES, OWN_RATIO, Unpacking, is_tight, open_zip

MAX_FILE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_ZIP_ENTRIES = 10_000
MAX_REPEATED_BYTES = 100_000_000
MAX_LINKS = 8
ENTRY_POINTS = ("oracle.yaml", "oracle.yml", "oracle.json")


class Files(Protocol):
    """Paths are relative to the oracle's entry point."""

    def has(self, path: str) -> bool: ...

    def read(self, path: str) -> bytes: ...


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.opened: list[Path] = []

    def has(self, path: str) -> bool:
        return os.path.isfile(self.root / path)

    def read(self, path: str) -> bytes:
        file = self.root / path.replace("\\", "/")
        try:
            if not file.is_file():
                raise InputError("there is no such file")
            _check_size(file.stat().st_size)
            self.opened.append(file)
            return file.read_bytes()
        except OSError as error:
            raise InputError(f"the file cannot be read: {error.strerror}") from None


class Zip:
    """Read in memory: nothing is unpacked to disk, and no path or link leads outside."""

    def __init__(self, content: bytes) -> None:
        try:
            self.archive = open_zip(content)
        except ZIP_DAMAGE:
            raise InputError("this is not a zip file, or it is damaged") from None
        members = self.archive.infolist()
        if len(members) > MAX_ZIP_ENTRIES:
            raise InputError(f"the zip holds more than the limit of {MAX_ZIP_ENTRIES:,} files")
        self.size = sum(member.file_size for member in members)
        if self.size > MAX_UNPACKED_BYTES:
            raise InputError(f"the zip unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB")
        self.unpacking = Unpacking(OWN_RATIO)
        self.members: dict[str, zipfile.ZipInfo] = {}
        for member in members:
            name = _inside("", _name_of(member))
            is_folder = member.filename.endswith("/")
            if name in self.members and not is_folder:
                raise InputError("the zip holds two files of this name", name)
            if not is_folder and not name.startswith("__MACOSX/"):
                self.members[name] = member
        self.base = self._find_base()

    def _find_base(self) -> str:
        found = sorted(name for name in self.members if posixpath.basename(name) in ENTRY_POINTS)
        folders = {posixpath.dirname(name) for name in found}
        if not folders:
            raise InputError("the zip holds no oracle.yaml")
        if len(folders) > 1 and "" not in folders:
            raise InputError(f"the zip holds several oracles ({', '.join(found[:5])}); zip one at a time")
        return min(folders)

    def has(self, path: str) -> bool:
        return _inside(self.base, path) in self.members

    def read(self, path: str) -> bytes:
        name = _inside(self.base, path)
        for _ in range(MAX_LINKS):
            if name not in self.members:
                raise InputError(f"the zip holds no {name}")
            content = self._unpack(self.members[name])
            if not stat.S_ISLNK(self.members[name].external_attr >> 16):
                return content
            name = _inside(posixpath.dirname(name), content[:1000].decode(errors="replace"))
        raise InputError("the links in the zip go round in a circle")

    def _unpack(self, member: zipfile.ZipInfo) -> bytes:
        _check_size(member.file_size)
        if member.flag_bits & 1:
            raise InputError("the zip is encrypted; make one with no password")
        self.unpacking.check(member)
        try:
            with self.archive.open(member) as stream:
                return stream.read(member.file_size + 1)
        except ZIP_DAMAGE:
            raise InputError("the file is damaged inside the zip") from None


class Metered:
    """Files that an oracle names. Naming one over and over would multiply it past every limit on size."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.seen: set[str] = set()
        self.repeated = 0

    @property
    def is_spent(self) -> bool:
        return self.repeated > MAX_REPEATED_BYTES

    def has(self, path: str) -> bool:
        return self.files.has(path)

    def read(self, path: str) -> bytes:
        if not self.is_spent:
            content = self.files.read(path)
            digest = sha256(content)  # A file has many paths.
            self.repeated += len(content) * (digest in self.seen)
            self.seen.add(digest)
        if self.is_spent:
            raise InputError(f"files that are named again come to over the limit of {MAX_REPEATED_BYTES // 10**6} MB")
        return content


def _name_of(member: zipfile.ZipInfo) -> str:
    """Some tools write UTF-8 names without setting the flag that says so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _inside(base: str, path: str) -> str:
    name = posixpath.normpath(posixpath.join(base, unicodedata.normalize("NFC", path.replace("\\", "/"))))
    if name.startswith(("/", "../")) or name == "..":
        raise InputError(
            f"{path} leads outside the zip; zip a folder that holds both the oracle and its sources, "
            "or move the file and correct its path"
        )
    return name


def open_files(path: Path) -> Files:
    """A folder, its oracle.yaml, or a zip."""
    if path.is_dir():
        return Folder(path)
    if path.name in ENTRY_POINTS and path.is_file():
        return Folder(path.parent)
    return Zip(Folder(path.parent).read(path.name))


def zipped(files: dict[str, bytes], level: int | None = None) -> bytes:
    """What packs so tightly that `Zip` would refuse it is left unpacked, so that all that we write opens again."""
    content, members = _zipped(files, level, set())
    tight = {member.filename: member.file_size for member in members if is_tight(member, OWN_RATIO)}
    return _zipped(files, level, set(tight))[0] if sum(tight.values()) > MAX_TIGHT_BYTES else content


def _zipped(files: dict[str, bytes], level: int | None, unpacked: set[str]) -> tuple[bytes, list[zipfile.ZipInfo]]:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, content, zipfile.ZIP_STORED if name in unpacked else zipfile.ZIP_DEFLATED, level)
    return buffer.getvalue(), archive.infolist()
