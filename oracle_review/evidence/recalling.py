"""One record as a run found it, and what has become of it since."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch

from oracle_review.evidence.answers import visible_failures
from oracle_review.evidence.frozen import Frozen, ShownThen
from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.models import Carry, Proposal, Record
from oracle_review.records.reading import context_of
from oracle_review.review.models import Review
from oracle_review.review.services import is_drawn
from oracle_review.runs.models import Run
from oracle_review.runs.results import entry_for, findings_for
from oracle_review.sources.models import SourceRevision


def recall(member: Member, run: Run, record: Record) -> dict[str, Any]:
    """For the page. The record must have been in force in the run's snapshot."""
    approval = record.proposals.select_related("revision").get(pk=run.snapshot.approval_ids[record.key])
    frozen, standing = Frozen(run), run.snapshot.standing
    shown = ShownThen(approval.revision, None, frozen, frozen.records({record.key})[record.key])
    page = {
        "approval": approval,
        "shown": shown,
        "entry": entry_for(run, record.key),
        "was_stale": record.key in standing.stale,
        "was_disputed": record.key in standing.disputed,
        "changes": list(_changes_since(run, record, approval)),
        "drawn": is_drawn(record),
    }
    if not gate.may_see(member, record):
        return page
    findings = findings_for(run, {record.key}).get(record.key, [])
    failures = visible_failures(member, frozen.rulebook.contract, findings)
    cited = list(dict.fromkeys(excerpt.source for excerpt in shown.excerpts))
    return page | {
        "visible": True,
        "changes": [*_changes_since(run, record, approval), *_sources_revised_since(frozen, shown)],
        "given": standing.approvals.get(record.key, ()),
        "policy": standing.policy,
        "history": _history_until(run, record),
        "failures": failures,
        "hidden_failures": len(findings) - len(failures),
        "sources": [(source, _replacement(source)) for source in cited],
    }


def _history_until(run: Run, record: Record) -> list[Proposal]:
    reviews = Review.objects.filter(created__lte=run.created).order_by("pk")
    proposals = record.proposals.filter(created__lte=run.created).prefetch_related(
        Prefetch("reviews", reviews.select_related("reviewer", "ruling__adjudicator", "undo", "proposal")),
        Prefetch("carries", Carry.objects.filter(created__lte=run.created).select_related("cause").order_by("pk")),
    )
    return list(proposals.select_related("author", "revision", "by_sample__sample__accepted_by").order_by("-pk"))


def _replacement(source: SourceRevision) -> SourceRevision | None:
    current = context_of(source.oracle).sources.get(source.name)
    return current if current != source else None


def _changes_since(run: Run, record: Record, approval: Proposal) -> Iterator[str]:
    standing = run.snapshot.standing
    if record.approval is None:
        yield (
            f"It has been {record.ending} since, and is no longer in force."
            if record.ending
            else "It is no longer in force."
        )
    elif record.approval.revision_id != approval.revision_id:
        yield f"It has changed since: revision {record.approval.revision.number} is now in force."
    elif record.approval_id != approval.pk:
        yield "It has been reviewed and approved again since."
    if record.stale and (record.key not in standing.stale or record.approval_id != approval.pk):
        yield "Its approval has gone stale since."
    elif record.approval and record.pending and not record.stale:
        yield "A change to it awaits review."
    if record.is_disputed and record.key not in standing.disputed:
        yield "It has been disputed since."
    if context_of(run.oracle).contract.pk != run.snapshot.contract_id:
        yield "The contract has changed since. This page uses the words of the one that was in force."


def _sources_revised_since(frozen: Frozen, shown: ShownThen) -> Iterator[str]:
    lineage = context_of(frozen.run.oracle).lineage
    for source in dict.fromkeys(excerpt.source for excerpt in shown.excerpts):
        successor = lineage.successor_of(source.name)
        if (current := lineage.sources[source.name]) != frozen.sources[source.name]:
            yield f"Its source {source.name} has been corrected since: revision {current.number} is now in force."
        if successor and successor.name not in frozen.sources:
            yield f"Its source {source.name} has since been succeeded by {successor.name}."
