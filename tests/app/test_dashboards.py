import csv
import io
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from oracle_review.accounts.models import Token
from oracle_review.api.figures import FigureSerializer
from oracle_review.audit.of_releases import ask_for_release_audits
from oracle_review.dashboards.lists import LISTS, TRENDS
from oracle_review.dashboards.tallies import take_tallies
from oracle_review.demo import seed
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import cancel, execute
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import set_roles
from oracle_review.questions import services as questions
from oracle_review.records.models import Exposure, Sweep
from oracle_review.records.services import propose_record
from oracle_review.releases.models import Snapshot
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.models import Glimpse, Review, Verdict
from oracle_review.review.undoing import undo
from oracle_review.runs.services import perform_run, start_run
from oracle_review.triage import threads
from tests.support.dashboards import (
    audit_the_releases,
    figures_on,
    number_in,
    page_of,
    rows_at,
    sentence,
    stated_on,
    text_of,
)
from tests.support.imports import import_tickets
from tests.support.revising import adopt, revised
from tests.support.team import Team, browser_of, token_client, user

NOTHING = {"diagnosis": False, "medication": False, "lab": False, "exclusion": False}
LOCAL = {"kind": "case", "because": "A telling reason.", "basis": "local"}
RULE = "def decide(visit): return 'full' if visit % 3 else 'free'"


@pytest.fixture
def days_pass(monkeypatch):
    def move(days):
        monkeypatch.setattr(timezone, "now", lambda earlier=timezone.now: earlier() + timedelta(days=days))

    return move


def propose(team, key, decision="exclude", **given):
    return propose_record(
        team.engineer, LOCAL | {"id": key, "given": NOTHING | given, "expect": {"decision": decision}}
    )


def check(team, example):
    execute(start_run(team.engineer, team.version(example)).job_id, perform_run)


def table(member, url=None):
    reply = browser_of(member).get(url or member.oracle.url("figures-csv"))
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


def values(member, figure, url=None):
    rows = [row for row in table(member, url) if row["figure"] == figure and not (url and row["oracle_id"])]
    return {row["part"]: row["value"] + (row["out_of"] and f"/{row['out_of']}") for row in rows}


def add_tickets(team, visits):
    import_tickets(team.engineer, visits)
    team.approve(*(f"visit-{visit}" for visit in visits))


@pytest.fixture
def busy(approved, days_pass):
    """Some of everything, of several ages, in two oracles."""
    team = approved
    check(team, "any_evidence")
    make_release(team.lead, "")
    audit_the_releases()
    team.approve(team.edit_field("lab", meaning="Within the last year.").key)
    check(team, "restrictive")
    propose(team, "old", "include", medication=True)
    days_pass(9)
    take_tallies()
    check(team, "exclude_everyone")
    team.compare("any_evidence", "includes_without_evidence")
    threads.assign(team.lead, team.oracle.findings.first(), team.second.user)
    questions.assign(team.lead, team.record("exclusion-not-checked"), team.lead.user, timezone.localdate())
    disputed = propose(team, "disputed", "include", lab=True)
    review.look(team.second, disputed)
    review.dissent(team.second, disputed.pending, Verdict.REJECTED, "No.")
    days_pass(2)
    take_tallies()
    Team()
    return team


def assert_listed(client, url, number):
    stated = stated_on(page_of(client, url))
    if "/audits/" in url:
        assert re.search(rf"(?<![\d,]){number}(?![\d,])", stated), url
        return
    rows, (good, _, total) = rows_at(client, url), number.rpartition(" of ")
    assert (number_in(stated), len(rows), len(set(rows))) == (number, int(total), int(total)), url
    assert not good or sum(">Passed<" in row for row in rows) == int(good), url


def test_every_number_links_to_a_list_of_just_that_many(busy):
    client = browser_of(busy.reviewer)
    pages = [page_of(client, url) for url in (busy.url("overview"), "/", busy.url("questions"), "/questions/")]
    shown = set().union(*map(figures_on, pages))
    exported = {
        (row["list"].removeprefix("http://testserver"), row["value"] + (row["out_of"] and f" of {row['out_of']}"))
        for row in table(busy.reviewer, "/?format=csv")
        if row["list"]
    }
    assert {each for each in shown - exported if "list=yours" not in each[0]} == set()
    lists = {found[1] for url, number in shown if number != "0" and (found := re.search(r"list=([\w-]+)", url))}
    assert lists == {*LISTS, *TRENDS}
    for url, number in sorted(shown):
        if number != "0" or "by-day" not in url:
            assert_listed(client, url, number)


