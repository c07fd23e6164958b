from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.oracles.access import Member, member_view
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import SETTINGS
from oracle_review.records.shelves import how_many, shelves_of
from oracle_review.releases import services, stale
from oracle_review.releases.differences import difference_between, records_named, rows_for
from oracle_review.releases.models import BULKY_IN_SNAPSHOT, Release, Rotation, Snapshot
from oracle_review.web.pages import PAGE_SIZE, Form, download, errors_into, form_page, paged, posted_id, text_area
from oracle_review.web.refusals import require
from rules.difference.changes import Effect
from rules.wording import counted


class ReleaseForm(Form):
    name = forms.CharField(
        required=False, max_length=200, help_text="Optional, such as “Reviewed for the March audit”."
    )


class SuspendingForm(Form):
    note = forms.CharField(label="Why release without them?", widget=text_area(), max_length=2000)


def releases_of(oracle: Oracle) -> QuerySet[Release]:
    related = oracle.releases.select_related("snapshot", "released_by")
    return related.defer("content", *BULKY_IN_SNAPSHOT).order_by("-sequence")


def _standing_releases(oracle: Oracle) -> QuerySet[Release]:
    return releases_of(oracle).filter(snapshot__withdrawn=None)


@member_view()
def releases(request: HttpRequest, member: Member) -> HttpResponse:
    is_suspending = "note" in request.POST
    form = ReleaseForm() if is_suspending else ReleaseForm.from_request(request)
    suspending = SuspendingForm(request.POST if is_suspending else None)
    if form.is_valid():
        with errors_into(form):
            made = services.make_release(member, form.cleaned_data["name"], request.POST.get("seen", ""))
            messages.success(request, f"Release {made.sequence} is signed.")
            return redirect(made)
    if suspending.is_valid():
        with errors_into(suspending):
            count = counted(stale.propose_suspensions(member, suspending.cleaned_data["note"]), "suspension")
            messages.success(request, f"You have proposed {count}. Each record stays in force until that is approved.")
            return redirect(member.oracle.url("releases"))
    records = [shelf for shelf in shelves_of(member.oracle) if shelf.label.kind not in SETTINGS]
    context = {
        "form": form,
        "suspending": suspending,
        "releases": releases_of(member.oracle),
        "latest": _standing_releases(member.oracle).first(),
        "why_not": services.why_not_release(member),
        "stale": stale.blockers(member.oracle),
        "approved": how_many(records, lambda label: label.in_force),
        "waiting": how_many(records, lambda label: label.waiting),
        "suspended": how_many(records, lambda label: label.state == "suspended"),
        "rotation": Rotation.objects.order_by("pk").last(),
    }
    return form_page(request, "releases/list.html", context)


@member_view()
def release(request: HttpRequest, member: Member, sequence: int) -> HttpResponse:
    found = get_object_or_404(releases_of(member.oracle), sequence=sequence)
    standing = found.snapshot.standing
    mentions = standing.suspensions[:PAGE_SIZE]
    hidden = records_named(member, (mention.id for mention in mentions))[1]
    context = {
        "release": found,
        "standing": standing,
        "samples": standing.samples.items(),
        "suspensions": [(mention.id, "" if mention.id in hidden else mention.text) for mention in mentions],
        "more_suspensions": len(standing.suspensions) - len(mentions),
        "earlier": _standing_releases(member.oracle).filter(sequence__lt=sequence).first(),
    }
    return render(request, "releases/release.html", context | services.commands(found))


@member_view()
def download_release(request: HttpRequest, member: Member, sequence: int) -> HttpResponse:
    found = get_object_or_404(releases_of(member.oracle), sequence=sequence)
    return download(services.hand_over(member, found), found.filename, "application/zip")


@member_view()
def release_difference(request: HttpRequest, member: Member, sequence: int) -> HttpResponse:
    found = get_object_or_404(releases_of(member.oracle), sequence=sequence)
    require(services.why_not_hand_over(found))
    return _difference_page(request, member, found, found.snapshot)


@member_view("release")
def next_release(request: HttpRequest, member: Member) -> HttpResponse:
    return _difference_page(request, member, None, services.as_it_would_be_released(member))


def _difference_page(request: HttpRequest, member: Member, later: Release | None, snapshot: Snapshot) -> HttpResponse:
    """Unless another is chosen, it is set against the latest release before it that is not withdrawn."""
    before = releases_of(member.oracle).filter(sequence__lt=later.sequence) if later else releases_of(member.oracle)
    offered = before.filter(snapshot__withdrawn=None)
    if "against" in request.GET:
        earlier: Release | None = get_object_or_404(offered, sequence=posted_id(request.GET["against"]))
    else:
        earlier = offered.first()
    if earlier is None:
        messages.info(request, "There is no earlier release to compare it with.")
        return redirect(later or member.oracle.url("releases"))
    found = difference_between(earlier.snapshot, snapshot)
    chosen = Effect.__members__.get(request.GET.get("show", "").upper())
    page = paged(request, [change for change in found.changes if chosen in (None, change.effect)])
    context = {
        "release": later,
        "earlier": earlier,
        "offered": offered,
        "skipped": before.filter(sequence__gt=earlier.sequence).exclude(snapshot__withdrawn=None).count(),
        "difference": found,
        "effects": [(effect, found.counts[effect], effect == chosen) for effect in Effect if found.counts[effect]],
        "page": page,
        "rows": rows_for(member, list(page)),
        "joined": ("When", "Then", "If we", "Means", "Accepts"),
        "form": ReleaseForm(),
        "seen": snapshot.hash,
        "why_not": "" if later else services.why_not_release(member),
    }
    return render(request, "releases/difference.html", context)
