"""A draft as its pages show it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Prefetch, QuerySet

from oracle_review.drafting import blindness
from oracle_review.drafting.models import Draft, Dropped, Proposed, Step
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.records import gate
from oracle_review.records.models import Record, Revision, claim_of
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import context_of
from oracle_review.web.pages import PAGE_SIZE
from rules.drafting.results import REASONS

_RECORD = ("record__latest", "record__approval__revision", "record__pending__revision")


def state_of(draft: Any) -> tuple[str, str]:
    """Its word and its tone, for a draft from `drafts_of`."""
    if draft.source_id is None:
        return "Redacted", ""
    if draft.job.is_active:
        return "Under way", "info"
    if draft.job.status == Job.Status.CANCELLED:
        return "Cancelled", ""
    if draft.job.status == Job.Status.DONE and not draft.left:
        return "Finished", "good"
    is_paused = draft.job.status == Job.Status.DONE and not draft.steps.filter(status=Step.Status.FAILED).exists()
    return ("Paused", "info") if is_paused else ("Stopped", "warn")


def proposed_in(draft: Draft) -> QuerySet[Proposed]:
    return Proposed.objects.filter(step__draft=draft).select_related(*(f"revision__{each}" for each in _RECORD))


def still_stands(revision: Revision) -> bool:
    """Its claim is in force, or is what awaits review."""
    standing = revision.record.approval or revision.record.pending
    return standing is not None and claim_of(standing.revision.data) == claim_of(revision.data)


def flags_in(member: Member, draft: Draft) -> dict[int, list[Record]]:
    """By each proposal's id, what it contradicts. A flag that rests on a hidden case is left out whole."""
    others = Prefetch("contradicts", Revision.objects.select_related(*_RECORD).order_by("record"))
    rows = proposed_in(draft).filter(contradicts__isnull=False).distinct().prefetch_related(others)
    standing = [row for row in rows if still_stands(row.revision)]
    involved = {each.record for row in standing for each in (row.revision, *row.contradicts.all())}
    shown = gate.pass_through(member, involved)
    return {
        row.pk: live
        for row in standing
        if shown.issuperset(each.record_id for each in (row.revision, *row.contradicts.all()))
        if (live := [each.record for each in row.contradicts.all() if still_stands(each)])
    }


@dataclass(frozen=True)
class Row:
    proposed: Proposed
    shown: Shown
    is_visible: bool
    contradicts: list[Record]

    @property
    def record(self) -> Record:
        return self.proposed.revision.record

    @property
    def is_corrected(self) -> bool:
        return claim_of(self.record.shown.data) != claim_of(self.proposed.revision.data)

    @property
    def contradicts_an_approval(self) -> bool:
        return any(record.approval_id for record in self.contradicts)


def _page(items: Any, number: str | None) -> Page:
    return Paginator(items, PAGE_SIZE).get_page(number)


def proposals_page(member: Member, draft: Draft, query: Any) -> dict[str, Any]:
    every, flags = proposed_in(draft).order_by("-caught", "pk"), flags_in(member, draft)
    flagged = [pk for pk, records in flags.items() if any(record.approval_id for record in records)]
    page = _page(every.filter(pk__in=flagged) if "flagged" in query else every, query.get("page"))
    visible = gate.pass_through(member, (row.revision.record for row in page))
    context = context_of(member.oracle) if page else None
    return {
        "page": page,
        "rows": [
            Row(row, Shown(row.revision, context), row.revision.record_id in visible, flags.get(row.pk, []))
            for row in page
        ],
        "kinds": sorted(Counter(every.values_list("revision__record__kind", flat=True)).items()),
        "proposed": every.count(),
        "most": max(every.values_list("caught", flat=True).first() or 0, 1),
        "waiting": every.filter(revision__record__pending__isnull=False).count(),
        "approved": every.filter(revision__record__approval__isnull=False).count(),
        "flagged": len(flagged),
        "hidden": blindness.hidden_cases(member, draft),
    }


def reasons_in(draft: Draft) -> list[tuple[str, int]]:
    counts = Dropped.objects.filter(step__draft=draft).values_list("reason").annotate(count=Count("pk"))
    return [(REASONS[reason], count) for reason, count in counts.order_by("-count", "reason")]


def dropped_page(member: Member, draft: Draft, query: Any) -> dict[str, Any]:
    page = _page(Dropped.objects.filter(step__draft=draft).order_by("step", "pk"), query.get("page"))
    readable, steps = blindness.readable(member, draft, list(page)), {step.pk: step for step in steps_of(draft)}
    rows = [(each, steps[each.step_id], each.pk in readable) for each in page]
    return {"page": page, "rows": rows, "hidden": len(rows) - len(readable)}


def steps_of(draft: Draft) -> list[Step]:
    steps = list(
        draft.steps.select_related("version__candidate").defer("prompt", "version__code").order_by(*Step.ORDER)
    )
    for step in steps:
        assert draft.source is not None  # A redaction takes the steps with it.
        step.source = draft.source
    return steps
