"""An export's files, written to a folder or sent as a zip. Neither holds a whole file in memory."""

import os
import stat
import tempfile
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path

from rules.errors import InputError
from rules.exchange.export import Contents
from rules.oracle.files import ENTRY_POINTS


def write_folder(contents: Contents, folder: Path, *, replace: bool = False, keep: Collection[Path] = ()) -> None:
    """No file appears until all are complete. Those in `keep` are never replaced."""
    try:
        _check_room(contents, folder, replace, keep)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as staging:
            for number, pieces in enumerate(contents.values()):
                with open(Path(staging, str(number)), "xb") as stream:
                    stream.writelines(pieces)
            for name in contents:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
            for number, name in enumerate(contents):
                os.replace(Path(staging, str(number)), folder / name)
    except OSError as error:
        raise InputError(f"the files cannot be written: {error.strerror}", str(folder)) from None


def _check_room(contents: Contents, folder: Path, replace: bool, keep: Collection[Path]) -> None:
    there = [name for name in contents if os.path.lexists(folder / name)]
    others = [name for name in ENTRY_POINTS if name not in contents and (folder / name).exists()]
    if own := [name for name in there if (folder / name).resolve() in keep]:
        raise InputError("this file is part of the oracle itself; choose another folder", str(folder / own[0]))
    if others and not contents.keys().isdisjoint(ENTRY_POINTS):
        raise InputError("an oracle is already here; choose another folder", str(folder / others[0]))
    if folders := [name for name in there if (folder / name).is_dir()]:
        raise InputError("a folder stands where this file would go", str(folder / folders[0]))
    if there and not replace:
        raise InputError(
            f"it already holds {', '.join(there)}; choose another folder, or add --force to replace what is there",
            str(folder),
        )


class _Outlet:
    """What a zip is written to. It cannot seek, so each file's size follows the file."""

    def __init__(self) -> None:
        self.pending = bytearray()

    def write(self, piece: bytes) -> int:
        self.pending += piece
        return len(piece)

    def flush(self) -> None:
        pass

    def taken(self) -> bytes:
        piece, self.pending = bytes(self.pending), bytearray()
        return piece


def zip_pieces(contents: Contents) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:  # type: ignore[call-overload]
        for name, pieces in contents.items():
            with archive.open(name, "w") as member:
                for piece in pieces:
                    member.write(piece)
                    if outlet.pending:
                        yield outlet.taken()
            archive.getinfo(name).external_attr = (stat.S_IFREG | 0o644) << 16
    yield outlet.taken()
