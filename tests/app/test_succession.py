"""A revision that succeeds a source from a date, and a source's own period."""

from datetime import date

import pytest

from oracle_review.records import adopting
from oracle_review.records import services as records
from oracle_review.records.importing import import_records
from oracle_review.records.reading import context_of
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.review import services as review
from oracle_review.review.queue import next_for, waiting_for
from oracle_review.revisions.impact import impact_of
from oracle_review.revisions.services import propose_period
from oracle_review.sources.services import sources_of
from oracle_review.web.refusals import Refused
from oracle_review.workflows.services import import_oracle
from rules.errors import InputError
from rules.oracle.changing.migration import Migration
from rules.oracle.contract import read_contract
from rules.oracle.record_reader import read_record
from tests.support.forms import fields_of, resubmit
from tests.support.revising import adopt, passage_url, press, revised, stale
from tests.support.team import Team, browser_of

RULE = """# Screening

Screen from the age of 55.

Never screen anyone older than 80.
"""
ORACLE = """
format: 1
slug: screening
title: Screening (fictional)
sources: {rule: rule.md}
as_of: seen
inputs:
  seen: {type: date, min: 2019-01-01, max: 2023-12-31}
  age: {type: integer, min: 40, max: 90}
outputs:
  screen: {type: boolean}
records:
  - {id: young, kind: assertion, when: age < 55, then: not screen, because: So.,
     cites: [&from {source: rule, quote: the age of 55}]}
  - {id: old, kind: assertion, when: age > 80, then: not screen, because: So.,
     cites: [&to {source: rule, quote: older than 80}]}
  - {id: early, kind: case, given: {seen: 2020-01-01, age: 60}, expect: {screen: true}, because: So., cites: [*from]}
  - {id: late, kind: case, given: {seen: 2022-01-01, age: 60}, expect: {screen: true}, because: So., cites: [*from]}
  - {id: late-old, kind: case, given: {seen: 2022-01-01, age: 85}, expect: {screen: false}, because: So., cites: [*to]}
"""
MARCH = date(2021, 3, 9)
BY_DATE = "def decide(seen, age): return (50 if str(seen) >= '2021-03-09' else 55) <= age <= 80"
FORGETS_THE_OLD = "def decide(seen, age): return 55 <= age <= 80 or age > 85 and str(seen) >= '2021-03-09'"


@pytest.fixture
def dated(db, tmp_path):
    (tmp_path / "rule.md").write_text(RULE)
    (tmp_path / "oracle.yaml").write_text(ORACLE)
    team = Team(tmp_path)
    team.approve_everything()
    return team


def test_old_records_keep_the_old_period_and_unchanged_ones_go_on_into_the_new(dated):
    approvals = dict(dated.oracle.records.values_list("key", "approval"))
    change = revised(dated, "55", "50", succeeds_from=MARCH)
    assert impact_of(change).outside == [dated.record("late").pk]
    adopt(dated, change)
    assert stale(dated) == {"late"}
    assert approvals.items() <= dict(dated.oracle.records.values_list("key", "approval")).items()
    press(dated.reviewer, dated.url("review", dated.record("late").pk), "approve")
    assert dated.run(code=BY_DATE).verdict == "pass"
    assert dated.run(code=FORGETS_THE_OLD).verdict == "fail" and dated.findings() == {"old": "open"}
    client = browser_of(dated.viewer)
    assert "checks nothing after 8 March 2021" in client.get(dated.url("source-change", change.pk)).text
    assert "until 2021-03-08" in client.get(dated.record("early").get_absolute_url()).text


def test_a_rule_that_ends_is_offered_a_counterpart_or_can_be_confirmed_for_the_new_period(dated):
    change = adopt(dated, revised(dated, "55", "50", succeeds_from=MARCH))
    url, young = passage_url(dated, "late"), dated.record("young")
    writing = dated.url("counterpart", sources_of(dated.oracle)["rule-2021"].pk, young.pk)
    client = browser_of(dated.engineer)
    assert writing in client.get(url).text
    form = client.get(writing).text
    assert "<q>the age of 50</q>" in form and "<q>the age of 55</q>" not in form
    press(dated.reviewer, url, "confirm")
    assert [each["source"] for each in dated.record("young").shown.data["cites"]] == ["rule", "rule-2021"]
    assert dated.record("early").shown.number == 1 and stale(dated) == set()
    assert "Every approved rule goes on" in client.get(dated.url("source-change", change.pk)).text


