"""Markup, formulas, quotes and control characters stay text on a terminal, in reports and in exported suites."""

import io
import zipfile

import pytest

from tests.support import staying_text
from tests.support.exported_suites import KINDS, Suites, only_pytest
from tests.support.hostile import MARK, name, text
from tests.support.hostile_files import FAILING, PASSING, RULES, SOURCE, decision_folder, state_folder
from tests.support.places import needs_node


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, content in (("advice", decision_folder()), ("edited", decision_folder()), ("stored", state_folder())):
        zipfile.ZipFile(io.BytesIO(content)).extractall(folder)
    edited = tmp_path / "edited" / "oracle.yaml"
    edited.write_text(edited.read_text().replace(" advice\\r", " other advice\\r").replace(" label", " new label"))
    (tmp_path / "revised.md").write_text(RULES.replace("in all", f"{text('revised')} in all") + text("added"))
    (tmp_path / "passing.py").write_text(PASSING)
    (tmp_path / f"{text('failing')}.py").write_text(FAILING)
    return tmp_path


def test_no_command_lets_it_steer_the_terminal_or_start_a_line(command, here):
    candidates, gold = (f"{text('failing')}.py:decide", "passing.py:decide"), f"stored/{name('gold')}.sqlite"
    calls = [
        ("show", "advice"),
        ("show", "stored"),
        ("show", text("absent")),
        ("check", "advice", *candidates, "--draft", "--junit", "junit.xml"),
        ("check", "advice", candidates[0], "--draft", "--json"),
        ("compare", "advice", *candidates),
        ("audit", "advice", candidates[1]),
        ("suggest", "advice", "--count", 2),
        ("diff", "advice", "edited"),
        ("impact", "advice", SOURCE, "revised.md", "--all"),
        ("export", "advice", "--draft", "--format", "csv", "--out", text("out")),
        ("state", "draft", gold),
    ]
    faults = []
    for call in calls:
        done = command(*call)
        printed = done.out + done.err
        assert "zq" in printed and (done.status == 2) == (text("absent") in call), (call, printed)
        faults += [f"{call[0]}: {fault}" for fault in staying_text.in_plain_text(printed)]
    assert not faults, "\n".join(faults)
    report = (here / "junit.xml").read_bytes()
    assert staying_text.in_file("junit.xml", report) == [] and MARK.replace("<", "&lt;")[:-1].encode() in report


@needs_node
def test_exported_suites_run_and_agree_with_check(here):
    (here / "tools").mkdir()
    (here / "failing.py").write_text(FAILING.replace("print(", "str("))
    suites = Suites(here / "advice", here / "suites", only_pytest(here / "tools"))
    [wanted] = suites.checked([candidate := f"{here}/failing.py:decide"])
    for kind in KINDS:
        status, tests = suites.run(kind, candidate)
        assert (status, sorted(outcome for outcome, _ in tests.values())) == (1, sorted(wanted.values())), kind
    assert {"passed", "failed"} <= set(wanted.values())
