import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from oracle_review.audit.suites import add_report
from oracle_review.questions.services import assign, comment
from oracle_review.records import gate
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.triage import threads
from oracle_review.triage.services import judge
from rules.canonical import sha256
from tests.support.api import Api
from tests.support.imports import import_tickets
from tests.support.places import COHORT
from tests.support.routes import every_route
from tests.support.suite_reports import suite_report
from tests.support.team import token_client

CASE = "diagnosis-alone"


def ids(results):
    return [each["id"] for each in results]


def test_every_route_answers_and_every_list_is_paged(approved):
    approved.run()
    make_release(approved.engineer, "")
    routes = {name: url for name, url in every_route(approved, CASE).items() if name.startswith("api")}
    api, lists = token_client(approved.lead), set()
    for name, url in routes.items():
        response = api.get(url, {"page_size": 1, "against": 1})
        assert response.status_code in ((403,) if name == "api-recording" else (200, 405)), name
        if response.get("Content-Type") == "application/json" and "results" in response.json():
            page = response.json()
            assert (len(page["results"]), bool(page["next"])) == (min(page["count"], 1), page["count"] > 1), name
            lists.add(name)
    assert len(lists) >= 30


def test_following_next_reaches_each_record_once_though_earlier_ones_leave_the_list(tickets):
    import_tickets(tickets.engineer, range(1, 8))
    import_tickets(tickets.lead, range(8, 10))
    api, seen = Api(tickets.engineer), []
    page = api.get("records/", state="awaiting review", page_size=2)
    while True:
        seen += ids(page["results"])
        tickets.approve(seen[-1])
        if not page["next"]:
            break
        page = api.client.get(page["next"]).json()
    assert seen == [f"visit-{visit}" for visit in range(1, 10)]
    assert ids(api.results("records/", page=2, page_size=4)) == seen[4:8]
    assert ids(api.results("records/", batch=tickets.oracle.batches.last().pk)) == seen[7:]
    assert ids(api.results("records/", words="visit-3", after=0)) == ["visit-3"]


def test_a_page_of_records_takes_no_more_queries_for_being_longer(tickets):
    import_tickets(tickets.engineer, range(1, 60))
    api, counts = Api(tickets.reviewer), []
    for size in (1, 2, 50):
        with CaptureQueriesContext(connection) as queries:
            api.get("records/", page_size=size)
        counts.append(len(queries))
    assert counts[1] == counts[2]


@pytest.mark.parametrize("query", [{"after": "-1"}, {"after": "9" * 30}, {"batch": "x"}, {"kind": "cases"}])
def test_a_filter_that_makes_no_sense_is_refused_by_name(team, query):
    assert next(iter(query)) in str(Api(team.viewer).get("records/", 400, **query))


def test_a_records_history_leads_to_its_reviews_and_into_its_source(approved):
    approved.edit(CASE, because="Reworded.")
    review.dissent(approved.reviewer, approved.pending(CASE), "change", "Say which evidence.")
    comment(approved.lead, approved.record(CASE), "Agreed.")
    api = Api(approved.viewer, scopes=[])
    edit, first = api.results(f"records/{CASE}/history/")
    assert (edit["pending"], edit["revision"]["number"], edit["reviews"][0]["reason"]) == (
        True,
        2,
        "Say which evidence.",
    )
    assert (first["in_force"], first["reviews"][0]["verdict"]) == (True, "approved")
    passage = first["revision"]["passages"][0]
    text = api.get(f"sources/{passage['source_id']}/text/", start=passage["start"], end=passage["end"])
    assert text["text"] == passage["quote"] != ""
    assert api.get(f"sources/{passage['source_id']}/download/") == (COHORT / "protocol.md").read_bytes()
    assert CASE in [key for each in api.results(f"sources/{passage['source_id']}/cited/") for key in each["records"]]
    assert api.results(f"records/{CASE}/comments/")[0]["text"] == "Agreed."
    assert api.get(f"records/{CASE}/")["pending"]["content"]["because"] == "Reworded."


def test_a_reviewers_token_is_as_blind_as_its_owner(approved):
    approved.run()
    approved.edit(CASE, expect={"decision": "exclude"})
    api = Api(approved.second)
    record, [finding] = api.get(f"records/{CASE}/"), api.results("findings/", record=CASE)
    assert (record["hidden"], record["pending"], "expect" in record["content"]) == (True, None, False)
    whole = api.get(f"findings/{finding['id']}/")
    assert (whole["hidden"], whole["detail"], whole["revision"], finding["detail"]) == (True, None, None, None)
    for path in (f"records/{CASE}/history/", f"records/{CASE}/comments/", f"findings/{finding['id']}/comments/"):
        assert api.get(path, 403)["detail"] == gate.ANSWER_FIRST
    api.send("PUT", f"records/{CASE}/", {"content": record["content"], "after": 2}, 403)
    assert not gate.has_seen(approved.second.user, approved.record(CASE))


def test_reading_a_colleagues_doubt_through_the_api_ends_blindness(tickets):
    record = propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 3}})
    review.cannot_tell(tickets.reviewer, record.pending, "I would say free, but is it?", [])
    Api(tickets.second).get(f"records/{record.key}/history/")
    assert gate.has_seen(tickets.second.user, record)


