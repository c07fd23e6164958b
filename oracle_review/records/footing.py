"""What approvals rest on, and what follows when it changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from django.db.models import F, Min
from django.db.models.functions import Coalesce

from oracle_review.history.services import Log
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import (
    CONTRACT,
    LIVE,
    POLICY,
    SOURCE,
    TERMS,
    Action,
    Migrating,
    Proposal,
    Record,
    Revision,
    Sample,
)
from oracle_review.records.reading import Context, context_of, contract_in, in_batches, in_force, listed, with_revisions
from oracle_review.records.sampled import leave_sample
from oracle_review.records.shelves import shelve
from oracle_review.records.source_changes import SWEEPING, SourceChange, is_sweeping, why_not_adopt
from rules.errors import InputError
from rules.oracle import records as engine
from rules.oracle.rulebook import Examined

BEDROCK = (CONTRACT, *TERMS)  # The kinds that other records rest on.
MIGRATING = "The records are being migrated to the new contract. Try again when that has finished."
NEEDS_MIGRATION = "Approved records would no longer fit this contract, so its writer must say what becomes of them."
OUTSIDE = "Its date lies outside the period of a source that it cites. Correct it to cite the revision of that date."
_NAMED_IN_HISTORY = 100


def footing_of(context: Context, record: engine.Record, examined: Examined, revision: Revision | None = None) -> str:
    """Give the `revision` where the record was read from one."""
    if isinstance(record, engine.Case) and not record.is_answered:  # Whoever answers it reads the outputs.
        examined = replace(examined, uses=examined.uses.union(context.rulebook.contract.outputs))
    return context.footing(examined, revision, bounded=record.kind in engine.CHECKED_KINDS)


def assess(context: Context, revision: Revision) -> tuple[str, str]:
    """The revision's footing as things stand, or else why it does not fit."""
    if revision.contract_id is None:  # The contract itself rests only on its passages.
        return context.unsettled("", revision), ""
    try:
        record = context.read(revision)
        footing = footing_of(context, record, context.rulebook.examine(record), revision)
        return context.unsettled(footing, revision), ""
    except InputError as error:
        return "", str(error)


def why_misdated(context: Context, revision: Revision) -> str:
    """A case outside its period needs an edit, unless approving it can move its quotes to a successor."""
    return OUTSIDE if context.is_outside_its_period(revision) and not context.successors(revision) else ""


def assess_for_review(context: Context, revision: Revision) -> tuple[str, str]:
    """A proposal's footing, and why it must be edited before anyone is asked to review it."""
    footing, misfit = assess(context, revision)
    return footing, misfit or why_misdated(context, revision)


def stands_but_for_its_passages(context: Context, record: Record) -> bool:
    """Nothing else that its approval rested on has changed."""
    if record.kind == CONTRACT:
        return True
    try:
        read = context.read(record.shown)
        examined = replace(context.rulebook.examine(read), is_outside_its_period=False)
    except InputError:
        return False
    return footing_of(context, read, examined, record.shown) == record.footing


def shaken_ids(oracle: Oracle, context: Context, side: str, *, with_held_back: bool = True) -> list[int]:
    """The records whose `approval` or `pending` proposal may not have the footing that it had.

    Cases with one footing use the same fields and definitions, so where one of them still has it, they all do.
    That is not so of their dates, nor of their passages, which a sweep sees to.
    """
    records = listed(oracle, with_held_back=with_held_back).filter(**{f"{side}__isnull": False})
    rests_on = Coalesce("carried__footing", "approval__footing") if side == "approval" else F("pending__footing")
    cases = records.filter(kind="case").order_by().annotate(rests_on=rests_on)
    ids = list(records.exclude(kind="case").values_list("pk", flat=True))
    # A migration sees to the cases itself.
    for footing, first in () if context.is_migrating else cases.values_list("rests_on").annotate(first=Min("pk")):
        if not footing or assess(context, getattr(records.get(pk=first), side).revision)[0] != footing:
            ids += cases.filter(rests_on=footing).values_list("pk", flat=True)
    return sorted(ids)


