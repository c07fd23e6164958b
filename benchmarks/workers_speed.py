"""Time a run whose candidate only computes, on one worker and then on two. Each worker is held to one core.

The argument is the number of assertions. It starts a PostgreSQL and a Redis server of its own.
"""

import json
import os
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from check_speed import ROOT, compile_product
from run_speed import run_on

sys.path.insert(0, str(ROOT))

from tests.support.installation import Installation
from tests.support.server import fetch, wait_for

ROUNDS = 3
_HEAD = """format: 1
slug: busy
inputs: {n: {type: integer, min: 0, max: 1000000}}
outputs: {double: {type: integer}}
records:
"""
_ASSERTION = """
  - {{id: a{0}, kind: assertion, when: {0}00 <= n <= {0}99, then: double == 2 * n, because: So., basis: local}}
"""
_CANDIDATE = """
def decide(n):
    sum(each * each for each in range(100_000))
    return 2 * n
"""


def main(count: int) -> None:
    compile_product()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "oracle")).mkdir()
        (folder / "oracle.yaml").write_text(_HEAD + "".join(map(_ASSERTION.format, range(1, count + 1))))
        with closing(Installation(Path(scratch), team=True, workers=0)) as installation:
            installation.start()
            oracle, token = installation.ask("approve_folder", str(folder))
            medians = []
            for number, core in enumerate(sorted(os.sched_getaffinity(0))[:2], 1):
                installation.add_worker(core)
                health = f"{installation.url}/healthz"
                wait_for(lambda: json.loads(fetch(health)[1])["workers"] > len(medians), "the worker")  # noqa: B023
                times = [run_on(installation.url, oracle, token, _CANDIDATE, "decide", "pass") for _ in range(ROUNDS)]
                medians.append(statistics.median(times))
                print(f"{number} worker(s): {medians[-1]:.1f} s, {medians[0] / medians[-1]:.2f} times as fast as one")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 80)
