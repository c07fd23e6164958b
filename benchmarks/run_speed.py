"""Time a run through the API, Celery and the database, beside `check` on the same cases.

The argument is the cases' number. TEST_DATABASE_URL and TEST_REDIS_URL move it to PostgreSQL and Redis.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from case_tables import write_folder
from check_speed import CHECK, ROOT, compile_product, measure

sys.path.insert(0, str(ROOT))

from tests.support.server import Server, fetch, team_services

POLL_SECONDS = 0.1
_FILL = """
import json
from pathlib import Path
from oracle_review.accounts.services import issue_token
from oracle_review.review.services import change_policy
from rules.oracle.standing import Policy
from tests.support.imports import approve_by_sample
from tests.support.team import Team, user
team = Team(Path({folder!r}))
change_policy(team.lead, Policy(sample=10))
team.approve(":policy", ":contract")
approve_by_sample(team.reviewer, team.oracle.batches.get())
user("operator", is_operator=True)
print(json.dumps([str(team.oracle.pk), issue_token(team.engineer.user, "benchmark")]))
"""


def run_on(url: str, oracle: str, token: str, code: str, function: str, verdict: str) -> float:
    """Seconds from sending the candidate to seeing its verdict."""
    parts = {'name="function"': function, 'name="file"; filename="rule.py"': code}
    body = "".join(f"--edge\r\nContent-Disposition: form-data; {key}\r\n\r\n{text}\r\n" for key, text in parts.items())
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "multipart/form-data; boundary=edge"}
    api, start = f"{url}/api/v1/oracles/{oracle}", time.perf_counter()
    run: dict[str, Any] = json.loads(fetch(f"{api}/candidates/", f"{body}--edge--\r\n".encode(), headers)[1])
    while run["status"] in ("queued", "running"):
        time.sleep(max(POLL_SECONDS, (time.perf_counter() - start) / 50))
        run = json.loads(fetch(f"{api}/runs/", headers=headers)[1])["results"][0]
    if run["verdict"] != verdict:
        raise SystemExit(f"The verdict should be {verdict}: {run}")
    return time.perf_counter() - start


def main(count: int) -> None:
    compile_product()
    services = team_services() if "TEST_DATABASE_URL" in os.environ else nullcontext({})
    with tempfile.TemporaryDirectory() as scratch, services as environment:
        folder, server = write_folder(Path(scratch, "oracle"), "screening", count), Server(scratch, environment)
        for command in (["migrate"], ["shell", "-c", _FILL.format(folder=str(folder))]):
            call = [sys.executable, "manage.py", *command, "-v0"]
            printed = subprocess.check_output(call, cwd=ROOT, env=server.environment)
        (oracle, token), code = json.loads(printed), (folder / "rule.py").read_text()
        rounds = [
            ("Every case passes; the first run, which takes the snapshot", "decide", "pass"),
            ("Every case passes", "decide", "pass"),
            ("Every case fails", "wrong", "fail"),
            ("Every case fails again", "wrong", "fail"),
        ]
        try:
            server.start()
            for name, function, verdict in rounds:
                served = run_on(server.url, oracle, token, code, function, verdict)
                offline = measure([*CHECK, ".", f"rule.py:{function}"], folder, 3, int(verdict == "fail")).seconds
                print(f"{name:60}{served:6.2f} s, against {offline:.2f} s offline: {served / offline:.1f} times")
        finally:
            server.stop()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
