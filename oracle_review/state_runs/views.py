from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.candidates import allowed
from oracle_review.oracles.access import Member, member_view
from oracle_review.releases.services import why_nothing_to_check
from oracle_review.runs.candidate_views import board
from oracle_review.state_runs import services
from oracle_review.web.pages import download


@member_view()
def applications(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        return redirect(services.start_application(member, request.POST.get("application", "")))
    context = {"applications": sorted(allowed.applications()), "why_not": why_nothing_to_check(member.oracle)}
    return render(request, "state_runs/applications.html", context | board(member.oracle))


@member_view("run")
def recording(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = get_object_or_404(member.oracle.runs, number=number)
    return download(*services.recording_file(member, found), "application/json")
