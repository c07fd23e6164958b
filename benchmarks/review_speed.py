"""What reviewing and listing cost beside an empty signed-in page, at 1,000 records and at many more.

Each size gets a real server and database. They are asked in turn over HTTP, so that both meet the same noise.
Set TEST_DATABASE_URL and TEST_REDIS_URL to measure PostgreSQL in place of SQLite.
"""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from http.cookies import SimpleCookie
from pathlib import Path
from statistics import median
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.server import Server, team_services  # noqa: E402

FEW, ROUNDS, WARM_UP = 1000, 150, 10
EMPTY = "An empty signed-in page"
LISTS = {
    "The queue's first page": "queue/",
    "The list of records": "records/",
    "Filtered by state": "records/?state=approved",
    "Filtered by kind and state, sorted by id": "records/?kind=case&state=awaiting+review&order=id",
    "Sorted by last change": "records/?order=changed",
    "The overview": "",
    "A search for words": "records/?words=visit%3A+777",
}
_FILL = """
import json
from tests.support.imports import import_tickets
from tests.support.places import TICKETS
from tests.support.team import Team, browser_of, user
team = Team(TICKETS)
team.approve(":contract")
for start in range(1, {size} + 1, 50_000):
    import_tickets(team.engineer, range(start, min(start + 50_000, {size} + 1)))
user("operator", is_operator=True)
print(json.dumps([team.url("overview"), browser_of(team.reviewer).cookies["sessionid"].value]))
"""


class Reviewer:
    """Keeps one connection and its cookies, and follows redirects, as a browser does."""

    def __init__(self, server: Server, base: str, session: str) -> None:
        self.base, self.cookies = base, SimpleCookie({"sessionid": session})
        self.connection = http.client.HTTPConnection(urlsplit(server.url).netloc)
        self.times: dict[str, list[float]] = defaultdict(list)
        self.path, self.page = self.ask(base + "review/")
        self.connection.close()  # It would lie idle while the other database is filled. The next request opens another.

    def ask(self, path: str, fields: dict[str, str] | None = None) -> tuple[str, str]:
        headers = {
            "Cookie": "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items() if each.value)
        }
        if fields:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            fields = fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value}
        self.connection.request("POST" if fields else "GET", path, fields and urlencode(fields), headers)
        reply = self.connection.getresponse()
        body = reply.read().decode()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if reply.status not in (200, 302):
            raise RuntimeError(f"{path} gave {reply.status}")
        return self.ask(reply.headers["Location"]) if reply.status == 302 else (path, body)

    def timed(self, name: str, path: str, fields: dict[str, str] | None = None) -> tuple[str, str]:
        started = time.perf_counter()
        reached = self.ask(path, fields)
        self.times[name].append(time.perf_counter() - started)
        return reached

    def review_one(self) -> None:
        visit = int(re.findall(r'class="pill value info">(\d+)<', self.page)[0])
        sent = {"proposal": re.findall(r'name="proposal" value="(\d+)"', self.page)[0]}
        answer = {"expect-price": '"full"' if visit % 3 else '"free"'}
        started = time.perf_counter()
        _, matched = self.timed("Saving a blind answer and getting its passage", self.path, sent | answer)
        self.path, self.page = self.timed("Approving and getting the next case", self.path, sent | {"do": "approve"})
        self.times["Both together"].append(time.perf_counter() - started)
        if "matches" not in matched or f"you approved visit-{visit}." not in self.page:
            raise RuntimeError(f"visit-{visit} was not approved")

    def first_visit_bytes(self) -> int:
        """The review page and all that it loads, with nothing cached or compressed."""
        found, sizes = re.findall(r'(?:src|href)="(/static/[^"]+)"', self.page), {}
        while found:
            if (path := found.pop()) not in sizes:
                text = self.ask(path)[1]
                sizes[path] = len(text.encode())
                found += [f"/static/{name}" for name in re.findall(r'import[^"\n]*"\./([^"]+)"', text)]
        return len(self.page.encode()) + sum(sizes.values())

    def one_round(self, number: int) -> None:
        self.timed(EMPTY, "/account/")
        self.review_one()
        for name, path in LISTS.items() if number % 3 == 0 else ():
            self.timed(name, self.base + path)


@contextmanager
def installation(size: int, fill: str) -> Iterator[Reviewer]:
    services = team_services() if "TEST_DATABASE_URL" in os.environ else nullcontext({})
    with tempfile.TemporaryDirectory() as folder, services as environment:
        server = Server(folder, environment)
        for command in (["migrate"], ["shell", "-c", fill.format(size=size)]):
            call = [sys.executable, "manage.py", *command, "-v0"]
            printed = subprocess.check_output(call, cwd=ROOT, env=server.environment)
        try:
            yield Reviewer(server.start(), *json.loads(printed))
        finally:
            server.stop()


@contextmanager
def comparing(many: int, fill: str, rounds: int, one_round: Callable[[Reviewer, int], None]) -> Iterator[Reviewer]:
    """`fill` is a script that makes an oracle of a {size}, and prints its address and a reviewer's session.

    The block gets the larger installation while it still runs, and then the table is printed.
    """
    with ExitStack() as stack:
        reviewers = [stack.enter_context(installation(size, fill)) for size in (FEW, many)]
        for number in range(WARM_UP + rounds):
            for reviewer in reviewers:
                if number == WARM_UP:
                    reviewer.times.clear()
                one_round(reviewer, number)
        yield reviewers[1]
    small, large = ({name: median(times) for name, times in reviewer.times.items()} for reviewer in reviewers)
    print(f"| | ms at {FEW:,} | ms at {many:,} | against the empty page | against {FEW:,} |\n|---|---|---|---|---|")
    for name, took in large.items():
        ratios = f"{took / large[EMPTY]:.1f} | {took / small[name]:.2f}"
        print(f"| {name} | {small[name] * 1000:.1f} | {took * 1000:.1f} | {ratios} |")


if __name__ == "__main__":
    with comparing(int(sys.argv[1]) if sys.argv[1:] else 100_000, _FILL, ROUNDS, Reviewer.one_round) as larger:
        print(f"A first visit to the review page transfers {larger.first_visit_bytes() / 1000:.0f} kB.\n")
