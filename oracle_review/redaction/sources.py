"""Taking sources out, with their quotes and the changes proposed to them. The caller holds the oracle's lock."""

import json
from typing import Any

from django.db.models import F, Q

from oracle_review.audit.models import NamedMistake
from oracle_review.history.services import Log, batches
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import cancel
from oracle_review.oracles.services import renew_stamp
from oracle_review.records.models import SOURCE, Proposal, Record, Revision, Shelf, Sweep
from oracle_review.records.quoting import cites_in
from oracle_review.records.services import current, drop_proposal
from oracle_review.records.shelves import shelve
from oracle_review.redaction.erasing import REMOVED
from oracle_review.redaction.planning import Plan
from oracle_review.redaction.rows import delete, unguarded
from oracle_review.revisions.models import Confirmation
from oracle_review.sources.models import SourceRevision
from rules.canonical import canonical, sha256


def erase_sources(log: Log, plan: Plan) -> None:
    ids = [source.pk for source in plan.sources]
    sweeps, confirmations = Sweep.objects.filter(source__in=ids), Confirmation.objects.filter(old__in=ids)
    cancel(*Job.objects.filter(Q(pk__in=sweeps.values("job")) | Q(pk__in=confirmations.values("job"))))
    if plan.held_a_source:
        _erase_quotes(plan, plan.source_names | {source.former_name for source in plan.sources})
    _erase_changes(log, plan)
    delete(SourceRevision, ids)
    renew_stamp(plan.oracle.pk)


def _without_quotes(data: Any, names: set[str]) -> Any:
    """Of a record, or of a field at any depth. A case's own values are never looked into."""
    if isinstance(data, list):
        return [_without_quotes(item, names) for item in data]
    kept = dict(data)
    for key in kept.keys() & {"inputs", "outputs", "fields", "of", "vary"}:
        kept[key] = _without_quotes(kept[key], names)
    if cites := [citation for citation in kept.pop("cites", []) if citation["source"] not in names]:
        kept["cites"] = cites
    return kept


def _erase_quotes(plan: Plan, names: set[str]) -> None:
    """Other records keep their claims."""
    revisions = unguarded(Revision).filter(record__oracle=plan.oracle)
    for batch in batches(revisions.filter(content__contains='"cites"').values_list("pk", flat=True)):
        for pk, was in unguarded(Revision).filter(pk__in=batch).values_list("pk", "content"):
            if (content := canonical(_without_quotes(json.loads(was), names))) != was:
                unguarded(Revision).filter(pk=pk).update(content=content, digest=sha256(content))
    for pk, paths in revisions.filter(first_quoted__isnull=False).values_list("pk", "first_quoted"):
        left = {path: first for path, first in paths.items() if path in cites_in(revisions.get(pk=first).data)}
        unguarded(Revision).filter(pk=pk).update(first_quoted=left or None)
    for mistake in NamedMistake.objects.filter(candidate__oracle=plan.oracle):
        cites = _without_quotes({"cites": mistake.cites}, names).get("cites", [])
        unguarded(NamedMistake).filter(pk=mistake.pk).update(cites=cites)
    for batch in batches(plan.citing):
        unguarded(Proposal).filter(record__in=batch).exclude(misfit="").update(misfit=REMOVED)


def _erase_changes(log: Log, plan: Plan) -> None:
    """One record holds every change to a source, and stays if any of them is about a revision that does."""
    going = {(source.name, source.number) for source in plan.sources}
    for record in map(current, plan.oracle.records.filter(kind=SOURCE)):
        changes = list(record.revisions.order_by("number"))
        kept = [each for each in changes if (each.data["new_name"], each.data["new_number"]) not in going]
        if not kept:
            Shelf.objects.filter(pk=record.shelf_id or 0).update(size=F("size") - 1)
            delete(Record, [record.pk])
        elif kept != changes:
            record.latest = kept[-1]
            if record.pending and record.pending.revision not in kept:
                drop_proposal(log, record, "retracted")
            else:
                shelve(record)
            delete(Revision, [each.pk for each in changes if each not in kept])
