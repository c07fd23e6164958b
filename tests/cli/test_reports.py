import os
import subprocess
import sys
from xml.etree import ElementTree

from tests.support.oracles import HEAD
from tests.support.places import COHORT, EVERY_FEATURE

RESTRICTIVE, RIGHT = (f"{COHORT}/candidates/{name}.py:decide" for name in ("restrictive", "any_evidence"))


def test_a_draft_is_refused_without_the_flag(command):
    done = command("check", COHORT, RIGHT)
    assert (done.status, done.out) == (2, "")
    assert "add --draft" in done.err


def test_a_failure_shows_its_input_both_answers_the_passage_and_what_is_open(command):
    lines = [" ".join(line.split()) for line in command("check", COHORT, RESTRICTIVE, "--draft").out.splitlines()]
    at = lines.index("✗ case diagnosis-alone")
    assert lines[at + 1 : at + 7] == [
        "given diagnosis = true, medication = false, lab = false, exclusion = false",
        "expected decision = include",
        "got decision = exclude",
        "because One kind of evidence is enough, and the exclusion does not apply.",
        "source “No kind needs the support of another.” (protocol: 2. Inclusion)",
        "origin model",
    ]
    assert lines[-1] == "FAIL 1 candidate: 1 failed; 2 questions open"


def test_a_relations_finding_has_both_inputs_and_both_answers(command):
    finding = command("check", COHORT, RESTRICTIVE, "--draft", "--json").data["candidates"][0]["findings"][1]
    assert finding["given_after"] == finding["given"] | {"diagnosis": False}
    assert (finding["actual"], finding["actual_after"]) == ({"decision": "include"}, {"decision": "exclude"})


def test_junit_has_a_distinct_test_for_each_record_and_candidate(command, tmp_path):
    command("check", COHORT, RESTRICTIVE, RIGHT, "--draft", "--junit", tmp_path / "new" / "junit.xml")
    root = ElementTree.parse(tmp_path / "new" / "junit.xml").getroot()
    assert [root.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["12", "2", "0", "4"]
    assert len({test.get("name") for test in root.iter("testcase")}) == 12
    assert root.find(".//testcase[failure]").get("name").startswith("diagnosis-alone")


def test_incomplete_is_status_3_and_no_pass_in_junit_and_users_text_stays_text(command, tmp_path):
    (tmp_path / "rule.py").write_text("def rule(x): return x")
    (tmp_path / "oracle.yaml").write_text(
        HEAD + "inputs: {x: {type: text}}\noutputs: {y: {type: text}}\nrecords:\n"
        '  - {id: q, kind: question, asks: "</a> \\e[2J\\x01"}\n  - {id: c, kind: case, given: {x: a}}'
    )
    done = command("check", tmp_path, f"{tmp_path}/rule.py:rule", "--draft", "--junit", tmp_path / "junit.xml")
    assert done.status == 3
    assert "\x1b" not in done.out and "</a> \\x1b[2J" in done.out
    assert ElementTree.parse(tmp_path / "junit.xml").find(".//error").get("type") == "incomplete"


def test_show_gives_whole_cases_with_numbers_as_strings(command):
    records = {record["id"]: record for record in command("show", EVERY_FEATURE, "--json").data["records"]}
    assert records["one-child"]["given"]["income"] == "1000.5"
    assert records["one-child"]["expect"] == {"amount": "100.1", "minors": 1}
    assert "move every date later by 4 years" in command("show", EVERY_FEATURE).out


def test_unreadable_input_is_status_2_and_still_one_json_object(command, tmp_path):
    (tmp_path / "oracle.yaml").write_text("format: 1\nslug: [")
    done = command("show", tmp_path, "--json")
    assert done.status == 2
    assert done.data["errors"][0].startswith("oracle.yaml, line")


def test_the_report_is_the_same_in_any_time_zone_and_needs_no_django():
    code = "import sys; from oracle_review.cli.main import main; main(sys.argv[1:]); print('django' in sys.modules)"
    arguments = ["check", EVERY_FEATURE, f"{EVERY_FEATURE}/allowance.py:allowance", "--draft", "--json"]
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code, *arguments], env=os.environ | {"TZ": zone, "PYTHONHASHSEED": seed}, text=True
        )
        for zone, seed in (("Pacific/Kiritimati", "1"), ("America/Adak", "2"))
    )
    assert first == second
    assert first.startswith('{"verdict": "pass"') and first.endswith("\nFalse\n")


def test_a_report_says_which_revisions_period_a_record_speaks_of(command, tmp_path):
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
    (tmp_path / "rule.py").write_text("def rule(seen): return False")
    said = command("check", tmp_path, f"{tmp_path}/rule.py:rule", "--draft").out
    assert "until 2021-03-08, going by seen" in said and "new, from 2021-03-09: cited by 0 records" in said
