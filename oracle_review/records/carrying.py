"""Carrying approvals over to a new footing. Only a change that reviewers have approved can do so."""

from collections.abc import Sequence

from oracle_review.history.services import BATCH, Log
from oracle_review.records.footing import ask_again, assess
from oracle_review.records.models import Action, Carry, Passage, Proposal, Record, Revision
from oracle_review.records.reading import Context
from oracle_review.records.revisions import followed_passages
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


def carry_to_revisions(
    log: Log,
    context: Context,
    cause: Proposal,
    why: str,
    rewritten: Sequence[tuple[Record, Revision]],
    *,
    anew: bool = False,
) -> None:
    """Put these unsaved revisions in force on the approvals of those that they replace, where a change dictates them.

    `context` is the one after the change. A record that was stale stays so, and `make_stale` sends others back too.
    Whatever else awaits review on these records is left as it is. Those that are written `anew` must be stale, and
    carry nothing over: `why` is then their note, and the change's writer becomes theirs.
    """
    Revision.objects.bulk_create([revision for _, revision in rewritten], BATCH)
    proposals, passages = [], []
    for record, revision in rewritten:
        old = record.approval
        assert old is not None
        footing, misfit = assess(context, revision)
        writers = {"author_id": old.author_id, "first_writer_id": old.first_writer_id, "round": old.round}
        proposal = Proposal(
            record=record, revision=revision, action=Action.ADOPT, footing=footing, misfit=misfit, **writers
        )
        if anew:
            proposal.note, proposal.author_id = why, cause.author_id
        proposal.approved_as_id = old.approved_as_id or old.pk
        proposals.append(proposal)
        passages += followed_passages(context, revision)
    Passage.objects.bulk_create(passages, BATCH)
    Proposal.objects.bulk_create(proposals, BATCH)
    rows = [Carry(approval=proposal, footing=proposal.footing, cause=cause, why=why) for proposal in proposals]
    carries = [None] * len(rows) if anew else Carry.objects.bulk_create(rows, BATCH)
    records = [record for record, _ in rewritten]
    for record, proposal, carry in zip(records, proposals, carries, strict=True):
        record.approval, record.latest, record.carried = proposal, proposal.revision, carry
        if record.pending and record.pending.action == Action.CONFIRM:
            record.await_review(None)
    if records:
        shelve(*records)
        digests = digest([revision.digest for _, revision in rewritten])
        kind, details = ("migrated", {}) if anew else ("rewrote, on its earlier approval,", {"why": why})
        log.note_many(kind, records[0].name, len(records), digest=digests, **details)
    ask_again(log, context, [record for record in records if record.stale])
