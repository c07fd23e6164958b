"""Walking from a run to what it rested on, and its evidence report."""

import re
import shutil
from datetime import date

import pytest
from lxml import html

from oracle_review.audit.services import perform_audit
from oracle_review.candidates.services import submit
from oracle_review.evidence import listing
from oracle_review.evidence.report import evidence_report
from oracle_review.jobs.services import execute
from oracle_review.records import gate
from oracle_review.records.services import propose_ending
from oracle_review.review import services as review
from oracle_review.runs.models import Run
from oracle_review.runs.services import perform_run, start_run
from rules.checking import parts
from rules.oracle.standing import Policy
from tests.app.test_redaction import redacted
from tests.support.imports import answer_and_approve, approve_by_sample, import_tickets
from tests.support.places import COHORT
from tests.support.revising import adopt, passage_url, press, revised
from tests.support.team import Team, browser_of

CASE, REASON = "diagnosis-alone", "One kind of evidence is enough"


def words(content):
    return " ".join(" ".join(html.fromstring(content.decode()).xpath("//main//text()")).split())


def then_page(team, run, key=CASE, by=None):
    response = browser_of(by or team.viewer).get(team.url("record-then", run.number, team.record(key).pk))
    assert response.status_code == 200
    return words(response.content)


def report_of(team, run, by=None):
    return words(evidence_report(by or team.viewer, Run.objects.get(pk=run.pk)).content)


def has(text, *phrases):
    assert [phrase for phrase in phrases if phrase not in text] == [], text


def test_the_run_the_grid_and_a_finding_each_lead_to_the_record_as_it_stood(approved):
    run = approved.run()
    finding = approved.oracle.findings.get(record__key=CASE)
    wanted = approved.url("record-then", run.number, approved.record(CASE).pk)
    for url in (run.get_absolute_url(), approved.url("grid"), approved.url("finding", finding.pk)):
        assert wanted in html.fromstring(browser_of(approved.viewer).get(url).content).xpath("//a/@href")
    text = then_page(approved, run)
    has(text, "✕ Failed", REASON, "No kind needs the support", "protocol, revision 1", "✕ Decision: exclude")
    assert "since" not in text
    has(then_page(approved, run, "diagnosis-not-needed"), "3 pairs (all there are), and failed on 3", "Yes → No")
    has(then_page(approved, run, "all-evidence"), "✓ Passed", "Approved by reviewer.")


def test_later_edits_reviews_and_meanings_stay_off_the_page_and_are_noted(approved):
    run = approved.run()
    approved.edit(CASE, because="A later reason.", expect={"decision": "exclude"})
    has(then_page(approved, run), "A change to it awaits review.")
    approved.approve(CASE, by=approved.second)
    approved.edit_field("lab", label="Blood test")
    approved.approve(":contract")
    text = then_page(approved, run)
    has(
        text,
        "revision 1, in force",
        REASON,
        "Qualifying laboratory result",
        "expected include",
        "revision 2 is now in force",
    )
    has(text, "The contract has changed since", "Its approval has gone stale since")
    assert not re.search("A later reason|Blood test|second", text)
    has(then_page(approved, approved.run()), "stale at the time", "A later reason.", "Blood test", "second approved")


def test_a_dissent_after_the_run_is_not_among_its_reviews(team):
    team.approve(":contract")
    late = team.pending("exclusion-overrides")
    team.approve("exclusion-overrides")
    run = team.run()
    review.dissent(team.second, late, "rejected", "I object, too late.")
    text = then_page(team, run, "exclusion-overrides")
    assert "It has been disputed since." in text and "too late" not in text
    has(then_page(team, team.run(), "exclusion-overrides"), "disputed at the time", "I object, too late.")
    has(then_page(team, run), "was not in force, and had no part in this run")


def test_a_suspended_record_is_still_shown_as_it_was_checked(approved):
    run = approved.run()
    propose_ending(approved.engineer, approved.record(CASE), "suspend", "The committee is thinking.")
    approved.approve(CASE)
    has(then_page(approved, run), "It has been suspended since", REASON, "✕ Failed")
    has(report_of(approved, run), "has changed since", "passed 2 of 4", REASON)
    has(report_of(approved, approved.run()), "Suspended records: 1 diagnosis-alone The committee is thinking.")


