from oracle_review.jobs.services import execute
from oracle_review.workflows.pushing import PUSH_TASK, perform_push
from workers.app import app


@app.task(name=PUSH_TASK)
def push_folder(job_id: int) -> None:
    execute(job_id, perform_push)
