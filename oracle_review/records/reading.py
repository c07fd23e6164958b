"""Stored revisions as the engine's objects."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from oracle_review.history.services import BATCH
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import stamp_of
from oracle_review.records.models import CONTRACT, LIVE, POLICY, SETTINGS, TERMS, Migrating, Record, Revision
from oracle_review.records.quoting import as_footed, is_of_this_era, requoted, trails_of
from oracle_review.sources.lineage import Lineage, Place, owing
from oracle_review.sources.models import SourceRevision
from oracle_review.web.refusals import Refused
from rules.batching import batched
from rules.canonical import digest
from rules.contract.values import Values, read_values
from rules.documents.passages import Passage
from rules.errors import InputError
from rules.oracle import records as engine
from rules.oracle.contract import Contract, read_contract
from rules.oracle.record_reader import read_record
from rules.oracle.rulebook import Examined, Rulebook
from rules.oracle.standing import Policy, read_policy

T = TypeVar("T")


def with_revisions(records: QuerySet[Record]) -> QuerySet[Record]:
    return records.select_related("oracle", "latest", "approval__revision", "pending__revision", "carried")


def whole(oracle: Oracle, record_id: int) -> Record:
    """With what awaits review. Anything else that it points at never changes, and is read when it is needed."""
    record = Record.with_held_back.select_related("pending__revision").get(pk=record_id)
    if record.oracle_id != oracle.pk:
        raise Record.DoesNotExist
    record.oracle = oracle
    if pending := record.pending:
        pending.record = pending.revision.record = record
        if pending.revision_id == record.latest_id:
            record.latest = pending.revision
    return record


def records_of(oracle: Oracle, *, with_held_back: bool) -> QuerySet[Record]:
    return Record.with_held_back.filter(oracle=oracle) if with_held_back else oracle.records.all()


def listed(oracle: Oracle, *, with_held_back: bool = False) -> QuerySet[Record]:
    return with_revisions(records_of(oracle, with_held_back=with_held_back).exclude(kind__in=SETTINGS)).order_by("pk")


def in_force(oracle: Oracle, *, with_held_back: bool = False) -> QuerySet[Record]:
    return listed(oracle, with_held_back=with_held_back).filter(approval__isnull=False)


def open_questions(oracle: Oracle) -> QuerySet[Record]:
    return in_force(oracle).filter(kind="question")


def setting(oracle: Oracle, kind: str) -> Record | None:
    return with_revisions(oracle.records.filter(key=f":{kind}")).first()


def in_batches(record_ids: Sequence[int]) -> Iterator[list[Record]]:
    """Each is read only when it is reached, and so shows what was done to those before."""
    for ids in batched(record_ids, BATCH):
        yield list(with_revisions(Record.with_held_back.filter(pk__in=ids)).order_by("pk"))


def _by_stamp(read: Callable[[Oracle], T]) -> Callable[[Oracle], T]:
    """Keep what is read until the oracle's stamp changes. Callers share it, and must not change it."""
    cached = lru_cache(maxsize=64)(lambda oracle, stamp: read(oracle))
    return lambda oracle: cached(oracle, stamp_of(oracle))


@_by_stamp
def policy_of(oracle: Oracle) -> Policy:
    record = setting(oracle, POLICY)
    assert record is not None
    return read_policy(record.shown.data)


@_by_stamp
def questioned_inputs(oracle: Oracle) -> frozenset[str]:
    return frozenset(question.shown.data.get("about", "") for question in open_questions(oracle))


@lru_cache(maxsize=64)
def _contract(content: str) -> Contract:
    return read_contract(json.loads(content))


def contract_in(revision: Revision) -> Contract:
    return _contract(revision.content)


def as_written(revision: Revision) -> engine.Record:
    """Read by the contract of its own day, which always works."""
    assert revision.contract is not None
    return read_record(revision.data, contract_in(revision.contract))


class _Footed(Rulebook):
    """Only for footings. Its quotes are as they were first written, and so are never looked for."""

    followed: Rulebook

    def examine_contract(self) -> Examined:
        return self.followed.examine_contract()


