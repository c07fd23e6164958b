"""Time exports as CSV and JSON Lines, offline and from a server, beside a JSON dump of the same rows. Linux only.

The first argument is the cases' number. The release is put into the database directly. With `approved` as a second
argument the cases are imported and approved instead, which takes minutes, and what is approved now is timed too.
"""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from contextlib import nullcontext
from pathlib import Path
from statistics import median
from typing import NamedTuple

from case_tables import write_folder
from check_speed import ROOT, compile_product

sys.path.insert(0, str(ROOT))

from tests.support.server import Server, team_services

TIMES = 3
_START = """
import json
from dataclasses import replace
from pathlib import Path
from oracle_review.records.models import Record
from oracle_review.releases.services import make_release
from oracle_review.review.services import change_policy
from oracle_review.workflows.services import create_from
from oracle_review.oracles.services import set_roles
from rules.oracle import release, signing, snapshot, standing
from rules.oracle.files import zipped
from rules.oracle.opening import open_oracle
from tests.support.imports import approve_by_sample
from tests.support.team import Team, browser_of, user
user("operator", is_operator=True)
"""
_APPROVED = """
team = Team(folder)
change_policy(team.lead, standing.Policy(sample=10))
team.approve(":policy", ":contract")
approve_by_sample(team.reviewer, team.oracle.batches.get())
lead = team.lead
made = make_release(lead, "")
team.edit_field("income", meaning="A proposal, so that the next export takes a snapshot again.")
"""
_DIRECTLY = """
frozen = open_oracle(folder)[0]
lead = create_from(user("lead"), frozen, alone=True)
oracle, secret = lead.oracle, bytes(32)
Record.objects.bulk_create((Record(oracle=oracle, key=case.id, kind="case") for case in frozen.records), 5000)
approved = standing.Standing(approvals=dict.fromkeys(frozen.digests, (standing.Approval("lead", "2026-01-01"),)))
facts = release.Release(str(oracle.pk), 1, "", "2026-01-01", signing.public_key(secret), approved)
taken = oracle.snapshots.create(
    archive=oracle.archives.create(hash=frozen.hash, content=zipped(snapshot.snapshot_files(frozen), 1)),
    hash=frozen.hash, contract=oracle.records.get(kind="contract").latest,
    standing_text=json.dumps(approved.to_data()), approvals_text=json.dumps(dict.fromkeys(frozen.digests, 0)),
)
content = zipped(release.release_files(frozen, facts, secret), 1)
made = oracle.releases.create(snapshot=taken, sequence=1, key=facts.key, content=content, released_by=lead.user)
"""
_END = """
(folder.parent / "release.zip").write_bytes(made.content)
people = [user(name) for name in ("csv", "jsonl")]
for person in people:
    set_roles(lead, person, ["viewer"])
sessions = {person.username: browser_of(person).cookies["sessionid"].value for person in people}
print(json.dumps([lead.oracle.url("export-release", 1), lead.oracle.url("exports"), sessions]))
"""


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float = 0  # At the peak.
    first_byte: float = 0


def middle(costs: list[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def dumping(rows: list[dict[str, object]], file: Path) -> Cost:
    """By `json.dumps`, which is several times as fast as `json.dump`, and so the harder one to keep up with."""
    start, cpu = time.perf_counter(), time.process_time()
    file.write_text(json.dumps(rows))
    return Cost(time.perf_counter() - start, time.process_time() - cpu)


def offline(oracle: Path, kind: str, out: Path) -> Cost:
    call = [sys.executable, "-m", "oracle_review", "export", oracle, "--format", kind, "--out", out]
    # A child starts with its parent's peak, so a small process stands between the two.
    watch = "import os, sys; _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)\n"
    watch += "print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024); sys.exit(status > 0)"
    start = time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-S", "-c", watch, *call, "--draft", "--force"])
    return Cost(time.perf_counter() - start, *map(float, printed.splitlines()[-1].split()))


def usage_of(server: Server) -> tuple[float, float]:
    """The web process's seconds of CPU so far, and its peak in megabytes."""
    process = Path("/proc", str(server.process.pid))
    ticks = sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:13]))
    return ticks / os.sysconf("SC_CLK_TCK"), int(
        re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]
    ) / 1024


def served(server: Server, path: str, session: str, lines: int | None = None) -> Cost:
    request = urllib.request.Request(server.url + path, headers={"Cookie": f"sessionid={session}"})
    cpu, start = usage_of(server)[0], time.perf_counter()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=600) as response:
        content = response.read(1)
        first_byte = time.perf_counter() - start
        content += response.read()
    seconds, (cpu_after, peak) = time.perf_counter() - start, usage_of(server)
    if lines is not None:
        archive = zipfile.ZipFile(io.BytesIO(content))
        if archive.read(archive.namelist()[0]).count(b"\n") != lines:
            raise SystemExit(f"{path} does not hold {lines:,} lines")
    return Cost(seconds, cpu_after - cpu, peak, first_byte)


def main(count: int, by_approving: bool) -> None:
    compile_product()
    services = team_services() if "TEST_DATABASE_URL" in os.environ else nullcontext({})
    with tempfile.TemporaryDirectory() as name, services as environment:
        scratch = Path(name)
        folder, server = write_folder(scratch / "oracle", "amounts", count), Server(scratch, environment)
        fill = f"{_START}folder = Path({str(folder)!r}){_APPROVED if by_approving else _DIRECTLY}{_END}"
        for command in (["migrate"], ["shell", "-c", fill]):
            printed = subprocess.check_output(
                [sys.executable, "manage.py", *command, "-v0"], cwd=ROOT, env=server.environment
            )
        of_release, of_now, sessions = json.loads(printed)
        offline(folder, "jsonl", scratch / "rows")
        rows = list(map(json.loads, (scratch / "rows" / "records.jsonl").read_text().splitlines()))
        base = middle([dumping(rows, scratch / "dump.json") for _ in range(2 * TIMES + 1)])

        def report(what: str, cost: Cost) -> None:
            figures = [f"{cost.seconds:.2f}", f"{cost.seconds / base.seconds:.1f}", f"{cost.cpu / base.cpu:.1f}"]
            figures += [
                f"{cost.first_byte:.2f}" * bool(cost.first_byte),
                f"{cost.megabytes:.0f}" * bool(cost.megabytes),
            ]
            print(f"| {what} | {' | '.join(figures)} |", flush=True)

        print(f"| {count:,} cases | s | times the dump | by CPU time | first byte, s | peak, MB |\n{'|---' * 6}|")
        report("`json.dumps` of the rows, to a file", base)
        for kind in sessions:
            for what, oracle in (("a draft", folder), ("a release", scratch / "release.zip")):
                report(
                    f"{kind}, `export` of {what}", middle([offline(oracle, kind, scratch / kind) for _ in range(TIMES)])
                )
        try:
            idle = served(server.start(), of_release, sessions["csv"])
            for kind, session in sessions.items():
                asked = (server, f"{of_release}?format={kind}", session, count + (kind == "csv"))
                report(f"{kind}, a person's first download", served(*asked))
                report(f"{kind}, a later download", middle([served(*asked) for _ in range(TIMES)]))
            for what in ("taking a snapshot", "again") if by_approving else ():
                report(
                    f"csv, what is approved now, {what}",
                    served(server, f"{of_now}?format=csv", sessions["csv"], count + 1),
                )
        finally:
            server.stop()
        print(f"\nBefore any download, the server's peak was {idle.megabytes:.0f} MB.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000, "approved" in sys.argv[2:])
