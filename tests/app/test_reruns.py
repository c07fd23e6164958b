"""Runs follow the oracle, and can be set side by side."""

from django.utils import timezone

from oracle_review.candidates.services import submit
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import execute
from oracle_review.records import services as records
from oracle_review.releases.services import make_release
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.review import services as review
from oracle_review.runs.models import Run, Watch
from oracle_review.runs.reruns import RERUN_TASK, ask_for_reruns, perform_reruns
from oracle_review.runs.services import CHECK_TASK, cancel_run, perform_run, start_run
from rules.oracle.files import Zip
from rules.oracle.release import read_release
from rules.oracle.snapshot import read_snapshot
from tests.support.forms import fields_of
from tests.support.places import COHORT
from tests.support.team import browser_of

CASE, RELATION = "diagnosis-alone", "diagnosis-not-needed"
NOTHING = dict.fromkeys(("diagnosis", "lab", "medication", "exclusion"), False)
CHILD = {"given": {"visit": 3}, "expect": {"price": "free"}}
LOCAL = {"because": "So.", "basis": "local"}


def workers_carry_on():
    ask_for_reruns()
    for task, work in ((RERUN_TASK, perform_reruns), (CHECK_TASK, perform_run)):
        for job in Job.objects.filter(task=task, status="queued"):
            execute(job.pk, work)
    return [(run.verdict, run.started_by is None) for run in Run.objects.order_by("pk")]


def add_case(team, given=NOTHING):
    return records.propose_record(
        team.engineer, {"kind": "case", "given": given, "expect": {"decision": "exclude"}} | LOCAL
    ).key


def test_an_approval_reruns_each_candidate_once_and_a_proposal_does_not(approved):
    approved.run("includes_without_evidence", seed=7)
    key = add_case(approved)
    assert workers_carry_on() == [("pass", False)]
    approved.approve(key)
    assert workers_carry_on() == workers_carry_on() == [("pass", False), ("fail", True)]
    assert (Run.objects.latest("pk").seed, approved.findings()) == (7, {key: "open"})


def test_a_change_during_the_pause_or_during_a_run_is_not_forgotten(approved):
    approved.run("any_evidence")
    approved.approve(add_case(approved))
    assert len(workers_carry_on()) == 2
    approved.approve(add_case(approved, NOTHING | {"exclusion": True}))
    assert len(workers_carry_on()) == 2
    Watch.objects.update(not_before=timezone.now())
    under_way = approved.start("any_evidence")
    approved.approve(add_case(approved, NOTHING | {"exclusion": True, "lab": True}))
    ask_for_reruns()
    execute(under_way.job_id, perform_run)
    assert len(workers_carry_on()) == 4


def test_a_cancelled_run_stays_cancelled_and_a_candidate_that_waited_runs_once_it_can(team):
    submit(team.engineer, "rule.py", (COHORT / "candidates" / "restrictive.py").read_bytes(), "decide", "rule")
    assert workers_carry_on() == []
    team.approve_everything()
    assert workers_carry_on() == [("fail", True)]
    cancel_run(team.engineer, team.start())
    Watch.objects.update(not_before=timezone.now())
    assert workers_carry_on() == [("fail", True), (None, False)]


def test_a_finding_is_new_then_still_there_then_fixed_then_back_again(approved):
    seen = []
    for example in ("restrictive", "restrictive", "any_evidence", "restrictive"):
        approved.run(example)
        finding = approved.oracle.findings.get(record__key=CASE)
        seen.append(finding.trend if finding.status == "open" else finding.status)
    assert seen == ["new", "still there", "fixed", "back again"]


def test_a_snapshot_is_kept_until_anything_that_it_states_has_changed(approved):
    late = approved.record(CASE).approval
    first = take_snapshot(approved.oracle)
    assert take_snapshot(approved.oracle) == first
    review.look(approved.second, approved.record(CASE))
    review.approve(approved.second, late)
    assert len(take_snapshot(approved.oracle).standing.approvals[CASE]) == 2
    key = add_case(approved)
    assert [mention.id for mention in take_snapshot(approved.oracle).standing.awaiting_review] == [key]


def test_a_snapshots_hash_is_that_of_its_records_as_the_present_contract_reads_them(tickets):
    tickets.approve(records.propose_record(tickets.engineer, {"id": "c", "kind": "case"} | CHILD | LOCAL).key)
    tickets.edit_field("visit", type="number")
    tickets.approve(":contract")
    snapshot = take_snapshot(tickets.oracle)
    assert read_snapshot(Zip(bytes(snapshot.archive.content))).hash == thaw(snapshot).hash == snapshot.hash
    assert thaw(snapshot).digests["c"] != tickets.record("c").latest.digest


def test_the_grid_puts_first_the_records_that_tell_candidates_apart(approved):
    for name in ("any_evidence", "exclude_everyone"):
        version = submit(approved.engineer, "r.py", (COHORT / "candidates" / f"{name}.py").read_bytes(), "decide", name)
        execute(start_run(approved.engineer, version).job_id, perform_run)
    rows = browser_of(approved.viewer).get(approved.url("grid")).context["rows"]
    assert [(row["id"], *row["cells"]) for row in rows] == [
        (CASE, "passed", "failed"),
        ("all-evidence", "passed", "failed"),
        ("exclusion-overrides", "passed", "passed"),
        (RELATION, "passed", "passed"),
    ]


def test_the_difference_between_runs_calls_only_a_fix_a_fix(approved):
    def difference(run, **query):
        page = browser_of(approved.viewer).get(approved.url("run-difference", run.number), query)
        return {row["id"]: row["what"] for row in page.context["rows"]}

    approved.run()
    assert difference(approved.run("exclude_everyone")) == {
        "all-evidence": "Now fails",
        RELATION: "Now passes",
        CASE: "Still fails",
    }
    approved.approve(approved.edit(CASE, expect={"decision": "exclude"}).key)
    approved.approve(records.propose_ending(approved.engineer, approved.record(RELATION), "suspend", "Why not.").key)
    assert difference(approved.run(), against=1) == {
        RELATION: "Failed, and is no longer checked",
        CASE: "Passes, but the record was changed",
    }


def test_a_reference_is_written_in_a_form_approved_run_and_released(approved):
    engineer, url = browser_of(approved.engineer), approved.url("new-record", "reference")
    code = (COHORT / "candidates" / "any_evidence.py").read_text()
    typed = {"id": "trusted", "candidate": "trusted.py:decide", "code": code.replace("\n", "\r\n")} | LOCAL
    assert engineer.post(url, fields_of(engineer.get(url).text) | typed).status_code == 302
    assert approved.run("includes_without_evidence").verdict == "pass"
    page = browser_of(approved.reviewer).get(approved.url("review", approved.record("trusted").pk))
    assert "whatever the program trusted.py:decide gives" in page.text
    approved.approve("trusted")
    assert workers_carry_on()[-1] == ("fail", True)
    detail = approved.oracle.findings.get().detail
    assert (detail["given"], detail["expected_from"]) == (NOTHING, "trusted.py:decide")
    released, _ = read_release(Zip(bytes(make_release(approved.engineer, "").content)))
    assert released.records[-1].code == code
