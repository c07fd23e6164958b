"""Reading a few records of a snapshot as they stood, without reading all of them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

import msgspec
from django.db.models import Q

from oracle_review.records.presenting import Shown
from oracle_review.releases.models import Archive
from oracle_review.runs.models import Run
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.sources.rendering import Excerpt
from rules.oracle.files import Zip
from rules.oracle.line_reader import LineReader
from rules.oracle.oracle import Oracle
from rules.oracle.records import Definition, Record
from rules.oracle.rulebook import Rulebook
from rules.oracle.snapshot import RECORDS, read_snapshot


class _Heading(msgspec.Struct, gc=False):
    id: str
    kind: str


class _Files:
    """An archive whose list of records seems to hold only the definitions."""

    def __init__(self, archive_id: int) -> None:
        self.zip = Zip(bytes(Archive.objects.values_list("content", flat=True).get(pk=archive_id)))
        content = self.zip.read(RECORDS)
        self.lines = list(zip(msgspec.json.Decoder(_Heading).decode_lines(content), content.split(b"\n"), strict=False))

    def has(self, path: str) -> bool:
        return self.zip.has(path)

    def read(self, path: str) -> bytes:
        if path == RECORDS:
            return b"\n".join(line for heading, line in self.lines if heading.kind == Definition.kind)
        return self.zip.read(path)


@lru_cache(maxsize=4)
def _bare_oracle(archive_id: int, created: datetime) -> Oracle:
    """Kept, since finding quotes in a long source is slow the first time."""
    return read_snapshot(_Files(archive_id))


@dataclass(frozen=True)
class Frozen:
    """What a run was checked against. Its snapshot must not have been withdrawn."""

    run: Run

    @cached_property
    def bare(self) -> Oracle:
        """With its contract, sources and definitions, and no other record."""
        return _bare_oracle(self.run.snapshot.archive_id, self.run.snapshot.created)

    @property
    def rulebook(self) -> Rulebook:
        return self.bare.rulebook

    @cached_property
    def stale(self) -> frozenset[str]:
        return frozenset(self.run.snapshot.standing.stale)

    @cached_property
    def disputed(self) -> frozenset[str]:
        return frozenset(self.run.snapshot.standing.disputed)

    @cached_property
    def _files(self) -> _Files:
        return _Files(self.run.snapshot.archive_id)

    def records(self, keys: Collection[str]) -> dict[str, Record]:
        reader = LineReader(self.rulebook.contract)
        return {heading.id: reader.read(line.decode()) for heading, line in self._files.lines if heading.id in keys}

    @cached_property
    def sources(self) -> dict[str, SourceRevision]:
        """The snapshot holds only their text. Each is the last with that digest and name to be adopted by then."""
        adopted = Q(revises=None) | Q(adoptions__created__lte=self.run.created)
        rows = self.run.oracle.source_revisions.defer(*BULKY).filter(adopted).order_by("pk")
        known = {(name, row.digest): row for row in rows for name in (row.name, row.former_name)}
        return {name: known[name, document.digest] for name, document in self.rulebook.sources.items()}


@dataclass(frozen=True)
class ShownThen(Shown):
    """A revision in the words of that day's contract and definitions, with its passages in that day's sources."""

    frozen: Frozen
    then: Record

    @cached_property
    def _read(self) -> tuple[Record, Rulebook]:
        return self.then, self.frozen.rulebook

    @property
    def fits(self) -> bool:
        return True

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        passages = map(self.rulebook.passage, self.then.cites)
        return [Excerpt(self.frozen.sources[one.source], one.start, one.end) for one in passages]
