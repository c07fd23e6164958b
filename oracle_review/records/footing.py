"""What approvals rest on, and what follows when it changes."""

from django.db.models import Q

from oracle_review.history.services import Log
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import CONTRACT, SETTINGS, Action, Proposal, Record, Revision
from oracle_review.records.reading import Context, context_of, in_force, listed
from rules.errors import InputError
from rules.oracle import records as engine
from rules.oracle.rulebook import Examined

BEDROCK = (CONTRACT, "definition")  # The kinds that other records rest on.


def footing_of(context: Context, record: engine.Record, examined: Examined) -> str:
    return context.rulebook.footing(examined, bounded=record.kind in engine.CHECKED_KINDS)


def assess(context: Context, revision: Revision) -> tuple[str, str]:
    """The revision's footing as things stand, or else why it does not fit."""
    try:
        record = context.read(revision)
        return footing_of(context, record, context.rulebook.examine(record)), ""
    except InputError as error:
        return "", str(error)


def refresh(oracle: Oracle, log: Log) -> None:
    """After the contract or a definition has changed: mark stale approvals, and ask again for what is under review."""
    context = context_of(oracle)
    for record in listed(oracle).filter(Q(approval__isnull=False) | Q(pending__isnull=False)):
        if (
            record.approval
            and not record.stale
            and assess(context, record.approval.revision)[0] != record.approval.footing
        ):
            make_stale(log, record)
        ask_again(context, record)


def make_stale(log: Log, record: Record) -> None:
    record.stale = True
    record.save(update_fields=["stale"])
    log.note("made stale", record.name)


def ask_again(context: Context, record: Record) -> None:
    """Make sure that what awaits review is proposed on the present footing."""
    old = record.pending or (record.approval if record.stale else None)
    if old is None or old.ends_the_record:
        return
    footing, misfit = assess(context, old.revision)
    if record.pending is None or (old.footing, old.misfit) != (footing, misfit):
        record.pending = Proposal.objects.create(
            record=record,
            revision=old.revision,
            action=old.action if record.pending else Action.CONFIRM,
            round=record.round,
            author_id=old.author_id,
            first_writer_id=old.first_writer_id,
            note=old.note if record.pending else "",
            footing=footing,
            misfit=misfit,
        )
        record.save(update_fields=["pending"])


def why_it_would_break(record: Record, revision: Revision | None) -> str:
    """Records in force must still make sense with this revision in the record's place, or with the record gone."""
    if record.kind not in BEDROCK or record.approval is None:
        return ""
    context = context_of(record.oracle, proposed=False, assuming=(record, revision))
    broken = [
        f"{other.key} ({misfit.splitlines()[0]})"
        for other in in_force(record.oracle).exclude(pk=record.pk)
        if (misfit := assess(context, other.shown)[1])
    ]
    try:
        context_of(record.oracle, assuming=(record, revision)).rulebook.examine_contract()
    except InputError as error:
        broken.insert(0, f"the contract ({error})")
    if not broken:
        return ""
    more = f", and {len(broken) - 3} more" if broken[3:] else ""
    return f"Approved records would no longer make sense: {'; '.join(broken[:3])}{more}. Correct or suspend them first."


def why_it_must_wait(proposal: Proposal, context: Context | None = None) -> str:
    """Why nobody can approve this yet. Pass the oracle's context when asking about many."""
    record = proposal.record
    if proposal.misfit:
        return f"It no longer fits the contract or definitions, and must be edited: {proposal.misfit}"
    if waiting := [other.key for other in proposal.waits_for.filter(Q(approval=None) | Q(pending__isnull=False))]:
        return f"It rests on {', '.join(waiting)}, which must be approved first."
    if record.kind not in SETTINGS and not proposal.ends_the_record:
        context = context or context_of(record.oracle)
        if f":{CONTRACT}" in context.unapproved:
            return "The contract must be approved first."
        uses = context.rulebook.examine(context.read(proposal.revision)).uses
        if record.kind in engine.CHECKED_KINDS:
            uses |= context.rulebook.examine_contract().uses
        if needed := uses & context.unapproved:
            return f"It uses the definition of {', '.join(sorted(needed))}, which must be approved first."
    return why_it_would_break(record, None if proposal.ends_the_record else proposal.revision)
