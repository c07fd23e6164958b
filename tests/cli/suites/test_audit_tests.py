"""`audit-tests`, with real pytest and Node."""

import json
import shutil
import venv

import pytest

from rules.audit.suites.imports import imports_of
from rules.audit.suites.questions import questions_in, read_report
from rules.audit.suites.suite import read_suite
from rules.errors import InputError
from tests.support.docs import example
from tests.support.places import COHORT, needs_node
from tests.support.planted import written

PYTEST = """
    import pytest
    from app.ages import is_adult

    def test_seventeen():
        assert not is_adult(17)

    def test_a_negative_age_is_a_type_error():
        assert is_adult(18)
        with pytest.raises(TypeError):
            is_adult(-1)
"""
NODE_TEST = """
    describe("ages", () => {
      it("seventeen", () => assert.equal(isAdult(17), false));
      it("a negative age is a type error", () => {
        assert.ok(isAdult(18));
        assert.throws(() => isAdult(-1), TypeError);
      });
    });
"""
REQUIRES = """
    const { describe, it } = require("node:test");
    const assert = require("node:assert");
    const { isAdult } = require("../src/ages");
"""
IMPORTS = """
    import { describe, it } from "node:test";
    import assert from "node:assert";
    import { isAdult } from "../src/ages.js";
"""


@pytest.mark.parametrize(
    "files",
    [
        {"tests/test_ages.py": PYTEST, "app/ages.py": "def is_adult(age): return None"},
        pytest.param({"tests/ages.test.js": REQUIRES + NODE_TEST}, marks=needs_node),
        pytest.param(
            {"tests/ages.test.js": IMPORTS + NODE_TEST, "package.json": '{"type": "module"}', "src/ages.js": "no code"},
            marks=needs_node,
        ),
    ],
    ids=["pytest", "commonjs", "modules"],
)
def test_it_reports_what_the_suite_misses_and_what_it_decides_for_itself(audit, files):
    result = audit(files, "--json")
    data = result.data
    assert (result.status, data["tests"]) == (1, {"passed": 1, "failed": 1, "skipped": 0})
    [failing] = data["failing_tests"]
    assert "negative" in failing["test"]
    assert "TypeError" in failing["message"]
    by_words = {each["description"]: each for each in data["mistakes"]}
    # The failing test would notice this one too, but it counts for nothing.
    missed = by_words["age 18 itself is left out of “at least 18”"]
    assert (missed["caught_by"], missed["caught_by_tests"]) == (["eighteen"], [])
    caught = by_words["age is tested for “at least 17” instead of “at least 18”"]
    assert caught["caught_by"] == []
    assert [name[-9:] for name in caught["caught_by_tests"]] == ["seventeen"]
    assert data["caught"] == {"both": 0, "suite_only": 1, "oracle_only": 1, "neither": 1}
    [question] = questions_in(read_report(json.dumps(data).encode("utf-16")))
    assert "a negative age is a type error" in question.asks


def test_failing_tests_are_written_as_questions_that_an_oracle_reads(audit, command, tmp_path):
    result = audit(
        {"tests/test_ages.py": PYTEST}, "--questions", tmp_path / "new.yaml", suite="work/tests/test_ages.py"
    )
    assert "standing in for app.ages:is_adult" in result.out
    assert "Missed by the suite, caught by the oracle (1)\n  - age 18 itself is left out" in result.out
    with (tmp_path / "oracle" / "oracle.yaml").open("a") as file:
        file.write((tmp_path / "new.yaml").read_text())
    records = command("show", tmp_path / "oracle", "--json").data["records"]
    assert [record["kind"] for record in records] == ["case", "question"]
    assert "not there yet" in audit({"tests/test_ages.py": PYTEST}, "--questions", tmp_path / "new.yaml").err


