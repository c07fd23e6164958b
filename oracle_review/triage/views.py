"""The list, and a finding's page with its verdicts."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from oracle_review.comparisons.blindness import split_behind
from oracle_review.comparisons.models import Split
from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.models import Record
from oracle_review.records.presenting import Shown
from oracle_review.records.reading import context_of
from oracle_review.records.writing_views import editable, write_record
from oracle_review.review.deciding import approvals_of, sample_behind
from oracle_review.runs.models import Finding
from oracle_review.triage import services
from oracle_review.triage.lapsing import why_lapsed
from oracle_review.triage.listing import findings_of
from oracle_review.triage.models import Blame
from oracle_review.triage.pages import item_page, list_context, onward
from oracle_review.triage.presenting import FindingView
from oracle_review.triage.split_views import split_page
from oracle_review.triage.threads import why_hidden
from oracle_review.web.refusals import require

_SAVED = {
    Blame.PROGRAM: "the program is wrong. The finding closes when a run passes its input.",
    Blame.ADAPTER: "the adapter is wrong. The finding closes when a run passes its input.",
    Blame.ERRATUM: "the source is wrong. The record stays in force until a correction or suspension is approved.",
}


@member_view()
def triage(request: HttpRequest, member: Member) -> HttpResponse:
    """It opens on the first of the list. Forms are posted to that one's own page."""
    listed = list_context(request, member)
    first = next(iter(listed["page"]), None)
    if first is None or request.method == "POST":
        return render(request, "triage/triage.html", listed)
    if isinstance(first.item, Split):
        return split_page(request, member, first.item, listed)
    return _finding_page(request, member, first.item, listed)


@member_view()
def finding(request: HttpRequest, member: Member, finding_id: int) -> HttpResponse:
    found = get_object_or_404(findings_of(member.oracle, with_held_back=member.sees_held_back), pk=finding_id)
    return _finding_page(request, member, found, list_context(request, member))


def _finding_page(request: HttpRequest, member: Member, finding: Finding, listed: dict[str, Any]) -> HttpResponse:
    verdict = finding.verdicts.select_related("author", "proposed").order_by("pk").last()
    behind = split_behind(member, finding.detail)
    context = {
        "finding": finding,
        "view": FindingView(finding),
        "verdict": verdict,
        "lapsed": verdict and why_lapsed(verdict),
        "behind": behind,
        "hidden": bool(behind or (finding.record and not gate.may_see(member, finding.record))),
        "is_cited": not services.why_not_blame_the_source(finding),
    }
    if finding.approval:
        context["shown"] = Shown(finding.approval.revision, context_of(member.oracle))
        context |= {"approvals": approvals_of(finding.approval), "sample": sample_behind(finding.approval)}
    return item_page(request, member, finding, listed | context)


@member_view("triage")
@require_POST
def blame(request: HttpRequest, member: Member, finding_id: int, blamed: Blame) -> HttpResponse:
    """For the verdicts that propose nothing."""
    finding = get_object_or_404(services.findings_for(member), pk=finding_id)
    require(why_hidden(member, finding))
    services.judge(member, finding, request.POST.get("judged", ""), blamed, request.POST.get("note", ""))
    messages.success(request, f"Saved: {_SAVED[blamed]}")
    return onward(request, member.oracle.url("triage"))


def _with_record(member: Member, finding_id: int) -> tuple[Finding, Record]:
    finding = get_object_or_404(services.findings_for(member), pk=finding_id, record__isnull=False)
    assert finding.record is not None
    require(why_hidden(member, finding))
    return finding, finding.record


@member_view("triage")
def blame_oracle(request: HttpRequest, member: Member, finding_id: int) -> HttpResponse:
    """The form opens on the oracle's own answer. The program's is never filled in for anyone."""
    finding, record = _with_record(member, finding_id)
    if "gold" in request.GET and (state := FindingView(finding).state):
        record = state.gold or record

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
    return write_record(request, member, "question", start, then=judge, held_back=record.held_back)
