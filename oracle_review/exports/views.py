from django import forms
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render

from oracle_review.exports import services
from oracle_review.oracles.access import Member, member_view
from oracle_review.releases.models import BULKY_IN_SNAPSHOT, Release
from oracle_review.web.pages import errors_into
from rules.exchange.formats import FORMATS


class ExportForm(forms.Form):
    format = forms.CharField(max_length=40)
    bare = forms.BooleanField(required=False)
    seed = forms.IntegerField(required=False, min_value=-(10**18), max_value=10**18)
    period = forms.CharField(required=False, max_length=40)
    labels = forms.BooleanField(required=False)


def _page(request: HttpRequest, member: Member, release: Release | None) -> HttpResponseBase:
    form = ExportForm(request.GET if "format" in request.GET else None)
    if form.is_valid():
        chosen = form.cleaned_data
        with errors_into(form):
            options = {key: chosen[key] for key in ("bare", "period", "labels")}
            return services.download(member, chosen["format"], release, seed=chosen["seed"] or 0, **options)
    latest = member.oracle.releases.filter(snapshot__withdrawn=None).only("sequence", "oracle").order_by("sequence")
    context = {
        "release": release,
        "latest": None if release else latest.last(),
        "formats": FORMATS.values(),
        "problems": [problem for problems in form.errors.values() for problem in problems],
        "why_not": services.why_not_export(member.oracle, release),
    }
    status = 200 if not form.errors else 403 if context["why_not"] else 400
    return render(request, "exports/export.html", context, status=status)


@member_view()  # type: ignore[arg-type]
def exports(request: HttpRequest, member: Member) -> HttpResponseBase:
    return _page(request, member, None)


@member_view()  # type: ignore[arg-type]
def export_release(request: HttpRequest, member: Member, sequence: int) -> HttpResponseBase:
    releases = member.oracle.releases.select_related("snapshot")
    light = releases.defer("content", *BULKY_IN_SNAPSHOT)
    return _page(request, member, get_object_or_404(light, sequence=sequence))
