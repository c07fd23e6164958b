"""Time the import of a spreadsheet and of one ten times its size, on a real server and worker, while someone reviews.

Arguments: the larger number of rows (100,000), and csv or xlsx. Peak memory is read from /proc, so it needs Linux.
"""

import csv
import io
import os
import random
import re
import sys
import tempfile
import threading
import time
import urllib.parse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import django
import openpyxl

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.support.oracles import oracle_of  # noqa: E402
from tests.support.server import Server, children_of, fetch, wait_for  # noqa: E402

ORACLE = """
sources: {rule: rule.txt}
inputs: {age: {type: integer}, pack_years: {type: number}, seen: {type: date}, smoker: {type: boolean}}
outputs: {screen: {type: boolean}}
tables: [{file: cases.csv, because: It says so., cites: [{source: rule, quote: Screen smokers}]}]
"""
WAITING_CASES = 3_000
SECONDS_BETWEEN_REVIEWS = 0.25
TOKEN = "a" * 32


def table(kind: str, first: int, count: int) -> bytes:
    chance, buffer = random.Random(first), io.BytesIO()
    rows: list[list[Any]] = [["age", "pack_years", "seen", "smoker", "screen"]]
    for number in range(first, first + count):
        age, smoker = chance.randint(18, 99), chance.random() < 0.5
        rows.append([age, number / 100, f"2026-{chance.randint(1, 12):02}-15", smoker, smoker and age >= 50])
    if kind == "csv":
        csv.writer(text := io.StringIO()).writerows(rows)
        return text.getvalue().encode()
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def set_up() -> tuple[Any, Any, str]:
    """An oracle's lead and reviewer, and the lead's cookies. This process opens the server's own database."""
    from oracle_review.oracles.access import member_of
    from oracle_review.oracles.services import set_roles
    from oracle_review.review import services as review
    from oracle_review.workflows.services import import_oracle
    from tests.support.team import browser_of, user

    folder = oracle_of(ORACLE, rule_txt="Screen smokers from 50.", cases_csv=table("csv", 0, WAITING_CASES))
    lead = import_oracle(user("lead"), folder, alone=False)
    set_roles(lead, user("reviewer"), ["reviewer"])
    reviewer = member_of(user("reviewer"), lead.oracle.pk)
    review.approve(reviewer, lead.oracle.records.get(key=":contract").pending)
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in browser_of(lead).cookies.items())
    return lead, reviewer, f"{cookies}; csrftoken={TOKEN}"


@contextmanager
def reviewing(reviewer: Any, waiting: Iterator[Any]) -> Iterator[list[float]]:
    """Gathers the seconds that each answer took to save."""
    from oracle_review.review import services as review

    stop, seconds = threading.Event(), list[float]()

    def answer() -> None:
        while not stop.wait(SECONDS_BETWEEN_REVIEWS) and (record := next(waiting, None)):
            began = time.perf_counter()
            review.answer(reviewer, record.pending, record.latest.data["expect"])
            seconds.append(time.perf_counter() - began)

    thread = threading.Thread(target=answer)
    thread.start()
    try:
        yield seconds
    finally:
        stop.set()
        thread.join()


def import_file(server: Server, lead: Any, cookies: str, content: bytes, count: int) -> tuple[float, float]:
    """Seconds from the upload to its preview, and from pressing Import to the end."""
    from oracle_review.records.reading import context_of
    from oracle_review.workflows.models import Upload
    from oracle_review.workflows.reading_form import ReadingForm

    def finished() -> Any:
        wait_for(lambda: not Upload.objects.latest("pk").is_busy, "the worker", seconds=3600)
        return Upload.objects.latest("pk")

    headers, began = {"Cookie": cookies, "X-CSRFToken": TOKEN}, time.perf_counter()
    body = (
        b'--edge\r\nContent-Disposition: form-data; name="file"; filename="cases"\r\n\r\n%s\r\n--edge--\r\n' % content
    )
    multipart = {"Content-Type": "multipart/form-data; boundary=edge"}
    fetch(server.url + lead.oracle.url("import"), body, headers | multipart)
    upload, previewed = finished(), time.perf_counter()
    form = ReadingForm(None, upload, context_of(lead.oracle).rulebook)
    typed = {each.name: each.value() for each in form if each.value()}
    typed |= {"shape": form.shape, "because": "It says so.", "cites": "Screen smokers"}
    fetch(server.url + upload.get_absolute_url(), urllib.parse.urlencode(typed).encode(), headers)
    upload = finished()
    if upload.stage != Upload.Stage.DONE or upload.report["new"] != count:
        raise SystemExit(f"The import did not store {count:,} cases: {upload.job and upload.job.error}")
    return previewed - began, time.perf_counter() - previewed


def peak_megabytes(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def measure(server: Server, largest: int, kind: str) -> None:
    lead, reviewer, cookies = set_up()
    waiting = iter(list(lead.oracle.records.filter(kind="case").select_related("pending", "latest")))
    with reviewing(reviewer, waiting) as idle:
        time.sleep(3)
    print(f"{kind}; with nothing else going on, a review saves in {median(idle) * 1000:.0f} ms")
    print("     rows  preview s  import s  worker MB  web MB  reviews  median ms  slowest ms")
    totals = []
    for count in (largest // 10, largest):
        content = table(kind, WAITING_CASES + count, count)
        with reviewing(reviewer, waiting) as saves:
            preview, storing = import_file(server, lead, cookies, content, count)
        totals.append(preview + storing)
        worker, web = (peak_megabytes(pid) for pid in (children_of(server.process.pid)[0], server.process.pid))
        print(
            f"{count:9,}{preview:11.1f}{storing:10.1f}{worker:11.0f}{web:8.0f}"
            f"{len(saves):9}{median(saves) * 1000:11.0f}{max(saves) * 1000:12.0f}"
        )
    print(f"Ten times the rows took {totals[1] / totals[0]:.1f} times as long.")


def main() -> None:
    largest, kind = int(sys.argv[1]) if sys.argv[1:] else 100_000, sys.argv[2] if sys.argv[2:] else "csv"
    with tempfile.TemporaryDirectory() as folder:
        services = {name: os.environ[name] for name in ("DATABASE_URL", "REDIS_URL") if name in os.environ}
        server = Server(folder, services | {"PYTHONPATH": str(ROOT)})
        try:
            server.start()
            os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="oracle_review.settings")
            django.setup()
            measure(server, largest, kind)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
