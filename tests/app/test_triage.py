"""Verdicts, owners, comments and filters."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from oracle_review.dashboards.waiting import waiting_on
from oracle_review.records.services import propose_record
from oracle_review.runs import sightings
from oracle_review.triage import threads
from oracle_review.triage.lapsing import holding
from oracle_review.triage.services import judge, untriaged, untriaged_count
from oracle_review.web import pages
from oracle_review.web.refusals import Refused
from tests.support.places import COHORT
from tests.support.revising import adopt, revised
from tests.support.team import browser_of

CASE = "diagnosis-alone"
CHANGES_ITS_MIND = """seen = set()
def decide(given):
    is_new = repr(given) not in seen
    seen.add(repr(given))
    return "exclude" if is_new else "include"
"""


@pytest.fixture
def finding(approved):
    approved.run()
    return approved.oracle.findings.get(record__key=CASE)


def page_of(member, finding):
    return browser_of(member).get(member.oracle.url("finding", finding.pk)).content.decode()


def listed(member, **filters):
    page = browser_of(member).get(member.oracle.url("triage"), filters).content.decode()
    return re.findall(r"<strong>(\S+ fails \S+|Programs differ)[^<]*</strong>", page)


def revise_the_source(team):
    change = revised(team, "whatever the evidence", "whatever the evidence is")
    assert holding().exists()  # An upload alone changes nothing.
    adopt(team, change)


@pytest.mark.parametrize(("route", "words"), [("erratum", "The source is wrong"), ("adapter", "The adapter is wrong")])
def test_blaming_the_source_or_the_adapter_closes_nothing(approved, finding, route, words):
    sent = {"judged": finding.digest, "note": "See <section> 2."}
    browser_of(approved.engineer).post(approved.url(f"blame-{route}", finding.pk), sent)
    assert approved.run().verdict == "fail"
    assert (approved.findings()[CASE], approved.record(CASE).state) == ("open", "approved")
    assert untriaged_count(approved.oracle) == untriaged(approved.oracle).count() == 1
    assert words in (page := page_of(approved.viewer, finding)) and "See &lt;section&gt; 2." in page


def test_only_the_adapter_or_program_can_be_blamed_for_a_candidate_that_does_not_load(approved):
    approved.run(code="def decide(:")
    finding = approved.oracle.findings.get()
    with pytest.raises(Refused, match="no passage"):
        judge(approved.engineer, finding, finding.digest, "erratum")
    judge(approved.engineer, finding, finding.digest, "adapter")
    assert untriaged_count(approved.oracle) == 0


def change_the_record(team):
    team.edit(CASE, because="Reworded.")
    team.approve(CASE)
    team.run()


def fix_and_break_again(team):
    for example in ("any_evidence", "restrictive", "restrictive"):
        team.run(example)


@pytest.mark.parametrize(
    ("blame", "change", "why"),
    [
        ("program", change_the_record, "the record has changed"),
        ("adapter", lambda team: team.run(code="def decide(given): return None"), "answer has changed"),
        ("erratum", revise_the_source, "the source has a new revision"),
        ("program", fix_and_break_again, "was fixed, and has come back"),
    ],
)
def test_a_verdict_lapses_with_what_it_judged_and_the_page_says_why(approved, finding, blame, change, why):
    judge(approved.lead, finding, finding.digest, blame)
    assert "lapsed" not in page_of(approved.lead, finding)
    change(approved)
    assert finding in untriaged(approved.oracle)
    assert why in page_of(approved.lead, finding)
    finding.refresh_from_db()
    judge(approved.lead, finding, finding.digest, blame)
    assert finding not in untriaged(approved.oracle)


def test_a_new_revision_of_the_source_leaves_a_verdict_on_the_program(approved, finding):
    judge(approved.lead, finding, finding.digest, "program")
    revise_the_source(approved)
    assert finding not in untriaged(approved.oracle)


def test_owners_and_those_mentioned_hear_of_a_finding_but_not_what_was_said(approved, finding):
    client, url = browser_of(approved.lead), approved.url("finding", finding.pk)
    assert client.post(url, {"form": "owner", "owner": approved.viewer.user.pk}).status_code == 422
    client.post(url, {"form": "owner", "owner": approved.engineer.user.pk})
    approved.edit(CASE, because="Reworded.")
    for _ in range(2):
        client.post(url, {"form": "comment", "text": "@second it should say include."})
    told = [list(each.user.notices.values_list("text", flat=True)) for each in (approved.engineer, approved.second)]
    name = f"finding {finding.pk}"
    assert told == [
        [f"lead asked you to triage {name}", f"lead commented on {name}"],
        [f"lead mentioned you on {name}"],
    ]
    assert [each.to_triage for each in waiting_on(approved.engineer.user)] == [1]
    approved.run()
    assert page_of(approved.engineer, finding).count("it should say include") == 1
    assert "it should say include" not in page_of(approved.second, finding)
    assert not approved.engineer.user.notices.filter(is_read=False).exists()


def test_triage_is_filtered_by_owner_candidate_and_state(approved, finding):
    case, relation, split = f"rule fails {CASE}", "rule fails diagnosis-not-needed", "Programs differ"
    other = approved.compare("any_evidence", "includes_without_evidence").entrants.first().version.candidate
    threads.assign(approved.lead, finding, approved.lead.user)
    assert listed(approved.lead) == listed(approved.lead, state="new") == [case, relation, split]
    assert (listed(approved.lead, mine="on"), listed(approved.engineer, mine="on")) == ([case], [])
    assert listed(approved.lead, candidate=other.pk) == [split]
    approved.run()
    assert listed(approved.lead, state="still there") == [case, relation]
    approved.run("any_evidence")
    assert (listed(approved.lead), listed(approved.lead, state="fixed")) == ([split], [case, relation])
    approved.run("exclude_everyone")
    assert listed(approved.lead, state="back again", candidate=finding.candidate_id) == [case]


def test_what_needs_a_decision_comes_first_across_pages(approved, finding, monkeypatch):
    approved.compare("any_evidence", "includes_without_evidence")
    judge(approved.lead, finding, finding.digest, "program")
    monkeypatch.setattr(pages, "PAGE_SIZE", 2)
    assert [listed(approved.lead, page=page) for page in (1, 2)] == [
        ["rule fails diagnosis-not-needed", "Programs differ"],
        [f"rule fails {CASE}"],
    ]


def test_an_unstable_finding_shows_both_answers(approved):
    approved.run(code=CHANGES_ITS_MIND)
    finding = next(each for each in approved.oracle.findings.all() if each.detail["kind"] == "unstable")
    page = page_of(approved.lead, finding)
    assert all(words in page for words in ("asked again", "✕ Decision: include", "✕ Decision: exclude"))


def test_a_reference_is_reviewed_with_examples_and_its_findings_say_where_the_expectation_came_from(approved):
    code = (COHORT / "candidates" / "any_evidence.py").read_text()
    data = {"kind": "reference", "candidate": "old.py:decide", "code": code, "because": "So.", "basis": "local"}
    record = propose_record(approved.engineer, data)
    reviewing = browser_of(approved.reviewer).get(approved.url("queue"), follow=True).content.decode()
    assert "May this program supply" in reviewing and "It covers 24 inputs" in reviewing
    approved.approve(record.key)
    approved.run("includes_without_evidence")
    page = page_of(approved.lead, approved.oracle.findings.get())
    assert "came from the implementation <strong>old.py:decide" in page and 'info">Decision: exclude' in page


def test_failing_cases_beyond_those_followed_are_counted_with_a_link_to_their_run(approved, monkeypatch):
    monkeypatch.setattr(sightings, "CASES_FOLLOWED", 1)
    run = approved.run("exclude_everyone")
    page = browser_of(approved.lead).get(approved.url("triage")).content.decode()
    assert f'rule fails 1 more case than are listed here. <a href="{run.get_absolute_url()}"' in page


def test_no_page_of_triage_loads_a_row_that_grows_with_the_oracle(approved, finding):
    comparison = approved.compare("any_evidence", "includes_without_evidence")
    urls = [approved.url("triage"), approved.oracle.splits.get().get_absolute_url(), comparison.get_absolute_url()]
    with CaptureQueriesContext(connection) as queries:
        assert [browser_of(approved.second).get(url).status_code for url in urls] == [200] * 3
    assert [
        query for query in queries if re.search("standing_text|approvals_text|releases_archive", query["sql"])
    ] == []
