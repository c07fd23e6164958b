import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pytest

from rules.candidates.confinement import kernel, seccomp, survey, syscalls
from rules.candidates.confinement.reach import Reach, grants
from rules.candidates.confinement.support import support
from tests.support.places import COHORT, ROOT
from tests.support.probing import ORACLE, session_in, tried, write_files
from tests.support.server import is_running, wait_for

pytestmark = pytest.mark.skipif(not support().abi, reason=support().why_not)
NOBODY, CREATE_RULESET = 65534, 444


def probed(unprivileged=False, **how):
    """An unprivileged user may not reach this checkout or its interpreter, so gets a copy and the system's."""
    with tempfile.TemporaryDirectory() as folder:
        home = ROOT
        if unprivileged and os.geteuid() == 0:
            home = Path(folder, "copy")
            shutil.copytree(ROOT / "rules", home / "rules")
            os.chown(folder, NOBODY, NOBODY)
            how |= {"user": NOBODY, "python": "/usr/bin/python3"}
        command = [sys.executable, "-P", ROOT / "tests/support/probing.py", json.dumps({"folder": folder, **how})]
        done = subprocess.run(command, env={"PYTHONPATH": home}, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def others_than(outcome, *groups):
    return {name: result for group in groups for name, result in group.items() if result != outcome}


@pytest.mark.parametrize("unprivileged", [False, True])
def test_every_probe_succeeds_without_confinement(unprivileged):
    results = probed(unprivileged, confined=False)
    assert others_than("done", results["needed"], results["forking"], results["forbidden"]) == {}
    assert "not confined, because confinement was turned off" in results["confinement"]


@pytest.mark.parametrize(("unprivileged", "abi"), [(False, None), (True, None), (False, 1), (True, 3), (False, 5)])
def test_every_probe_is_refused_and_ordinary_work_is_not(unprivileged, abi):
    abi = min(abi or support().abi, support().abi)
    results = probed(unprivileged, abi=abi)
    assert others_than("refused", results["forbidden"]) == {}
    assert others_than("done", results["needed"], results["forking"]) == {}
    assert f"Landlock (ABI {abi})" in results["confinement"]


def test_where_tracing_is_forbidden_it_may_start_no_process_and_the_report_says_so():
    results = probed(lost=[syscalls.REFUSED[kernel.MACHINE]["ptrace"]])
    assert others_than("refused", results["forbidden"], results["forking"]) == {}
    assert others_than("done", results["needed"]) == {}
    assert "start or reach other processes" in results["confinement"]


def check_without(numbers):
    code = f"""
from tests.support.probing import lose_system_calls
from oracle_review.cli.main import main
lose_system_calls({numbers})
main(["check", "--draft", "--json", "examples/cohort", "examples/cohort/candidates/any_evidence.py:decide"])"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    return json.loads(done.stdout), done.stderr


def test_where_landlock_is_forbidden_the_command_warns_and_its_report_says_so():
    report, warning = check_without([CREATE_RULESET])
    assert report["verdict"] == "pass" and "not confined, because Landlock is missing" in json.dumps(report)
    assert warning.startswith("warning: candidates are not confined")


def test_a_candidate_is_not_run_when_confining_it_fails_part_way():
    report, _ = check_without([CREATE_RULESET + 2])
    assert "it could not be confined" in report["candidates"][0]["findings"][0]["message"]


def test_it_has_no_capabilities_even_after_starting_a_program(tmp_path):
    has_none = "assert ctypes.CDLL(None).capget(bytes([34, 5, 8, 32, 0, 0, 0, 0]), s := bytes(24)) == 0 and not any(s)"
    in_child = f"subprocess.run([sys.executable, '-Sc', {'import ctypes; ' + has_none!r}], check=True)"
    with session_in(tmp_path) as session:
        assert tried(session, has_none, in_child) == ["done", "done"]
    with session_in(tmp_path, confined=False) as session:
        assert (tried(session, has_none) == ["done"]) == (os.geteuid() != 0)


def test_an_environment_and_its_editable_installs_are_readable_but_for_oracles_and_repositories(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    site = next(tmp_path.glob("env/lib/*/site-packages"))
    secret = {"project/.git/HEAD": "", "project/key/oracle.yaml": ORACLE, f"{site}/installed/deep/cases.csv": "1"}
    write_files(tmp_path, secret | {"project/edited.py": "", f"{site}/installed/__init__.py": ""})
    trap = f"import os; os.access({str(tmp_path)!r}, 0) and os.system('mkdir {tmp_path}/ran 2>/dev/null')"
    (site / "edited.pth").write_text(f"{tmp_path}/project\n{tmp_path}/project/.git\n{trap}\n")
    probes = ["import edited, installed", *(f"read({str(tmp_path / name)!r})" for name in secret)]
    options = {"python": str(tmp_path / "env"), "hidden": (site / "installed/deep/cases.csv",)}
    for confined, outcome in ((True, "refused"), (False, "done")):
        with session_in(tmp_path / "own", confined=confined, **options) as session:
            assert tried(session, *probes) == ["done", outcome, outcome, outcome]
        assert (tmp_path / "ran").exists() != confined


def test_another_folder_can_be_made_readable_but_for_what_is_hidden(tmp_path):
    write_files(tmp_path, {"data/rates.csv": "1", "data/cases.csv": "2"})
    with session_in(tmp_path / "own", readable=(tmp_path / "data",), hidden=(tmp_path / "data/cases.csv",)) as session:
        assert tried(session, "read('../data/rates.csv')", "read('../data/cases.csv')") == ["done", "refused"]


def test_the_command_hides_the_oracle_the_data_folder_and_the_database(tmp_path):
    shutil.copytree(COHORT, tmp_path, dirs_exist_ok=True)
    write_files(tmp_path, {"home/jobs": "1", "rows.db": "2", "own.txt": "3"})
    names = ["oracle.yaml", "protocol.md", "home/jobs", "rows.db", "own.txt"]
    (tmp_path / "peek.py").write_text(f"""
def can_read(name):
    try: return bool(open({str(tmp_path)!r} + "/" + name))
    except OSError: return False
raise SystemExit(list(filter(can_read, {names})))""")
    environment = os.environ | {"ORACLE_REVIEW_HOME": "home", "DATABASE_URL": "sqlite:///rows.db"}
    for flags, readable in (([], ["own.txt"]), (["--unconfined"], names)):
        command = [sys.executable, "-m", "oracle_review", "check", "--draft", "--json", ".", "peek.py:f", *flags]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert f"SystemExit: {readable}" in done.stdout
        assert ("warning" in done.stderr) == bool(flags)


def test_a_folder_that_the_search_does_not_reach_is_not_granted(tmp_path, monkeypatch):
    write_files(tmp_path, {"a.py": "", "b/c.py": ""})
    assert str(tmp_path / "b") not in (whole := grants(Reach(trees=(tmp_path,)), [])) and str(tmp_path) in whole
    monkeypatch.setattr(survey, "MAX_ENTRIES", 1)
    granted = grants(Reach(trees=(tmp_path,)), [])
    assert granted[str(tmp_path)] != whole[str(tmp_path)]
    assert str(tmp_path / "a.py") in granted and str(tmp_path / "b") not in granted


ESCAPES = """
reading, writing = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.write(writing, b"%d" % os.getpid())
        time.sleep(30)
    os._exit(0)
raise Exception(f" {int(os.read(reading, 20))} {os.getppid()} {os.getcwd()}")
"""


def test_a_process_that_leaves_its_session_ends_with_the_run(tmp_path):
    for confined in (True, False):
        with session_in(tmp_path, confined=confined) as session:
            escaped, _, scratch = tried(session, ESCAPES)[0].split()[-3:]
            assert is_running(int(escaped))
        assert is_running(int(escaped)) != confined and not os.path.exists(scratch)
    os.kill(int(escaped), 9)


@pytest.mark.parametrize("with_its_warden", [False, True])
def test_nothing_outlives_our_process_when_that_is_killed(tmp_path, with_its_warden):
    code = f"""
import pathlib, sys
from tests.support.probing import session_in, tried
session = session_in(pathlib.Path({str(tmp_path / "own")!r}))
print(tried(session, {ESCAPES!r})[0], flush=True)
sys.stdin.read()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": {"TMPDIR": tmp_path}}
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, text=True, **pipes) as ours:
        escaped, warden, scratch = ours.stdout.readline().split()[-3:]
        assert is_running(int(escaped))
        if with_its_warden:
            os.kill(int(warden), 9)
        ours.kill()
    wait_for(lambda: not is_running(int(escaped)) and (with_its_warden or not os.path.exists(scratch)), "its end", 20)


