"""An upload's steps: received, previewed, imported, and deleted. What takes long is left to `upload_jobs`."""

import json
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from oracle_review.accounts.models import User
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import enqueue
from oracle_review.oracles.access import Member
from oracle_review.records.held_back import open_to
from oracle_review.records.importing import start_batch
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import context_of, setting
from oracle_review.records.services import propose_contract
from oracle_review.web.refusals import Refused, require
from oracle_review.workflows.choices import Choices
from oracle_review.workflows.converting import converted, is_yaml
from oracle_review.workflows.models import BadCells, Upload, UploadFile
from oracle_review.workflows.previewing import Preview
from rules.errors import InputError, Problems, shorten, within
from rules.oracle.contract import read_contract
from rules.tables.formats import check_kind, open_book, unpacked_size
from rules.wording import counted, escaped

PREVIEW_TASK, IMPORT_TASK, FOLDER_TASK, EXPIRY_TASK = (
    "preview_upload",
    "import_upload",
    "import_folder",
    "expire_upload",
)
KEPT_DAYS = 7
SMALL_ROWS = 1_000
# Unpacked. A workbook spends about ten times as many bytes on a cell as text does.
SMALL_TEXT_BYTES, SMALL_PACKED_BYTES = 100_000, 1_000_000


def uploads_of(user: User) -> QuerySet[Upload]:
    return Upload.objects.filter(uploader=user).select_related("job", "expiry", "oracle", "batch")


def own_uploads(member: Member) -> QuerySet[Upload]:
    return uploads_of(member.user).filter(open_to(member), oracle=member.oracle)


def unfinished_uploads(member: Member) -> QuerySet[Upload]:
    return own_uploads(member).exclude(stage=Upload.Stage.DONE).order_by("-pk")


def content_of(upload: Upload) -> bytes:
    content = UploadFile.objects.filter(upload=upload).values_list("content", flat=True).first()
    if content is None:
        raise Refused("The upload has been deleted. Upload the file again.")
    return bytes(content)


def check_sheet(filename: str, content: bytes) -> bool:
    """Refuse a file of another kind before anything is kept, and say whether it is small."""
    if is_yaml(filename):
        is_small = len(content) <= SMALL_TEXT_BYTES
        if is_small:
            converted(filename, content)
        return is_small
    with within(filename):
        size = unpacked_size(content)
        if size > (SMALL_TEXT_BYTES if size == len(content) else SMALL_PACKED_BYTES):
            check_kind(content)
            return False
        book = open_book(content)
    return (sum(len(sheet.rows) for sheet in book) if isinstance(book, list) else book.text.count("\n")) <= SMALL_ROWS


def keep_upload(user: User, filename: str, content: bytes, **details: Any) -> Upload:
    # The sweeper publishes a queued job once it is due.
    expiry = Job.objects.create(task=EXPIRY_TASK, due=timezone.now() + timedelta(days=KEPT_DAYS))
    name = shorten(escaped(filename), 200).strip() or "upload"
    upload = Upload.objects.create(uploader=user, filename=name, expiry=expiry, **details)
    UploadFile.objects.create(upload=upload, content=content)
    return upload


def receive_sheet(member: Member, filename: str, content: bytes, *, held_back: bool = False) -> Upload:
    require(member.why_not("hold_back" if held_back else "propose"))
    if held_back and not setting(member.oracle, CONTRACT):
        raise InputError("write the contract first, since one that is guessed from these cases would tell of them")
    small = check_sheet(filename, content)
    if is_yaml(filename) and not setting(member.oracle, CONTRACT):
        propose_contract(member, converted(filename, content)[0].contract)
    earlier = own_uploads(member).filter(is_folder=False, held_back=held_back).order_by("pk").last()
    # A corrected file should not need its columns, values and units explained again.
    choices = earlier and replace(Choices.from_text(earlier.choices_text), last_row=0, made_for=earlier.filename)
    with transaction.atomic():
        upload = keep_upload(member.user, filename, content, oracle=member.oracle, is_small=small, held_back=held_back)
    preview(member, upload, choices or Choices())
    return upload


@transaction.atomic
def receive_folder(user: User, filename: str, content: bytes, *, alone: bool, title: str) -> Upload:
    details = {"is_folder": True, "is_small": False, "stage": Upload.Stage.IMPORT, "job": enqueue(FOLDER_TASK)}
    return keep_upload(user, filename, content, choices_text=json.dumps({"alone": alone, "title": title}), **details)


