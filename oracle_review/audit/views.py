"""The Audit tab, one audit, and suggestions."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.audit import blindness, of_releases, services
from oracle_review.audit.forms import AuditForm, SuggestForm
from oracle_review.audit.models import Audit, Suggesting
from oracle_review.audit.presenting import input_figures, measures_of, page_of
from oracle_review.audit.suggesting import start_suggesting, suggestings_of, versions_of, waiting_suggestions
from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.sources.services import sources_of
from oracle_review.web.pages import errors_into, form_page, is_htmx, paged, posted_id

PARTS = ("contradictions", "inputs", "sentences", "mistakes")


def _audit_page(member: Member, audit: Audit) -> dict[str, Any]:
    report = blindness.visible_report(member, audit)
    shown = page_of(member, audit, report) | {"out_of_date": services.why_out_of_date(audit)} if report else {}
    return shown | {"audit": audit, "waiting": waiting_suggestions(member.oracle).count()}


@member_view()
def latest(request: HttpRequest, member: Member) -> HttpResponse:
    newest = services.audits_of(member.oracle).first()
    return redirect(newest or member.oracle.url("audits"))


@member_view()
def audits(request: HttpRequest, member: Member) -> HttpResponse:
    form = AuditForm.from_request(request, oracle=member.oracle)
    if form.is_valid():
        with errors_into(form):
            of_proposals, chosen = "proposals" in request.POST, form.cleaned_data["candidate"]
            version = form.latest_version(chosen) if chosen and not of_proposals else None
            author = form.cleaned_data["author"]
            return redirect(services.start_audit(member, version, author=author, of_proposals=of_proposals))
    context = {
        "form": form,
        "page": paged(request, services.audits_of(member.oracle)),
        "sources": sources_of(member.oracle).values(),
    }
    return form_page(request, "audit/audits.html", context)


def _progress(request: HttpRequest, work: Audit | Suggesting) -> HttpResponse:
    if not work.job.is_active:
        return HttpResponseClientRefresh()
    return render(request, "audit/progress.html", {"work": work, "no_worker": not live_workers()})


@member_view()
def audit(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = get_object_or_404(services.audits_of(member.oracle), number=number)
    if is_htmx(request):
        return _progress(request, found)
    return render(request, "audit/audit.html", _audit_page(member, found))


@member_view()
def part(request: HttpRequest, member: Member, number: int, name: str) -> HttpResponse:
    """The list behind one of a dashboard's figures."""
    found = get_object_or_404(services.audits_of(member.oracle), number=number)
    if found.of_proposals or not hasattr(found, "result"):
        return redirect(found)
    context = {"part": name, "measure": measures_of(found).get(name), "inputs": input_figures(found)}
    return render(request, "audit/part.html", _audit_page(member, found) | context)


@member_view("propose")
@require_POST
def audit_release(request: HttpRequest, member: Member) -> HttpResponse:
    oracle, chosen = member.oracle, request.POST.get("candidate", "")
    release = get_object_or_404(oracle.releases.defer("content"), sequence=posted_id(request.POST.get("release", "")))
    version = get_object_or_404(oracle.candidates, pk=posted_id(chosen)).latest_version() if chosen else None
    return redirect(of_releases.audit_release(member, release, version))


@member_view("review")
@require_POST
def look(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = get_object_or_404(member.oracle.audits, number=number, result__isnull=False)
    blindness.look(member, found, blindness.MISTAKES if request.POST.get("at") == "mistakes" else blindness.SETS)
    return redirect(found)


def _cancel(request: HttpRequest, member: Member, work: Audit | Suggesting) -> HttpResponse:
    if not services.cancel(member, work):
        messages.info(request, "It had already ended.")
    return redirect(work)


@member_view("propose")
@require_POST
def cancel_audit(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    return _cancel(request, member, get_object_or_404(member.oracle.audits, number=number))


@member_view("propose")
@require_POST
def cancel_suggesting(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    return _cancel(request, member, get_object_or_404(member.oracle.suggestings, number=number))


@member_view()
def suggest(request: HttpRequest, member: Member) -> HttpResponse:
    form = SuggestForm.from_request(request, oracle=member.oracle)
    if form.is_valid():
        with errors_into(form):
            versions = list(map(form.latest_version, form.cleaned_data["candidates"]))
            return redirect(start_suggesting(member, versions, form.cleaned_data["count"]))
    context = {"form": form, "page": paged(request, suggestings_of(member.oracle))}
    return form_page(request, "audit/suggest.html", context)


@member_view()
def suggesting(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = get_object_or_404(suggestings_of(member.oracle), number=number)
    if is_htmx(request):
        return _progress(request, found)
    waiting = waiting_suggestions(member.oracle)
    context = {
        "asked": found,
        "cases": found.cases.select_related("revision__record"),
        "versions": versions_of(found).select_related("candidate").defer("code"),
        "waiting": waiting.filter(suggesting=found).exists(),
        "ahead": waiting.filter(suggesting__number__lt=number).count(),
    }
    return render(request, "audit/suggesting.html", context)