def test_each_run_shows_the_revision_of_the_source_that_it_rested_on(approved):
    first = approved.run()
    change = revised(approved, "at least one kind", "one or more kinds", "# Cohort protocol", "# Cohort protocol v2")
    assert "revision 2" not in report_of(approved, approved.run(seed=1))
    adopt(approved, change)
    while_stale = approved.run()
    for key in (CASE, "all-evidence"):
        press(approved.reviewer, passage_url(approved, key), "confirm")
    last, kept = approved.run(), "exclusion-overrides"

    has(
        then_page(approved, first),
        "at least one kind",
        "protocol, revision 1 Replaced by revision 2",
        "corrected since",
    )
    has(then_page(approved, while_stale), "stale at the time", "at least one kind", "protocol, revision 1 Replaced by")
    has(report_of(approved, while_stale), "Stale approvals: 3", "revision 1 (protocol.md), already replaced")
    has(then_page(approved, last), "one or more kinds", "protocol, revision 2", "with all the records of a changed")
    has(then_page(approved, last, kept), "carried over, because its passages are unchanged in revision 2")
    assert "carried over" not in then_page(approved, last) + then_page(approved, first, kept)
    has(
        report_of(approved, last),
        "reviewer 0 1 3 0 0",
        "1 approval, each because its passages are unchanged in revision 2",
    )
    assert "Carried over" not in report_of(approved, first)


def test_a_record_that_goes_on_into_a_successor_shows_both_sources(db, tmp_path):
    folder = shutil.copytree(COHORT, tmp_path / "cohort")
    text = (folder / "oracle.yaml").read_text().replace("exclusion: false}", "exclusion: false, seen: 2020-06-01}")
    (folder / "oracle.yaml").write_text(text.replace("\ninputs:", "\nas_of: seen\ninputs:\n  seen: {type: date}"))
    team = Team(folder)
    team.approve_everything()
    before = team.run()
    adopt(team, revised(team, "at least one kind", "at least two kinds", succeeds_from=date(2021, 1, 1)))
    after = team.run()
    has(then_page(team, before), "Its source protocol has since been succeeded by rule-2021.")
    has(then_page(team, after), "In force until 2020-12-31")
    has(then_page(team, after, "exclusion-overrides"), "protocol, revision 1", "rule-2021, revision 1", "carried over")
    has(report_of(team, after), "(protocol.md), in force until 2020-12-31", "(protocol.md), in force from 2021-01-01")


def test_after_a_redaction_the_pages_say_so_plainly(approved):
    run, record, client = approved.run(), approved.record(CASE), browser_of(approved.lead)
    urls = [approved.url("record-then", run.number, record.pk), approved.url("evidence", run.number)]
    assert all(REASON in client.get(url).text for url in urls)
    redacted(approved, keys=(CASE,))
    for url in (*urls, run.get_absolute_url(), approved.url("download-evidence", run.number)):
        text = client.get(url).text
        assert "has since been redacted" in text and CASE not in text and REASON not in text


def test_a_reviewer_who_has_yet_to_answer_stays_blind(approved):
    run = approved.run()
    approved.edit(CASE, because="Reworded.")
    page, report = then_page(approved, run, by=approved.second), report_of(approved, run, approved.second)
    has(page, "You have yet to answer this case", "Qualifying diagnosis")
    has(report, "leaves out what 1 case expects", "diagnosis-alone case ✕ Failed Left out")
    assert REASON not in page + report and not re.search("include|exclude|No kind needs", page)
    assert not gate.has_seen(approved.second.user, approved.record(CASE))
    assert gate.has_seen(approved.second.user, approved.record("all-evidence"))
    assert REASON in report_of(approved, run, approved.engineer)


def test_the_report_says_what_was_checked_and_who_approved_it_how(team):
    team.approve(":contract", "all-evidence", "exclusion-overrides", "diagnosis-not-needed", "exclusion-not-checked")
    answer_and_approve(team.second, team.record(CASE))
    run = team.run(seed=41)
    text = report_of(team, run)
    has(text, "✕ Fail. Version 1 of rule passed 2 of 4 approved records, and failed 2.", "All 4 2 2 0 13")
    has(text, run.snapshot.hash, run.version.digest, "seed 41", run.result.head["confinement"][1:], "Python 3.")
    has(
        text,
        "A model 4",
        "Stated in the source 4",
        "reviewer 0 3 0 0 0",
        "second 1 0 0 0 0",
        "second (answered blind, 20",
    )
    has(text, "Expects Decision: include Answered Decision: exclude", "protocol: 2. Inclusion")
    has(text, "1 question was open, 1 proposal awaiting review", "when nobody knows whether the exclusion applies")


