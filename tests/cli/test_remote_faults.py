"""The commands against stand-in servers on loopback, which misbehave in ways that ours does not."""

import io
import json
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from oracle_review import check, load
from oracle_review.cli.remote_packing import submission_of
from oracle_review.cli.remote_printing import ReportPrinter
from oracle_review.cli.remote_push import packed
from oracle_review.cli.remote_server import read_address
from oracle_review.cli.terminal import Terminal
from rules.errors import InputError
from rules.oracle.files import zipped
from rules.oracle.opening import open_oracle
from tests.support.places import COHORT, ROOT
from tests.support.releases import saved, signed

ID = "11111111-1111-4111-8111-111111111111"
RULE = f"{COHORT}/candidates/restrictive.py:decide"
RELEASE = signed(oracle_id=ID)
QUEUED = {"number": 1, "candidate": "rule", "version": 1, "status": "queued", "report": None}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append(self.headers.get("Authorization"))
        replies = self.server.replies[urlsplit(self.path).path.removeprefix("/api/v1/oracles/").removeprefix(ID)]
        status, body, *headers = replies.pop(0) if replies[1:] else replies[0]
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(*headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *details):
        pass


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    monkeypatch.setenv("ORACLE_REVIEW_TOKEN", "orv_secret\r\n")
    monkeypatch.chdir(tmp_path)
    servers = []

    def start(replies):
        servers.append(server := HTTPServer(("127.0.0.1", 0), Handler))
        server.replies = {"": [(200, {"results": [{"id": ID, "slug": "cohort"}]})]} | replies
        server.heard, server.url = [], f"http://127.0.0.1:{server.server_port}"
        server.naming = ("--server", server.url, "--oracle", "cohort")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_named_and_not_followed(stand_in, command, status):
    other = stand_in({})
    first = stand_in({"": [(status, b"", {"Location": f"{other.url}/api/v1/oracles/"})]})
    refused = command("pull", *first.naming)
    assert (refused.status, first.heard, other.heard) == (2, ["Bearer orv_secret"], [])
    assert other.url in refused.err and "orv_secret" not in refused.err


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((200, zipped(RELEASE)[:500], {"Content-Length": 9000}), "cut short"),
        ((200, b"<html>"), "not a zip"),
        ((200, zipped(RELEASE | {"records.jsonl": b""})), "changed since it was signed"),
        ((200, zipped(signed(oracle_id=ID, sequence=1))), "not the release that was asked for"),
        ((200, zipped(signed())), "not the release that was asked for"),
        ((500, b"Oops"), "answers 500"),
        ((403, {"detail": "No.\x1b[2J"}), "No."),
    ],
    ids=range(7),
)
def test_a_bad_download_leaves_the_old_file_and_no_other(stand_in, command, tmp_path, reply, message):
    (tmp_path / "release.zip").write_bytes(b"old")
    refused = command(
        "pull", *stand_in({"/releases/2/download/": [reply]}).naming, "--release", 2, "--out", "release.zip"
    )
    assert refused.status == 2 and message in refused.err and "\x1b" not in refused.err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("reply", [(200, b"<html>"), (200, {"other": 1}), (200, {"results": [1]}), (404, b"<html>")])
def test_another_kind_of_server_is_called_that(stand_in, command, reply):
    assert "not an Oracle Review server" in command("pull", *stand_in({"": [reply]}).naming).err


@pytest.mark.parametrize(
    ("last", "limit", "status", "message"),
    [
        (QUEUED, 0, 3, "no verdict after 0 s"),
        (QUEUED | {"status": "cancelled"}, 60, 3, "was cancelled"),
        (QUEUED | {"status": "failed", "error": "The worker stopped."}, 60, 2, "has no verdict: The worker stopped."),
    ],
)
def test_a_run_is_awaited_through_a_restart_and_without_a_verdict_is_no_pass(
    stand_in, command, last, limit, status, message
):
    server = stand_in({"/candidates/": [(202, QUEUED)], "/runs/1/": [(502, b""), (200, last)]})
    ended = command("submit", RULE, *server.naming, "--time-limit", limit, "--json")
    assert ended.status == status and message in ended.err and "trying again" in ended.err
    assert ended.data.get("verdict", "incomplete") == "incomplete"