def _shaken(oracle: Oracle, context: Context, side: str) -> Iterator[list[Record]]:
    return in_batches(shaken_ids(oracle, context, side))


def redate(oracle: Oracle, log: Log) -> None:
    """After the contract has named another as-of input, which may put any case outside its period, or back inside."""
    context = context_of(oracle)
    cases = Record.with_held_back.filter(LIVE, oracle=oracle, kind="case")
    for records in in_batches(list(cases.values_list("pk", flat=True))):
        outside = [record for record in records if record.approval and context.is_outside_its_period(record.shown)]
        make_stale(log, context, outside)
        ask_again(log, context, records)


def redate_rules(oracle: Oracle, log: Log) -> None:
    """After the contract has named another as-of input, those with a period apply to other inputs."""
    context = context_of(oracle)
    rules = in_force(oracle, with_held_back=True).exclude(kind="case")
    make_stale(log, context, [each for each in rules if context.rulebook.period_of(context.read(each.shown))])


def refresh(oracle: Oracle, log: Log) -> None:
    """After the contract or a definition has changed: mark stale approvals, and ask again for what is under review."""
    context = context_of(oracle)
    for records in _shaken(oracle, context, "approval"):
        lost = [
            record
            for record in records
            if record.approval and assess(context, record.approval.revision)[0] != record.footing
        ]
        make_stale(log, context, lost)
    for records in _shaken(oracle, context, "pending"):
        ask_again(log, context, records)
    ask_again(log, context, list(with_revisions(oracle.records.filter(kind__in=BEDROCK, stale=True, pending=None))))


def make_stale(log: Log, context: Context, records: Sequence[Record]) -> None:
    if fresh := [record for record in records if not record.stale]:
        for record in fresh:
            record.stale = True
        for run in [fresh] if len(fresh) > _NAMED_IN_HISTORY else [[record] for record in fresh]:
            log.note_many("made stale", run[0].name, len(run))
        shelve(*fresh)
    ask_again(log, context, records)


def ask_again(log: Log, context: Context, records: Sequence[Record]) -> None:
    """Make sure that what awaits review is proposed on the present footing."""
    asked = []
    for record in records:
        old = record.pending or (record.approval if record.stale else None)
        if old is None or old.ends_the_record:
            continue
        footing, misfit = assess_for_review(context, old.revision)
        if record.pending is None or (old.footing, old.misfit) != (footing, misfit):
            asked.append(
                Proposal(
                    record=record,
                    revision=old.revision,
                    action=old.action if record.pending else Action.CONFIRM,
                    round=record.round,
                    author_id=old.author_id,
                    first_writer_id=old.first_writer_id,
                    note=old.note if record.pending or old.is_migrated else "",
                    footing=footing,
                    misfit=misfit,
                )
            )
    leave_drawn_samples(log, [proposal.record for proposal in asked])
    for proposal in Proposal.objects.bulk_create(asked):
        propose_instead(proposal.record, proposal)
    shelve(*(proposal.record for proposal in asked))


def propose_instead(record: Record, proposal: Proposal) -> None:
    """It is what awaits review, on another footing or with its quotes moved, so a contract keeps its migration."""
    if record.kind == CONTRACT and (row := getattr(record.pending, "migrating", None)):
        Migrating.objects.create(proposal=proposal, content=row.content)
    record.await_review(proposal)


def leave_drawn_samples(log: Log, records: Sequence[Record]) -> None:
    """Their proposals are being replaced by the same claims, so only a sample that has been drawn is affected."""
    frozen = set(Sample.objects.filter(batch__in={each.batch_id for each in records}).values_list("batch", flat=True))
    for record in records:
        if record.batch_id in frozen:
            leave_sample(log, record)


