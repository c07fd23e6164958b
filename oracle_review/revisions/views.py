"""Proposing a change to a source, and the page on which it is judged and then seen through."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.held_back import open_to, records_for
from oracle_review.records.models import CONTRACT, SOURCE, Proposal, Record, Reopening, Sweep
from oracle_review.records.reading import context_of, setting, with_revisions
from oracle_review.records.services import why_not_retract
from oracle_review.records.source_changes import NEEDS_AS_OF
from oracle_review.records.source_pane_views import source_or_404
from oracle_review.review import desks
from oracle_review.review.forms import ReviewForm
from oracle_review.review.services import why_not_review
from oracle_review.review.views import decide
from oracle_review.revisions import services
from oracle_review.revisions.forms import PeriodForm, RevisionForm
from oracle_review.revisions.impact import SIDES, Impact, impact_of
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import SourceRevision
from oracle_review.web.pages import errors_into, form_page, paged
from oracle_review.web.refusals import require
from rules.documents.following import STATES
from rules.oracle.periods import Period

PASSAGES_LISTED = 20


def _proposed(request: HttpRequest, member: Member, result: Proposal | SourceRevision) -> HttpResponse:
    if isinstance(result, SourceRevision):
        messages.success(request, "Nothing cites this source yet, so its new revision is in force at once.")
        return redirect(result)
    messages.success(request, "Saved as a proposal. Nothing changes until a reviewer approves it.")
    return redirect(member.oracle.url("source-change", result.pk))


def _needs_as_of(member: Member) -> str:
    is_named = setting(member.oracle, CONTRACT) and context_of(member.oracle).rulebook.contract.as_of
    return "" if is_named else NEEDS_AS_OF


@member_view("propose")
def revise(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    source, form = source_or_404(member, source_id), RevisionForm.from_request(request)
    needs_as_of = _needs_as_of(member)
    if member.oracle.is_state or (needs_as_of and form.data.get("how") != "succeeds"):
        form.only_correct()
    if form.is_valid():
        with errors_into(form):
            return _proposed(request, member, form.propose(member, source))
    elif not form.is_bound:
        require(services.why_not_change(member, source))
    page = {"form": form, "source": source, "needs_as_of": needs_as_of}
    return form_page(request, "revisions/revise.html", page)


@member_view("propose")
def period(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    source = source_or_404(member, source_id)
    now = Lineage(member.oracle).periods.get(source.name, Period())
    form = PeriodForm.from_request(request, initial={"start": now.start, "end": now.end})
    if form.is_valid():
        with errors_into(form):
            return _proposed(request, member, services.propose_period(member, source, **form.cleaned_data))
    elif not form.is_bound:
        require(services.why_not_change(member, source))
    page = {"form": form, "source": source, "needs_as_of": _needs_as_of(member)}
    return form_page(request, "revisions/period.html", page)


def _change_or_404(member: Member, change_id: int) -> Proposal:
    changes = Proposal.objects.filter(record__oracle=member.oracle, record__kind=SOURCE)
    return get_object_or_404(changes.select_related("record__oracle", "revision", "author"), pk=change_id)


def _passages(request: HttpRequest, impact: Impact) -> Page:
    """Unless a state is asked for, those that need a person."""
    wanted = request.GET.get("state", "")
    shows_all = impact.is_adopted and impact.change.succeeds
    listed = [
        each
        for each in (impact.passages.values() if impact.change.has_new_text else ())
        if (each.move.state == wanted if wanted in STATES else shows_all or each.move.state != "unchanged")
    ]
    return Paginator(listed, PASSAGES_LISTED).get_page(request.GET.get("page"))


@member_view()
def change(request: HttpRequest, member: Member, change_id: int) -> HttpResponse:
    proposal = _change_or_404(member, change_id)
    record, context = proposal.record, context_of(member.oracle)
    sweep = Sweep.objects.filter(proposal=proposal).select_related("job").first()
    if sweep and "resume" in request.POST:
        services.resume(member, sweep)
        return redirect(request.path)
    form = ReviewForm.from_request(request, context=context, proposal=proposal)
    if form.is_sent(request):
        require(member.why_not("review"))
        with errors_into(form):
            with transaction.atomic():
                review, saved = decide(request, member, proposal, form)
                desks.hand_out(member, after=review)
            messages.success(request, saved)
            return redirect(request.path)
    is_pending = record.pending_id == proposal.pk
    page: dict[str, Any] = {
        "proposal": proposal,
        "record": record,
        "sweep": sweep,
        "is_pending": is_pending,
        "form": form,
        "reviews": proposal.reviews.select_related("reviewer", "undo").order_by("pk"),
        "why_not": is_pending and why_not_review(member, proposal),
        "must_wait": is_pending and why_it_must_wait(proposal, context),
        "may_retract": is_pending and not why_not_retract(member, record),
    }
    if sweep and not sweep.is_done:
        return form_page(request, "revisions/applying.html", page | {"no_worker": not live_workers()})
    impact = impact_of(proposal, with_held_back=member.sees_held_back)
    page |= {
        "impact": impact,
        "old": impact.revisions[0],
        "new": impact.revisions[1],
        "ends": impact.change.periods(context.lineage.periods).get(impact.change.name, Period()).end,
        "sides": SIDES.values(),
        "page": _passages(request, impact),
        "state": request.GET.get("state") if request.GET.get("state") in STATES else "",
        "added": impact.text("added"),
        "removed": impact.text("removed"),
        "reopened": _reopened(member, sweep).count() if sweep else 0,
        "unsettled": _unsettled_before(member, proposal),
    }
    return form_page(request, "revisions/change.html", page)


def _reopened(member: Member, sweep: Sweep) -> QuerySet[Record]:
    return records_for(member).filter(stale=True, approval__reopening__sweep=sweep).order_by("pk")


def _unsettled_before(member: Member, proposal: Proposal) -> QuerySet[Proposal]:
    """Earlier changes to the source with approvals still stale. Those quote older words, so this impact omits them."""
    stale = Reopening.objects.filter(approval__record__stale=True, approval__record__approval=F("approval"))
    earlier = proposal.record.proposals.filter(pk__lt=proposal.pk).select_related("revision").order_by("pk")
    return earlier.filter(Exists(stale.filter(open_to(member, "approval__record"), sweep__proposal=OuterRef("pk"))))


def shown_records(member: Member, ids: Sequence[int]) -> list[Record]:
    """Learning what became of a case's passage counts as seeing it."""
    records = with_revisions(records_for(member).filter(pk__in=ids)).select_related("batch__sample")
    return gate.those_seen(member, records.order_by("pk"))


@member_view()
def records(request: HttpRequest, member: Member, change_id: int) -> HttpResponse:
    """The records behind one of a change's numbers."""
    proposal = _change_or_404(member, change_id)
    impact, sweep = (
        impact_of(proposal, with_held_back=member.sees_held_back),
        Sweep.objects.filter(proposal=proposal).first(),
    )
    side, state = request.GET.get("side", ""), request.GET.get("state", "")
    if state == "stale" and sweep:
        heading, ids = "Approvals that it made stale", list(_reopened(member, sweep).values_list("pk", flat=True))
    elif state == "outside":
        heading, ids = "Cases that would lie outside their period", impact.outside
    else:
        heading = SIDES.get(side, "Records") + (f" whose worst passage is “{state}”" if state in STATES else "")
        ids = impact.records(side, state)
    page = paged(request, ids)
    shown = shown_records(member, list(page))
    context = {
        "proposal": proposal,
        "heading": heading,
        "page": page,
        "records": shown,
        "hidden": len(page) - len(shown),
    }
    return render(request, "revisions/records.html", context)