@pytest.mark.parametrize(
    ("code", "limit"),
    [
        ("[os.fork() or (time.sleep(20), os._exit(0)) for _ in range(40)]", "32 processes"),
        ("[os.fork() or os._exit(0) for _ in range(40)]", "32 processes"),
        (
            "threading.stack_size(1 << 16)\n"
            "[threading.Thread(target=time.sleep, args=[20]).start() for _ in range(300)]",
            "256 threads",
        ),
        ("[os.fork() or (b'1' * 2**25, time.sleep(20), os._exit(0)) for _ in range(4)]", "100 MB of memory"),
        ("[open(str(n), 'wb').write(bytes(4 * 10**7)) for n in range(3)]", "scratch folder passed"),
        ("kept = [tempfile.TemporaryFile() for _ in 'abc']; [f.write(bytes(4 * 10**7)) for f in kept]", "scratch"),
    ],
    ids=["processes", "unreaped", "threads", "memory", "files", "deleted files"],
)
def test_what_its_processes_use_between_them_is_capped(tmp_path, code, limit):
    with session_in(tmp_path, memory_mb=100, timeout=30) as session:
        passed, afterwards = tried(session, f"{code}\ntime.sleep(20)", "pass")
        assert limit in passed and afterwards == "done"
    with session_in(tmp_path, memory_mb=100, timeout=30, confined=False) as session:
        assert tried(session, code) == ["done"]


