"""Reading what a run stored, without reading all of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import chain, compress
from typing import Any

from oracle_review.runs.models import Chunk, Result, Run
from oracle_review.runs.packing import unpack, unpack_some
from rules.checking.parts import OUTCOMES


@dataclass(frozen=True)
class Outcomes:
    """Every record of a run, in order. `letters` are as in `OUTCOMES`."""

    ids: list[str]
    kinds: list[str]
    letters: str

    @cached_property
    def by_id(self) -> dict[str, str]:
        return dict(zip(self.ids, map(OUTCOMES.__getitem__, self.letters), strict=True))

    def having(self, letter: str) -> Iterator[str]:
        return compress(self.ids, map(letter.__eq__, self.letters))

    @cached_property
    def worst_first(self) -> list[int]:
        """The records' places, with cases after the rules of the same outcome."""
        return sorted(range(len(self.ids)), key=lambda at: ("fup".index(self.letters[at]), self.kinds[at] == "case"))


def outcomes_of(run: Run) -> Outcomes:
    return _outcomes(run.pk, run.created) if run.verdict else Outcomes([], [], "")


@lru_cache(maxsize=16)
def _outcomes(run_id: int, created: datetime) -> Outcomes:
    stored = [unpack(packed) for packed in Chunk.objects.filter(run=run_id).values_list("outcomes", flat=True)]
    if not stored:  # Earlier versions kept the report in one piece.
        entries = Result.objects.get(run=run_id).head["candidates"][0]["records"]
        ids, kinds, outcomes = ([entry[key] for entry in entries] for key in ("id", "kind", "outcome"))
        stored = [[ids, kinds, "".join(outcome[0] for outcome in outcomes)]]
    return Outcomes(
        [record for ids, _, _ in stored for record in ids],
        [kind for _, kinds, _ in stored for kind in kinds],
        "".join(letters for _, _, letters in stored),
    )


def outcome_of(run: Run, record_id: str) -> str | None:
    """Passed, failed or unchecked, or None where the record had no part in the run."""
    return outcomes_of(run).by_id.get(record_id)


def entries_at(run: Run, places: Sequence[int]) -> list[dict[str, Any]]:
    """The report's entries for these records."""
    found = dict(enumerate(run.result.head["candidates"][0]["records"]))
    for chunk in run.chunks.only("run", "start", "stop"):
        if wanted := [at for at in places if chunk.start <= at < chunk.stop]:
            found |= zip(wanted, unpack_some(chunk.entries, [at - chunk.start for at in wanted]), strict=True)
    return [found[at] for at in places]


def _places_of(run: Run, record_ids: Collection[str]) -> list[int]:
    return [at for at, record_id in enumerate(outcomes_of(run).ids) if record_id in record_ids]


def entry_for(run: Run, record_id: str) -> dict[str, Any] | None:
    places = _places_of(run, {record_id})
    return entries_at(run, places)[0] if places else None


def every_entry(run: Run) -> Iterator[dict[str, Any]]:
    """Only one chunk is held at a time."""
    yield from run.result.head["candidates"][0]["records"]
    for chunk in run.chunks.only("run"):
        yield from unpack(chunk.entries)


def findings_for(run: Run, record_ids: Collection[str]) -> dict[str, list[dict[str, Any]]]:
    """By record, the simplest first."""
    if not (places := _places_of(run, record_ids)):
        return {}
    chunks = run.chunks.only("run", "start", "stop")
    stored = (unpack(chunk.findings) for chunk in chunks if any(chunk.start <= at < chunk.stop for at in places))
    found: dict[str, list[dict[str, Any]]] = {}
    for finding in chain(run.result.head["candidates"][0]["findings"], chain.from_iterable(stored)):
        if finding["record"] in record_ids:
            found.setdefault(finding["record"], []).append(finding)
    return found
