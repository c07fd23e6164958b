"""Each task only names the service that does its work."""

from oracle_review.dashboards.digests import DIGEST_TASK, send_digests
from oracle_review.jobs.services import execute
from oracle_review.review.sampling import APPROVE_TASK, approve_rest
from oracle_review.runs.chunks import CHUNK_TASK, perform_chunk
from oracle_review.runs.reruns import RERUN_TASK, perform_reruns
from oracle_review.runs.services import CHECK_TASK, perform_run
from oracle_review.workflows import upload_jobs, upload_services
from workers.app import app


@app.task(name=CHECK_TASK)
def check_candidate(job_id: int) -> None:
    execute(job_id, perform_run)


@app.task(name=CHUNK_TASK)
def check_chunk(job_id: int) -> None:
    execute(job_id, perform_chunk)


@app.task(name=RERUN_TASK)
def rerun_candidates(job_id: int) -> None:
    execute(job_id, perform_reruns)


@app.task(name=upload_services.PREVIEW_TASK)
def preview_upload(job_id: int) -> None:
    execute(job_id, upload_jobs.perform_preview)


@app.task(name=upload_services.IMPORT_TASK)
def import_upload(job_id: int) -> None:
    execute(job_id, upload_jobs.perform_import)


@app.task(name=upload_services.FOLDER_TASK)
def import_folder(job_id: int) -> None:
    execute(job_id, upload_jobs.perform_folder_import)


@app.task(name=upload_services.EXPIRY_TASK)
def expire_upload(job_id: int) -> None:
    execute(job_id, upload_jobs.perform_expiry)


@app.task(name=APPROVE_TASK)
def approve_by_sample(job_id: int) -> None:
    execute(job_id, approve_rest)


@app.task(name=DIGEST_TASK)
def digests(job_id: int) -> None:
    execute(job_id, send_digests)