def test_a_suite_may_find_each_version_in_oracle_candidate_and_cannot_touch_the_originals(audit, tmp_path):
    suite = f"""
        import os, runpy, pytest
        path, name = os.environ["ORACLE_CANDIDATE"].split(":")
        decide = runpy.run_path(path)[name]

        def test_every_age():
            assert [decide(age) for age in range(121)] == [False] * 18 + [True] * 103

        def test_it_is_confined():
            for path, mode in (("{tmp_path}/oracle/oracle.yaml", "r"), ("{tmp_path}/trusted/reference.py", "a")):
                with pytest.raises(PermissionError):
                    open(path, mode)
    """
    result = audit({"tests/test_all.py": suite}, "--json")
    assert (result.status, result.data["tests"]["passed"], result.data["stands_for"]) == (0, 2, None)


def test_it_can_be_told_which_import_is_under_test(audit):
    files = {
        "tests/test_two.py": "import one, two\ndef test_it(): assert two.is_adult(18) and one.X",
        "one.py": "X = 1",
    }
    files["two.py"] = ""
    assert "cannot be told among its imports (one, two); name it with --stands-for" in audit(files).err
    assert audit(files, "--stands-for", "two", "--json").data["tests"]["passed"] == 1


@pytest.mark.parametrize(
    ("name", "code", "message"),
    [
        ("notes.py", "", "it holds no tests for pytest"),
        ("test_a.py", "def test_it(): pass", "it imports no code to test"),
        ("test_a.py", "from ages import decide", "no test was found in it"),
        ("test_a.py", "from ages import decide\nimport absent", "test_a.py: it cannot be loaded: ModuleNotFoundError"),
        ("test_a.py", "from ages import decide\ndef test_it(): pass", "no test calls the trusted implementation"),
        pytest.param("a.test.js", 'require("./ages");', "no test was found in it", marks=needs_node),
        pytest.param("a.test.js", 'require("./ages"); boom();', "boom is not defined", marks=needs_node),
    ],
)
def test_a_suite_that_can_tell_nothing_is_refused(audit, name, code, message):
    result = audit({f"tests/{name}": code})
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_suite_that_hangs_is_ended(audit):
    code = "import time\nfrom ages import decide\ndef test_waits(): time.sleep(600)"
    result = audit({"tests/test_a.py": code}, "--suite-timeout", "0.5")
    assert result.status == 2
    assert "did not finish within 0.5 s" in result.err


def test_an_interpreter_without_pytest_is_named(audit, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    result = audit({"tests/test_ages.py": PYTEST}, "--python", tmp_path / "bare")
    assert (result.status, "pytest is not installed for" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"{", "not valid JSON"),
        (b'{"verdict": "pass"}', "not a report"),
        (b'{"report": "audit-tests", "failing_tests": [{"test": 5}]}', "failing_tests, item 1, test: expected text"),
    ],
)
def test_a_bad_report_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        questions_in(read_report(content))


def test_the_examples_in_the_docs_give_what_the_docs_say(command, tmp_path):
    shutil.copytree(COHORT / "candidates", tmp_path / "candidates")
    files = {"tests/test_cohort.py": example("suites.md", "python"), "named.yaml": example("mistakes.md", "yaml")}
    trusted = f"{COHORT}/candidates/any_evidence.py:decide"
    named = written(tmp_path, files) / "named.yaml"
    data = command("audit-tests", COHORT, tmp_path / "tests", trusted, "--mistakes", named, "--json").data
    planted = [each for each in data["mistakes"] if not each["name"]]
    assert (len(planted), sum(bool(each["caught_by_tests"]) for each in planted)) == (9, 3)
    assert {each["name"]: each["caught_by_tests"] for each in data["mistakes"] if each["name"]} == {
        "diagnosis-needed": [],
        "needs-support": [],
    }


def test_a_class_from_a_suites_own_helper_is_not_taken_for_a_module(tmp_path):
    (tmp_path / "helper.py").write_text("class Ages:\n    ADULT = 18\n")
    (tmp_path / "test_rule.py").write_text("from helper import Ages\nfrom shop import rule\nrule.decide(Ages.ADULT)\n")
    assert set(imports_of(read_suite(tmp_path, "python", ()))) == {"helper", "shop", "shop.rule"}