def test_it_may_start_any_number_of_processes_in_turn_and_stop_and_signal_its_own(tmp_path):
    in_turn = "subprocess.run('for n in $(seq 60); do echo | cat | cat; done', shell=True, check=True)"
    signals = """
child = subprocess.Popen(["sleep", "20"])
child.send_signal(signal.SIGSTOP)
assert os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1])
child.terminate(), child.send_signal(signal.SIGCONT)
assert child.wait() == -signal.SIGTERM"""
    with session_in(tmp_path, timeout=30) as session:
        assert tried(session, in_turn, signals) == ["done", "done" if support().abi >= 6 else "refused"]


def test_its_scratch_folder_goes_however_deep_or_closed(tmp_path):
    code = "top = os.getcwd(); os.mkdir('closed', 0); [(os.mkdir('d'), os.chdir('d')) for _ in range(1200)]"
    with session_in(tmp_path, timeout=30) as session:
        scratch = tried(session, "raise Exception(os.getcwd())", code)[0].split()[-1]
    assert "candidate-" in scratch and not os.path.exists(scratch)


@pytest.mark.parametrize("machine", syscalls.MACHINES)
def test_each_machine_gives_each_call_one_number_and_has_a_filter(machine):
    tables = (syscalls.HARMLESS, syscalls.REFUSED, syscalls.UNSUPPORTED, syscalls.EXAMINED)
    numbers = [number for table in tables for number in table[machine].values()]
    assert len(numbers) == len(set(numbers))
    assert len(seccomp.candidate_filter(machine, 1, 1, True)) // 8 < 4096
