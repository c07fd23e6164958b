"""The task of the stored-state gate."""

from oracle_review.jobs.services import execute
from oracle_review.runs.services import GATE_TASK
from oracle_review.state_runs.services import perform_gate
from workers.app import app


@app.task(name=GATE_TASK)
def gate_application(job_id: int) -> None:
    execute(job_id, perform_gate)