@dataclass(frozen=True)
class Context:
    """What an oracle's records are read against, with the rows that it came from."""

    rulebook: Rulebook
    contract: Revision
    lineage: Lineage
    unapproved: frozenset[str]  # The contract, and the names of definitions, that are not in force yet.
    terms: tuple[tuple[engine.Term, Revision], ...] = ()  # Each with the row that it was read from.
    is_migrating: bool = False  # Some cases are still written for the last contract.

    @property
    def sources(self) -> dict[str, SourceRevision]:
        return self.lineage.sources

    def read(self, revision: Revision) -> engine.Record:
        return read_record(requoted(self.lineage, revision), self.rulebook.contract)

    def places(self, revision: Revision) -> list[Place]:
        return [place for trail in trails_of(self.lineage, revision).values() for place in trail.now]

    def owed(self, revision: Revision) -> list[Place]:
        """Its passages that a source's later revision did not leave unchanged."""
        return [] if is_of_this_era(self.lineage, revision) else owing(self.places(revision))

    def is_outside_its_period(self, revision: Revision) -> bool:
        with suppress(InputError):
            is_dated = self.rulebook.periods and revision.data.get("kind") == "case"
            return bool(is_dated) and self.rulebook.is_outside_its_period(self.read(revision))
        return False

    def successors(self, revision: Revision) -> dict[str, str]:
        """For each source that it cites, the one that succeeds it, unless it cites that too."""
        cited, periods = {place.source.name for place in self.places(revision)}, self.lineage.periods
        return {each.succeeds: name for name, each in periods.items() if each.succeeds in cited and name not in cited}

    def is_displaced(self, revision: Revision) -> bool:
        """It cannot be approved until its quotes are moved."""
        return bool(self.owed(revision)) or self.is_outside_its_period(revision)

    @cached_property
    def _footed(self) -> dict[int | None, Rulebook]:
        return {}

    def _rulebook_of(self, era: int | None) -> Rulebook:
        if era not in self._footed:
            contract, rows = read_contract(as_footed(self.contract)), {id(term): row for term, row in self.terms}
            terms = [
                read_record(as_footed(rows[id(term)]), contract) if id(term) in rows else term
                for term in self.rulebook.terms.values()
            ]
            documents = {name: source.document for name, source in self.lineage.as_of(era).items()}
            footed = _Footed(contract, _terms(terms), documents, self.rulebook.periods)
            footed.followed = self.rulebook
            self._footed[era] = footed
        return self._footed[era]

    def footing(self, examined: Examined, revision: Revision | None = None, *, bounded: bool) -> str:
        """A stored `revision` rests on the sources of its own era, and so keeps its footing through later ones."""
        if self.lineage.era is None:
            return self.rulebook.footing(examined, bounded=bounded)
        if revision:
            written = [place for trail in trails_of(self.lineage, revision).values() for place in trail.written]
            passages = tuple(Passage(place.source.name, place.start, place.end) for place in written)
            examined = replace(examined, passages=passages)
        return self._rulebook_of(revision.era if revision else self.lineage.era).footing(examined, bounded=bounded)

    def unsettled(self, footing: str, revision: Revision) -> str:
        """The footing, made different by each passage that is owed, and by each revision that it is owed to."""
        owed = [[self.sources[name].pk for name in place.owed] for place in self.owed(revision)]
        return digest([footing, owed]) if owed else footing


def _terms(records: Sequence[engine.Record]) -> list[engine.Term]:
    return [record for record in records if isinstance(record, engine.Term)]


def context_of(
    oracle: Oracle, *, proposed: bool = True, assuming: tuple[Record, Revision | None] | None = None
) -> Context:
    """What is in force. With `proposed`, a contract or definition that has never been approved stands in meanwhile.

    `assuming` puts another revision in the place of one record's, or with None takes it out.
    """
    return _usual_context(oracle) if proposed and not assuming else _context(oracle, proposed, assuming)


@_by_stamp
def _usual_context(oracle: Oracle) -> Context:
    return _context(oracle, True, None)


def _context(oracle: Oracle, proposed: bool, assuming: tuple[Record, Revision | None] | None) -> Context:
    revisions: list[tuple[Record, Revision]] = []
    for record in with_revisions(oracle.records.filter(kind__in=[CONTRACT, *TERMS])).order_by("pk"):
        if assuming and record == assuming[0]:
            revisions += [(record, assuming[1])] if assuming[1] else []
        elif record.approval or (proposed and (record.pending or record.kind == CONTRACT)):
            revisions.append((record, record.shown))
    return context_from(oracle, revisions, proposed)


def context_from(oracle: Oracle, revisions: list[tuple[Record, Revision]], proposed: bool = True) -> Context:
    """Of these revisions of the contract and the definitions."""
    contract = next((revision for record, revision in revisions if record.kind == CONTRACT), None)
    if contract is None:
        raise Refused("This oracle needs a contract first." if proposed else "The contract has not been approved yet.")
    lineage, terms, unapproved = Lineage(oracle), [], set()
    fields = contract_in(contract) if is_of_this_era(lineage, contract) else read_contract(requoted(lineage, contract))
    for record, revision in sorted(revisions, key=lambda pair: pair[0].approval is None):
        if record.approval is None and record.kind not in engine.STATE_KINDS:
            unapproved.add(revision.data.get("name", f":{CONTRACT}"))
        try:
            read = [read_record(requoted(lineage, revision), fields)] if record.kind != CONTRACT else []
            terms += [(term, revision) for term in _terms(read)]
        except InputError:
            continue  # It does not fit this contract, and nor then does any record that uses it.
    is_migrating = Migrating.objects.filter(proposal__record__oracle=oracle, is_under_way=True).exists()
    rulebook = Rulebook(fields, [term for term, _ in terms], lineage.documents, lineage.periods)
    return Context(rulebook, contract, lineage, frozenset(unapproved), tuple(terms), is_migrating)


def context_before(row: Migrating) -> Context:
    """What was in force when the migration began."""
    started = Revision.objects.filter(pk__in=row.before or []).select_related("record").order_by("record")
    return context_from(row.proposal.record.oracle, [(revision.record, revision) for revision in started])


def case_inputs(rulebook: Rulebook, contents: Iterable[tuple[int, str]], *, with_refused: bool) -> dict[int, Values]:
    """The inputs of those stored cases that fit the contract, by the ids that they come with."""
    cases, inputs = {}, rulebook.contract.inputs
    for pk, content in contents:
        data = json.loads(content)
        with suppress(InputError):
            case = engine.Case(id="", given=read_values(inputs, data.get("given", {})), like=data.get("like", ""))
            if len(given := rulebook.given(case)) == len(inputs) and (with_refused or data.get("expect") != "refused"):
                cases[pk] = given
    return cases


def first_cases(oracle: Oracle, rulebook: Rulebook, most: int) -> dict[int, Values]:
    """The inputs of the oldest cases that are in force or proposed, by their records' ids."""
    live = oracle.records.filter(LIVE, kind="case").order_by("pk")
    contents = live.values_list("pk", Coalesce("approval__revision__content", "latest__content"))
    return case_inputs(rulebook, contents[:most], with_refused=True)