def test_a_writers_own_approvals_are_flagged_at_the_top(db):
    team = Team(alone=True)
    team.approve(":contract", CASE, by=team.lead)
    has(
        report_of(team, team.run()),
        "1 record had no approval from anyone but the writer",
        "lead 0 0 0 1 0",
        "lead (its own writer",
    )


def test_mistakes_are_unknown_until_this_very_candidate_and_oracle_are_audited(approved):
    run, client = approved.run("any_evidence"), browser_of(approved.engineer)
    url = approved.url("evidence", run.number)
    approved.audit(approved.version("includes_without_evidence"))
    has(
        words(client.get(url).content), "Which mistakes would pass is not known.", "Start that audit", "agree with each"
    )
    assert "Start that audit" not in words(browser_of(approved.viewer).get(url).content)

    client.post(approved.url("audit-run", run.number))
    has(words(client.get(url).content), "This is not known.", "Audit 2 is under way.")
    audit = approved.oracle.audits.get(number=2)
    execute(audit.job_id, perform_audit)
    passing = [each["description"][1:] for each in audit.result.report["mistakes"] if each["status"] == "passes"]
    has(report_of(approved, run), "1 planted mistake would pass.", *passing)
    blind = report_of(approved, run, approved.second)
    has(blind, "1 of those that would pass is not listed")
    assert passing and not any(each in blind for each in passing)

    approved.edit(CASE, because="Reworded.")
    approved.approve(CASE)
    has(report_of(approved, approved.run("any_evidence")), "This is not known.", "Not known, since this oracle was not")
    assert client.post(approved.url("audit-run", run.number)).status_code == 403


def test_the_download_is_one_file_in_which_users_text_stays_text(approved):
    hostile = '</style><script src="//x.example/a.js"></script><img src=x>'
    approved.edit(CASE, because=hostile, origin={"kind": "candidate", "name": hostile})
    approved.approve(CASE)
    run = approved.run(code=f"def decide(given): raise KeyError({hostile!r})")
    response = browser_of(approved.engineer).get(approved.url("download-evidence", run.number))
    assert response["Content-Disposition"] == 'attachment; filename="cohort-run-1-evidence.html"'
    page = html.fromstring(response.content)
    assert not page.xpath("//script | //form | //*[@src]") and not re.search(
        r"url\(|@import", page.find(".//style").text
    )
    assert set(page.xpath("//@href")) <= {"data:,", *(f"#{name}" for name in page.xpath("//@id"))}
    has(words(response.content), hostile, "Answered Crashed", "1 expectation first came from a candidate’s own output")


def test_a_long_report_lists_the_failures_and_counts_the_rest(tickets, monkeypatch):
    monkeypatch.setattr(listing, "MOST_LISTED", 5)
    monkeypatch.setattr(parts, "CASES_IN_A_PART", 25)
    review.change_policy(tickets.lead, Policy(sample=10), "There are many.")
    tickets.approve(":policy")
    batch = import_tickets(tickets.engineer, range(1, 61))
    approve_by_sample(tickets.reviewer, batch)
    code = b"def price(visit): return 'free' if visit % 3 == 0 and visit < 40 else 'full'"
    run = start_run(tickets.engineer, submit(tickets.engineer, "rule.py", code, "price", "rule"))
    execute(run.job_id, perform_run)
    text = report_of(tickets, run)
    assert run.chunks.count() == 3 and text.count("✕ Failed") == 5
    has(text, "Cases 60 53 7 0 60", "lists 5 of 60 records", "Not listed: 2 failed; 53 passed.", "visit-54")
    has(text, "reviewer 10 0 0 0 50", "50 cases were approved only by a sample of 10", "with 95% confidence")


@pytest.mark.parametrize(
    ("code", "phrase"), [("import nowhere", "could not be loaded"), (None, "This run has not finished yet.")]
)
def test_a_run_that_checked_nothing_says_so(approved, code, phrase):
    run = approved.run(code=code) if code else approved.start()
    has(words(browser_of(approved.viewer).get(approved.url("evidence", run.number)).content), phrase)
    has(then_page(approved, run), REASON)
