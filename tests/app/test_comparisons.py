"""Comparisons as jobs, and their splits from one to the next."""

import json

import pytest

from oracle_review.cli.main import main
from oracle_review.comparisons import blindness
from oracle_review.comparisons.services import perform_comparison, start_comparison
from oracle_review.jobs.services import LeaseLost, claim, execute
from oracle_review.records.services import propose_record
from oracle_review.triage import threads
from oracle_review.triage.services import untriaged_count
from tests.support.oracles import HEAD
from tests.support.places import COHORT
from tests.support.team import Team, browser_of, token_client

RIGHT, WRONG = "any_evidence", "includes_without_evidence"


def api(team):
    return f"/api/v1/oracles/{team.oracle.pk}/comparisons/"


def standing(team):
    return list(team.oracle.splits.order_by("pk").values_list("status", "trend"))


def test_the_api_gives_what_the_offline_command_prints(approved, capsys, monkeypatch):
    monkeypatch.chdir(COHORT / "candidates")
    names = [f"{name}.py:decide" for name in (RIGHT, "restrictive")]
    for name in names:
        approved.version(name.partition(".")[0], name)
    client = token_client(approved.engineer)
    started = client.post(api(approved), {"candidates": names}, "application/json")
    assert (started.status_code, client.get(started.headers["Location"]).json()["report"]) == (202, None)
    assert client.post(api(approved), {"candidates": names}, "application/json").json() == started.json()
    execute(approved.oracle.comparisons.get().job_id, perform_comparison)
    polled = client.get(started.headers["Location"]).json()
    assert main(["compare", str(COHORT), *names, "--json"]) == 1
    offline = json.loads(capsys.readouterr().out)
    assert (polled["status"], polled["report"].keys()) == ("done", offline.keys())
    for key in offline.keys() - {"candidates"}:
        assert polled["report"][key] == offline[key], key


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"candidates": ["rule"]}, "from 2 to 10"),
        ({"candidates": ["rule", "rule@2"]}, "given twice"),
        ({"candidates": ["rule", "rule@3"]}, "no candidate or version “rule@3”"),
        ({"candidates": ["rule", "rulle"]}, "did you mean “rule”"),
        ({"candidates": ["rule", "a\x00"]}, "Null characters"),
        ({"candidates": "rule"}, "Expected a list"),
        ({"candidates": ["rule", "rule@1"], "seed": -1}, "greater than or equal to 0"),
    ],
)
def test_a_bad_request_names_its_fault_and_starts_nothing(team, sent, message):
    team.approve(":contract")
    for example in (RIGHT, WRONG):
        team.version(example, "rule")
    refused = token_client(team.engineer).post(api(team), sent, "application/json")
    assert (refused.status_code, team.oracle.comparisons.count()) == (400, 0)
    assert message in refused.content.decode()


def test_two_versions_of_one_candidate_are_compared_from_the_page_before_any_record_is_approved(team):
    chosen = {"version": [team.version(example, "rule").pk for example in (RIGHT, WRONG)]}
    assert b"not been approved" in browser_of(team.engineer).post(team.url("compare"), chosen).content
    team.approve(":contract")
    assert b"Only a lead or engineer" in browser_of(team.reviewer).post(team.url("compare"), chosen).content
    assert browser_of(team.engineer).post(team.url("compare"), chosen).url == team.url("comparison", 1)
    execute(team.oracle.comparisons.get().job_id, perform_comparison)
    assert team.oracle.splits.get().detail["answers"] == {
        "rule@1": {"decision": "exclude"},
        "rule@2": {"decision": "include"},
    }


def test_a_comparison_that_is_cancelled_under_way_stores_nothing(approved):
    comparison = start_comparison(approved.engineer, [approved.version(RIGHT), approved.version(WRONG)])
    lease = claim(comparison.job_id)
    assert token_client(approved.reviewer).post(api(approved) + "1/cancel/").status_code == 403
    assert token_client(approved.engineer).post(api(approved) + "1/cancel/").json()["status"] == "cancelled"
    with pytest.raises(LeaseLost):
        perform_comparison(lease)
    assert standing(approved) == []
    assert b"It was cancelled" in browser_of(approved.viewer).get(comparison.get_absolute_url()).content


