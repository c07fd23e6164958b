"""Importing a spreadsheet into an oracle."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from oracle_review.jobs.services import execute, live_workers
from oracle_review.oracles.access import Member, member_view
from oracle_review.records.held_back import open_to
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import context_of, setting
from oracle_review.sources.services import sources_of
from oracle_review.web.pages import Form, download, errors_into, form_page, is_htmx, is_redraw, read_upload
from oracle_review.web.refusals import Refused
from oracle_review.workflows import upload_services as services
from oracle_review.workflows.choices import Choices
from oracle_review.workflows.converting import YAML_ENDINGS, is_yaml
from oracle_review.workflows.grounds_form import GroundsForm
from oracle_review.workflows.models import BadCells, Upload
from oracle_review.workflows.reading_form import ReadingForm
from oracle_review.workflows.upload_jobs import perform_import
from rules.errors import within
from rules.oracle.table_template import csv_template, xlsx_template
from rules.tables.formats import ENDINGS

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class SheetForm(Form):
    file = forms.FileField(
        label="Spreadsheet",
        widget=forms.FileInput({"accept": ",".join([*ENDINGS, *YAML_ENDINGS])}),
        help_text="Excel, OpenDocument or CSV, with a row of headings and then a row for each case. "
        "Or OpenFisca tests in YAML.",
    )
    held_back = forms.BooleanField(
        required=False,
        label="Hold these cases back from engineers and agents",
        help_text="They learn only how many held-back cases a program fails. This can be chosen only now.",
    )

    def __init__(self, *args: Any, member: Member, **options: Any) -> None:
        super().__init__(*args, **options)
        if not member.may["hold_back"]:  # It is still read, so that asking for it is refused and not ignored.
            self.fields["held_back"].widget = forms.HiddenInput()


@member_view("propose")
def choose_file(request: HttpRequest, member: Member) -> HttpResponse:
    has_contract = setting(member.oracle, CONTRACT) is not None
    if (kind := request.GET.get("template")) in ("xlsx", "csv"):
        contract, name = context_of(member.oracle).rulebook.contract, f"{member.oracle.slug}-cases.{kind}"
        if kind == "csv":
            return download(csv_template(contract), name, "text/csv")
        return download(xlsx_template(contract), name, _XLSX)
    form = SheetForm.from_request(request, member=member)
    if form.is_valid():
        with errors_into(form), within("file"):
            file, held_back = form.cleaned_data["file"], form.cleaned_data["held_back"]
            return redirect(services.receive_sheet(member, file.name, read_upload(file), held_back=held_back))
    context = {"form": form, "has_contract": has_contract, "unfinished": services.unfinished_uploads(member)}
    return form_page(request, "workflows/import.html", context | {"kept_days": services.KEPT_DAYS})


def _own_upload(member: Member, upload_id: int) -> Upload:
    get_object_or_404(member.oracle.uploads.filter(open_to(member)).only("pk", "oracle"), pk=upload_id, is_folder=False)
    if upload := services.uploads_of(member.user).filter(pk=upload_id).first():
        return upload
    raise Refused("An upload holds expected answers, so only the person who made it can open it.")


def progress_of(upload: Upload) -> dict[str, Any]:
    return {"upload": upload, "job": upload.job, "no_worker": upload.is_busy and not live_workers()}


def _reading_form(member: Member, upload: Upload, data: Any = None) -> ReadingForm:
    return ReadingForm(data, upload, context_of(member.oracle).rulebook if upload.report.get("contract") else None)


@member_view("propose")
def upload_page(request: HttpRequest, member: Member, upload_id: int) -> HttpResponse:
    upload = _own_upload(member, upload_id)
    if services.why_not_change(upload):
        return _import_under_way(request, upload)
    if "importing" in request.GET:
        return HttpResponseClientRefresh()
    grounds = GroundsForm.from_request(request, sources=sources_of(member.oracle))
    grounds.initial["origin_name"] = upload.filename if is_yaml(upload.filename) else ""
    # The server keeps the choices, so those in a draft that the browser is restoring can only be older.
    is_chosen = request.method == "POST" and request.POST.get("redraw") != ""
    reading = _reading_form(member, upload, request.POST if is_chosen else None)
    notice = ""
    if upload.stage == Upload.Stage.IMPORT and request.method == "POST":  # It was cut short.
        services.preview(member, upload, Choices.from_text(upload.choices_text))
        return redirect(upload)
    if reading.is_stale:
        notice = "This page was out of date. Here is how the file is read now."
    elif reading.is_valid():
        changed = reading.choices() != reading.chosen or services.is_out_of_date(member, upload)
        if changed or is_redraw(request):
            try:
                services.preview(member, upload, reading.choices())
            except Refused:
                if not services.why_not_change(upload := _own_upload(member, upload_id)):
                    raise
                return _import_under_way(request, upload)  # A click on "import" overtook this redraw.
            notice = "" if is_redraw(request) else "Nothing is imported yet, since the preview has changed. Check it."
            upload = _own_upload(member, upload_id)
            reading = _reading_form(member, upload)
        elif grounds.is_valid():
            with errors_into(grounds):
                leave_out = grounds.cleaned_data["leave_out"]
                job = services.start_import(member, upload, grounds.grounds(), leave_out=leave_out)
                if upload.is_small:
                    execute(job.pk, perform_import)
                return redirect(upload)
    context = progress_of(upload) | {"report": upload.report, "reading": reading, "form": grounds, "notice": notice}
    context["why_not"] = services.why_not_import(upload)
    if (part := request.headers.get("HX-Target")) in ("reading", "findings"):
        return render(request, "workflows/redrawn.html", context | {"part": f"workflows/{part}.html"})
    page = "stopped" if upload.stage == Upload.Stage.IMPORT else "preview"
    return form_page(request, f"workflows/{page}.html", context)


def _import_under_way(request: HttpRequest, upload: Upload) -> HttpResponse:
    context = progress_of(upload) | {"report": upload.report}
    if is_htmx(request):
        polling = upload.is_busy and "importing" in request.GET
        return render(request, "workflows/polling.html", context) if polling else HttpResponseClientRefresh()
    if request.method == "POST":  # A second click.
        return redirect(upload)
    return render(request, "workflows/importing.html" if upload.is_busy else "workflows/imported.html", context)


@member_view("propose")
def bad_cells(request: HttpRequest, member: Member, upload_id: int) -> HttpResponse:
    found = BadCells.objects.filter(upload=_own_upload(member, upload_id)).first()
    if found is None:
        raise Http404
    return download(found.listing.encode("utf-8-sig"), "problems.csv", "text/csv")


@member_view("propose")
@require_POST
def discard(request: HttpRequest, member: Member, upload_id: int) -> HttpResponse:
    upload = _own_upload(member, upload_id)
    services.discard(upload)
    messages.info(request, f"{upload.filename} is deleted.")
    return redirect(member.oracle.url("import"))
