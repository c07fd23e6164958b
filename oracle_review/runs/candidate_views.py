from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.accounts.views import signed_in
from oracle_review.candidates import services as candidates
from oracle_review.candidates.forms import CandidateForm, submit_fields
from oracle_review.candidates.models import Candidate, Version
from oracle_review.oracles.access import Member, member_view
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import context_of, setting
from oracle_review.releases.services import why_nothing_to_check
from oracle_review.releases.snapshots import edition
from oracle_review.runs import services
from oracle_review.runs.models import Run
from oracle_review.web.pages import download, errors_into, form_page, next_url, paged
from rules.candidates.confinement.support import support
from rules.language.words import field_words


@dataclass(frozen=True)
class Row:
    candidate: Candidate
    version: Version
    run: Run | None
    outdated: bool


def board(oracle: Oracle) -> dict[str, object]:
    """Each candidate with its latest verdict, for the table that several pages show."""
    runs, rows = services.latest_runs(oracle), []
    now = edition(oracle) if runs else ""
    for candidate in oracle.candidates.order_by("name"):
        version, run = candidate.latest_version(), runs.get(candidate.pk)
        rows.append(
            Row(candidate, version, run, run is not None and (run.snapshot.edition != now or run.version != version))
        )
    return {
        "rows": rows,
        "running": any(run.job.is_active for run in runs.values()),
        "needs_run": any(row.outdated or row.run is None for row in rows) and not why_nothing_to_check(oracle),
    }


def _signature(oracle: Oracle) -> dict[str, object] | None:
    if setting(oracle, CONTRACT) is None:
        return None
    contract = context_of(oracle).rulebook.contract
    names = ", ".join(contract.inputs)
    return {
        "python": f"def decide({names}):",
        "javascript": f"function decide({{{names}}})",
        "is_bare": sum(not field.optional for field in contract.outputs.values()) == 1,
        "sides": [
            (heading, [(name, field.title(name), field_words(field)) for name, field in fields.items()])
            for heading, fields in (("Inputs", contract.inputs), ("Outputs", contract.outputs))
        ],
    }


@member_view()
def candidate_list(request: HttpRequest, member: Member) -> HttpResponse:
    if member.oracle.is_state:
        return redirect(member.oracle.url("state-applications"))
    form = CandidateForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            version = submit_fields(member, form.cleaned_data)
            if reason := services.why_not_start(member, version):
                messages.warning(request, f"{version.candidate.name} is saved, but has not run. {reason}")
                return redirect(member.oracle.url("candidates"))
            return redirect(services.start_run(member, version))
    context = {
        "form": form,
        "signature": member.may["run"] and _signature(member.oracle),
        "why_not_run_code": candidates.why_not_run_code(),
        "why_not_confined": support().why_not,
        "why_not_decide": candidates.why_not_decide(member.user),
    }
    return form_page(request, "runs/candidates.html", context | board(member.oracle))


@member_view()
def candidate_board(request: HttpRequest, member: Member) -> HttpResponse:
    page = board(member.oracle)
    # Once the last run ends, the counts elsewhere on the page are out of date too.
    return render(request, "runs/board.html", page) if page["running"] else HttpResponseClientRefresh()


@member_view()
def candidate(request: HttpRequest, member: Member, candidate_id: int) -> HttpResponse:
    found = get_object_or_404(member.oracle.candidates, pk=candidate_id)
    if request.method == "POST":
        return redirect(services.start_run(member, found.latest_version()))
    context = {
        "candidate": found,
        "versions": found.versions.defer("code").select_related("uploaded_by").order_by("-number"),
        "page": paged(request, services.runs_of(member.oracle).filter(version__candidate=found).order_by("-number")),
        "why_not": services.why_not_start(member, found.latest_version()),
    }
    return render(request, "runs/candidate.html", context)


@member_view("run")
def candidate_code(request: HttpRequest, member: Member, candidate_id: int, number: int) -> HttpResponse:
    version = get_object_or_404(
        Version.objects.exclude(filename=""), candidate__oracle=member.oracle, candidate=candidate_id, number=number
    )
    return download(bytes(version.code), version.filename)


@member_view("run")
@require_POST
def run_all(request: HttpRequest, member: Member) -> HttpResponse:
    for each in member.oracle.candidates.order_by("name"):
        version = each.latest_version()
        if reason := services.why_not_start(member, version):
            messages.warning(request, f"{each.name} has not run. {reason}")
        else:
            services.start_run(member, version)
    return redirect(member.oracle.url("candidates"))


@require_POST
def uploaded_code(request: HttpRequest) -> HttpResponse:
    word = request.POST.get("allow")
    allowed = word in ("yes", "confined")
    candidates.decide_on_uploaded_code(signed_in(request), allowed, only_confined=word == "confined")
    messages.success(request, f"Uploaded code {'may now' if allowed else 'will no longer'} run on this installation.")
    return redirect(next_url(request))
