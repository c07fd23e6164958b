"""What the demo leaves to a worker."""

from oracle_review.demo import seed
from oracle_review.jobs.services import execute
from workers.app import app


@app.task(name=seed.RELEASE_TASK)
def release_the_demo(job_id: int) -> None:
    execute(job_id, seed.make_second_release)
