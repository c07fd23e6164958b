"""A source with its uncited sentences marked."""

import json

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from oracle_review.audit import marks
from oracle_review.oracles.access import Member, member_view
from oracle_review.records.source_pane_views import source_or_404
from oracle_review.sources.rendering import Excerpt, Pane
from oracle_review.web.pages import posted_id
from oracle_review.web.refusals import require
from rules.errors import InputError
from rules.wording import counted

LISTED = 20


def _selection(excerpt: Excerpt) -> str:
    """As the form of a new record takes it."""
    return json.dumps(
        {"source": excerpt.source.name, "start": excerpt.start, "end": excerpt.end, "quote": excerpt.quote}
    )


@member_view()
def uncited(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    source = source_or_404(member, source_id)
    if request.method == "POST":
        require(member.why_not("review"))
        taken_back = "take_back" in request.POST
        sent = " ".join(request.POST.getlist("take_back" if taken_back else "at")).split()
        spans = [(posted_id(start), posted_id(end)) for start, _, end in (each.partition("-") for each in sent)]
        try:
            changed = counted(marks.mark(member, source, spans, taken_back=taken_back), "sentence")
            messages.success(request, f"Saved: {changed} {'no longer ' * taken_back}marked as holding no requirement.")
        except InputError as error:
            messages.error(request, str(error))
        return redirect(request.get_full_path())
    coverage, shows_marked = marks.coverage_of(member, source), "marked" in request.GET
    by_span = {(mark.start, mark.end): mark for mark in coverage.marked}
    page = Paginator(list(by_span) if shows_marked else coverage.uncited, LISTED).get_page(request.GET.get("page"))
    excerpts = {span: Excerpt(source, *span) for span in page}
    context = {
        "source": source,
        "coverage": coverage,
        "shows_marked": shows_marked,
        "has_stale": source.revises_id and member.oracle.records.filter(stale=True).exists(),
        "page": page,
        "panes": [Pane(source, list(page))],
        "rows": [(excerpt, _selection(excerpt), by_span.get(span)) for span, excerpt in excerpts.items()],
    }
    return render(request, "audit/uncited.html", context)
