"""What a model wrote, as ordinary proposals. The caller holds the oracle's lock."""

import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from django.db import transaction

from oracle_review.comparisons.standing import live_cases
from oracle_review.drafting.known import Known
from oracle_review.drafting.models import Dropped, Proposed, Step
from oracle_review.history.services import Log
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record, Revision, claim_of
from oracle_review.records.reading import context_of
from oracle_review.records.requoting import oracle_from
from oracle_review.records.revisions import inputs_of
from oracle_review.records.services import revise
from rules.audit.proposals import contradictions_with
from rules.contract.values import read_values, values_to_data
from rules.drafting import results
from rules.drafting.rounds import Unfit, or_else
from rules.errors import InputError


def propose_kept(log: Log, step: Step, kept: Iterable[results.Kept], known: Known) -> None:
    """In their order, which is the order that reviewers then meet them in."""
    revision_ids, rows = dict(known.revision_ids), []
    for each in kept:
        try:
            with transaction.atomic():
                own = Log(log.actor)  # Its events count only if it is stored.
                revision = _propose(own, step, each)
        except Unfit as unfit:
            content = json.dumps({key: value for key, value in each.record.items() if key != "origin"})
            list_dropped(step, [results.Dropped(each.record["kind"], unfit.reason, unfit.detail, content)])
        else:
            log.entries += own.entries
            revision_ids[each.id] = revision.pk
            counts = {"caught": len(each.mistakes), "mistakes": list(each.mistakes)}
            rows.append((step.proposed.create(revision=revision, is_repaired=each.repaired, **counts), each))
    for row, each in rows:
        found = {revision_ids[key] for key in each.contradicts if key in revision_ids}
        _flag({row.revision_id, *found, *_unread_twins_against(row.revision, known)}, row)


def _propose(log: Log, step: Step, kept: results.Kept) -> Revision:
    oracle = step.draft.oracle
    record = oracle.records.create(key=_free_key(oracle, kept.id), kind=kept.record["kind"])
    with or_else("misfit"):
        proposal = revise(log, record, kept.record | {"id": record.key}, step.draft.started_by, unseen=True)
    if proposal.misfit:
        raise Unfit("misfit", proposal.misfit)
    _refuse_a_repeat(proposal.revision, kept.id)
    return proposal.revision


def _free_key(oracle: Oracle, wanted: str) -> str:
    keys = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(key for key in keys if not Record.with_held_back.filter(oracle=oracle, key=key).exists())


def _refuse_a_repeat(revision: Revision, drafted_as: str) -> None:
    """Of what the screening did not read: a case past its limit, or a claim that reviewers have turned down.

    A drafted id comes from what the record is about, so an earlier draft of the same claim has the same one.
    """
    oracle, claim = revision.record.oracle, claim_of(revision.data) | {"id": ""}
    alike = {"revisions__inputs": revision.inputs} if revision.inputs else {"key__startswith": drafted_as}
    others = oracle.records.filter(kind=revision.record.kind, **alike).exclude(pk=revision.record_id)
    for other in others.exclude(ending="retracted").distinct():
        if claim_of(other.shown.data) | {"id": ""} == claim:
            raise Unfit("duplicate", f"it says the same as {other.key}, which is {other.state}")


def _unread_twins_against(revision: Revision, known: Known) -> list[int]:
    """Of the cases past the screening's limit, those that give another answer to the same inputs."""
    if not (revision.inputs and known.is_partial):
        return []
    oracle, context = revision.record.oracle, context_of(revision.record.oracle)
    twins = live_cases().filter(inputs=revision.inputs).exclude(pk=revision.pk)
    return [
        pk
        for pk, content, era in twins.values_list("pk", "content", "era")
        if contradictions_with(oracle_from(oracle, context, [(content, era)])[0], context.read(revision)).found
    ]


def _flag(revision_ids: set[int], found_at: Proposed) -> None:
    """Each drafted record among them is flagged with all the rest, so that the gate can tell what a flag rests on."""
    if revision_ids != {found_at.revision_id}:
        for row in Proposed.objects.filter(revision__in=revision_ids):
            row.contradicts.add(*revision_ids - {row.revision_id})


def list_dropped(step: Step, dropped: Iterable[results.Dropped]) -> None:
    Dropped.objects.bulk_create(
        Dropped(
            step=step,
            kind=each.kind,
            reason=each.reason,
            detail=each.detail,
            content=each.content,
            inputs=_inputs_in(step.draft.oracle, each.content) if step.kind == Step.Kind.RECORDS else "",
            was_sent_back=each.sent_back,
        )
        for each in dropped
    )


def _inputs_in(oracle: Oracle, content: str) -> str:
    inputs = context_of(oracle).rulebook.contract.inputs
    with suppress(InputError, ValueError, LookupError, TypeError):
        return inputs_of(oracle.pk, values_to_data(inputs, read_values(inputs, json.loads(content)["given"])))
    return ""
