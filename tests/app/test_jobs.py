"""Messages may be lost or repeated, and workers may die. No result is counted twice."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone
from kombu import Connection

from oracle_review.jobs import services as jobs
from oracle_review.jobs.models import Job
from oracle_review.jobs.transport import Transport
from oracle_review.runs.models import Result
from oracle_review.runs.services import perform_run


@pytest.fixture
def published(monkeypatch):
    sent = []
    monkeypatch.setattr(jobs, "publish", lambda job: sent.append(job.pk))
    return sent


def let_time_pass():
    Job.objects.update(due=timezone.now() - timedelta(seconds=1))
    jobs.sweep()


def test_a_repeated_message_does_nothing(approved):
    run = approved.run()
    jobs.execute(run.job_id, lambda lease: pytest.fail("it ran twice"))
    assert Job.objects.get(pk=run.job_id).attempt == 1


def test_asking_twice_for_the_same_run_gives_one(approved):
    assert approved.start() == approved.start()


def test_a_worker_that_lost_its_lease_stores_nothing(approved, published):
    run = approved.start()
    slow = jobs.claim(run.job_id)
    jobs.sweep()
    assert published == []
    let_time_pass()
    assert published == [run.job_id]
    fresh = jobs.claim(run.job_id)
    with pytest.raises(jobs.LeaseLost):
        perform_run(slow)
    assert not Result.objects.exists() and not approved.findings()
    perform_run(fresh)
    assert Result.objects.count() == 1


def test_a_lost_message_is_published_again(db, published):
    job = jobs.enqueue("anything")
    let_time_pass()
    assert published == [job.pk]


def test_a_job_that_keeps_going_wrong_fails_visibly(db, published):
    job = jobs.enqueue("anything")
    for _ in range(jobs.MAX_ATTEMPTS):
        jobs.execute(job.pk, lambda lease: 1 / 0)
        let_time_pass()
    job.refresh_from_db()
    assert (job.status, job.attempt, len(published)) == ("failed", 3, 2)
    assert "3 times" in job.error


def test_the_embedded_broker_hands_each_message_to_one_reader_whole(tmp_path):
    def channel():
        return Connection(transport=Transport, transport_options={"folder": tmp_path}).channel()

    def send(numbers):
        sender = channel()
        for number in numbers:
            sender.basic_publish(sender.prepare_message(f"{number} {'x' * 20_000}"), "", "queue")

    def receive(sending):
        receiver, numbers = channel(), []
        while not sending.done() or receiver._size("queue"):
            if message := receiver.basic_get("queue", no_ack=True):
                numbers.append(int(message.body.split()[0]))
        return numbers

    with ThreadPoolExecutor(3) as pool:
        sending = pool.submit(send, range(300))
        first, second = pool.map(receive, [sending] * 2)
    assert sorted(first + second) == list(range(300))