def test_an_id_may_end_in_the_name_of_a_route(approved):
    for key in ("a/b", "a/b/history"):
        propose_record(approved.engineer, {"id": key, "kind": "question", "asks": "Why?"})
    api = Api(approved.engineer)
    assert api.get("records/a/b/history/")["id"] == "a/b/history"
    assert api.get("records/a/b/history/history/")["count"] == 1


def test_findings_are_filtered_and_hold_what_a_repair_needs(approved):
    approved.run()
    finding = approved.oracle.findings.get(record__key=CASE)
    judge(approved.lead, finding, finding.digest, "program", "It asks for too much.")
    threads.assign(approved.lead, finding, approved.engineer.user)
    api = Api(approved.engineer)
    assert (
        ids(api.results("findings/", triaged="true")) == ids(api.results("findings/", owner="engineer")) == [finding.pk]
    )
    whole = api.get(f"findings/{finding.pk}/")
    assert (whole["blame"], whole["triage"]["lapsed"]) == ("program", "")
    assert whole["detail"]["expected"] == {"decision": "include"} and whole["revision"]["passages"][0]["quote"]
    approved.run("any_evidence")
    assert api.get("findings/", status="open")["count"] == 0 < api.get("findings/", status="fixed")["count"]
    assert {each["what"] for each in api.results("runs/2/difference/", against=1)} == {"Now passes"}
    assert ids(api.results("runs/1/records/", outcome="failed", kind="case")) == [CASE]
    assert [run["number"] for run in api.results("runs/", verdict="pass", candidate="rule")] == [2]
    assert api.get("runs/1/", report="false")["report"] is None


def test_a_splits_answers_are_kept_from_a_reviewer_who_may_be_asked(approved):
    approved.compare("any_evidence", "includes_without_evidence")
    [[open_to], [hidden]] = (Api(each).results("splits/", triaged="false") for each in (approved.lead, approved.second))
    assert len(open_to["detail"]["answers"]) == 2
    assert (hidden["detail"]["hidden"], hidden["detail"]["answers"]) == (True, {})
    Api(approved.second).get(f"splits/{hidden['id']}/comments/", 403)


def test_a_suite_report_is_kept_from_a_reviewer_while_a_case_awaits_them(approved):
    add_report(approved.engineer, suite_report(approved.oracle.slug))
    approved.edit(CASE, because="Reworded.")
    shown, hidden = (Api(each).get("suites/1/") for each in (approved.viewer, approved.second))
    assert (len(shown["questions"]), hidden["hidden"], hidden["questions"], hidden["mistakes"]) == (1, True, [], [])


def test_questions_are_filtered_by_owner_and_say_what_they_hold_up(approved):
    assign(approved.lead, approved.record("exclusion-not-checked"), approved.reviewer.user, None)
    api = Api(approved.viewer)
    [owned] = api.results("questions/", owner="reviewer", unresolved="true")
    assert (owned["id"], owned["holds_up"]["inputs"]) == ("exclusion-not-checked", "8 of 24 inputs")
    assert api.results("questions/", unresolved="false") == []


def test_the_history_can_be_followed_filtered_and_verified_from_outside(approved):
    api, events, link = Api(approved.viewer), [], ""
    while page := api.results("history/", after=len(events), page_size=7):
        events += page
    for event in events:
        link = sha256(link + sha256(event["salt"] + event["content"]))
        assert event["link"] == link
    assert len(events) == api.get("history/")["count"] > 7
    assert api.results("history/", page=2, page_size=7) == events[7:14]
    [event] = api.results("history/", kind="put in force", subject=CASE)
    assert event["entry"]["actor"] == "reviewer"


def test_a_release_is_exported_and_set_against_the_one_before(approved):
    make_release(approved.lead, "")
    approved.edit(CASE, expect={"decision": {"one_of": ["include", "exclude"]}})
    approved.approve(CASE)
    make_release(approved.lead, "")
    approved.edit(CASE, because="Reworded.")
    api = Api(approved.viewer, [])
    [[change], [hidden]] = (
        each.results("releases/2/changes/", effect="weaker") for each in (api, Api(approved.second))
    )
    assert change["id"] == hidden["id"] == CASE and change["before"] != change["after"]
    assert (hidden["hidden"], hidden["what"], hidden["before"], hidden["after"]) == (True, "", {}, {})
    api.get("releases/1/changes/", 404)
    for query, is_widened in (({"release": 1}, False), ({}, True)):
        exported = api.client.get(api.base + "exports/download/", {"format": "jsonl", "bare": "true"} | query)
        assert (b"one_of" in b"".join(exported.streaming_content)) == is_widened
    assert "format" in api.get("exports/download/", 400, format="pdf")


def test_a_run_gives_its_evidence_and_a_release_can_be_audited(approved):
    approved.run()
    make_release(approved.lead, "")
    api = Api(approved.engineer)
    assert CASE.encode() in api.get("runs/1/evidence/")
    assert api.send("POST", "audits/", {"release": 1}, 202)["release"] == 1
