import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from rules.gate.chromium import PROGRAMS
from tests.support.installation import CAN_RUN_SERVICES, Installation
from tests.support.once import DATABASE, made_once, migrated_template
from tests.support.server import Server, team_services, wait_for
from tests.support.visitor import Visitor

# Its last job is the audit of its second release.
_DEMO_HAS_SETTLED = """SELECT NOT EXISTS (SELECT 1 FROM jobs_job WHERE status <> 'done')
    AND (SELECT count(*) FROM audit_audit) >= 2"""
PATIENCE_MS = 30_000  # It is spent only on a failure, or on a busy machine.
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(params=["embedded", "team"])
def set_up(request):
    if request.param == "embedded":
        yield {}
        return
    if not {"TEST_DATABASE_URL", "TEST_REDIS_URL"} <= os.environ.keys():
        pytest.skip("needs PostgreSQL and Redis: set TEST_DATABASE_URL and TEST_REDIS_URL")
    with team_services(migrated_template(os.environ["TEST_DATABASE_URL"])) as environment:
        yield environment


@pytest.fixture(scope="session")
def settled_demo(tmp_path_factory, migrated):
    """The demo's data folder, once a real worker has done all that the demo starts with."""

    def settle(folder):
        home = folder / "home" / "demo"
        home.mkdir(mode=0o700, parents=True)
        shutil.copy(migrated, home)
        server = Server(folder, {}, "--demo").start()
        try:
            with closing(sqlite3.connect(home / DATABASE, timeout=60)) as database:
                wait_for(lambda: database.execute(_DEMO_HAS_SETTLED).fetchall() == [(1,)], "the demo's jobs", 180)
        finally:
            server.stop()
        return home

    base = tmp_path_factory.getbasetemp()
    return made_once((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "demo", settle)


@pytest.fixture
def serve(tmp_path, request):
    """A `new` server starts from nothing, as after installing."""
    servers = []

    def start(*arguments, environment=None, new=False, **options):
        home = tmp_path / "home" / ("demo" if "--demo" in arguments else "")
        if not (new or home.exists() or "DATABASE_URL" in (environment or {})):
            if "--demo" in arguments:
                shutil.copytree(request.getfixturevalue("settled_demo"), home)
            else:
                home.mkdir(mode=0o700, parents=True)
                shutil.copy(request.getfixturevalue("migrated"), home)
        servers.append(Server(tmp_path, environment or {}, *arguments))
        return servers[-1].start(**options)

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(params=["embedded", "team"])
def installation(request, tmp_path, migrated):
    if request.param == "team" and not CAN_RUN_SERVICES:
        pytest.skip("needs PostgreSQL's and Redis's programs")
    if request.param == "embedded":
        (tmp_path / "home").mkdir(mode=0o700)
        shutil.copy(migrated, tmp_path / "home")
    with closing(Installation(tmp_path, team=request.param == "team")) as made:
        made.start()
        yield made


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("TEST_BROWSER") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        pytest.skip("needs Chromium or Chrome on the PATH, or in TEST_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, request):
    """Each call is another person, with cookies of their own. No page may log an error or break its own CSP."""
    folder, visitors = request.config.getoption("--screenshots"), []
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)

    def arrive(**options):
        page = browser.new_context(**{"viewport": {"width": 1360, "height": 760}} | options).new_page()
        page.set_default_timeout(PATIENCE_MS)
        visitors.append(Visitor(page, folder and Path(folder)))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []
