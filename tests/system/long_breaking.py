"""Killing every part, and fifty reviewers at once. Run by `scripts/long-checks`."""

import os
import random
import statistics
import time
from collections import Counter

import pytest
import redis

from oracle_review.jobs.services import LEASE_SECONDS
from rules.canonical import sha256
from tests.support.breaking import NO_ERROR, assert_nothing_is_lost_or_doubled, seconds_until_all_has_ended
from tests.support.crowd import Crowd
from tests.support.server import wait_for
from tests.support.session import DemoSession

KILLS = int(os.environ.get("TEST_KILLS", "50"))
CROWD_SECONDS = int(os.environ.get("TEST_CROWD_SECONDS", "300"))
INPUTS = 10  # How many the demo's approved records ask about.


def test_whatever_is_killed_nothing_is_lost_and_every_job_ends(installation):
    crowd = Crowd(installation.url, installation.ask("set_the_scene", 4, 1000, 1000), 500, seconds_to_think=1)
    chance, killed = random.Random(0), Counter()
    with crowd.working():
        for _ in range(KILLS):
            time.sleep(chance.uniform(0, 5))
            killed[part := chance.choice(installation.parts)] += 1
            installation.kill_and_restart(part)
    waited = seconds_until_all_has_ended(crowd)
    print(f"\nKilled {dict(killed)}; the last job ended {waited:.0f} s after")
    assert_nothing_is_lost_or_doubled(crowd, installation.ask("what_was_stored"))
    assert waited < 60 and 500 not in crowd.statuses


def test_fifty_reviewers_beside_runs_and_imports_meet_no_error(installation):
    crowd = Crowd(installation.url, installation.ask("set_the_scene", 50, 10_000, 3000), 5000, seconds_to_think=10)
    with crowd.working():
        time.sleep(CROWD_SECONDS)
    middle, *_, slow = statistics.quantiles(crowd.seconds, n=20)[9:]
    print(f"\nReplies took a median of {middle:.2f} s, and 95% at most {slow:.2f} s")
    seconds_until_all_has_ended(crowd)
    stored = installation.ask("what_was_stored")
    assert_nothing_is_lost_or_doubled(crowd, stored)
    assert crowd.statuses.keys() <= NO_ERROR and not stored["failed_jobs"]


def test_a_run_that_outlasts_its_lease_keeps_it_and_shows_progress(set_up, serve):
    session = DemoSession(serve("--demo", "--allow-uploaded-code", environment=set_up))
    code = f"import time\ndef decide(given):\n    time.sleep({2 * LEASE_SECONDS / INPUTS})\n    return 'exclude'"
    run = session.submit("slower", code)
    wait_for(lambda: 0 < session.poll(run)["done"] < INPUTS, "progress")
    while session.poll(run)["status"] == "running":
        assert "This is attempt" not in session.page(f"runs/{run['number']}/")
        time.sleep(1)
    assert session.poll(run)["verdict"] == "fail"


@pytest.mark.parametrize("set_up", ["team"], indirect=True)
def test_a_busy_worker_leaves_a_job_for_another_to_take(set_up, serve):
    session = DemoSession(serve("--demo", "--allow-uploaded-code", environment=set_up))
    slow = "import time\ndef decide(given):\n    time.sleep(3)\n    return 'exclude'"
    for name in ("first", "second"):
        run = session.submit(name, slow)
        wait_for(lambda run=run: session.poll(run)["done"], f"the {name} run to be under way")
    third = session.submit("third", slow)
    time.sleep(2)  # Ample for a worker that takes messages ahead of time.
    queue = f"oracle-review-{sha256(set_up['DATABASE_URL'].rpartition('/')[2])[7:19]}"
    with redis.Redis.from_url(set_up["REDIS_URL"]) as broker:
        assert session.poll(third)["status"] == "queued" and broker.llen(queue) > 0
