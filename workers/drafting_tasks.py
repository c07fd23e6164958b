"""The task of drafts."""

from oracle_review.drafting.services import DRAFT_TASK
from oracle_review.drafting.working import perform_step
from oracle_review.jobs.services import execute
from workers.app import app


@app.task(name=DRAFT_TASK)
def draft_step(job_id: int) -> None:
    execute(job_id, perform_step)
