"""What the pane asks for as it is read: more text, the contents, a search, and the pages of a PDF."""

import re
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records.source_citations import Citations
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.sources.parts import Span, parts_of
from oracle_review.sources.pictures import picture_of
from oracle_review.sources.rendering import Excerpt, parts_html, window
from rules.documents.boxes import SCALE, boxes_of
from rules.documents.search import search

MAX_HITS = 200
MAX_HEADINGS = 2_000
_MAX_SPANS = 200
_HIT_REACH = 50


def source_or_404(member: Member, source_id: int) -> SourceRevision:
    return get_object_or_404(member.oracle.source_revisions.defer(*BULKY), pk=source_id)


def number_in(request: HttpRequest, name: str) -> int | None:
    value = request.GET.get(name, "")
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else None


def spans_in(request: HttpRequest, source: SourceRevision) -> list[Span]:
    """From `at=10-25,90-120`."""
    pairs = re.findall(r"\b([0-9]{1,9})-([0-9]{1,9})\b", request.GET.get("at", ""))[:_MAX_SPANS]
    return [(int(start), int(end)) for start, end in pairs if int(start) < int(end) <= len(source.document.text)]


@member_view()
def text(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    """One `part`, or the window `around` an offset."""
    source = source_or_404(member, source_id)
    parts, index = parts_of(source), number_in(request, "part")
    if index is not None and index >= len(parts):
        raise Http404
    shown = window(source, number_in(request, "around") or 0) if index is None else range(index, index + 1)
    within = (parts.span(shown[0])[0], parts.span(shown[-1])[1])
    spans = Citations(member, source, within).spans if "cited" in request.GET else spans_in(request, source)
    return HttpResponse(parts_html(source, shown, spans))


@member_view()
def contents(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    source = source_or_404(member, source_id)
    document = source.document
    ranks = sorted({heading.level for heading in document.headings})
    chosen = sorted(document.headings, key=lambda heading: heading.level)[:MAX_HEADINGS]
    headings = [
        (heading.start, min(ranks.index(heading.level), 3), document.title(heading), document.page(heading.start))
        for heading in sorted(chosen, key=lambda heading: heading.start)
    ]
    context = {"headings": headings, "pages": parts_of(source).turns, "notices": document.notices}
    return render(request, "sources/contents.html", context)


@member_view()
def find(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    """The first hits from an offset on."""
    source, start = source_or_404(member, source_id), number_in(request, "from") or 0
    spans = list(islice(search(source.document, request.GET.get("q", ""), start), MAX_HITS + 1))
    hits = [(hit := Excerpt(source, *span), hit.within(_HIT_REACH)) for span in spans[:MAX_HITS]]
    return render(request, "sources/hits.html", {"hits": hits, "further": spans[MAX_HITS:], "start": start})


@member_view()
def page(request: HttpRequest, member: Member, source_id: int, number: int | None = None) -> HttpResponse:
    """Without a number, the page on which the first passage starts."""
    source = source_or_404(member, source_id)
    if not parts_of(source).printed:
        return redirect(member.oracle.url("source", source.pk))
    document, spans = source.document, spans_in(request, source)
    if number is None:
        first = document.page(spans[0][0] if spans else 0)
        number = first.number if first else 1
    printed = get_object_or_404(source.printed_pages, number=number)
    boxes, ends = boxes_of(bytes(printed.boxes), spans), [document.page(end - 1) for _, end in spans]
    context = {
        "source": source,
        "number": number,
        "label": next((each.label for each in document.pages if each.number == number), number),
        "count": source.printed_pages.count(),
        "scale": SCALE,
        "boxes": [(left, top, right - left, bottom - top) for left, top, right, bottom in boxes],
        "runs_on": bool(boxes) and any(last and last.number > number for last in ends),
        "at": ",".join(f"{start}-{end}" for start, end in spans),
    }
    return render(request, "sources/printed.html" if "bare" in request.GET else "sources/page.html", context)


@member_view()
def picture(request: HttpRequest, member: Member, source_id: int, number: int) -> HttpResponse:
    source = source_or_404(member, source_id)
    if not parts_of(source).printed:
        return redirect(member.oracle.url("source", source.pk))
    if not source.printed_pages.filter(number=number).exists():
        raise Http404
    return HttpResponse(picture_of(source, number), content_type="image/webp")
