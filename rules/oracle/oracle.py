"""An oracle: sources, a contract and records, known to make sense together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from rules import shapes
from rules.canonical import canonical_bytes, present, sha256
from rules.documents.document import Document
from rules.errors import InputError, Problem, Problems
from rules.oracle.contract import Contract
from rules.oracle.lines import canonical_lines
from rules.oracle.periods import Periods, periods_to_data
from rules.oracle.records import Case, Record, Term
from rules.oracle.rulebook import Rulebook

FORMAT = 1
R = TypeVar("R", bound=Record)
Placer = Callable[[Problem], Problem]


@dataclass(frozen=True)
class Oracle:
    """`originals` holds the sources' files, where they are at hand. Like `warnings`, it is no part of the hash."""

    slug: str
    title: str
    rulebook: Rulebook
    records: tuple[Record, ...]
    originals: dict[str, bytes] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    paths: tuple[Path, ...] = ()  # The files that it was read from, which no candidate may read.
    known_digests: dict[str, str] | None = None  # From a store that has worked them out already.

    @property
    def contract(self) -> Contract:
        return self.rulebook.contract

    @property
    def sources(self) -> dict[str, Document]:
        return self.rulebook.sources

    def of_kind(self, kind: type[R]) -> list[R]:
        records = self.records if issubclass(Case, kind) else self._not_cases
        return [record for record in records if isinstance(record, kind)]

    @cached_property
    def _not_cases(self) -> list[Record]:
        return [record for record in self.records if type(record) is not Case]

    def quoted_passages(self, record: Record) -> list[dict[str, str]]:
        """What the record cites, in the source's own words."""
        quotes = []
        for passage in map(self.rulebook.passage, record.cites):
            document = self.sources[passage.source]
            quote = " ".join(document.text[passage.start : passage.end].split())
            quotes.append({"source": passage.source, "section": document.section(passage.start), "quote": quote})
        return quotes

    @cached_property
    def digests(self) -> dict[str, str]:
        if self.known_digests is not None:
            return self.known_digests
        lines = canonical_lines(self.records, self.contract)
        return {record.id: sha256(line) for record, line in zip(self.records, lines, strict=True)}

    @cached_property
    def hash(self) -> str:
        return hash_of(self.rulebook, self.digests)


def hash_of(rulebook: Rulebook, digests: dict[str, str]) -> str:
    sources = {name: document.digest for name, document in rulebook.sources.items()}
    content = {"contract": rulebook.contract.to_data(), "sources": sources, "records": digests}
    return sha256(canonical_bytes(content | present(periods=periods_to_data(rulebook.periods))))


def examined_rulebook(
    contract: Contract,
    sources: dict[str, Document],
    records: Iterable[tuple[Record, Placer]],
    place_contract: Placer,
    periods: Periods | None = None,
    *,
    claims: bool = True,
) -> Rulebook:
    """Examine everything together. Each record comes with a function that says where in its file a problem lies."""
    placed = list(records)
    terms = [record for record, _ in placed if type(record) is not Case and isinstance(record, Term)]
    rulebook = Rulebook(contract, terms, sources, periods)
    try:
        rulebook.examine_contract()
    except InputError as error:
        raise InputError(map(place_contract, error.problems)) from None
    problems = Problems()
    seen: dict[str, Placer] = {}
    for record, place in placed:
        if record.id in seen:
            first = ", ".join(seen[record.id](Problem("")).place[:2])
            problems.extend([place(Problem(f"this id is already used at {first}", ("id",)))])
        seen[record.id] = place
        if rulebook.is_plainly_sound(record):
            continue
        try:
            rulebook.examine(record, claim=claims)
        except InputError as error:
            problems.extend(map(place, error.problems))
    problems.raise_any()
    return rulebook


def check_format(raw: object) -> None:
    if str(raw).strip() != str(FORMAT):
        is_number = str(raw).strip().isdecimal() and len(str(raw)) < 9
        if not is_number:
            raise InputError(f"this version reads format {FORMAT}, but found {shapes.describe(raw)}", "format")
        advice = "; upgrade Oracle Review to read it" if int(str(raw)) > FORMAT else ""
        raise InputError(f"this is format {raw}, and this version reads format {FORMAT}{advice}", "format")
