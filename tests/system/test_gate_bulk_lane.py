"""The bulk lane, on an application whose page speaks JSON, with a bearer token and a CSRF token in a cookie."""

import json
import socket
import subprocess
import sys
import time
from contextlib import closing
from shutil import copytree

import msgspec
import pytest

from oracle_review.cli.main import main
from rules.errors import InputError
from rules.gate.application import load_application
from rules.gate.gate import run_gate, ties_of
from rules.state.opening import open_database
from tests.support.gate import (
    APPLICATIONS,
    LENDING,
    LENDING_SHAPES,
    MORE_GOLD,
    PASSWORD,
    TRUSTED,
    lending,
    lending_data,
    lending_state,
    signed_for,
)
from tests.support.releases import saved, signed
from tests.support.server import team_services
from tests.support.stores import needs_postgresql


@pytest.fixture(scope="module", autouse=True)
def password():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHOP_PASSWORD", PASSWORD)
        yield


@pytest.fixture(scope="module")
def elsewhere():
    """Another origin, which nothing may call."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    return lending_state(tmp_path_factory.mktemp("library"))


@pytest.fixture(scope="module")
def recorded(state):
    """`long_gate.py` checks that these are the shapes that a browser records."""
    with state.gold_file() as file, open_database(file) as gold:
        ties = msgspec.to_builtins(ties_of(state, gold, lending(), ""))
    return {"recording": {"ties": ties, "scenarios": [], "actions": json.loads(LENDING_SHAPES.read_text())}}


@pytest.fixture
def bulk(state, recorded, elsewhere):
    def run(fault="", state=state, environment=(), recording=recorded, **changes):
        application = lending(environment={"FAULT": fault, "ELSEWHERE": elsewhere, **dict(environment)}, **changes)
        return run_gate(state, application, recording=signed_for(application, recording), trusted_keys=TRUSTED)

    return run


def outline(report):
    return [(each.scenario, each.step, each.kind) for each in report.failures]


def test_what_a_few_scenarios_sent_in_the_browser_serves_for_all(bulk):
    report = bulk()
    assert (report.verdict, report.failures, len(report.lanes[0].passed)) == ("pass", [], 10)


@pytest.mark.parametrize(
    ("fault", "found", "words"),
    [
        ("error", ("joining/C-5", "join", "request"), "POST /api/members was answered with status 500, where the"),
        ("leads away", ("joining/C-5", "join", "request"), "it led away from the application"),
        ("stops", ("joining/C-5", "join", "request"), "status 7; its last words were: out of cheese, with [password]"),
        ("twice", ("joining/C-5", "join", "duplicate_key"), "2 rows of member with card “C-5”"),
        ("another's row", ("joining/007", "join", "wrong_value"), "name should be “Zoë Example”, but is “Zed”"),
        ("left over", ("", "baseline", "extra_row"), "Before any scenario ran: The store has an extra member"),
    ],
)
def test_a_fault_is_reported_once_with_its_scenario_and_step(bulk, fault, found, words):
    report = bulk(fault)
    assert outline(report)[0] == found and words in report.failures[0].words
    assert (report.verdict, len(report.failures)) == ("fail", 1)


def test_the_command_is_incomplete_while_the_oracle_or_the_run_is(recorded, tmp_path, capsys):
    asked = lending_state(tmp_path / "asked", fines={"kind": "question", "asks": "Are there fines?"})
    (file := tmp_path / "application.yaml").write_text(json.dumps(lending_data(build={"files": ["server.py"]})))
    copytree(APPLICATIONS / "lending", tmp_path, dirs_exist_ok=True)
    (recording := tmp_path / "recording.json").write_text(json.dumps(signed_for(load_application(file), recorded)))
    release = saved(signed(asked.oracle), tmp_path / "release.zip")
    words = [release, file, "--recording", recording, "--recording-key", *TRUSTED, "--strict", "--only", "joining"]
    assert main(["state", "gate", *map(str, words), "--json"]) == 3
    (report,) = json.loads(capsys.readouterr().out)["applications"]
    assert [reason.partition(",")[0] for reason in report["incomplete"]] == [
        "the release is not pinned",
        "the check is strict",
        "only some scenarios were asked for",
    ]
    assert len(report["lanes"][0]["passed"]) == 6


def test_rows_written_in_the_background_are_waited_for(bulk):
    assert bulk("late", stores_within="60").verdict == "pass"


def test_a_build_that_changes_during_the_run_fails(bulk, tmp_path):
    (build := tmp_path / "version").write_text("one")
    store = str(tmp_path / "store.sqlite3")
    report = bulk("new build", store=store, environment={"BUILD": str(build)}, build={"files": [str(build)]})
    assert outline(report) == [("", "", "build_changed")]


def test_a_scenario_that_fits_no_recorded_shape_fails_and_is_not_sent(bulk, recorded):
    recording = json.loads(json.dumps(recorded))
    for way in recording["recording"]["actions"]["joining/join/4"]:
        way["traits"].remove(["name", "left blank"])
    report = bulk(recording=recording)
    assert outline(report) == [("joining/C-3", "join", "no_shape"), ("joining/C-6", "join", "no_shape")]
    assert [name for name in report.lanes[0].passed if "lending" in name] == ["lending/1, 007", "lending/2, C-5"]
    assert "no recorded request fits a scenario with name left blank" in report.failures[0].words


@pytest.mark.parametrize(
    ("changes", "other"),
    [
        ({"gold": MORE_GOLD.replace("Fifth", "Sixth")}, "gold data"),
        ({"reminder": {"covered_by": "Nothing."}}, "state contract"),
        ({"lending": {"kind": "scenario", "declares": LENDING | {"steps": LENDING["steps"][:1]}}}, "set of steps"),
    ],
)
def test_a_recording_is_tied_to_what_it_was_made_with(bulk, tmp_path, changes, other):
    with pytest.raises(InputError, match=f"made with another {other}; run the browser lane"):
        bulk(state=lending_state(tmp_path, **changes))


@needs_postgresql
def test_the_store_may_be_on_postgresql_and_a_rerun_starts_from_the_baseline(bulk):
    with team_services() as services:
        store, start = services["DATABASE_URL"], f"{sys.executable} server.py {{port}}"
        assert bulk(store=store).verdict == "pass"
        unreset = bulk(store=store, start=start)
        assert {(step, kind) for _, step, kind in outline(unreset)} == {("baseline", "extra_row")}
        assert unreset.lanes[0].requests == 0
        again = bulk("twice", store=store, start=start, reset=f"{sys.executable} server.py reset")
        assert outline(again) == [("joining/C-5", "join", "duplicate_key")]


def test_an_application_that_already_runs_is_reached_at_its_url(bulk, state, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
    store, url = str(tmp_path / "store.sqlite3"), f"http://127.0.0.1:{port}"
    command, environment = [sys.executable, "-B", "server.py", str(port)], {"STORE": store, "PASSWORD": PASSWORD}
    with pytest.raises(InputError, match="each lane starts from the baseline, so give `reset`"):
        run_gate(state, lending(store=store, start=None, url=url))
    assert f"The application at {url} cannot be reached" in bulk(store=store, start=None, url=url).failures[0].words
    with subprocess.Popen(command, cwd=APPLICATIONS / "lending", env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with closing(socket.socket()) as visitor:
                    if visitor.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            report = bulk(store=store, start=None, url=url, reset=f"{sys.executable} server.py reset")
        finally:
            server.kill()
    assert report.verdict == "pass" and report.confinement.startswith("none: the gate did not start the application")
