from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.oracles.access import Member, member_view
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import SETTINGS
from oracle_review.records.shelves import how_many, shelves_of
from oracle_review.releases import services
from oracle_review.releases.models import Release
from oracle_review.web.pages import Form, download, errors_into, form_page


class ReleaseForm(Form):
    name = forms.CharField(
        required=False, max_length=200, help_text="Optional, such as “Reviewed for the March audit”."
    )


def releases_of(oracle: Oracle) -> QuerySet[Release]:
    return oracle.releases.select_related("snapshot", "released_by").defer("content").order_by("-sequence")


@member_view()
def releases(request: HttpRequest, member: Member) -> HttpResponse:
    form = ReleaseForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            made = services.make_release(member, form.cleaned_data["name"])
            messages.success(request, f"Release {made.sequence} is signed.")
            return redirect(member.oracle.url("release", made.sequence))
    records = [shelf for shelf in shelves_of(member.oracle) if shelf.label.kind not in SETTINGS]
    context = {
        "form": form,
        "releases": releases_of(member.oracle),
        "why_not": services.why_not_release(member),
        "approved": how_many(records, lambda label: label.in_force),
        "waiting": how_many(records, lambda label: label.waiting),
    }
    return form_page(request, "releases/list.html", context)


@member_view()
def release(request: HttpRequest, member: Member, sequence: int) -> HttpResponse:
    found = get_object_or_404(releases_of(member.oracle), sequence=sequence)
    standing = found.snapshot.standing
    return render(
        request,
        "releases/release.html",
        {"release": found, "standing": standing, "samples": standing.samples.items(), **services.commands(found)},
    )


@member_view()
def download_release(request: HttpRequest, member: Member, sequence: int) -> HttpResponse:
    found = get_object_or_404(releases_of(member.oracle), sequence=sequence)
    return download(services.hand_over(member, found), found.filename, "application/zip")
