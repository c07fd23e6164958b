"""Open a draft or a release, and hold it to a pin."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from rules.errors import InputError, within
from rules.oracle.files import ENTRY_POINTS, Files, Folder, open_files
from rules.oracle.folder import read_folder
from rules.oracle.oracle import Oracle
from rules.oracle.release import MANIFEST, SIGNATURE, Release, read_release
from rules.oracle.signing import PREFIX
from rules.oracle.snapshot import INDEX, read_snapshot


@dataclass(frozen=True)
class Pin:
    """What the caller knows of the release from somewhere else. Anyone can sign, so a signature alone proves little."""

    hash: str = ""
    key: str = ""
    oracle_id: str = ""
    min_sequence: int | None = None

    def __post_init__(self) -> None:
        parts = [bool(self.key), bool(self.oracle_id), self.min_sequence is not None]
        if any(parts) and not all(parts):
            raise InputError("a pin by key needs all of --key, --oracle-id and --min-sequence")

    @property
    def kinds(self) -> list[str]:
        return [kind for kind, given in (("hash", self.hash), ("key", self.key)) if given]

    def verify(self, oracle: Oracle, release: Release | None) -> None:
        if self.hash and self.hash.lower().removeprefix("sha256:") != oracle.hash.removeprefix("sha256:"):
            raise InputError(f"the pin does not match: the oracle's hash is {oracle.hash}, not {self.hash}")
        if not self.key:
            return
        if release is None:
            raise InputError("the pin does not match: this is a draft, which nobody has signed")
        if self.key.lower().removeprefix(PREFIX) != release.key.removeprefix(PREFIX):
            raise InputError(f"the pin does not match: the release was signed by {release.key}, not {self.key}")
        if self.oracle_id.lower() != release.oracle_id:
            raise InputError(f"the pin does not match: this is oracle {release.oracle_id}, not {self.oracle_id}")
        if release.sequence < (self.min_sequence or 0):
            raise InputError(
                f"the pin does not match: this is release {release.sequence}, older than {self.min_sequence}"
            )


def read_oracle(files: Files) -> tuple[Oracle, Release | None]:
    if not files.has(INDEX):
        return read_folder(files), None
    if files.has(MANIFEST) or files.has(SIGNATURE):
        return read_release(files)
    return read_snapshot(files), None


def open_oracle(path: Path) -> tuple[Oracle, Release | None]:
    with within(str(path)):
        if not os.path.exists(path):
            raise InputError("there is no such folder or file")
        files = open_files(path)
        if not any(map(files.has, ENTRY_POINTS)):
            raise InputError("the folder holds no oracle.yaml, and is not a release")
    oracle, release = read_oracle(files)
    opened = files.opened if isinstance(files, Folder) else [path]
    return replace(oracle, paths=tuple(dict.fromkeys(file.resolve() for file in opened))), release
