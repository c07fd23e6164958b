from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from oracle_review.evidence.auditing import audit_run
from oracle_review.evidence.recalling import recall
from oracle_review.evidence.report import WITHDRAWN, evidence_report, why_no_evidence
from oracle_review.oracles.access import Member, member_view
from oracle_review.records.reading import listed
from oracle_review.runs.models import Run
from oracle_review.runs.services import runs_of
from oracle_review.web.pages import download

_HTML = "text/html; charset=utf-8"


def _run(member: Member, number: int) -> Run:
    return get_object_or_404(runs_of(member.oracle), number=number)


def _nothing(request: HttpRequest, run: Run, why: str) -> HttpResponse:
    return render(request, "evidence/nothing.html", {"run": run, "why": why})


@member_view()
def record_then(request: HttpRequest, member: Member, number: int, record_id: int) -> HttpResponse:
    run = _run(member, number)
    if run.snapshot.withdrawn:
        return _nothing(request, run, WITHDRAWN)
    record = get_object_or_404(listed(member.oracle), pk=record_id)
    if record.key not in run.snapshot.approval_ids:
        return _nothing(request, run, f"The record {record.key} was not in force, and had no part in this run.")
    return render(request, "evidence/record.html", {"run": run, "record": record} | recall(member, run, record))


@member_view()
def report(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    run = _run(member, number)
    if why := why_no_evidence(run):
        return _nothing(request, run, why)
    page = evidence_report(member, run, request)
    policy = f"{page.policy}; frame-ancestors 'none'"
    return HttpResponse(page.content, _HTML, headers={"Content-Security-Policy": policy})


@member_view()
def download_report(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    page = evidence_report(member, _run(member, number))
    return download(page.content, page.filename, _HTML)


@member_view("propose")
@require_POST
def start_audit(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    run = _run(member, number)
    audit = audit_run(member, run)
    messages.info(request, f"Once it has finished, the evidence report of run {run.number} will include this audit.")
    return redirect(audit)
