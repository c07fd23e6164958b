"""Starting a comparison, and what it found. Each split leads to triage, which is why these pages are here."""

from itertools import zip_longest
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.candidates.models import Version
from oracle_review.comparisons import services
from oracle_review.comparisons.models import Comparison
from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records.reading import contract_in
from oracle_review.triage.listing import splits_of
from oracle_review.triage.presenting_splits import SplitView, title_of
from oracle_review.web.pages import Form, errors_into, form_page, is_htmx, paged, posted_id

VERSIONS_OFFERED = 5  # Of each candidate, besides any that a link asks for.


class CompareForm(Form):
    seed = forms.IntegerField(
        required=False, min_value=0, max_value=2**53, help_text="Another seed tries other inputs."
    )


def _offered(member: Member, ticked: set[int]) -> list[tuple[str, list[dict[str, Any]]]]:
    """Each candidate's name, with its versions from the latest back."""
    versions = Version.objects.filter(candidate__oracle=member.oracle).order_by("candidate__name", "-number")
    offered: dict[str, list[dict[str, Any]]] = {}
    for pk, name, number in versions.values_list("pk", "candidate__name", "number"):
        own = offered.setdefault(name, [])
        if len(own) < VERSIONS_OFFERED or pk in ticked:
            own.append({"pk": pk, "number": number, "is_ticked": pk in ticked if ticked else not own})
    return list(offered.items())


@member_view()
def compare(request: HttpRequest, member: Member) -> HttpResponse:
    form = CompareForm.from_request(request)
    ticked = set(map(posted_id, (request.POST if form.is_bound else request.GET).getlist("version")))
    if form.is_valid():
        with errors_into(form):
            chosen = Version.objects.filter(candidate__oracle=member.oracle, pk__in=ticked).select_related("candidate")
            versions = list(chosen.defer("code").order_by("candidate__name", "number"))
            return redirect(services.start_comparison(member, versions, form.cleaned_data["seed"] or 0))
    offered = _offered(member, ticked)
    context = {
        "form": form,
        "offered": offered,
        "has_two": sum(len(versions) for _, versions in offered) > 1,
        "page": paged(request, services.comparisons_of(member.oracle)),
    }
    return form_page(request, "comparisons/compare.html", context)


def outcome_of(member: Member, comparison: Comparison) -> dict[str, Any]:
    """It shows no candidate's answer. Those are on each split's own page."""
    report, ids, contract = comparison.result.report, comparison.result.split_ids, contract_in(comparison.contract)
    splits = splits_of(member.oracle).in_bulk(ids)
    rows = [
        (title_of(contract, detail), detail, SplitView(splits[pk]))
        for pk, detail in zip(ids, report["splits"], strict=True)
    ]
    return {"report": report, "rows": rows, "first": next((view for *_, view in rows if not view.settled), None)}


@member_view()
def comparison(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = get_object_or_404(services.comparisons_of(member.oracle), number=number)
    context: dict[str, Any] = {"comparison": found, "no_worker": found.job.is_active and not live_workers()}
    if is_htmx(request):
        is_active = found.job.is_active
        return render(request, "comparisons/progress.html", context) if is_active else HttpResponseClientRefresh()
    entrants = list(found.entrants.select_related("version__candidate").defer("version__code"))
    latest = {entrant.version.candidate.latest_version().pk for entrant in entrants}
    again = latest if len(latest) == len(entrants) else {entrant.version_id for entrant in entrants}
    outcome = outcome_of(member, found) if hasattr(found, "result") else {}
    ran = zip_longest(entrants, outcome["report"]["candidates"] if outcome else [])
    context |= outcome | {"ran": list(ran), "again": sorted(again)}
    return render(request, "comparisons/comparison.html", context)


@member_view("run")
@require_POST
def cancel(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = get_object_or_404(member.oracle.comparisons, number=number)
    if not services.cancel_comparison(member, found):
        messages.info(request, "It had already ended.")
    return redirect(found)
