"""However a candidate behaves, asking it comes to an end."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.candidates import session as sessions
from rules.candidates.process import parse
from rules.candidates.session import Session
from tests.rules.test_candidates import DOUBLING
from tests.support.oracles import candidate_in
from tests.support.server import children_of

MANY = [f'{{"n":{n}}}' for n in range(100_000)]


def session_of(folder, code, **options):
    return Session(candidate_in(folder, f"import os, sys, time\n{code}", **options), DOUBLING.contract)


def test_among_many_inputs_a_crash_and_a_hang_are_pinned_on_their_own(tmp_path):
    code = "def rule(n):\n  n == 31_337 and os._exit(1)\n  n == 77_777 and time.sleep(60)\n  return n % 100"
    with session_of(tmp_path, code, timeout=2) as session:
        answers = session.ask(MANY)
    faults = {n: answer.kind for n, answer in enumerate(answers) if answer.outputs != {"twice": n % 100}}
    assert (len(answers), faults) == (len(MANY), {31_337: "error", 77_777: "timeout"})


def test_one_that_is_always_just_in_time_is_stopped_by_the_limit_for_all_inputs(tmp_path):
    with session_of(tmp_path, "def rule(n): time.sleep(0.1); return 2", time_limit=1) as session:
        answers = session.ask(MANY)
        assert len(answers) < len(MANY) and {answer.kind for answer in answers} <= {"outputs"}
        assert (session.stopped, session.ask(MANY)) == ("the limit of 1 s for all inputs", [])


def test_one_that_hangs_on_loading_fails(tmp_path):
    with session_of(tmp_path, "time.sleep(60)", load_timeout=0.3) as session:
        assert session.ask(MANY) == []
    assert session.load_error == "rule.py could not be loaded: it did not load within 0.3 s"


def test_floods_of_output_are_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_OUTPUT_BYTES", 10**6)
    with session_of(tmp_path, "def rule(n): return 'x' * 11_000_000 if n == 0 else str(n) * 10**4") as session:
        answers = session.ask(MANY)
    assert "larger than the limit of 10 MB" in answers[0].message
    assert session.stopped == "the limit of 1 MB of answers" and len(answers) < 200


@pytest.mark.parametrize("code", ["time.sleep(60)", "def rule(n): time.sleep(60)"])
def test_progress_is_told_while_it_hangs_and_may_cancel(tmp_path, code):
    told, before = [], (children_of(os.getpid()), os.listdir("/dev/fd"))

    def progress(done, total):
        told.append((done, total))
        if len(told) == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        session_of(tmp_path, code, timeout=60).ask(MANY, progress)
    assert told == [(0, len(MANY))] * 4
    assert set(children_of(os.getpid())) <= set(before[0]) and len(os.listdir("/dev/fd")) <= len(before[1])


def test_sessions_run_side_by_side_and_outlive_the_threads_that_started_them(tmp_path):
    code = "asked = []\ndef rule(n): asked.append(n); return len(asked)"
    with session_of(tmp_path, code) as first, session_of(tmp_path, code) as second:
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda session: session.ask(MANY[:5]), (first, second)))
        assert [session.ask(MANY[:1])[0].outputs for session in (first, second)] == [{"twice": 6}] * 2


def test_a_reply_is_read_exactly_or_not_at_all():
    for value in (10**400 + 1, -(2**64) - 1, 0.1 + 0.2, 5e-324, "\ud800"):
        assert parse(json.dumps({"value": value}).encode()) == {"value": value}
    assert parse(b"[" * 100_000) == parse(b'{"value": "\xff"}') == parse(b"") == {}
