"""The folder that the command fills. It is saved after each section, so a second run takes up where one stopped."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from rules.canonical import sha256
from rules.drafting.results import ContractDraft, Kept, SectionDraft, WrittenCandidate
from rules.drafting.sections import Section
from rules.errors import InputError, within
from rules.exchange.destinations import write_folder
from rules.exchange.drafts import FILE_NAME, as_yaml, frame_data, source_files
from rules.oracle.files import ENTRY_POINTS, Folder, Zip, zipped
from rules.oracle.folder import read_folder
from rules.oracle.oracle import Oracle
from rules.oracle.records import Definition
from rules.oracle.snapshot import INDEX
from rules.wording import counted

PROGRESS = ".drafting.json"  # It holds answers, and no candidate can read a name that starts with a dot.
_GO_ON = "to draft more, name this folder with --against, and another with --out"


@dataclass
class Progress:
    """`subject` is a digest. `written` has those of the last two oracle.yaml, since a stop may come between files."""

    subject: str
    contract: ContractDraft = field(default_factory=ContractDraft)
    read_for_contract: list[Section] = field(default_factory=list)
    sections: list[SectionDraft] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)

    @property
    def kept(self) -> list[Kept]:
        return [each for section in self.sections for each in section.kept]

    def to_data(self) -> dict[str, Any]:
        parts = {name: [each.to_data() for each in getattr(self, name)] for name in ("read_for_contract", "sections")}
        return vars(self) | parts | {"contract": self.contract.to_data()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Progress":
        return cls(
            str(data["subject"]),
            ContractDraft.from_data(data["contract"]),
            list(map(Section.from_data, data["read_for_contract"])),
            list(map(SectionDraft.from_data, data["sections"])),
            list(map(str, data["candidates"])),
            list(map(str, data["written"])),
        )


class DraftFolder:
    """Raises InputError, before anything is sent, for a folder that cannot be used."""

    def __init__(self, path: Path, subject: str) -> None:
        self.path, self.files = path, Folder(path)
        nearest = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
        if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
            raise InputError("this is not a folder that can be written in", str(nearest))
        if self.files.has(PROGRESS):
            self.progress = self._read_progress()
            if self.progress.subject != subject:
                raise InputError("this was drafted from another source, section or oracle; choose another", str(path))
            self._unedited_digest()
            listed = self.progress.candidates
            self.progress.candidates = [each for each in listed if self.files.has(each.rpartition(":")[0])]
        elif taken := [name for name in (*ENTRY_POINTS, INDEX, "sources") if os.path.lexists(path / name)]:
            raise InputError(f"it already holds {taken[0]}; choose another folder", str(path))
        else:
            self.progress = Progress(subject)

    def _read_progress(self) -> Progress:
        try:
            return Progress.from_data(json.loads(self.files.read(PROGRESS)))
        except (InputError, ValueError, LookupError, TypeError, RecursionError):
            raise InputError(f"this file is damaged; {_GO_ON}", str(self.path / PROGRESS)) from None

    def _unedited_digest(self) -> str:
        found = sha256(self.files.read(FILE_NAME)) if self.files.has(FILE_NAME) else ""
        if found and found not in self.progress.written:
            raise InputError(f"this has been edited, so it is left as it is; {_GO_ON}", str(self.path / FILE_NAME))
        return found

    def _write(self, files: dict[str, bytes]) -> None:
        progress = json.dumps(self.progress.to_data(), indent=1).encode()
        contents = {PROGRESS: progress} | files
        write_folder({name: [content] for name, content in contents.items()}, self.path, replace=True)

    def save_progress(self) -> None:
        self._write({})

    def forget_progress(self) -> None:
        (self.path / PROGRESS).unlink(missing_ok=True)

    def begin(self, oracle: Oracle) -> None:
        """Nothing is written unless it reads back as an oracle."""
        sources = source_files(oracle)[1]
        with within("the draft's contract"):
            read_folder(Zip(zipped(sources | {FILE_NAME: self._yaml(oracle, ())})))
        self._write({name: content for name, content in sources.items() if not self.files.has(name)})
        self.save(oracle, self.progress.kept)

    def save(self, oracle: Oracle, kept: Sequence[Kept]) -> None:
        """The folder has the contract, sources and definitions of `oracle`, and none of its other records."""
        self.save_progress()
        content = self._yaml(oracle, kept)
        self.progress.written = [self._unedited_digest(), sha256(content)]
        self._write({FILE_NAME: content})

    def add_candidate(self, candidate: WrittenCandidate) -> None:
        names = (f"candidates/model_{number}.py" for number in count(1))
        name = next(each for each in names if not os.path.lexists(self.path / each))
        self.progress.candidates.append(f"{name}:{candidate.function}")
        self._write({name: candidate.code.encode()})

    def _yaml(self, oracle: Oracle, kept: Sequence[Kept]) -> bytes:
        records = [each.to_data(oracle.contract) for each in oracle.of_kind(Definition)]
        data = frame_data(oracle, source_files(oracle)[0]) | {"records": records + [each.record for each in kept]}
        heading, origin = "# A model's proposals, which nobody has reviewed.\n", self.progress.contract.origin
        if origin.name:
            heading += f"# The contract is by {origin.name}, with the prompt {origin.prompt},\n"
            heading += f"# from the source revision {origin.source_revision}.\n"
        return (heading + as_yaml(data, {each.id: _comment(each) for each in kept})).encode()


def _comment(kept: Kept) -> str:
    caught = f"Would catch {counted(len(kept.mistakes), 'planted mistake')}." * (kept.record["kind"] != "question")
    return caught + f" CONTRADICTS {', '.join(kept.contradicts)}: either may be wrong." * bool(kept.contradicts)
