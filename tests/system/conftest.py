import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.places import ROOT
from tests.support.server import Server, team_services
from tests.support.visitor import Visitor

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(params=["embedded", "team"])
def set_up(request):
    if request.param == "embedded":
        yield {}
        return
    if not {"TEST_DATABASE_URL", "TEST_REDIS_URL"} <= os.environ.keys():
        pytest.skip("needs PostgreSQL and Redis: set TEST_DATABASE_URL and TEST_REDIS_URL")
    with team_services() as environment:
        yield environment


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty SQLite database. Migrating one for each server would take CI minutes."""
    home = tmp_path_factory.mktemp("migrated")
    environment = os.environ | {"ORACLE_REVIEW_HOME": str(home), "DJANGO_SETTINGS_MODULE": "oracle_review.settings"}
    environment.pop("DATABASE_URL", None)
    subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "-v", "0"], env=environment, check=True)
    return home / "oracle-review.sqlite3"


@pytest.fixture
def serve(tmp_path, request):
    """A `new` server starts from nothing, as after installing."""
    servers = []

    def start(*arguments, environment=None, new=False, **options):
        home = tmp_path / "home" / ("demo" if "--demo" in arguments else "")
        if not (new or home.exists() or "DATABASE_URL" in (environment or {})):
            home.mkdir(mode=0o700, parents=True)
            shutil.copy(request.getfixturevalue("migrated"), home)
        servers.append(Server(tmp_path, environment or {}, *arguments))
        return servers[-1].start(**options)

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("TEST_BROWSER") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not program:
        pytest.skip("needs Chromium or Chrome on the PATH, or in TEST_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, request):
    """Each call is another person, with cookies of their own. No page may log an error or break its own CSP."""
    folder, visitors = request.config.getoption("--screenshots"), []
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)

    def arrive(**options):
        page = browser.new_context(**{"viewport": {"width": 1360, "height": 760}} | options).new_page()
        page.set_default_timeout(15_000)
        visitors.append(Visitor(page, folder and Path(folder)))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []
