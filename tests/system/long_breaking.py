"""Killing every part, and fifty reviewers at once. Run by `scripts/long-checks`."""

import os
import random
import statistics
import time
from collections import Counter
from contextlib import closing

import pytest

from tests.support.crowd import Crowd
from tests.support.inside import APPROVALS
from tests.support.installation import CAN_RUN_SERVICES, Installation
from tests.support.server import wait_for

KILLS = int(os.environ.get("TEST_KILLS", "50"))
CROWD_SECONDS = int(os.environ.get("TEST_CROWD_SECONDS", "300"))


@pytest.fixture(params=["embedded", "team"])
def installation(request, tmp_path):
    if request.param == "team" and not CAN_RUN_SERVICES:
        pytest.skip("needs PostgreSQL's and Redis's programs")
    with closing(Installation(tmp_path, team=request.param == "team")) as made:
        made.start()
        yield made


def seconds_until_all_has_ended(crowd):
    start, paths = time.monotonic(), crowd.runs + crowd.imports
    wait_for(lambda: all(each["status"] in ("done", "failed") for each in crowd.outcomes(paths)), "the jobs", 300)
    return time.monotonic() - start


def assert_nothing_is_lost_or_doubled(crowd, stored):
    reviews = Counter(map(tuple, stored["reviews"]))
    assert crowd.acknowledged and crowd.acknowledged <= reviews.keys()
    assert set(reviews.values()) == {1}
    assert stored["approvers"] and min(stored["approvers"]) >= APPROVALS
    assert stored["finished"] == dict.fromkeys(stored["runs"], 1)
    assert set(stored["runs"].values()) == {"pass"}
    imported = [each["batch"] for each in crowd.outcomes(crowd.imports) if each["status"] == "done"]
    assert {stored["batches"][str(batch)] for batch in imported} == {crowd.rows}
    assert stored["first_break"] is None
    print(f"{len(crowd.acknowledged):,} reviews acknowledged, {len(stored['runs'])} runs, {len(imported)} imports")
    print(f"{dict(crowd.mishaps)}; replies {dict(crowd.statuses)}")
    print(f"Of {stored['jobs']} jobs, these failed: {stored['failed_jobs']}")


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
    assert crowd.statuses.keys() <= {200, 202, 302, 400, 403, 422} and not stored["failed_jobs"]