def test_the_figures_say_how_much_waits_how_long_and_for_whom(busy):
    member = busy.viewer
    assert re.fullmatch(
        "Not ready: 2 candidates fail 2 cases and one relation, 2 candidates have no verdict on what is approved now, "
        r"2 questions are open, 3 approvals rest on a field or definition that has changed, one record is disputed, "
        r"one other record awaits review, one split needs an answer\.",
        sentence(member),
    )
    assert values(member, "review-by-age") == {"today": "0", "week": "1", "month": "4", "older": "0"}
    holders = {part: count for part, count in values(member, "review-by-holder").items() if count != "0"}
    assert holders == {"person/reviewer": "5", "person/second": "4", "person/third": "5", "ruling": "1"}
    assert values(member, "triage-by-age") == {"today": "0", "week": "3", "month": "2", "older": "0"}
    assert values(member, "triage-by-owner") == {"person/second": "1", "nobody": "4"}
    assert list(values(member, "review-by-day").values())[-13:] == ["0", *["4"] * 9, "5", "5", "5"]


def test_no_dashboard_or_list_gives_an_answer_away_or_notes_one_as_seen(busy):
    client, before = browser_of(busy.third), (Exposure.objects.count(), Glimpse.objects.count())
    pages = [page_of(client, url) for url in (busy.url("overview"), "/", busy.url("figures-csv"), "/?format=csv")]
    lists = {url for page in pages for url, number in figures_on(page) if "list=" in url and number != "0"}
    pages += [page_of(client, url) for url in lists]
    assert any(">disputed</a>" in page for page in pages)
    assertion = busy.record("exclusion-overrides").shown.summary  # Only cases are answered blind.
    for page in pages:
        assert not re.search(r"A telling reason|Decision: |\b(in|ex)clude\b", text_of(page).replace(assertion, ""))
    assert (Exposure.objects.count(), Glimpse.objects.count()) == before


def test_the_first_page_counts_only_ones_own_oracles(approved):
    other = Team()
    Oracle.objects.filter(pk=other.oracle.pk).update(title="Another's secret")
    set_roles(other.lead, approved.viewer.user, [])
    assert values(approved.lead, "review", "/?format=csv")["all"] == "7"
    client = browser_of(approved.viewer)
    for url in (
        "/",
        "/?format=csv",
        "/?list=review",
        "/?list=oracles&part=empty",
        "/?list=review-by-holder&part=person/third",
    ):
        assert not re.search(f"secret|{other.oracle.pk}", page_of(client, url)), url
    assert sentence(approved.viewer, "/") == "Not ready: one oracle has no candidate, 2 questions are open."
    assert "belong to no oracle" in page_of(browser_of(user("outsider")), "/")
    assert [row["value"] for row in table(user("outsider"), "/?format=csv")] == ["0"]


def test_it_is_ready_only_when_everything_is_known_to_be(tickets):
    def says(words):
        assert sentence(tickets.viewer) == words

    says("Not ready: nothing is approved to check against.")
    add_tickets(tickets, [1, 3])
    says("Not ready: no candidate has been checked.")
    run, unknown = tickets.start(code=RULE), "Not ready: one candidate has no verdict on what is approved now."
    says("Not ready: one candidate is being checked.")
    cancel(run.job)
    says(unknown)
    tickets.run(code=RULE)
    says("Not ready: what is approved now has not been fully audited for contradictions.")
    tickets.audit()
    says("Ready: one candidate passes, nothing is unresolved.")
    assert sentence(tickets.viewer, "/") == sentence(tickets.viewer)
    tickets.edit("visit-1", because="Another reason.")
    says("Not ready: one record awaits review.")
    tickets.approve("visit-1")  # As many are in force as before.
    says(unknown)
    tickets.run(code=RULE)
    says("Not ready: what is approved now has not been fully audited for contradictions.")
    tickets.version("def decide(visit): return 'free'", "rule")
    says(unknown)
    tickets.run(code="def decide(visit): return 'free'")
    says("Not ready: one candidate fails one case.")
    tickets.run(code="def decide(visit:")
    says("Not ready: one candidate fails.")


