"""A new oracle: empty, from a spreadsheet, or from a zipped folder."""

from pathlib import PurePath
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.accounts.views import signed_in
from oracle_review.oracles.models import Oracle
from oracle_review.web.pages import Form, errors_into, form_page, is_htmx, posted_id, read_upload
from oracle_review.workflows import services, upload_services
from oracle_review.workflows.converting import YAML_ENDINGS, converted, is_yaml
from oracle_review.workflows.models import Upload
from oracle_review.workflows.upload_jobs import folder_outcome
from oracle_review.workflows.upload_views import progress_of
from rules.errors import InputError, within
from rules.oracle.contract import DECISION, STATE
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from rules.oracle.stored import gold_files
from rules.oracle.stored.guessing import oracle_from_gold
from rules.tables.formats import ENDINGS, is_other_zip
from rules.wording import counted

SMALL_FOLDER_BYTES = 200_000  # Unpacked.


class OracleForm(Form):
    title = forms.CharField(required=False, max_length=200, help_text="The decision that it is the answer key for.")
    file = forms.FileField(
        required=False,
        label="Start from a file, if you have one",
        widget=forms.FileInput({"accept": ",".join([*ENDINGS, *YAML_ENDINGS, ".zip", *gold_files.ENDINGS])}),
        help_text="A spreadsheet of cases, whose columns suggest the inputs and outputs. Or OpenFisca tests in "
        "YAML, or a zip that holds oracle.yaml with its sources and tables. Or a gold database, "
        "as a SQLite file or SQL. Everything in it arrives as a proposal.",
    )
    stores = forms.BooleanField(
        required=False,
        label="It is about what an application stores, and not about an answer",
        help_text="This makes an empty one a state oracle. A file shows for itself which kind it is for.",
    )
    team = forms.ChoiceField(
        label="Who will review it?",
        widget=forms.RadioSelect,
        choices=[
            ("alone", "I work alone. I approve my own records, and releases say so."),
            ("colleagues", "I work with colleagues. Nobody approves what they wrote."),
        ],
    )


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


def _from_gold(request: HttpRequest, name: str, content: bytes, title: str, alone: bool) -> HttpResponse:
    with within(name):
        oracle = oracle_from_gold(name, content, title)
    member = services.import_oracle(signed_in(request), oracle, alone=alone)
    guessed = counted(len(oracle.records) - 1, "table")
    messages.success(request, f"Proposed the gold data, and a guess at {guessed}. Check each, and classify the rest.")
    return redirect(member.oracle.url("state-tables"))


def _create(request: HttpRequest, form: OracleForm) -> HttpResponse:
    file, title, alone = form.cleaned_data["file"], form.cleaned_data["title"], form.cleaned_data["team"] == "alone"
    if file is None:
        if not title:
            raise InputError("Give it a title, or choose a file.", "title")
        kind = STATE if form.cleaned_data["stores"] else DECISION
        return redirect(
            services.create_oracle(signed_in(request), title, alone=alone, kind=kind).oracle.url("overview")
        )
    with within("file"):
        content, path = read_upload(file), PurePath(file.name)
        if path.suffix.lower() == ".zip" or (path.suffix.lower() not in ENDINGS and is_other_zip(content)):
            return _from_folder(request, file.name, content, title, alone)
        if path.suffix.lower() in gold_files.ENDINGS or gold_files.is_sqlite(content):
            return _from_gold(request, file.name, content, title or path.stem, alone)
        if form.cleaned_data["stores"]:
            raise InputError("a state oracle starts from a SQLite file, a file of SQL, or a zip that holds oracle.yaml")
        # An oracle cannot be deleted, so none is made for a bad file.
        if is_yaml(file.name):
            member = services.create_from(
                signed_in(request), converted(file.name, content)[0], alone=alone, title=title
            )
        else:
            upload_services.check_sheet(file.name, content)
            member = services.create_oracle(signed_in(request), title or path.stem, alone=alone)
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