def why_it_would_break(record: Record, revision: Revision | None) -> str:
    """Records in force must still make sense with this revision in the record's place, or with the record gone.

    Those of a state oracle go stale instead, since a renamed column could otherwise never be approved in any order.
    So do held-back cases. If they counted, anyone could search for their inputs by proposing changes.
    """
    if record.kind not in (CONTRACT, "definition") or record.approval is None:
        return ""
    if record.kind == CONTRACT and revision and (outdated := _why_it_is_outdated(record, revision)):
        return outdated
    context = context_of(record.oracle, proposed=False, assuming=(record, revision))
    misfits = (
        f"{other.key} ({misfit.splitlines()[0]})"
        for others in in_batches(shaken_ids(record.oracle, context, "approval", with_held_back=False))
        for other in others
        if other != record and (misfit := assess(context, other.shown)[1])
    )
    broken = list(islice(misfits, 4))
    try:
        context_of(record.oracle, assuming=(record, revision)).rulebook.examine_contract()
    except InputError as error:
        broken.insert(0, f"the contract ({error})")
    if not broken:
        return ""
    if record.kind == CONTRACT:  # Which cases no longer fit would hint at their answers.
        return NEEDS_MIGRATION
    listing = "; ".join(broken[:3]) + ", and more" * bool(broken[3:])
    return f"Approved records would no longer make sense: {listing}. Correct or suspend them first."


def _why_it_is_outdated(contract: Record, revision: Revision) -> str:
    """It made sense when it was proposed, but a period or a definition may have been approved since."""
    try:
        context_of(contract.oracle, assuming=(contract, revision)).rulebook.examine_contract()
    except InputError as error:
        return f"Something that was approved since it was proposed does not fit it, so it must be edited: {error}"
    return ""


def _uses(context: Context, proposal: Proposal) -> frozenset[str]:
    uses = context.rulebook.examine(context.read(proposal.revision)).uses
    return uses | context.rulebook.examine_contract().uses if proposal.record.kind in engine.CHECKED_KINDS else uses


def _has_clarified(contract: Record, answer: Proposal) -> bool:
    """The meaning that was proposed with the answer is in force. One that was retracted never will be."""
    revisions = (contract.proposals.filter(pk__lt=answer.pk).latest("pk").revision, contract.shown)
    meant, now = (contract_in(revision).fields.get(answer.clarifies) for revision in revisions)
    return bool(meant and now and meant.meaning == now.meaning)


def _awaited(answer: Proposal) -> list[str]:
    """The records that would put an answer into effect, and have not."""
    return [
        other.name
        for other in answer.effects
        if other.pending_id
        or other.approval_id is None
        or (other.kind == CONTRACT and not _has_clarified(other, answer))
    ]


def why_it_must_wait(proposal: Proposal, context: Context | None = None) -> str:
    """Why nobody can approve this yet. Pass the oracle's context when asking about many."""
    record = proposal.record
    if proposal.misfit == OUTSIDE:
        return OUTSIDE
    if proposal.misfit:
        return f"It no longer fits the contract or definitions, and must be edited: {proposal.misfit}"
    if proposal.action == Action.ANSWER and (waiting := _awaited(proposal)):
        return f"It rests on {', '.join(waiting)}, which must be approved first."
    if record.kind == POLICY:
        return ""
    context = context or context_of(record.oracle)
    if context.is_migrating:
        return MIGRATING
    if record.kind == SOURCE:
        return why_not_adopt(record, SourceChange.read(proposal.revision.data), context)
    if record.kind == CONTRACT and hasattr(proposal, "migrating"):
        return SWEEPING if is_sweeping(record.oracle) else _why_it_is_outdated(record, proposal.revision)
    if record.kind != CONTRACT and not proposal.ends_the_record:
        if f":{CONTRACT}" in context.unapproved:
            return "The contract must be approved first."
        if context.unapproved and (needed := _uses(context, proposal) & context.unapproved):
            return f"It uses the definition of {', '.join(sorted(needed))}, which must be approved first."
    return why_it_would_break(record, None if proposal.ends_the_record else proposal.revision)
