import socket
import sys
import threading
import venv

import pytest

from rules.candidates.answers import request
from rules.candidates.candidate import Options, find_candidate
from rules.candidates.session import Session
from rules.canonical import sha256
from rules.errors import InputError
from tests.rules.test_candidates import DOUBLING, TYPES
from tests.support.endpoint import endpoint
from tests.support.places import needs_node
from tests.support.probing import write_files

NUMBERS = ['{"n":1}', '{"n":2}', '{"n":3}']
PACKAGE = {
    "shop/__init__.py": "from .prices.rule import rule",
    "shop/prices/__init__.py": "",
    "shop/prices/rule.py": "from ..factor import FACTOR\nimport beside\ndef rule(n): return n * FACTOR",
    "shop/factor.py": "from importlib.resources import files\nFACTOR = int((files('shop') / 'f').read_text())",
    "shop/f": "2",
    "beside.py": "",
}
PROJECT = {
    "app/package.json": '{"type": "module"}',
    "app/src/rule.js": "import { by } from '../lib/by.cjs'; import times from 'times';\n"
    "export async function rule(n) { await new Promise((go) => setTimeout(go, 1)); return times(n, by); }",
    "app/lib/by.cjs": "exports.by = require('./by.json') * require('linked');",
    "app/lib/by.json": "2",
    "node_modules/times/index.js": "module.exports = (a, b) => a * b;",
    "workspace/linked/package.json": "{}",
    "workspace/linked/index.js": "module.exports = 1;",
}
SERVES = "import json, sys\nfor line in sys.stdin: print(json.dumps({'value': 2 * json.loads(line)['n']}))"
PLAIN = '{"big":9007199254740993,"both":[{"v":"none"},{"v":null}],"day":"2020-02-29","one":null,"x":2}'


def asked(folder, name, requests=NUMBERS, oracle=DOUBLING, **options):
    """Each answer's one output, or its kind and message; or why it did not load."""
    with Session(find_candidate(name, Options(**{"timeout": 30} | options), folder), oracle.contract) as session:
        answers = session.ask(requests)
    return session.load_error or [next(iter(a.outputs.values()), f"{a.kind}: {a.message}") for a in answers]


def script(folder, text, first_line="#!/bin/sh"):
    write_files(folder, {"rule": f"{first_line}\n{text}"})
    (folder / "rule").chmod(0o755)
    return "cmd:./rule"


@pytest.mark.parametrize("name", ["shop", "shop/", "shop.prices.rule", "shop/prices/rule.py"])
def test_a_package_is_imported_whole_however_it_is_named(tmp_path, name):
    write_files(tmp_path, PACKAGE)
    assert asked(tmp_path, f"{name}:rule") == [2, 4, 6]
    assert set(find_candidate(f"{name}:rule", Options(), tmp_path).texts()) == set(PACKAGE)


