"""The server's processes. `scripts/check-install` also runs the demo's test against an installed package."""

import glob
import os
import re
import signal
import socket
import subprocess

from tests.support.server import COMMAND, children_of, fetch, is_running, wait_for
from tests.support.session import DemoSession


def test_the_demo_runs_styles_included_and_one_ctrl_c_stops_it_all(set_up, serve):
    server = serve("--demo", environment=set_up, new=True)
    kinds = {"database": "postgresql", "broker": "redis"} if set_up else {"database": "sqlite", "broker": "embedded"}
    assert server.health() == (200, kinds | {"workers": 1})
    home = server.folder / "home" / "demo"
    assert len((home / "secret.key").read_text()) == 64
    assert {path.stat().st_mode & 0o077 for path in (home, home / "secret.key")} == {0}
    page = DemoSession(server).page
    wait_for(lambda: page().count("✕ Fails") == page().count("✓ Passes") == 2, "the demo's runs")
    assets = set(re.findall(r'"(/static/[^"]+)"', page()))
    assert "/static/app.css" in assets
    assert {fetch(server.url + asset)[0] for asset in assets} == {200}
    assert fetch(server.link)[0] == 403

    [worker] = children_of(server.process.pid)
    assert server.stop() == 0
    assert not is_running(worker)
    assert "Traceback" not in server.log.read_text()

    server.start()
    assert DemoSession(server).page().count("✕ Fails") == 2


def test_a_killed_worker_is_replaced_and_none_outlives_a_killed_server(serve):
    server = serve()
    [first] = children_of(server.process.pid)
    os.kill(first, signal.SIGKILL)
    [second] = wait_for(lambda: children_of(server.process.pid), "another worker")
    server.process.kill()
    wait_for(lambda: not is_running(second), "the worker to stop")


def test_health_is_503_while_the_broker_is_down(serve):
    with socket.socket() as ours:  # Bound but not listening, so that connections are refused.
        ours.bind(("127.0.0.1", 0))
        server = serve(
            "--demo", environment={"REDIS_URL": f"redis://127.0.0.1:{ours.getsockname()[1]}/0"}, healthy=False
        )
        assert server.health() == (503, {"database": "sqlite", "broker": "redis", "workers": 0, "down": ["broker"]})
        session = DemoSession(server)
        assert session.poll(session.submit("waits", "def decide(given): ..."))["status"] == "queued"
        assert server.stop() == 0


def test_a_bad_start_is_a_message_and_status_2(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for port, extra, message in (
            (taken.getsockname()[1], {}, "cannot listen there"),
            (0, {"DATABASE_URL": f"postgresql://127.0.0.1:{closed.getsockname()[1]}/x"}, "database cannot be used"),
            (0, {"DATABASE_URL": "nonsense"}, "DATABASE_URL: expected an address"),
            (0, {"ORACLE_REVIEW_COMMANDS": "ruby"}, "ORACLE_REVIEW_COMMANDS: expected a JSON object"),
        ):
            environment = os.environ | {"ORACLE_REVIEW_HOME": str(tmp_path)} | extra
            done = subprocess.run(
                [*COMMAND, "serve", "--port", str(port)], env=environment, capture_output=True, text=True, timeout=60
            )
            assert done.returncode == 2
            assert message in done.stderr and "Traceback" not in done.stderr


def test_a_run_whose_worker_is_killed_is_taken_up_again_and_counted_once(set_up, serve, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    server = serve("--demo", environment=set_up | {"TMPDIR": str(temporary)})
    session, released = DemoSession(server), tmp_path / "released"
    hangs_once = f"""
import os, time
if not os.path.exists({str(released)!r}):
    os.mkdir(f"pid-{{os.getpid()}}")
    time.sleep(60)
def decide(given):
    return "exclude"
"""
    run = session.submit("hangs-once", hangs_once)
    [marker] = wait_for(lambda: glob.glob(f"{temporary}/candidate-*/pid-*"), "the candidate to start")
    candidate = int(marker.rpartition("-")[2])
    os.kill(children_of(server.process.pid)[0], signal.SIGKILL)
    released.touch()
    findings = session.finished(run)["report"]["candidates"][0]["findings"]
    assert [finding["kind"] for finding in findings] == ["wrong", "wrong"]
    assert session.page("history/").count(f"finished run <strong>{run['number']}<") == 1
    assert not is_running(candidate) and not os.path.exists(marker)
