"""Named mistakes, and reports on the tests that came with the code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.audit import named, suites
from oracle_review.audit.forms import MistakeForm, ReportForm
from oracle_review.oracles.access import Member, member_view
from oracle_review.releases.snapshots import edition
from oracle_review.web.pages import errors_into, form_page, paged, posted_id, read_upload
from oracle_review.web.refusals import require
from rules.errors import within

MOST_CODE = 100_000


@member_view("run")
def named_mistakes(request: HttpRequest, member: Member, candidate_id: int) -> HttpResponse:
    candidate = get_object_or_404(member.oracle.candidates, pk=candidate_id)
    if "remove" in request.POST:
        named.remove_mistake(member, get_object_or_404(candidate.named_mistakes, pk=posted_id(request.POST["remove"])))
        messages.success(request, "Removed. Later audits leave it out.")
        return redirect(request.path)
    form = MistakeForm.from_request(request, oracle=member.oracle)
    if form.is_sent(request):
        with errors_into(form):
            typed = form.cleaned_data
            named.name_mistake(member, candidate, typed["description"], form.citing.read(), typed["old"], typed["new"])
            messages.success(request, f"Saved. The next audit of {candidate.name} plants it.")
            return redirect(request.path)
    version = candidate.latest_version()
    context = {
        "form": form,
        "version": version,
        "code": "" if version.is_package else bytes(version.code)[:MOST_CODE].decode(errors="replace"),
        "candidate": candidate,
        "panes": form.citing.panes,
        "mistakes": named.listed(candidate, version),
    }
    return form_page(request, "audit/named.html", context)


@member_view()
def suite_reports(request: HttpRequest, member: Member) -> HttpResponse:
    form = ReportForm.from_request(request)
    if form.is_valid():
        with errors_into(form), within("file"):
            return redirect(suites.add_report(member, read_upload(form.cleaned_data["file"])))
    reports = member.oracle.suite_reports.select_related("uploaded_by").defer("content").order_by("-number")
    return form_page(request, "audit/suites.html", {"form": form, "page": paged(request, reports)})


@member_view()
def suite_report(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    oracle = member.oracle
    report = get_object_or_404(oracle.suite_reports, number=number)
    if request.method == "POST":
        require(member.why_not("propose"))
        key = request.POST.get("test", "")
        question = suites.raise_question(member, report, key, request.POST.get(f"asks-{key}", ""))
        messages.success(request, f"Raised as {question.key}. It takes effect once a reviewer approves it.")
        return redirect(request.get_full_path())
    mistakes, page = report.data["mistakes"], paged(request, report.data["questions"])
    visible, failures = suites.visible_mistakes(member, report), suites.failures_of(report)
    raised = {record.key: record for record in oracle.records.filter(key__in=[each["id"] for each in page])}
    context = {
        "report": report,
        "hidden": suites.why_hidden(member, report),
        "is_current": oracle.snapshots.filter(hash=report.data["hash"], edition=edition(oracle)).exists(),
        "by_suite": sum(each["by_suite"] for each in mistakes),
        "by_oracle": sum(each["by_oracle"] for each in mistakes),
        "withheld": len(mistakes) - len(visible),
        "missed": [each for each in visible if not (each["by_suite"] and each["by_oracle"])],
        "page": page,
        "tests": [(each, failures[each["id"]], raised.get(each["id"])) for each in page],
    }
    return render(request, "audit/suite.html", context)