def test_a_counterpart_is_held_back_if_its_case_is_or_its_writer_chooses(dated):
    data = dated.record("early").shown.data | {"id": "secret", "given": {"seen": "2020-02-02", "age": 56}}
    secret = records.propose_record(dated.lead, data, held_back=True)
    dated.approve(secret.key)
    adopt(dated, revised(dated, "55", "50", succeeds_from=MARCH))
    successor, lead = sources_of(dated.oracle)["rule-2021"], browser_of(dated.lead)
    for record, typed in ((secret, {}), (dated.record("early"), {"held_back": "on"})):
        typed |= {"given-seen": "2023-03-03", "id": f"twin-{record.pk}"}
        assert resubmit(lead, dated.url("counterpart", successor.pk, record.pk), **typed).status_code == 302
        assert record.counterparts.get().record.held_back


def test_correcting_a_successor_reopens_what_went_on_into_it_and_that_keeps_both_periods(dated):
    adopt(dated, revised(dated, "55", "50", succeeds_from=MARCH))
    adopt(dated, revised(dated, "anyone older than 80", "anybody older than 80", name="rule-2021"))
    assert stale(dated) == {"late", "old", "late-old"}
    oracle = thaw(take_snapshot(dated.oracle))
    [old] = [each for each in oracle.records if each.id == "old"]
    assert [len(line) for line in oracle.rulebook.period_of(old)] == [2]
    press(dated.reviewer, passage_url(dated, "old"), "confirm")
    assert stale(dated) == {"late"}
    assert [each["source"] for each in dated.record("old").shown.data["cites"]] == ["rule", "rule-2021"]


def test_closing_a_period_is_reviewed_and_reopens_only_the_cases_that_it_leaves_out(dated, monkeypatch):
    source = sources_of(dated.oracle)["rule"]
    with pytest.raises(InputError, match="before it begins"):
        propose_period(dated.engineer, source, MARCH, date(2020, 1, 1))
    change = propose_period(dated.engineer, source, None, MARCH)
    assert context_of(dated.oracle).rulebook.periods == {}
    assert "2 cases" in browser_of(dated.reviewer).get(dated.url("source-change", change.pk)).text
    monkeypatch.setattr(adopting, "CHUNK", 3)
    review.approve(dated.reviewer, change)
    assert (stale(dated), set(take_snapshot(dated.oracle).standing.stale)) == (set(), {"late", "late-old"})
    adopt(dated, change)
    assert stale(dated) == {"late", "late-old"}
    with pytest.raises(Refused, match="outside the period"):
        dated.approve("late")


def test_the_queue_holds_back_cases_outside_their_period_for_as_long_as_they_are(dated):
    client, form = browser_of(dated.engineer), dated.url("source-period", sources_of(dated.oracle)["rule"].pk)
    assert "before it begins" in resubmit(client, form, start="2021-03-09", end="2020-01-01").text
    resubmit(client, form, end="2021-03-09")
    adopt(dated, dated.pending(":source rule"))
    late = dated.record("late").shown.data
    records.propose_record(dated.engineer, late | {"id": "written"})
    rulebook = context_of(dated.oracle).rulebook
    imported = read_record(late | {"id": "imported", "given": {"seen": "2023-01-01", "age": 61}}, rulebook.contract)
    import_records(dated.engineer, rulebook, [imported], "more.csv")
    assert next_for(dated.second) is None and not waiting_for(dated.second)
    assert client.get(dated.record("late").get_absolute_url()).text.count("outside the period") == 1
    assert fields_of(client.get(form))["end"] == ["2021-03-09"]
    resubmit(client, form, end="")
    adopt(dated, dated.pending(":source rule"))
    assert {each.key for each in waiting_for(dated.second)} == {"late", "late-old", "written", "imported"}


def test_a_contract_that_drops_the_as_of_input_cannot_be_approved_once_a_period_has_been(dated):
    contract = dated.record(":contract")
    undated = {key: value for key, value in contract.shown.data.items() if key != "as_of"}
    records.propose_contract(dated.engineer, read_contract(undated), after=contract.latest_id)
    adopt(dated, propose_period(dated.engineer, sources_of(dated.oracle)["rule"], date(2019, 6, 1), None))
    with pytest.raises(Refused, match="must name its as_of"):
        dated.approve(":contract")
    records.propose_migration(dated.engineer, dated.pending(":contract").pk, Migration())
    with pytest.raises(Refused, match="must name its as_of"):
        dated.approve(":contract")


def test_periods_come_along_when_a_snapshot_is_imported(dated):
    adopt(dated, revised(dated, "55", "50", succeeds_from=MARCH))
    oracle = thaw(take_snapshot(dated.oracle))
    copy = import_oracle(dated.lead.user, oracle, alone=True)
    assert context_of(copy.oracle).rulebook.periods == oracle.rulebook.periods != {}
