"""What follows from a source's new revision."""

from oracle_review.jobs.services import execute
from oracle_review.records.adopting import SWEEP_TASK, sweep_rest
from oracle_review.revisions.confirming import CONFIRM_TASK, confirm_rest
from workers.app import app


@app.task(name=SWEEP_TASK)
def sweep_records(job_id: int) -> None:
    execute(job_id, sweep_rest)


@app.task(name=CONFIRM_TASK)
def confirm_passage(job_id: int) -> None:
    execute(job_id, confirm_rest)
