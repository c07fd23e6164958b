"""Reviewers, an editor and an engineer who all work at once, over HTTP, and note what the server acknowledged."""

import json
import random
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import requests

from tests.support.held_back import RIGHT
from tests.support.imports import band

CSRF = "c" * 32


class Outage(Exception):
    """No reply, or one of 5xx. Whatever was sent has not been acknowledged."""


class Crowd:
    def __init__(self, url, scene, rows_in_an_import, seconds_to_think):
        self.url, self.scene, self.rows, self.thinking = url, scene, rows_in_an_import, seconds_to_think
        self.api, self.stopping = f"/api/v1{scene['oracle']}", threading.Event()
        self.acknowledged, self.on_screen, self.runs, self.imports = set(), [], [], []
        self.statuses, self.mishaps, self.seconds = Counter(), Counter(), []

    def send(self, method, path, **options):
        try:
            reply = requests.request(method, self.url + path, allow_redirects=False, timeout=120, **options)
        except requests.RequestException as error:
            self.statuses["none"] += 1
            raise Outage from error
        self.statuses[reply.status_code] += 1
        self.seconds.append(reply.elapsed.total_seconds())
        if reply.status_code >= 500:
            raise Outage
        return reply

    def call(self, method, path, **options):
        return self.send(method, self.api + path, headers={"Authorization": f"Bearer {self.scene['token']}"}, **options)

    def review(self, name, chance):
        cookies = {"sessionid": self.scene["sessions"][name], "csrftoken": CSRF}
        page = self.send("GET", f"{self.scene['oracle']}review/", cookies=cookies).headers.get("Location")
        if not page:
            self.stopping.wait(1)  # Nothing is left for them, until the next import.
            return
        text = self.send("GET", page, cookies=cookies).text
        proposal = re.search(r'name="proposal" value="(\d+)"', text)
        shown = re.search(r"Number of the visit</dt>\s*<dd><span[^>]*>([\d,]+)", text)
        if not (proposal and shown):
            return  # Others had finished it meanwhile.
        visit = int(shown[1].replace(",", ""))
        self.on_screen.append(f"visit-{visit}")

        def post(verdict, fields):
            data = fields | {"proposal": proposal[1], "csrfmiddlewaretoken": CSRF}
            if self.send("POST", page, data=data, cookies=cookies).status_code == 302:
                self.acknowledged.add((name, int(proposal[1]), verdict))

        steps = [("matched", {"expect-price": json.dumps(band(visit))}), ("approved", {"do": "approve"})]
        for step in steps:
            self.stopping.wait(chance.uniform(0, self.thinking))
            clicks = 2 if chance.random() < 0.1 else 1
            self.mishaps["double clicks"] += clicks - 1
            with ThreadPoolExecutor(clicks) as pool:
                list(pool.map(post, *zip(*[step] * clicks, strict=True)))
        if chance.random() < 0.1:
            self.mishaps["second tabs"] += 1
            post(*steps[1])

    def edit(self, chance):
        """A case that a reviewer has open."""
        self.stopping.wait(2)
        if self.on_screen:
            path = f"records/{chance.choice(self.on_screen[-10:])}/"
            record = self.call("GET", path).json()
            content = record["content"] | {"because": f"Wording {chance.random()}"}
            reply = self.call("PUT", path, json={"content": content, "after": record["latest_revision"]})
            self.mishaps["racing edits"] += reply.status_code == 200

    def _until_it_ends(self, path):
        while not self.stopping.wait(1):
            with suppress(Outage):
                if (status := self.call("GET", path).json()["status"]) in ("done", "failed", "cancelled"):
                    return status
        return None

    def run(self, numbers):
        code = f"{RIGHT}# {next(numbers)}"
        reply = self.call("POST", "candidates/", data={"function": "decide"}, files={"file": ("rule.py", code)})
        assert reply.status_code == 202, reply.text
        self.runs.append(path := f"runs/{reply.json()['number']}/")
        self._until_it_ends(path)

    def import_cases(self, numbers):
        first = 2_000_000 + self.rows * next(numbers)
        rows = "".join(f"visit-{visit},{visit},{band(visit)}\n" for visit in range(first, first + self.rows))
        reply = self.call("POST", "imports/", files={"file": ("cases.csv", f"id,visit,price\n{rows}")})
        if self._until_it_ends(path := f"imports/{reply.json()['id']}/") == "done":
            reply = self.call("POST", f"{path}start/", json={"because": "So it is.", "basis": "local"})
            assert reply.status_code == 202, reply.text
            self.imports.append(path)
            self._until_it_ends(path)

    def _keep_on(self, work, *arguments):
        while not self.stopping.is_set():
            try:
                work(*arguments)
            except Outage:
                time.sleep(0.5)

    @contextmanager
    def working(self):
        tasks = [(self.review, name, random.Random(name)) for name in self.scene["sessions"]]
        tasks += [(self.edit, random.Random(0)), (self.run, count()), (self.import_cases, count())]
        with ThreadPoolExecutor(len(tasks)) as pool:
            futures = [pool.submit(self._keep_on, *task) for task in tasks]
            try:
                yield
            finally:
                self.stopping.set()
        for future in futures:
            future.result()

    def outcomes(self, paths):
        return [self.call("GET", path).json() for path in paths]
