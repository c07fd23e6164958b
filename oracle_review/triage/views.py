from django.contrib import messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.models import Record
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import context_of
from oracle_review.records.writing_views import editable, write_record
from oracle_review.review.deciding import approvals_of, sample_behind
from oracle_review.runs.models import Finding
from oracle_review.triage import services
from oracle_review.triage.models import Blame, Verdict
from oracle_review.triage.presenting import FindingView
from oracle_review.web.pages import paged
from oracle_review.web.refusals import Refused


def _findings(member: Member) -> QuerySet[Finding]:
    return services.with_blame(member.oracle).select_related("candidate", "record", "last_run")


@member_view()
def triage(request: HttpRequest, member: Member, finding_id: int | None = None) -> HttpResponse:
    ordered = _findings(member).order_by(F("blame").asc(nulls_first=True), "pk")
    page = paged(request, ordered.filter(Q(status=Finding.Status.OPEN)))
    chosen = get_object_or_404(_findings(member), pk=finding_id) if finding_id else next(iter(page), None)
    context: dict[str, object] = {
        "page": page,
        "items": [FindingView(finding) for finding in page],
        "untriaged": services.untriaged(member.oracle).count(),
        "fixed": member.oracle.findings.filter(status=Finding.Status.FIXED).count(),
        "unchecked": member.oracle.findings.filter(status=Finding.Status.UNCHECKED).count(),
    }
    if chosen:
        verdict = Verdict.objects.filter(pk=vars(chosen)["verdict_id"]).first()
        context |= {"finding": chosen, "view": FindingView(chosen), "verdict": verdict}
        if chosen.record and chosen.approval:
            context["hidden"] = not gate.may_see(member, chosen.record)
            context["shown"] = Shown(chosen.approval.revision, context_of(member.oracle))
            context |= {"approvals": approvals_of(chosen.approval), "sample": sample_behind(chosen.approval)}
    return render(request, "triage/triage.html", context)


@member_view("triage")
@require_POST
def blame_program(request: HttpRequest, member: Member, finding_id: int) -> HttpResponse:
    finding = get_object_or_404(member.oracle.findings, pk=finding_id)
    services.judge(member, finding, request.POST.get("judged", ""), Blame.PROGRAM, request.POST.get("note", ""))
    messages.success(request, "Saved: the program is wrong. The finding closes when a run passes its input.")
    return redirect(member.oracle.url("triage"))


def _with_record(member: Member, finding_id: int) -> tuple[Finding, Record]:
    finding = get_object_or_404(member.oracle.findings, pk=finding_id, record__isnull=False)
    assert finding.record is not None
    if not gate.may_see(member, finding.record):
        raise Refused("You have yet to answer this case. Answer it first, or choose to look.")
    return finding, finding.record


@member_view("triage")
def blame_oracle(request: HttpRequest, member: Member, finding_id: int) -> HttpResponse:
    """The form opens on the oracle's own answer. The program's is never filled in for anyone."""
    finding, record = _with_record(member, finding_id)

    def judge(corrected: Record) -> None:
        services.judge(member, finding, request.GET.get("judged", ""), Blame.ORACLE, proposed=corrected)

    return write_record(request, member, record.kind, editable(record), record, then=judge)


@member_view("triage")
def blame_source(request: HttpRequest, member: Member, finding_id: int) -> HttpResponse:
    finding, record = _with_record(member, finding_id)

    def judge(question: Record) -> None:
        services.judge(member, finding, request.GET.get("judged", ""), Blame.SOURCE, proposed=question)

    start = {
        "covers": FindingView(finding).region,
        "cites": [] if record.pending else record.shown.data.get("cites", []),  # Some may yet answer it blind.
        "because": f"A program and the record {record.key} disagree here.",
    }
    return write_record(request, member, "question", start, then=judge)
