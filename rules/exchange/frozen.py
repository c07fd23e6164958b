"""A snapshot or release, read without building its cases. A format that streams needs only their lines."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import IO

import msgspec

from rules.canonical import sha256
from rules.errors import InputError
from rules.oracle.files import ENTRY_POINTS, Files
from rules.oracle.oracle import FORMAT, Oracle, hash_of
from rules.oracle.records import Case
from rules.oracle.release import FEATURES, MANIFEST, SIGNATURE
from rules.oracle.signing import is_signed_by
from rules.oracle.snapshot import INDEX, RECORDS, read_snapshot, read_text, snapshot_paths
from rules.oracle.standing import HeldBack

_READ_BYTES = 1 << 18


class _Head(msgspec.Struct):
    id: str
    kind: str


_head_of = msgspec.json.Decoder(_Head).decode


class Manifest(msgspec.Struct):
    format: int
    features: set[str]
    key: str
    hash: str
    files: dict[str, str]
    sequence: int
    name: str = ""
    held_back: HeldBack | None = None


def lines_in(stream: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while piece := stream.read(_READ_BYTES):
        *lines, rest = (rest + piece).split(b"\n")
        yield from lines


@dataclass(frozen=True)
class _WithoutCases:
    files: Files
    lines: Iterable[bytes]

    def has(self, path: str) -> bool:
        return self.files.has(path)

    def read(self, path: str) -> bytes:
        if path != RECORDS:
            return self.files.read(path)
        return b"\n".join(line for line in self.lines if _head_of(line).kind != Case.kind)


def without_cases(files: Files, lines: Iterable[bytes]) -> Oracle:
    return read_snapshot(_WithoutCases(files, lines))


def open_signed(files: Files) -> tuple[Manifest, Oracle, Callable[[], Iterator[bytes]]] | None:
    """A release whose files are just as they were signed, and a way to its lines. Else `read_release` says more."""
    if [name for name in ENTRY_POINTS if files.has(name)] != [INDEX] or not files.has(MANIFEST):
        return None
    with suppress(InputError, msgspec.DecodeError, RecursionError):
        if manifest := _signed_manifest(files):
            content = files.read(RECORDS)

            def lines() -> Iterator[bytes]:
                return lines_in(BytesIO(content))

            frame = without_cases(files, lines())
            found = {path: sha256(content if path == RECORDS else files.read(path)) for path in snapshot_paths(frame)}
            digests = {_head_of(line).id: sha256(line) for line in lines()}
            is_whole = content.endswith(b"\n") and len(digests) == content.count(b"\n")
            if is_whole and (found, hash_of(frame.rulebook, digests)) == (manifest.files, manifest.hash):
                return manifest, frame, lines
    return None


def _signed_manifest(files: Files) -> Manifest | None:
    text = read_text(files, MANIFEST)
    manifest = msgspec.json.decode(text, type=Manifest)
    is_known = manifest.format == FORMAT and manifest.features <= FEATURES
    return manifest if is_known and is_signed_by(manifest.key, text, read_text(files, SIGNATURE).strip()) else None
