"""Open a draft or a release, and hold it to a pin."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rules.errors import InputError, Problem, within
from rules.oracle.contract import DECISION, STATE
from rules.oracle.files import ENTRY_POINTS, Files, Folder, open_files
from rules.oracle.folder import read_folder
from rules.oracle.oracle import Oracle
from rules.oracle.release import MANIFEST, SIGNATURE, Release, read_release
from rules.oracle.signing import read_key
from rules.oracle.snapshot import INDEX, read_snapshot

_OTHER_KIND = {
    DECISION: "{slug} is a state oracle, and this needs a decision oracle, with inputs and outputs; "
    "`state compare` and `state gate` check what an application stores",
    STATE: "{slug} is a decision oracle, and this needs one of kind “state”; `check` runs candidates against it",
}


@dataclass(frozen=True)
class Pin:
    """What the caller knows of the release from somewhere else. Anyone can sign, so a signature alone proves little."""

    hash: str = ""
    key: str | Sequence[str] = ""  # Of several, any one will do.
    oracle_id: str = ""
    min_sequence: int | None = None

    def __post_init__(self) -> None:
        parts = [bool(self.keys), bool(self.oracle_id), self.min_sequence is not None]
        if any(parts) and not all(parts):
            raise InputError("a pin by key needs all of --key, --oracle-id and --min-sequence")

    @property
    def keys(self) -> list[str]:
        return [read_key(key) for key in ([self.key] if isinstance(self.key, str) else self.key) if key]

    @property
    def kinds(self) -> list[str]:
        return [kind for kind, given in (("hash", self.hash), ("key", self.keys)) if given]

    def mismatches(self, oracle: Oracle, release: Release | None) -> Iterator[str]:
        if self.hash and self.hash.lower().removeprefix("sha256:") != oracle.hash.removeprefix("sha256:"):
            yield f"the oracle's hash is {oracle.hash}, not {self.hash}, so its records, contract or sources differ"
        if not self.keys:
            return
        if release is None:
            yield "this is a draft, which nobody has signed"
            return
        if set(self.keys).isdisjoint(release.keys):
            yield f"the release was signed by {release.key}, not {' or '.join(self.keys)} or any key endorsed by it"
        if self.oracle_id.lower() != release.oracle_id:
            yield f"this is oracle {release.oracle_id} ({oracle.slug}), not {self.oracle_id}"
        elif release.sequence < (self.min_sequence or 0):
            yield f"this is release {release.sequence}, older than {self.min_sequence}"

    def verify(self, oracle: Oracle, release: Release | None) -> None:
        if mismatches := list(self.mismatches(oracle, release)):
            raise InputError(Problem(f"the pin does not match: {mismatch}") for mismatch in mismatches)


def read_oracle(files: Files) -> tuple[Oracle, Release | None]:
    if not files.has(INDEX):
        if files.has(MANIFEST) and files.has(SIGNATURE):
            raise InputError(f"the release has been changed since it was signed: file {INDEX} was removed")
        return read_folder(files), None
    if files.has(MANIFEST) or files.has(SIGNATURE):
        return read_release(files)
    return read_snapshot(files), None


def open_oracle(path: Path, kind: str | None = DECISION) -> tuple[Oracle, Release | None]:
    """An oracle of any other `kind` is refused. None allows both."""
    with within(str(path)):
        if not os.path.exists(path):
            raise InputError("there is no such folder or file")
        files = open_files(path)
        if not any(map(files.has, ENTRY_POINTS)):
            raise InputError("the folder holds no oracle.yaml, and is not a release")
    oracle, release = read_oracle(files)
    if kind and oracle.contract.kind != kind:
        raise InputError(_OTHER_KIND[kind].format(slug=oracle.slug), str(path))
    opened = files.opened if isinstance(files, Folder) else [path]
    return replace(oracle, paths=tuple(dict.fromkeys(file.resolve() for file in opened))), release
