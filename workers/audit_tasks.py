"""The tasks of audits and suggestions."""

from oracle_review.audit import services, suggesting
from oracle_review.jobs.services import execute
from workers.app import app


@app.task(name=services.AUDIT_TASK)
def audit_oracle(job_id: int) -> None:
    execute(job_id, services.perform_audit)


@app.task(name=suggesting.SUGGEST_TASK)
def suggest_cases(job_id: int) -> None:
    execute(job_id, suggesting.perform_suggesting)
