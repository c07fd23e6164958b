"""What a migration does to each stored record. The preview and the migration itself both ask here."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.models import Proposal, Record, Revision
from oracle_review.records.presenting import summary_of
from oracle_review.records.quoting import requoted
from oracle_review.records.reading import Context, contract_in, in_force
from oracle_review.records.revisions import inputs_digest, next_revision
from rules.errors import InputError
from rules.oracle.changing.migration import Migration
from rules.oracle.changing.moving import Move, Moved
from rules.oracle.changing.wording import migration_words
from rules.oracle.contract import read_contract

MOST_CASES, MOST_NAMED = 2000, 20


class Fate(StrEnum):
    KEPT = "kept"
    REOPENED = "reopened"
    SUSPENDED = "suspended"


@dataclass(frozen=True)
class Step:
    record: Record
    revision: Revision
    fate: Fate
    rewritten: Revision | None = None  # Not saved yet.


class Forecaster:
    def __init__(self, before: Context, proposal: Proposal, migration: Migration) -> None:
        self.before, self.proposal = before, proposal
        self.move = Move(before.rulebook, read_contract(requoted(before.lineage, proposal.revision)), migration)
        self.steps = list(migration_words(contract_in(before.contract), self.move.contract, migration))
        edits = migration_words(contract_in(before.contract), self.move.contract, replace(migration, same_meaning=[]))
        self.note = " ".join(["Rewritten for a change to the contract.", *edits])

    def moved(self, revision: Revision) -> Moved | None:
        try:
            return self.move.of(self.before.read(revision))
        except InputError:
            return None

    def step(self, record: Record, revision: Revision) -> Step:
        if (moved := self.moved(revision)) is None:
            return Step(record, revision, Fate.SUSPENDED)
        # Its quotes stay as they were written, and so are followed through a source's revisions as before.
        data = moved.record.to_data(self.move.contract) | {
            key: revision.data[key] for key in revision.data.keys() & {"cites"}
        }
        if data == revision.data:
            return Step(record, revision, fate_of(moved))
        if moved.is_now_refused:
            data["origin"] = {"kind": "person", "name": self.proposal.author.username}
        rewritten = next_revision(
            record,
            data,
            summary_of(moved.record, self.move.new),
            self.proposal.author,
            contract_id=self.proposal.revision_id,
            inputs=inputs_digest(record.oracle_id, moved.record, self.move.new),
            era=revision.era,
            first_quoted=revision.first_quoted,
        )
        return Step(record, revision, fate_of(moved), rewritten)


def fate_of(moved: Moved | None) -> Fate:
    return Fate.SUSPENDED if moved is None else Fate.KEPT if moved.means_the_same else Fate.REOPENED


@dataclass
class Forecast:
    steps: list[str]
    kept: int = 0
    reopened: int = 0
    suspended: int = 0
    named: list[Record] = field(default_factory=list)  # The first of those that are suspended, and may be seen.
    unseen: int = 0  # Cases past the first MOST_CASES, which were not tried.


def forecast(member: Member, before: Context, proposal: Proposal, migration: Migration) -> Forecast:
    forecaster = Forecaster(before, proposal, migration)
    records = in_force(member.oracle, with_held_back=member.sees_held_back)
    cases = records.filter(kind="case")
    found = Forecast(forecaster.steps, unseen=max(cases.count() - MOST_CASES, 0))
    for record in [*records.exclude(kind="case"), *cases[:MOST_CASES]]:
        fate = fate_of(forecaster.moved(record.shown))
        found.kept += fate == Fate.KEPT and not record.stale
        found.reopened += fate == Fate.REOPENED or (fate == Fate.KEPT and record.stale)
        found.suspended += fate == Fate.SUSPENDED
        if fate == Fate.SUSPENDED and len(found.named) < MOST_NAMED:
            found.named.append(record)
    # That a case is suspended when a choice is lost says what it expects.
    found.named = gate.those_seen(member, found.named)
    return found
