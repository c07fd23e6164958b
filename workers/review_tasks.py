from oracle_review.dashboards.digests import DIGEST_TASK, send_digests
from oracle_review.jobs.services import execute
from oracle_review.review.sampling import APPROVE_TASK, approve_rest
from workers.app import app


@app.task(name=APPROVE_TASK)
def approve_by_sample(job_id: int) -> None:
    execute(job_id, approve_rest)


@app.task(name=DIGEST_TASK)
def digests(job_id: int) -> None:
    execute(job_id, send_digests)
