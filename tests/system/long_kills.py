"""Run by `scripts/long-checks`."""

import os
import random
import signal
import time

from oracle_review.jobs.services import LEASE_SECONDS
from tests.support.server import children_of, wait_for
from tests.support.session import DemoSession

KILLS = 5
INPUTS = 10  # How many the demo's approved records ask about.


def slow_candidate(seconds):
    return f"import time\ndef decide(given):\n    time.sleep({seconds / INPUTS})\n    return 'exclude'"


def test_every_run_ends_once_however_its_worker_is_killed(set_up, serve):
    server = serve("--demo", "--allow-uploaded-code", environment=set_up)
    session, chance, recoveries = DemoSession(server), random.Random(0), []
    for number in range(KILLS):
        runs = [session.submit(f"slow-{number}-{copy}", slow_candidate(2)) for copy in range(3)]
        time.sleep(chance.uniform(0, 2))
        os.kill(wait_for(lambda: children_of(server.process.pid), "a worker")[0], signal.SIGKILL)
        killed = time.monotonic()
        assert [session.finished(run)["verdict"] for run in runs] == ["fail"] * 3
        recoveries.append(time.monotonic() - killed)
        history = session.page("history/")
        assert [history.count(f"finished run <strong>{run['number']}<") for run in runs] == [1] * 3
    print(f"\n{KILLS} kills, {3 * KILLS} runs; the last run ended at most {max(recoveries):.0f} s after its kill")


def test_a_run_that_outlasts_its_lease_keeps_it_and_shows_progress(set_up, serve):
    session = DemoSession(serve("--demo", "--allow-uploaded-code", environment=set_up))
    run = session.submit("slower", slow_candidate(2 * LEASE_SECONDS))
    wait_for(lambda: 0 < session.poll(run)["done"] < INPUTS, "progress")
    while session.poll(run)["status"] == "running":
        assert "This is attempt" not in session.page(f"runs/{run['number']}/")
        time.sleep(1)
    assert session.poll(run)["verdict"] == "fail"
