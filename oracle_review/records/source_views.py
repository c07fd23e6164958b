"""Sources, with the records that cite them."""

from pathlib import PurePosixPath

from django import forms
from django.contrib import messages
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from oracle_review.oracles.access import Member, member_view
from oracle_review.records import gate
from oracle_review.records.models import CONTRACT, Record
from oracle_review.records.reading import setting
from oracle_review.records.record_forms import FORMS
from oracle_review.sources.models import SourceRevision
from oracle_review.sources.rendering import Pane
from oracle_review.sources.services import add_source, sources_of
from oracle_review.web.pages import Form, download, errors_into, form_page, read_upload, text_area
from rules.documents.extract import extract
from rules.errors import InputError, within


class SourceForm(Form):
    file = forms.FileField(
        required=False, label="A text or Markdown file", widget=forms.FileInput({"accept": ".md,.markdown,.txt"})
    )
    text = forms.CharField(
        required=False,
        label="Or paste its text",
        widget=text_area(6),
        help_text="Markdown headings and lists are kept.",
    )
    name = forms.CharField(required=False, max_length=200, help_text="A short name, by which records cite it.")

    def save(self, member: Member) -> SourceRevision:
        upload, text, name = (self.cleaned_data[key] for key in ("file", "text", "name"))
        if bool(upload) == bool(text):
            raise InputError("Choose a file or paste the text, but not both.")
        filename = upload.name if upload else f"{slugify(name) or 'source'}.md"
        with within("file" if upload else "text"):
            content = read_upload(upload) if upload else text.encode(errors="replace")
            with within(filename):
                document = extract(filename, content)
        return add_source(member, name or slugify(PurePosixPath(filename).stem) or "source", document, content)


@member_view()
def sources(request: HttpRequest, member: Member) -> HttpResponse:
    form = SourceForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            added = form.save(member)
            messages.success(request, f"{added.filename} is added.")
            return redirect(member.oracle.url("source", added.pk))
    return form_page(request, "records/sources.html", {"form": form, "sources": sources_of(member.oracle).values()})


@member_view()
def source(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    revision = get_object_or_404(member.oracle.source_revisions.defer("original", "text", "blocks"), pk=source_id)
    standing = Q(revision=F("revision__record__approval__revision")) | Q(
        revision=F("revision__record__pending__revision")
    )
    passages = revision.passages.filter(standing).exclude(revision__record__in=gate.hidden_from(member))
    citing: dict[tuple[int, int], list[Record]] = {}
    for passage in passages.select_related("revision__record__oracle").order_by("start", "end", "pk"):
        records = citing.setdefault((passage.start, passage.end), [])
        records += [passage.revision.record] if passage.revision.record not in records else []
    context = {
        "source": revision,
        "panes": [Pane(revision, list(citing))],
        "cited": [(revision.document.text[start:end], records) for (start, end), records in citing.items()],
        "kinds": list(FORMS),
        "has_contract": setting(member.oracle, CONTRACT) is not None,
    }
    return render(request, "records/source.html", context)


@member_view()
def original(request: HttpRequest, member: Member, source_id: int) -> HttpResponse:
    revision = get_object_or_404(member.oracle.source_revisions, pk=source_id)
    return download(bytes(revision.original), revision.filename)
