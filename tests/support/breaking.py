"""What must hold after a crowd has worked on an installation, whatever was killed meanwhile."""

import time
from collections import Counter

from tests.support.inside import APPROVALS
from tests.support.server import wait_for

NO_ERROR = {200, 202, 302, 400, 403, 422}  # A stale page or a racing edit is refused, with its reason.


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
