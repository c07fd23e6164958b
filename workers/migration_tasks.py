"""What follows from a change to the contract."""

from oracle_review.jobs.services import execute
from oracle_review.records.migrating import MIGRATE_TASK, migrate_rest
from workers.app import app


@app.task(name=MIGRATE_TASK)
def migrate_cases(job_id: int) -> None:
    execute(job_id, migrate_rest)
