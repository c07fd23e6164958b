"""Carrying approvals over to a new footing. Only a change that reviewers have approved can do so."""

from collections.abc import Sequence

from oracle_review.history.services import BATCH, Log
from oracle_review.records.models import Carry, Proposal, Record
from oracle_review.records.shelves import shelve
from rules.canonical import digest


def carry_over(log: Log, cause: Proposal, why: str, moves: Sequence[tuple[Record, str]]) -> list[Record]:
    """Rest each record's approval on the footing beside it, and give those that were carried. A stale one never is.

    The caller holds the lock, and calls this before `refresh` would find them stale. `why` completes "Its approval was
    carried over, because…", and quotes no record or source.
    """
    sound = [(record, footing) for record, footing in moves if record.approval_id and footing and not record.stale]
    rows = (Carry(approval_id=record.approval_id, footing=footing, cause=cause, why=why) for record, footing in sound)
    records = [record for record, _ in sound]
    for record, carry in zip(records, Carry.objects.bulk_create(rows, BATCH), strict=True):
        record.carried = carry
    if records:
        shelve(*records)
        carried = digest([[record.key, footing] for record, footing in sound])
        log.note_many("carried over the approval of", records[0].name, len(records), why=why, digest=carried)
    return records