@pytest.mark.parametrize("token", ["", "orv_a\nHost: b", "“orv_a”"])
def test_a_missing_or_mangled_token_is_not_sent_or_shown(stand_in, command, monkeypatch, token):
    server = stand_in({})
    monkeypatch.setenv("ORACLE_REVIEW_TOKEN", token)
    refused = command("pull", *server.naming)
    assert (refused.status, server.heard) == (2, []) and "ORACLE_REVIEW_TOKEN" in refused.err
    assert "orv_a" not in refused.err


def test_an_address_is_read_as_pasted_and_plain_http_off_loopback_is_warned_of(capsys):
    for written in ("https://a.test/x/", "https://a.test/x/api/v1/", f"https://a.test/x/oracles/{ID}/records/?page=2"):
        assert read_address(written) == "https://a.test/x"
    for quiet in ("http://localhost:8000", "http://127.0.0.1", "http://[::1]:8000"):
        read_address(quiet)
    assert capsys.readouterr().err == ""
    read_address("http://127.0.0.1.a.test")
    assert "plain HTTP" in capsys.readouterr().err
    for bad in ("a.test", "file:///tmp", "https://me:word@a.test", "http://a.test:x", "http://[", "https://a.test/a b"):
        with pytest.raises(InputError, match="--server"):
            read_address(bad)


def test_only_what_is_needed_leaves_the_machine(tmp_path, monkeypatch):
    def names(file):
        return zipfile.ZipFile(io.BytesIO(file[1])).namelist()

    monkeypatch.chdir(tmp_path)
    for name in ("rule.py", "rates.csv", ".env", "release.zip", "env/pyvenv.cfg", "key/oracle.yaml", "key/cases.csv"):
        Path("shop", name).parent.mkdir(parents=True, exist_ok=True)
        Path("shop", name).touch()
    Path("shop/link").symlink_to(COHORT / "protocol.md")
    assert names(submission_of("shop/rule.py:decide", Path("shop"), "").file) == ["shop/rates.csv", "shop/rule.py"]
    assert submission_of("shop/rule.py:decide", None, "").file == ("rule.py", b"")
    assert names(packed(COHORT)) == ["oracle.yaml", "protocol.md"]


def both_printed(oracle, folder):
    """What `submit` and `check` print for its rule.py, after their headings."""
    report = check(load(saved(signed(oracle), folder / "release.zip")), f"{folder}/rule.py:decide")
    claims = {record.id: record.to_data(oracle.contract) for record in oracle.records}
    out = Terminal(io.StringIO())
    printer = ReportPrinter(out, report.to_data(), oracle.contract.to_data(), lambda entry: claims[entry["id"]])
    printer.print({"number": 1, "page": ""})
    return [text.partition("\n\n")[2] for text in (out.stream.getvalue(), f"{report}\n")]


def test_a_servers_report_is_worded_as_check_words_it_for_every_type_and_fault(tmp_path):
    oracle = open_oracle(ROOT / "tests/fixtures/every-feature")[0]
    (tmp_path / "rule.py").write_text(
        "def decide(case):\n    return {'amount': 7.25, 'minors': 3 // len(case['children'])}\n"
    )
    submitted, checked = both_printed(oracle, tmp_path)
    assert submitted == checked


def test_a_servers_report_says_when_a_failed_record_is_in_force(tmp_path):
    (tmp_path / "oracle.yaml").write_text("""
format: 1
slug: dated
sources: {old: old.txt, new: {file: old.txt, from: 2021-03-09, succeeds: old}}
inputs: {seen: {type: date}}
outputs: {screen: {type: boolean}}
as_of: seen
records: [{id: all, kind: assertion, then: screen, cites: [{source: old, quote: Screen}]}]
""")
    (tmp_path / "old.txt").write_text("Screen everyone.")
    (tmp_path / "rule.py").write_text("def decide(seen): return False")
    submitted, checked = both_printed(open_oracle(tmp_path)[0], tmp_path)
    assert "until 2021-03-08, going by seen" in submitted and submitted == re.sub(": cited by .*", "", checked)
