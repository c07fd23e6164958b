"""The backup file: a zip of the tables, the two keys, and a manifest with a digest of each."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import msgspec

from rules.errors import InputError, within
from rules.zips import OWN_RATIO, Unpacking

FORMAT = 1
MANIFEST = "manifest.json"
KEYS = ("secret.key", "signing.key")
_MOST_MANIFEST_BYTES, _MOST_KEY_BYTES = 5_000_000, 100_000


class Manifest(msgspec.Struct):
    oracle_review_backup: int
    version: str
    made: str
    migrations: list[tuple[str, str]]
    columns: dict[str, list[str]]
    rows: dict[str, int]
    digests: dict[str, str]


class _Header(msgspec.Struct):
    oracle_review_backup: int


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def writing(file: Path | IO[bytes]) -> zipfile.ZipFile:
    return zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)


def add(archive: zipfile.ZipFile, name: str, lines: Iterable[bytes]) -> tuple[int, str]:
    """How many lines it has, and its digest."""
    count, digest = 0, hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for line in lines:
            member.write(line)
            digest.update(line)
            count += 1
    return count, digest.hexdigest()


def _checked_manifest(archive: zipfile.ZipFile) -> Manifest:
    unpacking = Unpacking(OWN_RATIO)
    for part in archive.infolist():
        with within(part.filename):
            unpacking.check(part)
            if part.filename in KEYS and part.file_size > _MOST_KEY_BYTES:
                raise InputError(f"the key is longer than the limit of {_MOST_KEY_BYTES:,} bytes")
    with archive.open(MANIFEST) as member:
        text = member.read(_MOST_MANIFEST_BYTES)
    if msgspec.json.decode(text, type=_Header).oracle_review_backup > FORMAT:
        raise InputError("it comes from a later version; use that version")
    manifest = msgspec.json.decode(text, type=Manifest)
    for name in {*manifest.digests, *map(member_for, manifest.columns)}:
        with archive.open(name) as member:
            if hashlib.file_digest(member, "sha256").hexdigest() != manifest.digests.get(name):  # type: ignore[call-overload]
                raise InputError(f"{name} has changed since the backup was made; use another copy")
    return manifest


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Every part is checked before any is used."""
    try:
        archive = zipfile.ZipFile(path)
        manifest = _checked_manifest(archive)
    except OSError as error:
        raise InputError(error.strerror or "it cannot be read") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError, msgspec.MsgspecError):
        raise InputError("this is not a backup, or it is damaged or cut short") from None
    with archive:
        yield archive, manifest