def test_stale_approvals_are_counted_and_listed_by_their_cause(approved):
    adopt(approved, revised(approved, "No kind needs the support of another.", "No kind needs any other."))
    assert "2 questions are open, 3 approvals predate revision 2 of protocol." in sentence(approved.viewer)
    approved.approve(approved.edit_field("exclusion", meaning="As a doctor judges it.").key)
    client = browser_of(approved.viewer)
    causes = {each for each in figures_on(page_of(client, "/")) if "stale-by-cause" in each[0]}
    assert len(causes) == 4  # Two, among the totals and for the oracle.
    for url, number in causes:
        assert_listed(client, url, number)
    counts = list(map(int, values(approved.viewer, "stale-by-cause").values()))
    assert counts == [3, approved.oracle.records.filter(stale=True).count() - 3, 0]
    Sweep.objects.update(is_done=False)
    assert sentence(approved.viewer).startswith("Not ready: a change to a source is still being applied, ")


def test_an_approval_that_was_undone_after_a_run_is_stale_for_another_cause(tickets):
    add_tickets(tickets, [1])
    tickets.run(code=RULE)
    undo(tickets.reviewer, Review.objects.latest("pk"))
    assert values(tickets.viewer, "stale-by-cause") == {"meaning": "0", "other": "1"}
    assert_listed(browser_of(tickets.viewer), tickets.url("figure-list") + "?list=stale-by-cause&part=other", "1")


def test_a_contradiction_is_the_first_thing_said(approved):
    approved.approve(propose(approved, "wrong", "include", exclusion=True).key)
    approved.audit()
    assert sentence(approved.viewer).startswith("Not ready: the last audit found one contradiction, ")
    assert sentence(approved.viewer, "/").startswith("Not ready: one oracle was found to contradict itself, ")
    assert_listed(browser_of(approved.viewer), approved.url("audit-contradictions", 1), "1")


def test_each_release_is_measured_as_it_was_with_a_candidate_that_passes(team, days_pass):
    team.approve(":contract", "diagnosis-alone")
    make_release(team.lead, "")
    days_pass(2)
    team.approve_everything()
    make_release(team.lead, "")
    check(team, "restrictive")
    run = team.start("any_evidence")
    ask_for_release_audits()
    assert not team.oracle.audits.exists()
    execute(run.job_id, perform_run)
    for _ in range(2):
        audit_the_releases()
    [audit] = team.oracle.audits.all()
    assert (audit.release.sequence, audit.version) == (2, run.version)
    assert values(team.viewer, "inputs-by-release") == {"1": "", "2": "11/24"}
    assert page_of(browser_of(team.viewer), team.url("overview")).count(">not measured</span>") >= 3

    asked = {"release": 1, "candidate": run.version.candidate_id}
    assert browser_of(team.viewer).post(team.url("audit-release"), asked).status_code == 403
    assert browser_of(team.reviewer).post(team.url("audit-release"), asked | {"release": "x"}).status_code == 404
    browser_of(team.reviewer).post(team.url("audit-release"), asked)
    assert "Being measured" in page_of(browser_of(team.viewer), team.url("overview"))
    audit_the_releases()
    assert values(team.viewer, "inputs-by-release") == {"1": "1/24", "2": "11/24"}
    assert values(team.viewer, "audit")["inputs"] == "11/24"
    first, second = (row for row in table(team.viewer) if row["figure"] == "mistakes-by-release")
    assert (first["note"], 0 < int(first["value"]) < int(second["value"])) == ("in rule, version 1", True)

    Snapshot._base_manager.filter(pk=audit.snapshot_id).update(withdrawn=timezone.now())
    assert values(team.viewer, "inputs-by-release") == {"1": "1/24"}
    assert "Withdrawn" in page_of(browser_of(team.viewer), team.url("overview"))
    assert browser_of(team.lead).post(team.url("audit-release"), {"release": 2}).status_code == 403


def test_with_no_passing_candidate_mistakes_are_not_measured(approved):
    approved.run()
    make_release(approved.lead, "")
    audit_the_releases()
    assert values(approved.viewer, "mistakes-by-release") == {"1": ""}
    assert values(approved.viewer, "inputs-by-release") == {"1": "11/24"}


