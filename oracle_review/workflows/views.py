"""A new oracle: empty, or from a guideline, a spreadsheet, a zipped folder or gold data."""

from pathlib import PurePath
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.accounts.views import signed_in
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.source_views import name_for, source_file
from oracle_review.sources.services import add_source
from oracle_review.web.pages import Form, errors_into, form_page, is_htmx, posted_id, read_upload
from oracle_review.workflows import services, upload_services
from oracle_review.workflows.converting import YAML_ENDINGS, converted, is_yaml
from oracle_review.workflows.models import Upload
from oracle_review.workflows.upload_jobs import folder_outcome
from oracle_review.workflows.upload_views import progress_of
from rules.documents.document import Document
from rules.documents.extract import extract
from rules.errors import InputError, within
from rules.oracle.contract import DECISION, STATE
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from rules.oracle.stored import gold_files
from rules.oracle.stored.guessing import oracle_from_gold
from rules.tables.formats import ENDINGS, is_other_zip
from rules.wording import counted

SMALL_FOLDER_BYTES = 200_000  # Unpacked.
_ONLY_SOURCES = (".pdf", ".docx", ".md")


class OracleForm(Form):
    title = forms.CharField(required=False, max_length=200, help_text="The decision that it is the answer key for.")
    source = source_file(
        "The guideline or policy", "PDF, Word, HTML, Markdown or text. You can also add it, and others, later."
    )
    file = forms.FileField(
        required=False,
        label="Cases, if you have some",
        widget=forms.FileInput({"accept": ",".join([*ENDINGS, *YAML_ENDINGS, ".zip", *gold_files.ENDINGS])}),
        help_text="A spreadsheet, whose columns suggest the inputs and outputs. This also takes OpenFisca tests, "
        "an oracle's folder as a zip, or a gold database as a SQLite file or SQL. All of it arrives as proposals.",
    )
    stores = forms.BooleanField(
        required=False,
        label="It is about what an application stores, and not about an answer",
        help_text="That makes it a state oracle. A gold database or a zip shows this for itself.",
    )
    team = forms.ChoiceField(
        label="Who will review it?",
        widget=forms.RadioSelect,
        choices=[
            ("alone", "I work alone. I approve my own records, and releases say so."),
            ("colleagues", "I work with colleagues. Nobody approves what they wrote."),
        ],
    )
    field_order = ["title", "source", "file", "team", "stores"]


def _imported(request: HttpRequest, oracle: Oracle, outcome: dict[str, Any]) -> HttpResponse:
    records = counted(outcome["new"], "record")
    records = records if oracle.is_state else f"the contract and {records}"
    messages.success(request, f"Imported {records}. They count once they are approved.")
    for warning in outcome["warnings"]:
        messages.warning(request, warning)
    if more := outcome["more_warnings"]:
        messages.warning(request, f"… and {more:,} more; `oracle-review show` lists them all.")
    return redirect(oracle.url("overview"))


def _from_folder(request: HttpRequest, name: str, content: bytes, title: str, alone: bool) -> HttpResponse:
    with within(name):
        files = Zip(content)
    oracle = read_oracle(files)[0] if files.size <= SMALL_FOLDER_BYTES else None
    if oracle is None or len(oracle.records) > upload_services.SMALL_ROWS:
        return redirect(upload_services.receive_folder(signed_in(request), name, content, alone=alone, title=title))
    member = services.import_oracle(signed_in(request), oracle, alone=alone, title=title)
    return _imported(request, member.oracle, folder_outcome(len(oracle.records), oracle.warnings))


def _from_gold(request: HttpRequest, name: str, content: bytes, title: str, alone: bool) -> Member:
    with within(name):
        oracle = oracle_from_gold(name, content, title)
    member = services.import_oracle(signed_in(request), oracle, alone=alone)
    guessed = counted(len(oracle.records) - 1, "table")
    messages.success(request, f"Proposed the gold data, and a guess at {guessed}. Check each, and classify the rest.")
    return member


def _for_cases(request: HttpRequest, name: str, content: bytes, title: str, alone: bool) -> Member:
    if is_yaml(name):
        return services.create_from(signed_in(request), converted(name, content)[0], alone=alone, title=title)
    upload_services.check_sheet(name, content)
    return services.create_oracle(signed_in(request), title or PurePath(name).stem, alone=alone)


def _read_source(upload: Any) -> tuple[Document, bytes]:
    with within("source"):
        content = read_upload(upload)
        with within(upload.name):
            return extract(upload.name, content), content


def _create(request: HttpRequest, form: OracleForm) -> HttpResponse:
    """An oracle cannot be deleted, so none is made until both files have been read."""
    title, file, stores = (form.cleaned_data[name] for name in ("title", "file", "stores"))
    alone = form.cleaned_data["team"] == "alone"
    source = form.cleaned_data["source"] and _read_source(form.cleaned_data["source"])

    def with_source(member: Member) -> Member:
        if source:
            add_source(member, name_for(source[0]), *source)
        return member

    if file is None:
        if not (title := title or (PurePath(source[0].filename).stem if source else "")):
            raise InputError("Give it a title, or choose a file.", "title")
        member = services.create_oracle(signed_in(request), title, alone=alone, kind=STATE if stores else DECISION)
        return redirect(with_source(member).oracle.url("overview"))
    with within("file"):
        content, path = read_upload(file), PurePath(file.name)
        ending = path.suffix.lower()
        if ending in _ONLY_SOURCES:
            raise InputError("this looks like the guideline, and not its cases; choose it in the box above")
        if ending == ".zip" or (ending not in ENDINGS and is_other_zip(content)):
            if source:
                raise InputError("a zip brings its own sources; give it alone, and add any other afterwards")
            return _from_folder(request, file.name, content, title, alone)
        if ending in gold_files.ENDINGS or gold_files.is_sqlite(content):
            member = _from_gold(request, file.name, content, title or path.stem, alone)
            return redirect(with_source(member).oracle.url("state-tables"))
        if stores:
            raise InputError("a state oracle starts from a SQLite file, a file of SQL, or a zip that holds oracle.yaml")
        member = with_source(_for_cases(request, file.name, content, title, alone))
        return redirect(upload_services.receive_sheet(member, file.name, content))


def _folder_progress(request: HttpRequest, number: str) -> HttpResponse:
    upload = get_object_or_404(upload_services.uploads_of(signed_in(request)), pk=posted_id(number), is_folder=True)
    if is_htmx(request):
        if not upload.is_busy:
            return HttpResponseClientRefresh()
        return render(request, "workflows/polling.html", progress_of(upload))
    if upload.stage == Upload.Stage.DONE and upload.oracle:
        return _imported(request, upload.oracle, upload.report)
    return render(request, f"workflows/{'importing' if upload.is_busy else 'stopped'}.html", progress_of(upload))


def new_oracle(request: HttpRequest) -> HttpResponse:
    if "upload" in request.GET:
        return _folder_progress(request, request.GET["upload"])
    form = OracleForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            return _create(request, form)
    return form_page(request, "workflows/new_oracle.html", {"form": form})