def test_a_split_is_new_still_there_gone_and_back_again_and_keeps_its_owner(approved):
    seen = []
    for example in (WRONG, WRONG, RIGHT, WRONG):
        approved.compare(RIGHT, approved.version(example, "other"))
        seen += standing(approved)
        if len(seen) == 1:
            threads.assign(approved.lead, approved.oracle.splits.get(), approved.second.user)
    assert seen == [("open", "new"), ("open", "still there"), ("gone", "still there"), ("open", "back again")]
    assert approved.oracle.splits.get().thread.owner == approved.second.user


def test_a_split_is_not_ended_by_other_candidates_one_that_cannot_load_or_a_slow_old_comparison(approved):
    old = start_comparison(approved.engineer, [approved.version(RIGHT), approved.version(RIGHT, "other")])
    approved.compare(RIGHT, approved.version(WRONG, "other"))
    approved.compare(RIGHT, approved.version(RIGHT, "copy"))
    broken = approved.compare(RIGHT, approved.version("def decide(:", "other"))
    execute(old.job_id, perform_comparison)
    assert standing(approved) == [("open", "new")]
    assert b"could not be loaded" in browser_of(approved.viewer).get(broken.get_absolute_url()).content


def test_a_split_is_gone_only_once_every_set_of_candidates_that_showed_it_agrees(approved):
    seen = []
    for example, name in ((WRONG, "one"), (WRONG, "two"), (RIGHT, "two"), (RIGHT, "one")):
        approved.compare(RIGHT, approved.version(example, name))
        seen.append(approved.oracle.splits.get().status)
    assert seen == ["open", "open", "open", "gone"]


@pytest.fixture
def ages(db, tmp_path):
    fields = "inputs: {age: {type: integer, min: 0, max: 120, label: Age in years}, income: {type: integer, min: 0}}\n"
    (tmp_path / "oracle.yaml").write_text(HEAD + fields + "outputs: {old: {type: boolean}}\n")
    team = Team(tmp_path)
    team.approve(":contract")
    return team


def compare_with_65(team, condition, seed=0):
    rules = {"right": "age >= 65", "other": condition}
    versions = [team.version(f"def decide(age, income): return {rule}", name) for name, rule in rules.items()]
    execute(start_comparison(team.engineer, versions, seed).job_id, perform_comparison)


def test_one_wrong_threshold_stays_one_hidden_item_whatever_the_seed_and_when_it_moves(ages):
    for seed, threshold in enumerate((60, 60, 55)):
        compare_with_65(ages, f"age >= {threshold}", seed)
    assert standing(ages) == [("open", "still there")]
    reports = [token_client(ages.reviewer).get(f"{api(ages)}{number}/").json()["report"] for number in (1, 3)]
    assert [split["answers"] for report in reports for split in report["splits"]] == [{}, {}]
    assert b"Programs differ where Age in years is" in browser_of(ages.reviewer).get(ages.url("triage")).content


def test_a_split_that_moves_asks_for_no_second_answer_while_its_case_awaits_review(ages):
    compare_with_65(ages, "age >= 60")
    propose_record(ages.engineer, {"kind": "case", "given": ages.oracle.splits.get().detail["given"]})
    compare_with_65(ages, "age >= 55")
    assert (standing(ages), untriaged_count(ages.oracle)) == ([("open", "still there")], 0)


def test_two_splits_that_prove_to_have_one_cause_are_joined_and_looking_at_either_is_looking(ages):
    compare_with_65(ages, "age >= 65 or age == 60")
    compare_with_65(ages, "age >= 65 or age == 62")
    compare_with_65(ages, "age >= 55")
    kept, joined = ages.oracle.splits.order_by("-status")
    assert (kept.status, joined.merged_into, untriaged_count(ages.oracle)) == ("open", kept, 1)
    assert not blindness.may_see(ages.reviewer, joined)
    blindness.look(ages.reviewer, joined)
    assert blindness.may_see(ages.reviewer, kept)