def test_a_module_is_found_in_the_chosen_environment(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    write_files(next(tmp_path.glob("env/lib/*/site-packages")), PACKAGE)
    assert asked(tmp_path, "shop.prices.rule:rule", python=str(tmp_path / "env/bin/python")) == [2, 4, 6]
    with pytest.raises(InputError, match="names no Python package or module"):
        asked(tmp_path, "shop.prices.rule:rule")


def test_a_launcher_leads_to_its_interpreter_and_compiled_packages_load(tmp_path):
    script(tmp_path / "shims", f'exec {sys.executable} "$@"')
    write_files(tmp_path, {"own/rule.py": "import msgspec\ndef rule(n): return msgspec.json.decode(str(2 * n))"})
    assert asked(tmp_path, "own/rule.py:rule", python=str(tmp_path / "shims/rule")) == [2, 4, 6]


@needs_node
def test_a_javascript_project_reaches_its_modules_its_packages_and_its_workspaces(tmp_path):
    write_files(tmp_path, PROJECT)
    (tmp_path / "node_modules/linked").symlink_to("../workspace/linked")
    assert asked(tmp_path, "app/src/rule.js:rule") == [2, 4, 6]
    texts = find_candidate("app/src/rule.js:rule", Options(), tmp_path).texts()
    assert set(texts) == {"package.json", "src/rule.js", "lib/by.cjs", "lib/by.json"}


def test_the_hash_follows_the_files_that_it_uses_and_never_the_oracles(tmp_path):
    code = "import helper\nopen(HERE / 'data' / 'rates.csv'), 'cases.csv'"
    files = {"rule.py": code, "helper.py": "import deeper", "deeper.py": "", "data/rates.csv": "1"}
    write_files(tmp_path, files | {"other.py": "", "cases.csv": ""})

    def hash_now(name="rule.py:rule"):
        return find_candidate(name, Options(hidden=(tmp_path / "cases.csv",)), tmp_path).hash

    assert hash_now("other.py:rule") == sha256("")
    for name in [*files, "other.py", "cases.csv"]:
        before = hash_now(), hash_now(f"cmd:{sys.executable} rule.py")
        (tmp_path / name).write_text((tmp_path / name).read_text() + "\n")
        after = hash_now(), hash_now(f"cmd:{sys.executable} rule.py")
        assert [old != new for old, new in zip(before, after, strict=True)] == [name in files] * 2


def test_equal_replies_share_one_answer_but_true_is_not_one(tmp_path):
    write_files(tmp_path, {"rule.py": "def rule(n): return [1, True, 1, {'twice': 1}, {'twice': True}][n]"})
    with Session(find_candidate("rule.py:rule", Options(), tmp_path), DOUBLING.contract) as session:
        answers = session.ask([f'{{"n":{n}}}' for n in range(5)])
    assert [answer.kind for answer in answers] == ["outputs", "invalid", "outputs", "outputs", "invalid"]
    assert answers[0] is answers[2]


def test_a_command_may_be_a_script_or_an_interpreter_with_arguments(tmp_path):
    write_files(tmp_path, {"my rule.py": SERVES, "pkg/serve.py": SERVES})
    assert asked(tmp_path, f"cmd:{sys.executable} 'my rule.py'") == [2, 4, 6]
    assert asked(tmp_path, f"cmd:{sys.executable} -m pkg.serve") == [2, 4, 6]
    assert asked(tmp_path, script(tmp_path, SERVES, f"#!{sys.executable}")) == [2, 4, 6]
    answer_once = """read line; n=$(echo "$line" | tr -cd 0-9); echo "{\\"value\\": $((2 * n))}" """
    assert asked(tmp_path, script(tmp_path, answer_once)) == [2, 4, 6]


def test_a_command_gets_plain_json(tmp_path):
    echoes = "import json, sys\nfor line in sys.stdin: print(json.dumps({'value': line.strip()}))"
    requests = [request(TYPES.contract.inputs, TYPES.records[0].given), r'{"x":"{\"$date\":\"1\"}"}']
    assert asked(tmp_path, script(tmp_path, echoes, f"#!{sys.executable}"), requests, TYPES) == [PLAIN, requests[1]]


@pytest.mark.parametrize(
    ("second", "answer"),
    [
        ("""printf '{"refused": "no"}\\r\\n'""", "refused: no"),
        ("""echo '{"value": {"$number": [1]}}'""", "invalid: "),
        ("echo 4", "error: it wrote “4”, and not an object with one key"),
        ("echo broken >&2; exit 3", "error: its process exited with status 3: broken"),
        ("cat cases.csv || exit 1", "error: its process exited with status 1: cat: cases.csv: Permission denied"),
    ],
)
def test_a_commands_fault_is_pinned_on_its_input(tmp_path, second, answer):
    write_files(tmp_path, {"cases.csv": "1"})
    loop = f"""while read line; do case $line in *2*) {second};; *) echo '{{"value": 0}}';; esac; done"""
    answers = asked(tmp_path, script(tmp_path, loop) + " cases.csv", hidden=(tmp_path / "cases.csv",))
    assert answers[0] == answers[2] == 0 and answers[1].startswith(answer)


def test_a_command_that_cannot_start_is_a_bad_call_or_fails_to_load(tmp_path):
    for name, message in (("cmd:", "name a program"), ("cmd:./absent", "not a program"), ("cmd:a 'b", "quotation")):
        with pytest.raises(InputError, match=message):
            asked(tmp_path, name)
    assert "could not be started: No such file" in asked(tmp_path, script(tmp_path, "", "#!/absent"))


@pytest.mark.parametrize("hangs_up", [False, True])
def test_an_endpoint_is_sent_plain_json_with_no_proxy_and_its_credentials_are_not_shown(
    tmp_path, monkeypatch, hangs_up
):
    with endpoint(lambda given: (200, {"value": "ok"})) as server, endpoint(None) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        server.hangs_up, url = hangs_up, server.url.replace("//", "//me:p%40ss@") + "/rule?v=2&api_key=k"
        requests = [request(TYPES.contract.inputs, TYPES.records[0].given)] * 3
        assert asked(tmp_path, url, requests, TYPES) == ["ok"] * 3
    assert (server.seen, proxy.seen) == ([("/rule?v=2&api_key=k", "Basic bWU6cEBzcw==", PLAIN)] * 3, [])
    candidate = find_candidate(url, Options())
    assert (candidate.name, candidate.texts()) == (f"{server.url}/rule?v=2&api_key=…", {})


def test_each_fault_of_an_endpoint_is_pinned_on_its_input(tmp_path):
    released = threading.Event()
    replies = [
        ((422, {"refused": "no"}), "refused: no"),
        ((500, {"refused": "no"}), "error: it answered with status 500"),
        ((307, {"value": 2}), "error: it answered with a redirect (status 307), which is never followed"),
        ((200, b"<html>"), 'invalid: its reply is not an object with one key: "value", "refused" or "error"'),
        ((200, bytes(11_000_000)), "error: its answer is larger than the limit of 10 MB"),
        (None, "timeout: no answer within 2 s"),
        ((200, {"value": 2}), 2),
    ]
    with endpoint(lambda given: replies[given["n"]][0] or (released.wait(30) and (200, b""))) as server:
        answers = asked(tmp_path, server.url, [f'{{"n":{n}}}' for n in range(len(replies))], timeout=2)
        released.set()
    assert answers == [expected for _, expected in replies]
    assert {path for path, _, _ in server.seen} == {"/"}


def test_an_endpoint_that_is_down_fails_to_load(tmp_path):
    with socket.socket() as ours:  # Bound but not listening, so that connections are refused.
        ours.bind(("127.0.0.1", 0))
        message = asked(tmp_path, f"http://me:secret@127.0.0.1:{ours.getsockname()[1]}/")
    assert "no connection could be made: Connection refused" in message and "secret" not in message
