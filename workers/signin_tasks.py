"""Mail that someone is waiting for."""

from oracle_review.jobs.services import execute
from oracle_review.signin import passwords
from workers.app import app


@app.task(name=passwords.RESET_TASK)
def send_reset_link(job_id: int) -> None:
    execute(job_id, passwords.send_link)
