"""The whole gate in a real browser: on the shop with each of its faults, and on Django's admin with PostgreSQL."""

import json
import os
import re
import select
import socket
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from oracle_review.cli.main import main
from rules.gate.application import load_application
from rules.gate.chromium import Chromium
from rules.gate.gate import run_gate
from rules.oracle.opening import open_oracle
from rules.oracle.stored.opened import stored_state
from tests.support.gate import (
    APPLICATIONS,
    FAULTS,
    LENDING_SHAPES,
    PASSWORD,
    assert_named,
    lending,
    lending_state,
    needs_chromium,
    plant,
)
from tests.support.places import SHOP
from tests.support.server import team_services
from tests.support.stored import JOINING
from tests.support.stores import needs_postgresql

pytestmark = needs_chromium


@pytest.fixture(autouse=True)
def passwords(monkeypatch):
    monkeypatch.setenv("SHOP_PASSWORD", PASSWORD)
    monkeypatch.setenv("SITE_PASSWORD", PASSWORD)


def test_the_command_passes_the_sound_shop_and_names_each_fault(tmp_path, capsys):
    files = [SHOP / "app" / "application.yaml", *(plant(fault, tmp_path) for fault in FAULTS)]
    assert main(["state", "gate", *map(str, [SHOP / "oracle", *files]), "--draft", "--json"]) == 1
    sound, *faulty = json.loads(capsys.readouterr().out)["applications"]
    assert sound["verdict"] == "pass"
    for fault, report in zip(FAULTS, faulty, strict=True):
        assert_named(fault, report["findings"])


@needs_postgresql
def test_pages_that_were_not_written_for_the_gate_are_recorded_too(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    state = stored_state(open_oracle(APPLICATIONS / "admin_oracle", "state")[0])
    site = load_application(APPLICATIONS / "admin_site" / "application.yaml")
    with team_services() as services:
        store = services["DATABASE_URL"]
        report = run_gate(state, replace(site, store=store, environment=site.environment | {"STORE": store}))
    assert (report.verdict, report.failures, len(report.lanes[1].passed)) == ("pass", [], 8)


def test_a_page_that_speaks_json_is_recorded_and_can_reach_no_other_origin(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        elsewhere = f"http://127.0.0.1:{listener.getsockname()[1]}"
        application = lending(environment={"ELSEWHERE": elsewhere})
        report = run_gate(lending_state(tmp_path), application, retry=["joining/C-2", "no longer there"])
        assert select.select([listener], [], [], 0)[0] == []
    assert (report.verdict, report.failures) == ("pass", [])
    assert report.warnings == [f"the pages asked for something from {elsewhere}, and were refused it"]
    # The first two loans have the ids of their books. Only a third shows which of these is in the path that saves one.
    loans = [name for name in report.lanes[0].passed if name.startswith("lending/")]
    assert loans == ["lending/1, 007", "lending/2, C-3", "lending/1, C-6"]
    shapes = (report.recording["recording"]["actions"], json.loads(LENDING_SHAPES.read_text()))
    # What a browser says that it accepts differs from one version to the next.
    recorded, kept = (re.sub('"text/html,[^"]*"', "", json.dumps(each)) for each in shapes)
    assert recorded == kept


def test_what_cannot_be_done_on_a_page_is_said_in_its_words(tmp_path):
    def joining(*actions):
        steps = [{"name": "join", "do": [{"open": "/join"}, *actions], "stores": ["member"]}]
        return lending_state(tmp_path, lending=None, joining={"declares": JOINING | {"steps": steps}})

    stuck = {
        "In “Number”, type “007”: the page has no such field.": joining({"fill": "Number", "with": "{card}"}),
        "Press “Send”: the page has no such button.": joining({"press": "Send"}),
        "“Card” must hold “007”: it holds “”.": joining({"expect_field": "Card", "with": "{card}"}),
        "Follow the link “Home”: the page has no such link.": joining({"follow": "Home"}),
    }
    with closing(Chromium()) as chromium:
        for words, state in stuck.items():
            report = run_gate(state, lending(timeout="10"), only=["joining/007"], chromium=chromium)
            assert str(report.failures[0]) == f"joining/007, step “join”, browser lane: {words}"
        refused = run_gate(state, lending(environment={"PASSWORD": "another"}), chromium=chromium)
    words = "step “sign in”, browser lane: Press “Enter”: POST /api/session was answered with status 401."
    assert list(map(str, refused.failures)) == [words]