def _locked(upload: Upload) -> Upload:
    """Read again, within a transaction, once nobody else can change it."""
    if not Upload.objects.filter(pk=upload.pk).update(is_small=upload.is_small):
        raise Refused("The upload has been deleted. Upload the file again.")
    return Upload.objects.select_related("job").get(pk=upload.pk)


def why_not_change(upload: Upload) -> str:
    if upload.stage == Upload.Stage.DONE or (upload.stage == Upload.Stage.IMPORT and upload.is_busy):
        return "This file has been imported, or is being imported now."
    return ""


def preview(member: Member, upload: Upload, choices: Choices) -> None:
    """Read the file again by these choices: now if it is small, and otherwise on a worker."""
    require(why_not_change(upload))
    found = None
    if upload.is_small:
        found = Preview(
            member, upload.filename, content_of(upload), choices, lambda done, total: None, held_back=upload.held_back
        )
    with transaction.atomic():
        require(why_not_change(_locked(upload)))
        job = None if found else enqueue(PREVIEW_TASK)
        Upload.objects.filter(pk=upload.pk).update(
            stage=Upload.Stage.PREVIEW, job=job, choices_text=choices.to_text(), report_text="{}"
        )
        if found:
            save_preview(Upload.objects.filter(pk=upload.pk), found)


def save_preview(uploads: QuerySet[Upload], found: Preview) -> None:
    if uploads.update(choices_text=found.choices.to_text(), report_text=json.dumps(found.report)):
        BadCells.objects.update_or_create(upload=uploads.get(), defaults={"listing": found.listing})


def is_out_of_date(member: Member, upload: Upload) -> bool:
    contract = setting(member.oracle, CONTRACT) and context_of(member.oracle).contract.pk
    return upload.report.get("contract") != contract


def why_not_import(upload: Upload) -> str:
    report = upload.report
    if upload.is_busy or upload.stage != Upload.Stage.PREVIEW:
        return why_not_change(upload) or "The file has yet to be checked."
    if "new" not in report or report["blocked"] or (report["bad_rows"] and not report["new"]):
        return "Nothing can be imported until the problems above are put right."
    if not report["new"] and not upload.batch_id and "proposed" not in report:
        return "There is nothing new to import."
    return ""


def _require_grounds(report: dict[str, Any], grounds: dict[str, Any], *, leave_out: bool) -> None:
    """Without them, nobody could approve the cases."""
    problems = Problems()
    if report["bad_rows"] and not leave_out:
        problems.add(f"Correct the {counted(report['bad_rows'], 'row')} with problems, or tick this.", "leave_out")
    if report["without_reason"] and not grounds.get("because"):
        problems.add("Give a reason, for the rows that have none of their own.", "because")
    if report["without_passage"] and not grounds.get("cites") and grounds.get("basis") != "local":
        problems.add("Cite a passage, or say below that these are local decisions.", "cites")
    problems.raise_any()


def start_import(member: Member, upload: Upload, grounds: dict[str, Any], *, leave_out: bool = False) -> Job:
    """Import what `upload` previewed. `grounds` has the because, cites, basis and origin for all its rows."""
    with member.acting("propose"):
        now = _locked(upload)
        require(why_not_import(now))
        if now.report_text != upload.report_text or is_out_of_date(member, now):
            raise Refused("The preview is out of date. Check the file again.")
        _require_grounds(now.report, grounds, leave_out=leave_out)
        if "proposed" in now.report:
            propose_contract(member, read_contract(now.report["proposed"]))
            now.choices_text = Choices.from_text(now.choices_text).naming(now.report["names"]).to_text()
        now.batch = now.batch or start_batch(member, now.filename, held_back=now.held_back)
        now.stage, now.grounds_text, now.job = Upload.Stage.IMPORT, json.dumps(grounds), enqueue(IMPORT_TASK)
        now.save()
        return now.job


@transaction.atomic
def discard(upload: Upload) -> None:
    now = _locked(upload)
    if now.stage == Upload.Stage.IMPORT and now.is_busy:
        raise Refused("This file is being imported now.")
    now.delete()
    Job.objects.filter(pk=upload.expiry_id, status=Job.Status.QUEUED).delete()
