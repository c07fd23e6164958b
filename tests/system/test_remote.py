"""The commands, the CI recipes and Schemathesis, against one real server. They may run in any order."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.cli.conftest import command  # noqa: F401
from tests.support.docs import example, examples
from tests.support.places import COHORT
from tests.support.served_api import fuzz, served_api
from tests.support.server import fetch

RIGHT, WRONG = (COHORT / "candidates" / f"{name}.py" for name in ("any_evidence", "restrictive"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, migrated):
    folder = tmp_path_factory.mktemp("api")
    (folder / "home").mkdir(mode=0o700)
    shutil.copy(migrated, folder / "home")
    with served_api(folder, {}) as served:
        yield served


@pytest.fixture
def remote(server, command, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORACLE_REVIEW_TOKEN", server.tokens["all"])

    def run(name, *arguments, oracle="cohort"):
        return command(name, "--server", server.url, "--oracle", oracle, *arguments)

    run.offline = command
    return run


def test_push_sends_a_folder_with_a_source_outside_it_and_pushing_again_changes_nothing(remote, tmp_path):
    folder = shutil.copytree(COHORT, tmp_path / "work" / "cohort")
    (folder / "protocol.md").rename(tmp_path / "work" / "protocol.md")
    (folder / "oracle.yaml").write_text((COHORT / "oracle.yaml").read_text().replace("protocol.md", "../protocol.md"))
    first = remote("push", folder, oracle="empty")
    assert first.status == 0 and "case diagnosis-alone" in first.out and "8 new" in first.out
    assert remote("push", folder, oracle="empty").out == "8 unchanged. Nothing changed.\n"
    (folder / "oracle.yaml").write_text((folder / "oracle.yaml").read_text().replace("is enough", "will do", 1))
    edited = remote("push", folder, "--json", oracle="empty").data
    assert [each["id"] for each in edited["listed"]["edited"]] == ["diagnosis-alone"]


def test_pull_saves_only_a_release_that_meets_its_pin(remote, server, tmp_path):
    assert remote("pull", "--hash", server.hash, "--json").data["file"] == "cohort-2.zip"
    kept, pin = Path("cohort-2.zip").read_bytes(), ["--key", server.key, "--oracle-id", server.ids["oracle_id"]]
    for arguments, message in (
        (["--release", "1", *pin, "--min-sequence", "2"], "older than 2"),
        (["--hash", "0" * 64], "no release of this oracle has the hash"),
        (["--release", "9"], "release 9: No Release"),
    ):
        refused = remote("pull", "--out", "cohort-2.zip", *arguments)
        assert refused.status == 2 and message in refused.err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [kept]
    assert "no release yet" in remote("pull", oracle="empty").err


def test_submit_prints_and_exits_as_check_does(remote, server):
    remote("pull")
    name, offline = f"{WRONG}:decide", ("check", "cohort-2.zip", "--hash", server.hash)
    sent, checked = remote("submit", name, "--strict"), remote.offline(*offline, name, "--strict")
    assert sent.status == checked.status == 1 and "relation diagnosis-not-needed failed" in sent.out
    # Only the heading, and what has been proposed since the release, may differ.
    ours, theirs = (re.sub(r"(?m)^  (waiting|proposed) .*\n( {12}.*\n)*", "", each.out) for each in (sent, checked))
    assert ours.partition("\n\n")[2] == theirs.partition("\n\n")[2]
    sent, checked = remote("submit", f"{RIGHT}:decide", "--json"), remote.offline(*offline, f"{RIGHT}:decide", "--json")
    assert (sent.status, sent.data["candidates"]) == (0, checked.data["candidates"])


def test_submit_sends_a_package_and_names_it_after_its_entry_point(remote):
    Path("shop").mkdir()
    Path("shop/__init__.py").touch()
    shutil.copy(RIGHT, "shop/inner.py")
    Path("shop/rule.py").write_text("from shop.inner import decide\n")
    for arguments in (["shop.rule:decide"], ["shop/rule.py:decide", "--package", "shop"]):
        sent = remote("submit", *arguments, "--json")
        assert (sent.status, sent.data["run"]["candidate"]) == (0, "rule.py:decide")


def test_a_refusal_says_what_to_do(remote, server, monkeypatch):
    assert "did you mean “cohort”" in remote("pull", oracle="cohorts").err
    monkeypatch.setenv("ORACLE_REVIEW_TOKEN", server.tokens["read"])
    assert "lacks the scope “run”" in remote("submit", f"{RIGHT}:decide").err
    monkeypatch.setenv("ORACLE_REVIEW_TOKEN", "orv_invented")
    assert remote("pull", "--json").data == {
        "errors": ["ORACLE_REVIEW_TOKEN: This token is unknown or has been revoked."]
    }


def recipes():
    """Each one's shell lines, less that which installs the command."""
    github, gitlab = map(yaml.safe_load, examples("ci.md", "yaml"))
    scripts = [step.get("run", "") for step in github["jobs"]["oracle"]["steps"]], gitlab["oracle"]["script"]
    return ["\n".join(line for line in script if " install " not in line) for script in scripts]


@pytest.mark.parametrize(
    ("recipe", "code", "pin", "status"), [(0, RIGHT, "key", 0), (1, WRONG, "hash", 1), (0, RIGHT, "", 3)]
)
def test_the_ci_recipes_pass_only_right_code_under_a_pin(server, tmp_path, recipe, code, pin, status):
    (repository := tmp_path / "repository").mkdir()
    shutil.copy(code, repository / "rule.py")
    pins = {
        "hash": f"--hash {server.hash}",
        "key": f"--key {server.key} --oracle-id {server.ids['oracle_id']} --min-sequence 2",
    }
    settings = {
        "ORACLE_SERVER": server.url,
        "ORACLE_ID": server.ids["oracle_id"],
        "ORACLE_PIN": pins.get(pin, ""),
        "ORACLE_REVIEW_TOKEN": server.tokens["read"],
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        **dict.fromkeys(("RUNNER_TEMP", "TMPDIR"), str(tmp_path)),
    }
    done = subprocess.run(["bash", "-ec", recipes()[recipe]], cwd=repository, env=os.environ | settings)
    assert (done.returncode, (repository / "oracle.xml").exists()) == (status, True)


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl on the PATH")
def test_the_api_pages_requests_all_succeed(server, tmp_path):
    shutil.copy(RIGHT, tmp_path / "rule.py")
    settings = {
        "ORACLE_SERVER": server.url,
        "ORACLE_ID": server.ids["oracle_id"],
        "ORACLE_REVIEW_TOKEN": server.tokens["all"],
        "PATH": os.environ["PATH"],
    }
    subprocess.run(["bash", "-ec", example("api.md", "sh")], cwd=tmp_path, env=settings, check=True)
    assert "diagnosis-alone" in (tmp_path / "cases.csv").read_text()


def test_schemathesis_finds_no_server_error_and_no_reply_that_breaks_the_schema(server):
    operations = sum(map(len, json.loads(fetch(f"{server.url}/api/v1/schema/?format=json")[1])["paths"].values()))
    statuses = fuzz(server, server.ids | {"query.page": 1}, "--seed", "1", "--phases", "fuzzing", "--max-examples", "3")
    assert sum(status < 300 for status in statuses) > operations
