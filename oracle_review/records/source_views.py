"""Sources, with the records that cite them."""

from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from oracle_review.oracles.access import Member, member_view
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import setting
from oracle_review.records.record_forms import forms_of
from oracle_review.records.source_citations import Citations
from oracle_review.records.source_pane_views import number_in, source_or_404, spans_in
from oracle_review.records.source_standing import SourceStanding, changes_of
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import SourceRevision
from oracle_review.sources.parts import parts_of
from oracle_review.sources.rendering import Excerpt, Pane
from oracle_review.sources.services import add_source
from oracle_review.web.pages import PAGE_SIZE, Form, download, errors_into, form_page, read_upload, text_area
from oracle_review.web.refusals import require
from rules.documents.document import Document
from rules.documents.extract import EXTRACTORS, extract
from rules.errors import InputError, within

PASSAGES_LISTED = 20


def source_file(label: str, help_text: str) -> forms.FileField:
    widget = forms.FileInput({"accept": ",".join(filter(None, EXTRACTORS))})
    return forms.FileField(required=False, label=label, widget=widget, help_text=help_text)


def name_for(document: Document) -> str:
    return slugify(PurePosixPath(document.filename).stem)[:200] or "source"


class SourceForm(Form):
    file = source_file(
        "A PDF, Word, HTML, Markdown or text file", "The file itself is kept too. A long PDF may take a minute."
    )
    text = forms.CharField(
        required=False,
        label="Or paste its text",
        widget=text_area(6),
        help_text="Markdown headings and lists are kept.",
    )
    name = forms.CharField(required=False, max_length=200, help_text="A short name, by which records cite it.")

    def read(self, member: Member, name: str) -> tuple[Document, bytes]:
        upload, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(upload) == bool(text):
            raise InputError("Choose a file or paste the text, but not both.")
        require(member.why_not("propose"))  # Before any work goes into reading the file.
        filename = upload.name if upload else f"{slugify(name) or 'source'}.md"
        with within("file" if upload else "text"):
            content = read_upload(upload) if upload else text.encode(errors="replace")
            with within(filename):
                return extract(filename, content), content

    def save(self, member: Member) -> SourceRevision:
        document, content = self.read(member, name := self.cleaned_data["name"])
        return add_source(member, name or name_for(document), document, content)


@member_view()
def sources(request: HttpRequest, member: Member) -> HttpResponse:
    form = SourceForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            added = form.save(member)
            messages.success(request, f"{added.filename} is added.")
            return redirect(member.oracle.url("source", added.pk))
    lineage, changes = Lineage(member.oracle), changes_of(member.oracle)
    sources = [SourceStanding(source, lineage, changes) for source in lineage.sources.values()]
    return form_page(request, "records/sources.html", {"form": form, "sources": sources})


def _listing(request: HttpRequest, citations: Citations) -> dict[str, Any]:
    page = Paginator(citations.spans, PASSAGES_LISTED).get_page(request.GET.get("page"))
    return {"source": citations.source, "page": page, "cited": citations.of(list(page))}


@member_view()
def source(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    revision = source_or_404(member, source_id)
    citations = Citations(member, revision)
    context = {
        "panes": [Pane(revision, spans_in(request, revision)[:1], citations.spans)],
        "notices": revision.document.notices,
        "printed": parts_of(revision).printed,
        "kinds": list(forms_of(member.oracle)),
        "standing": SourceStanding(revision, Lineage(member.oracle), changes_of(member.oracle)),
        "has_contract": setting(member.oracle, CONTRACT) is not None,
    }
    return render(request, "records/source.html", context | _listing(request, citations))


@member_view()
def cited(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    """The cited passages that overlap one place, for a reader who has picked a mark."""
    revision = source_or_404(member, source_id)
    place = next(iter(spans_in(request, revision)), None)
    context = _listing(request, Citations(member, revision, place))
    return render(request, "sources/cited.html", context | {"narrowed": True})


@member_view()
def citers(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    """Every record that cites one passage."""
    revision = source_or_404(member, source_id)
    span = next(iter(spans_in(request, revision)), None)
    if span is None:
        return redirect(member.oracle.url("source", revision.pk))
    citations, after = Citations(member, revision, span), number_in(request, "after") or 0
    rows = list(citations.rows(span).filter(pk__gt=after).values_list("pk", "revision__record")[: PAGE_SIZE + 1])
    context = {
        "source": revision,
        "excerpt": Excerpt(revision, *span),
        "records": citations.shown([record_id for _, record_id in rows[:PAGE_SIZE]]).values(),
        "after": rows[PAGE_SIZE - 1][0] if rows[PAGE_SIZE:] else None,
    }
    return render(request, "sources/citers.html", context)


@member_view()
def original(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    revision = source_or_404(member, source_id)
    content, name = bytes(revision.original), revision.filename
    # A source that came in a release has only its extracted text.
    is_extracted = content == revision.document.text.encode() and not name.lower().endswith((".md", ".txt"))
    return download(content, f"{name}.txt" if is_extracted else name)
