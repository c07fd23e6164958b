"""The tasks of comparisons and their splits."""

from oracle_review.comparisons import placing, services
from oracle_review.jobs.services import execute
from workers.app import app


@app.task(name=services.COMPARE_TASK)
def compare_candidates(job_id: int) -> None:
    execute(job_id, services.perform_comparison)


@app.task(name=placing.PLACE_TASK)
def place_splits(job_id: int) -> None:
    execute(job_id, placing.place_splits)
