"""What a worker does with an upload. Any of it may be cut short and begun again, since a repeat stores nothing."""

import json
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any

from django.db import transaction
from django.http import Http404

from oracle_review.jobs.pacing import leaving_a_gap
from oracle_review.jobs.services import Lease, LeaseLost
from oracle_review.oracles.access import Member, member_of
from oracle_review.records.importing import CHUNK, Match, as_held_back, finish_batch, start_batch, store
from oracle_review.records.models import Batch, Record
from oracle_review.records.reading import context_of
from oracle_review.web.refusals import Refused
from oracle_review.workflows.choices import Choices
from oracle_review.workflows.converting import open_upload
from oracle_review.workflows.mapping import Mapping
from oracle_review.workflows.models import BadCells, Upload, UploadFile
from oracle_review.workflows.previewing import Conflicts, Preview, examined, open_table
from oracle_review.workflows.services import create_from
from oracle_review.workflows.upload_services import content_of, save_preview
from rules.oracle import records as engine
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from rules.oracle.rulebook import Rulebook

MAX_WARNINGS = 10


def upload_of(lease: Lease) -> Upload:
    upload = Upload.objects.select_related("uploader", "batch").filter(job=lease.job).first()
    if upload is None:
        raise Refused("The upload was changed or deleted meanwhile.")
    return upload


def uploader_of(upload: Upload, token: str = "") -> Member:
    assert upload.oracle_id is not None
    try:
        return member_of(upload.uploader, upload.oracle_id, token)
    except Http404:
        raise Refused("The uploader has left this oracle.") from None


def perform_preview(lease: Lease) -> None:
    upload = upload_of(lease)
    choices = Choices.from_text(upload.choices_text)
    found = Preview(
        uploader_of(upload), upload.filename, content_of(upload), choices, lease.progress, held_back=upload.held_back
    )
    with lease.finishing():
        save_preview(Upload.objects.filter(job=lease.job), found)


def _stored(
    lease: Lease, member: Member, batch: Batch, rulebook: Rulebook, records: Sequence[engine.Record]
) -> Iterator[Match | None]:
    for start in range(0, len(records), CHUNK):
        lease.progress(start, len(records))
        with leaving_a_gap() if start + CHUNK < len(records) else nullcontext():
            matches = store(member, batch, rulebook, records[start : start + CHUNK])
        yield from matches
    lease.progress(len(records), len(records))


def finish_upload(lease: Lease, member: Member, upload: Upload, outcome: dict[str, Any]) -> None:
    with transaction.atomic():
        if upload.batch:  # A push that adds no record has none.
            finish_batch(member, upload.batch)
        with lease.finishing():
            Upload.objects.filter(pk=upload.pk).update(stage=Upload.Stage.DONE, report_text=json.dumps(outcome))
            UploadFile.objects.filter(upload=upload).delete()
            BadCells.objects.filter(upload=upload).delete()


def _read_cases(lease: Lease, upload: Upload, rulebook: Rulebook) -> tuple[list[int], list[engine.Case]]:
    """Every row is read before any is stored."""
    book, _ = open_upload(upload.filename, content_of(upload))
    mapping = Mapping(book, rulebook.contract, Choices.from_text(upload.choices_text))
    table = open_table(upload.filename, book, mapping, mapping.choices, rulebook, json.loads(upload.grounds_text))
    rows, cases, bad_rows = [], [], 0
    for reading in examined(table, rulebook):
        lease.progress(0, 0)
        bad_rows += bool(reading.problems)
        if reading.case:
            rows.append(reading.row)
            cases.append(reading.case)
    if bad_rows != upload.report["bad_rows"]:
        raise Refused("The file no longer reads as it did in the preview, since the oracle has changed.")
    return rows, cases


def perform_import(lease: Lease) -> None:
    upload = upload_of(lease)
    member, batch, conflicts = uploader_of(upload), upload.batch, Conflicts()
    assert batch is not None
    rulebook = context_of(member.oracle).rulebook
    rows, cases = _read_cases(lease, upload, rulebook)
    cases = as_held_back(member, cases) if batch.held_back else cases
    for row, match in zip(rows, _stored(lease, member, batch, rulebook, cases), strict=True):
        conflicts.add(row, match)
    added = Record.with_held_back.filter(batch=batch).count()  # An earlier attempt may have stored some of them.
    outcome = {
        "new": added,
        "repeats": max(len(cases) - added - conflicts.count, 0),
        "conflicts": vars(conflicts),
        "bad_rows": upload.report["bad_rows"],
        "proposed": "proposed" in upload.report,
    }
    finish_upload(lease, member, upload, outcome)


def folder_outcome(records: int, warnings: Sequence[str]) -> dict[str, Any]:
    return {"new": records, "warnings": warnings[:MAX_WARNINGS], "more_warnings": len(warnings[MAX_WARNINGS:])}


def perform_folder_import(lease: Lease) -> None:
    upload = upload_of(lease)
    oracle, _ = read_oracle(Zip(content_of(upload)))
    with transaction.atomic():
        if not lease.held.update(done=0):
            raise LeaseLost
        upload = upload_of(lease)
        if upload.oracle_id is None:
            founder = create_from(upload.uploader, oracle, **json.loads(upload.choices_text))
            upload.oracle, upload.batch = founder.oracle, start_batch(founder, upload.filename)
            upload.save()
    member = uploader_of(upload)
    assert upload.batch is not None
    # Definitions go first, so that no record is ever stored without those that it uses.
    records = sorted(oracle.records, key=lambda record: not isinstance(record, engine.Term))
    count = sum(1 for _ in _stored(lease, member, upload.batch, oracle.rulebook, records))
    finish_upload(lease, member, upload, folder_outcome(count, oracle.warnings))


def perform_expiry(lease: Lease) -> None:
    with lease.finishing():
        Upload.objects.filter(expiry=lease.job).delete()
