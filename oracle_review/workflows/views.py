from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from oracle_review.accounts.views import signed_in
from oracle_review.oracles.access import Member
from oracle_review.web.pages import Form, errors_into, form_page, read_upload
from oracle_review.workflows import services
from rules.errors import InputError, within
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from rules.wording import counted

MAX_WARNINGS = 10


class OracleForm(Form):
    title = forms.CharField(required=False, max_length=200, help_text="The decision that it is the answer key for.")
    file = forms.FileField(
        required=False,
        label="Or start from a folder",
        widget=forms.FileInput({"accept": ".zip"}),
        help_text="A zip that holds oracle.yaml with its sources and tables. Everything in it arrives as a proposal.",
    )
    team = forms.ChoiceField(
        label="Who will review it?",
        widget=forms.RadioSelect,
        choices=[
            ("alone", "I work alone. I approve my own records, and releases say so."),
            ("colleagues", "I work with colleagues. Nobody approves what they wrote."),
        ],
    )


def _create(request: HttpRequest, form: OracleForm) -> Member:
    upload, title, alone = form.cleaned_data["file"], form.cleaned_data["title"], form.cleaned_data["team"] == "alone"
    if upload is None:
        if not title:
            raise InputError("Give it a title, or choose a zip.", "title")
        return services.create_oracle(signed_in(request), title, alone=alone)
    with within("file"):
        content = read_upload(upload)
        with within(upload.name):
            files = Zip(content)
        oracle, _ = read_oracle(files)
    member = services.import_oracle(signed_in(request), oracle, alone=alone, title=title)
    messages.success(
        request,
        f"Imported the contract and {counted(len(oracle.records), 'record')}. They count once they are approved.",
    )
    for warning in oracle.warnings[:MAX_WARNINGS]:
        messages.warning(request, warning)
    if more := len(oracle.warnings[MAX_WARNINGS:]):
        messages.warning(request, f"… and {more:,} more; `oracle-review show` lists them all.")
    return member


def new_oracle(request: HttpRequest) -> HttpResponse:
    form = OracleForm.from_request(request)
    if form.is_valid():
        with errors_into(form):
            return redirect(_create(request, form).oracle.url("overview"))
    return form_page(request, "workflows/new_oracle.html", {"form": form})