def test_a_day_that_nobody_looked_at_is_a_gap_and_a_quiet_one_is_not(tickets, days_pass):
    import_tickets(tickets.engineer, range(1, 61))
    take_tallies()
    days_pass(2)
    tickets.approve("visit-1")  # No worker has run since the import.
    take_tallies()
    for days in (3, 1):
        days_pass(days)
        take_tallies()
    tickets.approve("visit-2")
    assert list(values(tickets.viewer, "review-by-day").values())[-8:] == ["0", "", "", "59", "59", "59", "59", "58"]
    client, url = browser_of(tickets.viewer), tickets.url("figure-list") + "?list=review-by-day&part="
    assert_listed(client, f"{url}{timezone.localdate() - timedelta(days=1)}", "59")
    for part in (timezone.localdate() - timedelta(days=5), "2999-01-01", "soon"):
        assert client.get(f"{url}{part}").status_code == 404
    assert tickets.oracle.tallies.count() == 1


def test_a_shelf_of_mixed_ages_is_counted_record_by_record(team, days_pass):
    for key, days in (("a", 40), ("b", 1), ("c", 0)):
        propose(team, key)
        days_pass(days)
    assert values(team.viewer, "review-by-age") == {"today": "1", "week": "1", "month": "0", "older": "8"}


@pytest.mark.parametrize("title", ["=1+1", " @SUM(A1)", "\t-2", "a;=b", '+"a",\r\n=b'])
def test_users_text_never_becomes_a_formula(team, title):
    Oracle.objects.update(title=title)
    rows = table(team.viewer, "/?format=csv")
    assert {row["oracle"].replace("'", "") for row in rows} == {"", title}
    cells = [piece for row in rows for cell in row.values() for piece in re.split("[;\t\n]", cell)]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def test_more_records_findings_and_releases_take_no_more_queries(tickets):
    def queries(visits):
        add_tickets(tickets, visits[:3])
        import_tickets(tickets.engineer, visits[3:])
        tickets.run(code="def decide(visit): return 'free'")
        make_release(tickets.lead, "")
        audit_the_releases()
        client, counts = browser_of(tickets.reviewer), []
        for url in (tickets.url("overview"), "/", tickets.url("figures-csv")):
            client.get(url)
            with CaptureQueriesContext(connection) as captured:
                client.get(url)
            counts.append(len(captured))
            assert not [
                each for each in captured if re.search(r'SUM\(|"standing_text"|_result"."report_text"', each["sql"])
            ]
        return counts

    few = queries(range(1, 6))
    assert queries(range(6, 300)) == few
    assert max(few) <= 40


def test_the_api_gives_the_same_figures_of_the_oracles_that_a_token_may_read(approved):
    other = Team()
    client = token_client(approved.lead)
    own, everything = client.get(approved.url("api-figures")).json(), client.get("/api/v1/figures/").json()
    assert (own["ready"], own["sentence"]) == (False, sentence(approved.lead))
    assert everything["sentence"] == sentence(approved.lead, "/")
    assert own in everything["oracles"] and len(everything["oracles"]) == 2
    as_text = [
        (row["figure"], row["part"], "" if row["value"] is None else str(row["value"])) for row in own["figures"]
    ]
    assert as_text == [(row["figure"], row["part"], row["value"]) for row in table(approved.lead)[1:]]
    assert set(own["figures"][0]) == set(FigureSerializer().fields)
    sent = client.get(approved.url("api-figures-csv"), headers={"Accept": "text/csv"})
    assert sent.content == browser_of(approved.lead).get(approved.url("figures-csv")).content
    Token.objects.update(oracle_ids=[str(other.oracle.pk)])
    for url in ("/api/v1/figures/", "/api/v1/figures.csv"):
        text = page_of(client, url)
        assert (str(other.oracle.pk) in text, str(approved.oracle.pk) in text) == (True, False)


def test_the_demo_leaves_its_second_release_to_a_worker(db):
    seed.demo_visitor()
    execute(Job.objects.get(task=seed.RELEASE_TASK).pk, seed.make_second_release)
    first, second = Oracle.objects.get(slug="screening").releases.order_by("sequence")
    assert [len(release.snapshot.approval_ids) for release in (first, second)] == [2, 7]
    assert first.audits.get().version.candidate.name == "as-written"
