"""Nothing turns a fail into a pass unseen."""

import json

import pytest

from oracle_review.cli.main import main
from oracle_review.jobs.services import execute
from oracle_review.records import services as records
from oracle_review.releases import services as releases
from oracle_review.releases.services import make_release
from oracle_review.runs.services import perform_run
from oracle_review.triage.services import judge, untriaged
from oracle_review.web.refusals import Refused
from rules.oracle.opening import open_oracle
from tests.support.oracles import HEAD
from tests.support.places import COHORT, EVERY_FEATURE
from tests.support.team import Team, browser_of

CASE, RELATION = "diagnosis-alone", "diagnosis-not-needed"


def test_only_what_is_approved_is_checked_and_the_rest_is_listed(team):
    with pytest.raises(Refused, match="nothing to check"):
        team.run()
    team.approve(":contract", "all-evidence")
    report = team.run().result.report
    assert (report["verdict"], report["open_questions"]) == ("pass", [])
    assert len(report["awaiting_review"]) == 5


@pytest.mark.parametrize(
    ("folder", "file", "function"),
    [(COHORT, "candidates/restrictive.py", "decide"), (EVERY_FEATURE, "allowance.py", "allowance")],
)
def test_a_run_and_the_offline_gate_give_the_same_report_and_the_folders_hash(
    db, tmp_path, capsys, folder, file, function
):
    team = Team(folder)
    team.approve_everything()
    stored = team.run(code=(folder / file).read_text().replace(f"def {function}", "def decide")).result.report
    (tmp_path / "release.zip").write_bytes(make_release(team.engineer, "First").content)
    main(
        [
            "check",
            str(tmp_path / "release.zip"),
            f"{folder / file}:{function}",
            "--json",
            "--hash",
            open_oracle(folder)[0].hash,
        ]
    )
    offline = json.loads(capsys.readouterr().out)
    for key in ("verdict", "records", "findings"):
        assert stored["candidates"][0][key] == offline["candidates"][0][key]
    assert stored["oracle"]["hash"] == offline["oracle"]["hash"]
    assert offline["policy"] == {"approvals": 1, "team_of_one": False, "blind": True}


def test_no_proposal_question_or_triage_verdict_takes_a_record_out_of_force(approved):
    first = approved.run()
    for finding in approved.oracle.findings.all():
        judge(approved.engineer, finding, finding.digest, "program")
    approved.edit(CASE, expect={"decision": "exclude"})
    records.propose_ending(approved.engineer, approved.record(RELATION), "suspend", "It is in my way.")
    records.propose_record(approved.engineer, {"kind": "unspecified", "covers": "diagnosis"})
    second = approved.run()
    assert (second.verdict, second.snapshot.hash) == ("fail", first.snapshot.hash)
    assert approved.findings() == {CASE: "open", RELATION: "open"}


def test_a_suspension_is_listed_and_fixes_nothing(approved):
    approved.run()
    for key in (CASE, RELATION):
        records.propose_ending(approved.engineer, approved.record(key), "suspend", "The committee is thinking.")
        approved.approve(key)
    report = approved.run().result.report
    assert report["verdict"] == "pass"
    assert report["suspensions"][0] == {"id": CASE, "kind": "case", "text": "The committee is thinking."}
    assert approved.findings() == {CASE: "unchecked", RELATION: "unchecked"}
    assert "2 findings no longer checked" in browser_of(approved.viewer).get(approved.url("triage")).text


def test_a_stale_record_stays_in_force_allows_no_pass_and_blocks_a_release(approved):
    approved.edit_field("lab", meaning="Within the last year.")
    approved.approve(":contract")
    assert [approved.run(name).verdict for name in ("restrictive", "any_evidence")] == ["fail", "incomplete"]
    with pytest.raises(Refused, match="stale"):
        make_release(approved.engineer, "")


