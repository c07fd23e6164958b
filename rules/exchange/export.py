"""What every export starts from, and the account that it gives of what it leaves out."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

from rules.candidates.description import Options
from rules.canonical import sha256
from rules.errors import InputError
from rules.oracle.lines import canonical_lines
from rules.oracle.oracle import Oracle, hash_of
from rules.oracle.records import Case, Record
from rules.oracle.rulebook import Rulebook
from rules.oracle.snapshot import snapshot_files
from rules.oracle.standing import HeldBack, Standing
from rules.version import __version__
from rules.wording import counted, escaped

README = "README.txt"
DRAFT = "a draft, which nobody has approved"
NO_GATE = (
    "These tests can be edited, and so they are no gate: whoever writes the code can change what they expect. "
    "To gate CI, run `oracle-review check` on a pinned release."
)
# Each file's content, in pieces. Files are read in order, so a later one may tell of what an earlier one found.
Contents: TypeAlias = dict[str, Iterable[bytes]]


@dataclass(frozen=True)
class Subject:
    """The oracle to export. Cases may be many, so they come as `lines`, and `frame` need not hold them.

    `lines` gives each record's canonical text, `stored` the files of its release or snapshot, and `status` says which
    of those it is. `references` gives the options that a reference runs under, or raises if none may run.
    """

    frame: Oracle
    status: str
    hash: Callable[[], str]
    lines: Callable[[], Iterable[bytes]]
    whole: Callable[[], Oracle]
    stored: Callable[[], dict[str, bytes]]
    standing: Callable[[], Standing | None] = lambda: None
    references: Callable[[], Options] = Options
    held_back: HeldBack | None = None

    @classmethod
    def of_draft(cls, oracle: Oracle) -> "Subject":
        lines = cache(lambda: list(canonical_lines(oracle.records, oracle.contract)))  # The hash needs them too.

        def whole_hash() -> str:
            keys = (record.id for record in oracle.records)
            return hash_of(oracle.rulebook, dict(zip(keys, map(sha256, lines()), strict=True)))

        return cls(oracle, DRAFT, cache(whole_hash), lines, lambda: oracle, lambda: snapshot_files(oracle))

    @property
    def rulebook(self) -> Rulebook:
        return self.frame.rulebook

    @property
    def rules(self) -> list[Record]:
        """Every record but the cases."""
        return [record for record in self.frame.records if type(record) is not Case]


@dataclass(frozen=True)
class Settings:
    seed: int = 0  # For a suite's generated inputs.
    period: str = ""  # For OpenFisca tests whose cases give none.
    labels: bool = False  # A DMN model names its inputs and decisions by the fields' labels.


@dataclass
class Account:
    """It is complete only once every file has been read."""

    carried: int = 0
    left_out: dict[str, list[str]] = field(default_factory=dict)  # Records' ids, by what happened to them.
    notes: list[str] = field(default_factory=list)

    def leave_out(self, key: str, why: str) -> None:
        self.left_out.setdefault(why, []).append(key)

    def lines(self, most: int | None = None) -> list[str]:
        def named(keys: list[str]) -> str:
            rest = len(keys) - len(keys[:most])
            return ", ".join(keys[:most]) + (f", and {rest:,} more" if rest else "")

        return [f"{why}: {named(keys)}" for why, keys in self.left_out.items()]

    def require_some(self, noun: str) -> None:
        if not self.carried:
            raise InputError("; ".join([f"the oracle has no {noun} that this format can hold", *self.lines(3)]))


@dataclass(frozen=True)
class Format:
    """`main` is the ending of the file that is of use alone, which comes first. `usage` is fixed text."""

    name: str
    title: str
    summary: str
    write: Callable[[Subject, Settings, Account], Contents]
    usage: str
    cannot_carry: tuple[str, ...]
    spellings: tuple[str, ...] = ()
    main: str = ""
    media_type: str = ""
    is_suite: bool = False
    streams: bool = False  # It reads cases only as lines.


class Export:
    """Whatever can be refused is refused when this is made, before any content is read."""

    def __init__(self, subject: Subject, kind: Format, settings: Settings | None = None) -> None:
        self.subject, self.format, self.account = subject, kind, Account()
        self.contents = kind.write(subject, settings or Settings(), self.account) | {README: self._readme()}

    def dropped(self, most: int | None = None) -> list[str]:
        held_back = [f"what is held back: {self.subject.held_back.words()}"] if self.subject.held_back else []
        return [*self.format.cannot_carry, *held_back, *self.account.lines(most)]

    def _readme(self) -> Iterator[bytes]:
        subject, kind = self.subject, self.format
        title = " ".join(subject.frame.title.split())
        sections = [
            _wrapped(f"{title}: {kind.title}"),
            _wrapped(f"This holds {counted(self.account.carried, 'record')} of {subject.status}."),
            f"Oracle: {subject.frame.slug}, {subject.hash()}\nExported by Oracle Review {__version__}.",
            _wrapped(NO_GATE) if kind.is_suite else "",
            kind.usage,
            _listed("It cannot carry:", self.dropped()),
            _listed("Notes:", self.account.notes),
        ]
        yield (escaped("\n\n".join(filter(None, sections))) + "\n").encode()


def _wrapped(text: str, mark: str = "") -> str:
    indents = {"initial_indent": mark, "subsequent_indent": " " * len(mark)}
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False, **indents)  # type: ignore[arg-type]


def _listed(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *(_wrapped(line, "- ") for line in lines)]) if lines else ""


def release_words(sequence: int, name: str) -> str:
    return f"release {sequence}" + (f" ({' '.join(name.split())})" if name else "")
