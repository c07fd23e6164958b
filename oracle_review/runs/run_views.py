from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.jobs.services import live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.held_back import listed_for
from oracle_review.releases.snapshots import edition
from oracle_review.runs import services
from oracle_review.runs.contrasts import changes_between, grid_of
from oracle_review.runs.held_back import failed_in
from oracle_review.runs.models import Finding, Run
from oracle_review.runs.reports import visible_records
from oracle_review.runs.results import entries_at, outcomes_of
from oracle_review.runs.sightings import known_findings
from oracle_review.web.pages import is_htmx, paged, posted_id

RUNS_OFFERED, FAILURES_NAMED = 30, 200


def _run(member: Member, number: int) -> Run:
    return get_object_or_404(services.runs_of(member.oracle), number=number)


def _linked(member: Member, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    links = dict(member.oracle.records.filter(key__in=[row["id"] for row in rows]).values_list("key", "pk"))
    return [row | {"pk": links.get(row["id"])} for row in rows]


def _held_back_failures(member: Member, run: Run) -> dict[str, Any]:
    """That a case failed hints at its answer, so one that they have yet to answer blind is not named."""
    if not (ids := failed_in(member, run)):
        return {}
    records = list(listed_for(member).filter(pk__in=ids[:FAILURES_NAMED]))
    shown = gate.pass_through(member, records)
    findings = known_findings(run, held_back=True).filter(record__in=shown).order_by("pk")
    links = dict(findings.values_list("record", "pk"))
    named = [(record, links.get(record.pk)) for record in records if record.pk in shown]
    return {"held_back_failures": named, "unnamed_failures": len(ids) - len(named)}


@member_view()
def run(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = _run(member, number)
    context: dict[str, object] = {
        "run": found,
        "no_worker": found.job.is_active and not live_workers(),
        "may_cancel": not services.why_not_cancel(member, found),
    }
    if is_htmx(request):
        return render(request, "runs/progress.html", context) if found.job.is_active else HttpResponseClientRefresh()
    if found.verdict and not found.snapshot.withdrawn:
        report, standing = found.result.head, found.snapshot.standing
        [candidate] = report["candidates"]
        page = paged(request, outcomes_of(found).worst_first)
        findings = Finding.of(member.oracle, with_held_back=member.sees_held_back)
        context |= {
            "report": report,
            "outcome": candidate,
            "load_error": next((each.get("message") for each in candidate["findings"] if each["record"] is None), ""),
            "page": page,
            "entries": _linked(member, visible_records(member, entries_at(found, list(page)))),
            "finding": findings.filter(last_run=found, status=Finding.Status.OPEN).order_by("pk").first(),
            **_held_back_failures(member, found),
            "samples": standing.samples.items(),
            "policy": standing.policy,
            "outdated": found.snapshot.edition != edition(member.oracle),
            "has_company": member.oracle.runs.filter(result__isnull=False).exclude(pk=found.pk).exists(),
        }
    return render(request, "runs/run.html", context)


@member_view("run")
@require_POST
def cancel(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = _run(member, number)
    services.cancel_run(member, found)
    return redirect(found)


@member_view()
def difference(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    """Unless another is chosen, it is set against the same candidate's run before it."""
    later = _run(member, number)
    others = services.runs_of(member.oracle).filter(result__isnull=False).exclude(pk=later.pk).order_by("-number")
    if "against" in request.GET:
        earlier: Run | None = get_object_or_404(others, number=posted_id(request.GET["against"]))
    else:
        own = others.filter(version__candidate=later.version.candidate_id, number__lt=later.number)
        earlier = own.first() or others.first()
    if earlier is None or not later.verdict:
        messages.info(request, "A difference needs two runs that have verdicts.")
        return redirect(later)
    changes = changes_between(earlier, later)
    page = paged(request, changes.rows)
    context = {
        "run": later,
        "earlier": earlier,
        "offered": list(dict.fromkeys([*others[:RUNS_OFFERED], earlier])),
        "changes": changes,
        "page": page,
        "rows": _linked(member, [row._asdict() for row in page]),
    }
    return render(request, "runs/difference.html", context)


@member_view()
def grid(request: HttpRequest, member: Member) -> HttpResponse:
    found = grid_of(member.oracle)
    page = paged(request, found.ids)
    rows = [{"id": key, "kind": found.kinds[key], "cells": found.cells(key)} for key in page]
    rows = [row | {"by_run": list(zip(found.runs, row["cells"], strict=True))} for row in rows]
    context = {"grid": found, "page": page, "rows": _linked(member, rows), "now": edition(member.oracle)}
    return render(request, "runs/grid.html", context)
