import pickle
import shutil
import subprocess
import sys
from dataclasses import FrozenInstanceError, fields, is_dataclass

import pytest

import oracle_review
from oracle_review import OracleError, Pin, check, load
from rules.oracle.signing import public_key
from tests.support.docs import example
from tests.support.places import COHORT
from tests.support.releases import ORACLE, OURS, THEIRS, saved, signed

RIGHT, WRONG = (f"{COHORT}/candidates/{name}.py:decide" for name in ("any_evidence", "restrictive"))
BY_KEY = Pin(key=public_key(OURS), oracle_id="cohort-id", min_sequence=2)


@pytest.fixture
def release(tmp_path):
    return saved(signed(), tmp_path / "cohort-2.zip")


def test_the_docs_example_passes_right_code_and_explains_wrong_code(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORACLE_HASH", ORACLE.hash)
    exec(example("python.md", "python"), names := {})
    shutil.copy(RIGHT.removesuffix(":decide"), "rule.py")
    names["test_the_rule_meets_the_oracle"]()
    shutil.copy(WRONG.removesuffix(":decide"), "rule.py")
    with pytest.raises(AssertionError, match="case diagnosis-alone"):
        names["test_the_rule_meets_the_oracle"]()


def test_it_reports_what_the_command_does(release, command):
    oracle, arguments = load(release, Pin(hash=ORACLE.hash)), (release, RIGHT, WRONG, "--hash", ORACLE.hash)
    report = check(oracle, RIGHT, WRONG)
    assert report.to_data() == command("check", *arguments, "--json").data
    assert f"{report}\n" == command("check", *arguments).out
    assert oracle.to_data() == command("show", release, "--json").data
    assert (bool(report), list(map(bool, report.candidates))) == (False, [True, False])
    finding = report.candidates[1].findings[0]
    assert (finding.record, finding.expected, finding.actual) == (
        "diagnosis-alone",
        {"decision": "include"},
        {"decision": "exclude"},
    )


def test_it_obeys_the_rules_for_drafts_and_pins(release, tmp_path):
    oracles = [load(release), load(release, BY_KEY), load(COHORT, draft=True)]
    assert [check(oracle, RIGHT).verdict for oracle in oracles] == ["incomplete", "pass", "pass"]
    assert not check(oracles[1], RIGHT, strict=True)
    with pytest.raises(OracleError, match="draft=True"):
        load(COHORT, Pin(hash=ORACLE.hash))
    for path in (saved(signed(secret=THEIRS), tmp_path / "theirs.zip"), COHORT):
        with pytest.raises(OracleError, match="pin does not match"):
            load(path, BY_KEY, draft=True)


def test_a_candidate_cannot_read_the_release(release, tmp_path):
    (tmp_path / "spy.py").write_text(f"def decide(case):\n    open({str(release)!r}).close()\n    return 'include'\n")
    oracle, spy = load(release, BY_KEY), f"{tmp_path}/spy.py:decide"
    assert "PermissionError" in check(oracle, spy).candidates[0].findings[0].message
    with pytest.warns(RuntimeWarning, match="not confined"):
        assert {each.kind for each in check(oracle, spy, confined=False).candidates[0].findings} == {"wrong"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda oracle: load("absent.zip"), "absent.zip: there is no such"),
        (lambda oracle: load(None), "path: "),
        (lambda oracle: load(COHORT, "sha256:0"), "expected a Pin"),
        (lambda oracle: load(COHORT, Pin(key="ab")), "all of key"),
        (lambda oracle: load(COHORT, Pin(hash=None)), "text for its hash"),
        (lambda oracle: check(COHORT, RIGHT), "what load"),
        (lambda oracle: check(oracle), "one or more"),
        (lambda oracle: check(oracle, len), "a function cannot be passed"),
        (lambda oracle: check(oracle, "absent.py:decide"), "cannot be read"),
        (lambda oracle: check(oracle, RIGHT, timeout=float("nan")), "timeout: "),
        (lambda oracle: check(oracle, RIGHT, refusals="KeyError"), "refusals: "),
    ],
)
def test_every_bad_call_raises_the_one_error(call, message):
    with pytest.raises(OracleError, match=message) as raised:
        call(load(COHORT, draft=True))
    assert pickle.loads(pickle.dumps(raised.value)).problems == raised.value.problems


def test_its_results_are_frozen_and_hold_none_of_the_engines_types():
    def types_in(value):
        if is_dataclass(value):
            parts = [getattr(value, each.name) for each in fields(value) if not each.name.startswith("_")]
        else:
            parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else []
        return {type(value)}.union(*map(types_in, parts))

    report = check(oracle := load(COHORT, draft=True), WRONG)
    found = types_in((oracle, report, oracle.to_data(), report.to_data()))
    assert {each.__name__ for each in found if each.__module__ != "builtins"} <= set(oracle_review.__all__)
    with pytest.raises(FrozenInstanceError):
        report.verdict = "pass"


def test_the_engine_is_imported_on_first_use_and_django_never():
    code = (
        "import sys, oracle_review\nassert 'rules' not in sys.modules\n"
        "oracle_review.load\nimport oracle_review.cli.remote, oracle_review.cli.draft\n"
        "assert 'django' not in sys.modules and 'openai' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
