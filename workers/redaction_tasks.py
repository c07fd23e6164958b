"""What a worker does after a redaction."""

from celery.signals import task_prerun

from oracle_review.jobs.services import execute
from oracle_review.redaction import wiping
from workers.app import app

task_prerun.connect(wiping.forget_if_redacted)


@app.task(name=wiping.WIPE_TASK)
def wipe_free_space(job_id: int) -> None:
    execute(job_id, wiping.wipe)
