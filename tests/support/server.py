"""A real `oracle-review serve`, on loopback, with a data folder and database of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

COMMAND = [os.environ["TEST_COMMAND"]] if "TEST_COMMAND" in os.environ else [sys.executable, "-m", "oracle_review"]
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_for(condition, what, seconds=150):
    deadline = time.monotonic() + seconds
    while True:
        asked = time.monotonic()
        if result := condition():
            return result
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(min(0.1 + 3 * (time.monotonic() - asked), 1))  # Or asking would starve what it waits for.


def fetch(url, data=None, headers=None):
    try:
        with _OPENER.open(urllib.request.Request(url, data, headers or {}), timeout=60) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


def _parents():
    """Each live process with its parent. A bare Linux may have no `ps`."""
    if not Path("/proc/self/stat").exists():
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,stat=,ppid="], text=True)
        rows = [line.split() for line in listing.splitlines()]
    else:
        rows = []
        for path in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                rows.append([path.name, *(path / "stat").read_text().rpartition(")")[2].split()[:2]])
    return {int(pid): int(parent) for pid, state, parent in rows if not state.startswith("Z")}


def children_of(pid):
    return [child for child, parent in _parents().items() if parent == pid]


def is_running(pid):
    return pid in _parents()


@contextmanager
def team_services(template="template1"):
    """The environment for PostgreSQL and Redis, with a new database that is dropped afterwards."""
    address, name = os.environ["TEST_DATABASE_URL"], f"oracle_review_{uuid.uuid4().hex}"
    with psycopg.connect(address, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield {
                "DATABASE_URL": urlsplit(address)._replace(path=f"/{name}").geturl(),
                "REDIS_URL": os.environ["TEST_REDIS_URL"],
            }
        finally:
            connection.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


class Server:
    def __init__(self, folder, environment, *arguments):
        inherited = {key: value for key, value in os.environ.items() if key not in ("DATABASE_URL", "REDIS_URL")}
        self.folder, self.arguments = Path(folder), arguments
        self.environment = inherited | {"ORACLE_REVIEW_HOME": str(self.folder / "home")} | environment
        self.log = self.folder / "server.log"
        self.process = None

    def start(self, *, healthy=True):
        with self.log.open("w") as log:
            command = [*COMMAND, "serve", "--port", "0", *self.arguments]
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )

        def printed_link():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"(http://127\.0\.0\.1:\d+)/\S*", self.log.read_text())

        found = wait_for(printed_link, "the server's link")
        self.link, self.url = found[0], found[1]
        if healthy:
            wait_for(lambda: self.health()[1]["workers"], "a worker")
        return self

    def health(self):
        status, body = fetch(f"{self.url}/healthz")
        return status, json.loads(body)

    def stop(self):
        """As Ctrl-C does: a signal to the terminal's whole process group."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
            return self.process.wait(timeout=30)
        return None
