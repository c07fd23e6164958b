"""A mistake: a plausible wrong version of a candidate, held as the changes that make it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rules.candidates.candidate import Candidate
from rules.citation import Citation

KINDS = {  # Of mistakes that behave alike, the one that comes first here is shown.
    "named": "A named mistake",
    "unknown": "Unknown read as no",
    "case": "Case ignored",
    "boundary": "A boundary moved",
    "and_or": "And for or",
    "dropped": "A condition or exception dropped",
    "constant": "A constant changed",
    "as_text": "Numbers compared as text",
    "rounding": "Rounding",
}
Path = tuple[str | int, ...]  # To a field. Any item of a list is 0.


class Span(NamedTuple):
    """Bytes of a file's text in UTF-8. The file is named from the candidate's folder."""

    file: str
    start: int
    end: int


class Edit(NamedTuple):
    file: str
    start: int
    end: int
    new: str


@dataclass(frozen=True)
class Misreading:
    """A change to the inputs on their way in. `how` is unknown, case (as small letters), capitals or rounding."""

    how: str
    paths: tuple[Path, ...]


@dataclass(frozen=True)
class Mistake:
    """It is made by `edits`, or else by a `misreading`, or else it is a `candidate` of its own."""

    kind: str
    description: str
    line: int = 0
    file: str = ""
    edits: tuple[Edit, ...] = ()
    places: tuple[Span, ...] = ()  # Expressions, one of which must be evaluated for it to matter. Empty if not known.
    misreading: Misreading | None = None
    candidate: Candidate | None = None
    is_vague: bool = False  # The description needs an example to tell a reviewer anything.
    name: str = ""
    cites: tuple[Citation, ...] = ()


def edited(text: bytes, edits: Iterable[Edit]) -> bytes:
    """The edits must not overlap. Insertions at one place keep their order."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[done : edit.start], edit.new.encode()]
        done = edit.end
    return b"".join([*pieces, text[done:]])


def edited_files(files: dict[str, bytes], edits: Iterable[Edit]) -> dict[str, bytes]:
    """Only the files that change."""
    by_file: dict[str, list[Edit]] = {}
    for edit in edits:
        by_file.setdefault(edit.file, []).append(edit)
    return {file: edited(files[file], own) for file, own in by_file.items()}