def test_a_finding_is_fixed_by_a_pass_and_not_by_a_candidate_that_stops_loading(approved):
    approved.run()
    approved.run(code="def decide(:")
    assert approved.findings() == {CASE: "open", RELATION: "open", None: "open"}
    approved.run("any_evidence")
    assert set(approved.findings().values()) == {"fixed"}
    approved.run()
    assert approved.findings() == {CASE: "open", RELATION: "open", None: "fixed"}


def test_a_findings_own_input_is_tried_again_whatever_the_seed(db, tmp_path):
    (tmp_path / "oracle.yaml").write_text(
        HEAD + "inputs: {n: {type: integer, min: 1000, max: 999999999}}\noutputs: {y: {type: boolean}}\n"
        "records: [{id: a, kind: assertion, then: y, because: So., basis: local}]"
    )
    team = Team(tmp_path)
    team.approve_everything()
    team.run(code="def decide(n): return not 2000 < n < 999999000")
    own = team.oracle.findings.get().detail["given"]["n"]
    assert team.run(code=f"def decide(n): return n != {own}", seed=1).verdict == "fail"
    assert team.findings() == {"a": "open"}


def test_a_slow_old_run_does_not_undo_a_newer_one(approved):
    old = approved.start("any_evidence")
    approved.run()
    execute(old.job_id, perform_run)
    assert set(approved.findings().values()) == {"open"}


def test_a_triage_verdict_lapses_when_what_it_judged_changes(approved):
    approved.run()
    finding = approved.oracle.findings.get(record__key=CASE)
    seen = finding.digest
    judge(approved.reviewer, finding, seen, "program")
    approved.run()
    assert finding not in untriaged(approved.oracle)
    approved.run(code="def decide(given): return None")
    assert finding in untriaged(approved.oracle)
    with pytest.raises(Refused, match="A later run"):
        judge(approved.reviewer, finding, seen, "program")


def test_blaming_the_oracle_lapses_if_the_correction_is_dropped(approved):
    approved.run()
    finding = approved.oracle.findings.get(record__key=CASE)
    judge(
        approved.engineer,
        finding,
        finding.digest,
        "oracle",
        proposed=approved.edit(CASE, expect={"decision": "exclude"}),
    )
    assert finding not in untriaged(approved.oracle)
    records.retract(approved.engineer, approved.record(CASE))
    assert finding in untriaged(approved.oracle)


def test_releases_are_numbered_and_none_is_made_over_a_contradiction(approved):
    assert [make_release(approved.engineer, name).sequence for name in ("", "", "Named")] == [1, 1, 2]
    region = records.propose_record(
        approved.engineer, {"kind": "unspecified", "covers": "lab", "because": "So.", "basis": "local"}
    )
    approved.approve(region.key)
    with pytest.raises(Refused, match="contradicts itself: the case all-evidence"):
        make_release(approved.engineer, "")


def test_nothing_that_was_approved_during_the_search_for_contradictions_is_released_unexamined(approved, monkeypatch):
    search, wrong = releases.contradictions, approved.edit(CASE, expect={"decision": "exclude"})
    monkeypatch.setattr(releases, "contradictions", lambda frozen: approved.approve(wrong.key) or search(frozen))
    with pytest.raises(Refused, match="Sign it again"):
        make_release(approved.engineer, "")


def test_leaving_out_the_optional_output_that_was_wrong_fixes_nothing(db, tmp_path):
    (tmp_path / "oracle.yaml").write_text(
        HEAD + "inputs: {n: {type: integer}}\noutputs: {y: {type: integer}, step: {type: integer, optional: true}}\n"
        "records: [{id: c, kind: case, given: {n: 1}, expect: {y: 1, step: 1}, because: So., basis: local}]"
    )
    team = Team(tmp_path)
    team.approve_everything()
    for answer, status in (("{'y': 1, 'step': 2}", "open"), ("{'y': 1}", "unchecked")):
        team.run(code=f"def decide(n): return {answer}")
        assert team.findings() == {"c": status}
