"""Proposing. Nothing here puts a record in force, or takes one out: `review` does, once people have approved."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from oracle_review.accounts.models import User
from oracle_review.history.services import Log
from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.footing import BEDROCK, ask_again, footing_of, refresh, why_it_would_break, why_misdated
from oracle_review.records.held_back import held_back_id, salt_of, why_not_write
from oracle_review.records.models import (
    CONTRACT,
    POLICY,
    SETTINGS,
    Action,
    Migrating,
    Passage,
    Proposal,
    Record,
    Revision,
    claim_of,
)
from oracle_review.records.quoting import first_quoted, followed_where_untouched, requoted
from oracle_review.records.reading import Context, context_of, policy_of, setting, whole
from oracle_review.records.revisions import next_revision, passages_of, revision_of
from oracle_review.records.sampled import leave_sample
from oracle_review.records.shelves import how_many, shelve, shelves_of
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.canonical import canonical
from rules.errors import InputError, quoted, within
from rules.oracle import records as engine
from rules.oracle.changing.migration import Migration
from rules.oracle.contract import STATE_CONTRACT, Contract
from rules.oracle.record_reader import read_id, read_record
from rules.oracle.rulebook import Rulebook
from rules.oracle.standing import Policy, to_data

UNCHANGED = "Nothing has changed, so there is nothing to propose."
CHANGED_MEANWHILE = "Someone changed this while you were working on it. Open it again to see how it stands now."


def current(record: Record) -> Record:
    """Read again, once the lock is held."""
    return whole(record.oracle, record.pk)


def _first_writer(record: Record, revision: Revision) -> User:
    earlier = record.revisions.order_by("number")
    return next(each.author for each in earlier if claim_of(each.data) == claim_of(revision.data))


def open_proposal(log: Log, record: Record, revision: Revision, action: str, author: User, **details: Any) -> Proposal:
    details["first_writer"] = _first_writer(record, revision) if action == Action.ADOPT else author
    proposal = Proposal.objects.create(
        record=record, revision=revision, action=action, round=record.round, author=author, **details
    )
    leave_sample(log, record)
    record.await_review(proposal)
    record.ending = ""
    record.objection = record.objection.replace("questioned", "")  # A dispute outlasts an edit; a doubt does not.
    if not proposal.ends_the_record:
        record.latest = revision
    shelve(record)
    log.note(f"proposed to {action}", record.name, revision=revision.number, digest=revision.digest)
    return proposal


def edited_revision(record: Record) -> Revision:
    """What an edit starts from."""
    return record.pending.revision if record.pending else record.shown


def _require_a_change(record: Record, revision: Revision, context: Context | None = None) -> None:
    standing = record.pending if record.pending and not record.pending.ends_the_record else record.approval
    if (
        standing
        and (requoted(context.lineage, standing.revision) if context else standing.revision.data) == revision.data
    ):
        raise Refused(UNCHANGED)


def is_taken(member: Member, key: str) -> bool:
    return Record.with_held_back.filter(oracle=member.oracle, key=key).exists()


def free_id(member: Member, kind: str, *, held_back: bool = False) -> str:
    shelves = shelves_of(member.oracle, with_held_back=held_back)
    keys = (f"{kind}-{number}" for number in count(how_many(shelves, lambda label: label.kind == kind) + 1))
    stored_as = partial(held_back_id, salt_of(member.oracle)) if held_back else str
    return next(key for key in keys if not is_taken(member, stored_as(key)))


def _new_record(member: Member, data: dict[str, Any], *, held_back: bool) -> Record:
    with within("id"):
        written = read_id(data.get("id") or free_id(member, data["kind"], held_back=held_back))
    key = written
    if held_back:  # A token's id never clashes, which would tell it of a record that it may not see.
        key = held_back_id(secrets.token_bytes() if member.token else salt_of(member.oracle), written)
    if is_taken(member, key):
        raise InputError(f"a record already has the id {quoted(written)}", "id")
    return member.oracle.records.create(key=key, kind=data["kind"], held_back=held_back)


def _require_unseen_inputs(revision: Revision) -> None:
    twins = Revision.objects.filter(inputs=revision.inputs, record__held_back=False)
    if revision.inputs and (twin := twins.values_list("record__key", flat=True).first()):
        raise InputError(
            f"The case {twin} has or had these inputs, so they may have been seen, and cannot be held back."
        )


def propose_record(
    member: Member,
    data: dict[str, Any],
    editing: Record | None = None,
    *,
    after: int | None = None,
    note: str = "",
    selected: bool = False,
    held_back: bool = False,
) -> Record:
    """`after` is the latest revision that the editor knew of, so that an edit never silently replaces another.

    Only a new record can be `held_back`, and an edit leaves one as it was.
    """
    with member.acting("propose") as log:
        require(why_not_write(member) if held_back else "")
        if held_back and editing:
            raise Refused("A case can be held back only as it is first written, since it may have been seen.")
        record = current(editing) if editing else None
        if record and record.latest_id != after:
            raise Refused(CHANGED_MEANWHILE)
        record = record or _new_record(member, data, held_back=held_back)
        proposal = revise(
            log, record, data | {"id": record.key, "kind": record.kind}, member.user, note, selected=selected
        )
        if held_back:
            _require_unseen_inputs(proposal.revision)
        return record


def revise(
    log: Log,
    record: Record,
    data: dict[str, Any],
    author: User,
    note: str = "",
    *,
    selected: bool = False,
    unseen: bool = False,
) -> Proposal:
    """Write and propose the record's next revision. The caller holds the lock.

    Quotes that are as before follow their passages through a source's revisions, unless they were `selected` anew.
    What a model wrote at the author's request is `unseen` by them, so a team of one can still answer it blind.
    """
    context = context_of(record.oracle)
    contract = context.rulebook.contract
    if record.latest and not selected:
        data = followed_where_untouched(context.lineage, edited_revision(record), data)
    parsed = read_record(data, contract)
    if record.approval and isinstance(parsed, engine.Case) and not parsed.is_answered:
        raise InputError("an approved case keeps an answer; to take it out of force, propose to suspend it", "expect")
    if isinstance(parsed, engine.Term):
        others = [entry for entry in context.rulebook.terms.values() if entry.id != parsed.id]
        context = replace(context, rulebook=context.rulebook.but(definitions=[*others, parsed]))
    examined = context.rulebook.examine(parsed)
    revision = revision_of(record, parsed, context, author)
    _require_a_change(record, revision, context)
    if record.latest:
        revision.first_quoted = first_quoted(context.lineage, record.shown, revision.data)
    revision.save()
    require(why_it_would_break(record, revision))
    Passage.objects.bulk_create(passages_of(context, revision, examined))
    proposal = open_proposal(
        log,
        record,
        revision,
        Action.ADOPT,
        author,
        note=shapes.prose(note),
        footing=footing_of(context, parsed, examined),
        misfit=why_misdated(context, revision),
    )
    if revision.has_answer and not unseen:
        gate.note_seen(author, [record.pk])
    if record.kind in BEDROCK:
        refresh(record.oracle, log)
    return proposal


def propose_contract(
    member: Member, contract: Contract, *, after: int | None = None, note: str = "", rulebook: Rulebook | None = None
) -> Record:
    """`after` is the id of the revision that was edited. An import gives the `rulebook` that it was examined with."""
    with member.acting("propose") as log:
        if contract.kind != member.oracle.kind:
            raise Refused(f"This is a {member.oracle.kind} oracle, and that is of a {contract.kind} oracle.")
        record = setting(member.oracle, CONTRACT) or member.oracle.records.create(key=f":{CONTRACT}", kind=CONTRACT)
        if record.latest_id != after:
            raise Refused(CHANGED_MEANWHILE)
        summary = f"{', '.join(contract.inputs)} → {', '.join(contract.outputs)}"
        before, data = context_of(member.oracle) if record.latest else None, contract.to_data()
        if before:
            data = followed_where_untouched(before.lineage, edited_revision(record), data)
        revision = next_revision(record, data, summary, member.user)
        _require_a_change(record, revision, before)
        if before:
            revision.first_quoted = first_quoted(before.lineage, record.shown, data)
        revision.save()
        context = context_of(member.oracle, assuming=(record, revision))
        Passage.objects.bulk_create(passages_of(context, revision, (rulebook or context.rulebook).examine_contract()))
        open_proposal(log, record, revision, Action.ADOPT, member.user, note=shapes.prose(note))
        refresh(member.oracle, log)
        return record


def set_state_contract(member: Member) -> None:
    """It says only what kind of oracle this is, so there is nothing in it to approve."""
    with member.acting("propose") as log:
        record = member.oracle.records.create(key=f":{CONTRACT}", kind=CONTRACT)
        revision = next_revision(record, STATE_CONTRACT.to_data(), "What an application stores", member.user)
        revision.save()
        record.take_effect(open_proposal(log, record, revision, Action.ADOPT, member.user))
        shelve(record)


def propose_migration(member: Member, proposal_id: int, migration: Migration) -> Record:
    """Propose the contract that awaits review again, along with what becomes of the records."""
    with member.acting("propose") as log:
        record = setting(member.oracle, CONTRACT)
        if not (record and record.approval and (old := record.pending) and old.pk == proposal_id):
            raise Refused(CHANGED_MEANWHILE)
        proposal = open_proposal(
            log, record, old.revision, Action.ADOPT, member.user, note=old.note, footing=old.footing
        )
        Migrating.objects.create(proposal=proposal, content=canonical(migration.to_data()))
        return record


def set_policy(member: Member, policy: Policy, note: str = "") -> Record:
    """A looser policy is a proposal, unless the oracle is still empty. Any other applies at once."""
    with member.acting("manage") as log:
        record = setting(member.oracle, POLICY)
        has_content = setting(member.oracle, CONTRACT) is not None
        needs_review = has_content and policy.is_looser_than(policy_of(member.oracle))
        if record and record.pending is None and policy_of(member.oracle) == policy:
            raise Refused(UNCHANGED)
        record = record or member.oracle.records.create(key=f":{POLICY}", kind=POLICY)
        revision = next_revision(record, to_data(policy), policy.words(), member.user)
        _require_a_change(record, revision)
        revision.save()
        proposal = open_proposal(log, record, revision, Action.ADOPT, member.user, note=shapes.prose(note))
        if not needs_review:
            record.approval, record.objection = proposal, ""
            record.await_review(None)
            shelve(record)
            log.note("set the policy", policy.words())
        return record


def propose_ending(
    member: Member, record: Record, action: str, note: str, waits_for: Sequence[Record] = (), **answered: str
) -> Record:
    """Propose to suspend or withdraw a record, or to close a question, with its `outcome` and what it `clarifies`."""
    with member.acting("propose") as log:
        record = current(record)
        require(why_not_end(record))
        if action == Action.ANSWER and record.kind != "question":
            raise Refused("Only a question can be answered.")
        if not shapes.prose(note):
            raise InputError("say why", "note")
        require(why_it_would_break(record, None))
        proposal = open_proposal(log, record, record.shown, action, member.user, note=shapes.prose(note), **answered)
        proposal.waits_for.set(waits_for)
        return record


def why_not_end(record: Record) -> str:
    if record.kind in SETTINGS or record.approval is None:
        return "Only an approved record can be suspended, withdrawn or answered."
    if record.pending and record.pending.action != Action.CONFIRM:
        return "A change to it already awaits review. That must be settled or retracted first."
    return ""


def why_not_retract(member: Member, record: Record) -> str:
    if record.pending is None or record.pending.action == Action.CONFIRM:
        return "There is no proposal to retract."
    if record.pending.author_id != member.user.pk and member.why_not("manage"):
        return f"Only its writer or a lead{' in the browser' if member.token else ''} can retract a proposal."
    return member.why_not("propose")


def retract(member: Member, record: Record) -> None:
    with member.acting("propose") as log:
        record = current(record)
        require(why_not_retract(member, record))
        log.note("retracted the proposal for", record.name)
        drop_proposal(log, record, "retracted")


def drop_proposal(log: Log, record: Record, ending: str) -> None:
    """Whatever was in force stays so. The caller holds the lock."""
    leave_sample(log, record)
    record.await_review(None)
    record.ending = "" if record.approval else ending
    shelve(record)
    if record.kind in BEDROCK:
        refresh(record.oracle, log)
    elif record.stale:
        ask_again(log, context_of(record.oracle), [record])
