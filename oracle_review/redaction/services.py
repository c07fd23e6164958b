"""Redacting: the one exception to history only growing."""

from contextlib import suppress
from functools import partial

from django.db import transaction

from oracle_review.history.services import Log, next_number
from oracle_review.history.verifying import REDACTED, spans_of
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import enqueue, execute
from oracle_review.oracles.access import Member
from oracle_review.records.footing import make_stale, refresh
from oracle_review.records.models import CONTRACT, SOURCE, Record
from oracle_review.records.reading import context_of, setting
from oracle_review.records.services import current, free_id, propose_record
from oracle_review.records.shelves import shelve
from oracle_review.redaction import drafts, erasing, reach, results, sources, wiping
from oracle_review.redaction.models import Redaction
from oracle_review.redaction.names import Names
from oracle_review.redaction.planning import Plan, Target, kinds_words
from oracle_review.releases.snapshots import take_snapshot
from oracle_review.web.refusals import Refused, require
from oracle_review.workflows.models import Upload
from rules import shapes
from rules.errors import InputError, within
from rules.oracle.record_reader import MAX_ID

MOVED_ON = "What would go has changed since you looked. Read it again before you confirm."


def why_not_redact(member: Member) -> str:
    if member.why_not("manage"):
        return "Only a lead can redact, and only in the browser."
    if member.oracle.uploads.filter(stage=Upload.Stage.IMPORT, job__status__in=Job.ACTIVE).exists():
        return "A file is being imported, and may bring more of the same data. Redact once that has finished."
    return ""


def _read_reason(reason: str, plan: Plan) -> str:
    with within("reason"):
        if not (reason := shapes.prose(reason)):
            raise InputError("say why")
        if Names(key for key in plan.keys if len(key) >= reach.SHORTEST_TEXT).found_in(reason):
            raise InputError("the reason is kept for good, so it must not name a record that is redacted")
    return reason


def redact(member: Member, target: Target, reason: str, seen: str) -> Redaction:
    """`seen` is the fingerprint of the plan that the lead was shown."""
    oracle = member.oracle
    with member.acting("manage") as log:
        require(why_not_redact(member))
        plan = Plan(oracle, target)
        if plan.fingerprint != seen:
            raise Refused(MOVED_ON)
        reason, number = _read_reason(reason, plan), next_number(oracle.redactions.all())
        blanked = _erase(log, plan, number)
        withdrawn = [release.sequence for release in plan.releases]
        details = {"reason": reason, "extent": plan.extent, "withdrew": withdrawn, "blanked": spans_of(blanked)}
        log.note(REDACTED, str(number), **details)
        if (plan.held_a_source or oracle.is_state) and setting(oracle, CONTRACT):
            refresh(oracle, log)  # Records that lost a passage, or the gold data, stay in force, and go stale.
        redaction = oracle.redactions.create(
            number=number,
            author=member.user,
            reason=reason,
            extent=plan.extent,
            stand_in=_stand_in(log, member, plan, number) if plan.in_force else None,
            wiping=enqueue(wiping.WIPE_TASK, wake=False),  # A worker takes it up only if this process does not.
        )
        redaction.withdrew.set(plan.releases)
        if plan.snapshots:
            with suppress(Refused):  # Splits are placed by the latest snapshot, so that must not be a withdrawn one.
                take_snapshot(oracle)
        transaction.on_commit(wiping.forget)
        transaction.on_commit(partial(execute, redaction.wiping_id, wiping.wipe))
    return redaction


def _erase(log: Log, plan: Plan, number: int) -> list[int]:
    """Gives the places of the events that were blanked."""
    names = plan.keys | plan.source_names | {f"the {SOURCE} {name}"[: MAX_ID + 3] for name in plan.source_names}
    terms = reach.terms_of(plan.oracle, set(plan.records))
    results.erase_results(plan, number)
    results.withdraw_snapshots(plan)
    results.erase_uploads(plan)
    drafts.erase_drafts(plan)
    erasing.erase_mentions(plan, Names(names | terms))
    if plan.sources:
        sources.erase_sources(log, plan)
    gone = Names(names | erasing.erase_records(log, plan))
    log.entries = [entry for entry in log.entries if not gone.are_named_by(entry)]
    return erasing.blank_events(plan, gone)


def _stand_in(log: Log, member: Member, plan: Plan, number: int) -> Record:
    """One lead has taken records out of force, which no one person may do unseen.

    A stale question takes their place, so nothing passes and nothing is released until a reviewer has seen it.
    """
    key = f"redaction-{number}"
    asked = {
        "id": free_id(member, "question") if member.oracle.records.filter(key=key).exists() else key,
        "kind": "question",
        "asks": f"Redaction {number} took {kinds_words(plan.in_force)} out of force, so a candidate that failed may "
        "now pass. Must anything be written in place of what went?",
        "because": "The redaction put this question in force, so that a reviewer would see it. Nobody approved that.",
        "basis": "local",
        "origin": member.as_origin,
    }
    record = current(propose_record(member, asked))
    assert record.pending is not None
    record.take_effect(record.pending)
    shelve(record)
    make_stale(log, context_of(member.oracle), [record])
    return record
