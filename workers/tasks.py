"""Each task only names the service that does its work."""

from oracle_review.jobs.services import execute
from oracle_review.runs.services import CHECK_TASK, perform_run
from workers.app import app


@app.task(name=CHECK_TASK)
def check_candidate(job_id: int) -> None:
    execute(job_id, perform_run)
