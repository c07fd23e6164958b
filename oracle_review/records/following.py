"""What follows when a change to the contract or a definition takes effect."""

from oracle_review.history.services import Log
from oracle_review.oracles.models import Oracle
from oracle_review.records import migrating
from oracle_review.records.carrying import carry_over
from oracle_review.records.footing import assess, redate, redate_rules, refresh, shaken_ids
from oracle_review.records.models import Proposal, Record
from oracle_review.records.reading import Context, context_of, in_batches
from oracle_review.records.stored.asking import ask_about_gaps
from rules.errors import InputError


def follow_change(log: Log, proposal: Proposal, before: Context) -> None:
    """The caller holds the lock, and has put the proposal in force."""
    oracle = proposal.record.oracle
    row, as_of = getattr(proposal, "migrating", None), before.rulebook.contract.as_of
    if row:
        migrating.begin(log, row, before)
    else:
        why = "it never looks up a row that changed in its table"
        carry_over(log, proposal, why, beyond_changed_rows(oracle, proposal, before, context_of(oracle)))
        refresh(oracle, log)
    if oracle.is_state:
        ask_about_gaps(log, proposal, before)
    after = context_of(oracle).rulebook
    if after.periods and after.contract.as_of != (row.migration.name_of(as_of) if row else as_of):
        redate_rules(oracle, log)
        if not row:  # A migration weighs each case's date itself.
            redate(oracle, log)


def beyond_changed_rows(oracle: Oracle, change: Proposal, before: Context, after: Context) -> list[tuple[Record, str]]:
    """Where only a lookup table's rows change, the approvals that they cannot reach, each with its new footing."""
    name = change.revision.data.get("name", "")
    old, new = (context.rulebook.definitions.get(name) for context in (before, after))
    if not (old and new and old.table and new.table and old.table.of == new.table.of):
        return []
    from rules.audit.rows import is_beyond_reach  # The solver is slow to load.

    def is_kept(record: Record) -> bool:
        try:
            return is_beyond_reach(before.read(record.shown), before.rulebook, after.rulebook)
        except InputError:
            return False

    return [
        (record, footing)
        for records in in_batches(shaken_ids(oracle, after, "approval"))
        for record in records
        if record != change.record and not record.stale
        if (footing := assess(after, record.shown)[0]) != record.footing and is_kept(record)
    ]
