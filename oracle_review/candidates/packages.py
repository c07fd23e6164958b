"""A candidate of several files, uploaded as a zip."""

import stat
import unicodedata
import zipfile
from pathlib import Path, PurePosixPath

from rules.candidates.candidate import FILES
from rules.errors import InputError, quoted, shorten, suggest, within
from rules.tables.package import ZIP_DAMAGE
from rules.zips import open_zip

MAX_FILES, MAX_UNPACKED_BYTES, MAX_DEPTH, MAX_NAME_BYTES = 10_000, 200_000_000, 30, 255
MAX_PATH_BYTES = 1000


def _open(content: bytes) -> zipfile.ZipFile:
    try:
        with within("file"):
            return open_zip(content)
    except ZIP_DAMAGE:
        raise InputError("this is not a zip file, or it is damaged", "file") from None


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    path = PurePosixPath(unicodedata.normalize("NFC", member.filename.replace("\\", "/")))
    longest = max((len(part.encode()) for part in path.parts), default=0)
    if path.is_absolute() or ".." in path.parts:
        fault = "this path leads outside the zip"
    elif not 0 < longest <= MAX_NAME_BYTES or len(path.parts) > MAX_DEPTH or len(str(path).encode()) > MAX_PATH_BYTES:
        fault = f"this path is empty, too long or too deep (past {MAX_DEPTH} levels or {MAX_PATH_BYTES:,} bytes)"
    elif member.flag_bits & 1:
        fault = "the zip is encrypted; make one with no password"
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        fault = "the zip uses an unusual compression method; make it again with the default one"
    else:
        return path
    raise InputError(fault, "file", shorten(member.filename))


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """Links are left out."""
    every = archive.infolist()
    if len(every) > MAX_FILES or sum(member.file_size for member in every) > MAX_UNPACKED_BYTES:
        limits = f"{MAX_FILES:,} files or {MAX_UNPACKED_BYTES // 10**6} MB"
        raise InputError(f"the zip unpacks to more than the limit of {limits}", "file")
    files = [each for each in every if not each.filename.endswith(("/", "\\")) and each.filename[:9] != "__MACOSX/"]
    paths = [(_path_of(each), each) for each in files if not stat.S_ISLNK(each.external_attr >> 16)]
    folders = {folder for path, _ in paths for folder in path.parents}
    members: dict[str, zipfile.ZipInfo] = {}
    for path, member in paths:
        if path in folders or members.setdefault(str(path), member) is not member:
            raise InputError("the zip holds two things of this name", "file", shorten(str(path)))
    return members


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except ZIP_DAMAGE:
        raise InputError("the file is damaged inside the zip", "file", shorten(member.filename)) from None


def find_entry(content: bytes, wanted: str) -> str:
    """The entry point's path in the zip, which is read through once. `wanted` may leave out the folders around it."""
    archive = _open(content)
    members = _members(archive)
    for member in members.values():
        _read(archive, member)
    runnable = [name for name in members if Path(name).suffix in FILES and "node_modules/" not in name]
    wanted = wanted.replace("\\", "/").removeprefix("./")
    matching = [name for name in runnable if not wanted or name.endswith(f"/{wanted}")]
    if wanted in runnable or len(matching) == 1:
        return wanted if wanted in runnable else matching[0]
    if not runnable:
        raise InputError(f"the zip holds no file that ends in {', '.join(FILES)}", "file")
    if matching:
        raise InputError(f"say which file of the zip to run: {shorten(', '.join(matching), 200)}", "entry")
    raise InputError(f"the zip holds no {quoted(wanted)} to run{suggest(wanted, runnable)}", "entry")


def unpack(content: bytes, folder: Path) -> None:
    archive = _open(content)
    for name, member in _members(archive).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_read(archive, member))
