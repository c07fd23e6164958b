"""A revision that corrects a source."""

import pytest

from oracle_review.audit import marks
from oracle_review.history.services import first_break
from oracle_review.records import adopting
from oracle_review.records import services as records
from oracle_review.records.importing import import_records
from oracle_review.records.reading import context_of, contract_in
from oracle_review.releases.snapshots import edition, take_snapshot, thaw
from oracle_review.review import services as review
from oracle_review.review.deciding import approvals_of
from oracle_review.review.undoing import undo
from oracle_review.revisions import confirming
from oracle_review.revisions.impact import impact_of
from oracle_review.revisions.standing import stale_through_sources
from oracle_review.sources.services import sources_of
from oracle_review.web.refusals import Refused
from rules.audit.sentences import sentences
from rules.documents.passages import Passage
from rules.errors import InputError
from rules.oracle.changing.migration import Migration
from rules.oracle.contract import read_contract
from rules.oracle.standing import Policy
from tests.support.imports import approve_by_sample, import_tickets, ticket_cases
from tests.support.revising import adopt, fields_of, passage_url, press, revised, stale, work
from tests.support.team import browser_of

SUPPORT = ("No kind needs the support of another.", "No kind needs the support of any other.")
INCLUSION = {"diagnosis-alone", "diagnosis-not-needed", "all-evidence"}
EXCEPTION = ("## 3. Exclusion", "A child is included only with a diagnosis.\n\n## 3. Exclusion")
THIRD = ("Every third visit is free.", "Every third visit is free of charge.")


def test_the_impact_is_shown_and_nothing_changes_until_a_reviewer_signs_off_the_new_text(approved):
    before, change = edition(approved.oracle), revised(approved, *SUPPORT, *EXCEPTION)
    assert {row.state: (row.passages, row.sides[0][1]) for row in impact_of(change).rows} == {
        "unchanged": (3, 3),
        "context": (1, 1),
        "changed": (1, 2),
        "ambiguous": (0, 0),
        "gone": (0, 0),
    }
    url = approved.url("source-change", change.pk)
    page = browser_of(approved.reviewer).get(approved.url("queue"), follow=True).text
    assert "3 approvals would go stale" in page and "A child is included only with a diagnosis." in page
    assert "<del>another</del>" in page and "<ins>any other</ins>" in page
    listed = browser_of(approved.viewer).get(f"{url}records/?side=approved&state=changed").text
    assert "diagnosis-not-needed" in listed and "all-evidence" not in listed
    assert "sign it off" in press(approved.reviewer, url, "approve").text
    with pytest.raises(Refused, match="Only a reviewer"):
        review.approve(approved.lead, change, signed_off=True)
    assert (edition(approved.oracle), sources_of(approved.oracle)["protocol"].number) == (before, 1)
    press(approved.reviewer, url, "approve", signed_off="on")
    assert stale(approved) == INCLUSION
    assert [(cause.count, cause.words) for cause in stale_through_sources(approved.oracle)] == [
        (3, "predate revision 2 of protocol")
    ]
    kept = browser_of(approved.viewer).get(approved.record("exclusion-overrides").get_absolute_url()).text
    assert "its passages are unchanged in revision 2 of protocol" in kept and "revision 1 of protocol" in kept
    old, new = (
        browser_of(approved.viewer).get(each.get_absolute_url()).text
        for each in approved.oracle.source_revisions.order_by("pk")
    )
    assert "has been replaced" in old and SUPPORT[0] in old and "exclusion-overrides" in new


def test_stale_records_are_still_checked_by_their_old_words_until_they_are_confirmed(approved):
    adopt(approved, revised(approved, *SUPPORT))
    failing = approved.run("restrictive")
    assert (failing.verdict, approved.run("any_evidence").verdict) == ("fail", "incomplete")
    assert set(thaw(failing.snapshot).sources) == {"protocol", "[revision 1] protocol"}
    finding = approved.oracle.findings.get(record__key="diagnosis-alone")
    assert SUPPORT[0] in browser_of(approved.viewer).get(approved.url("finding", finding.pk)).text
    audit = approved.audit()
    assert browser_of(approved.lead).get(approved.url("audit", audit.number)).status_code == 200
    assert (
        "2 approved under the new words"
        in press(approved.reviewer, passage_url(approved, "diagnosis-alone"), "confirm").text
    )
    assert approved.record("diagnosis-alone").shown.data["cites"] == [{"source": "protocol", "quote": SUPPORT[1]}]
    assert stale(approved) == {"all-evidence"}
    press(approved.reviewer, approved.url("review", approved.record("all-evidence").pk), "approve")
    passing = approved.run("any_evidence")
    assert (passing.verdict, list(thaw(passing.snapshot).sources)) == ("pass", ["protocol"])
    assert first_break(approved.oracle.pk) is None


def test_an_unchanged_passage_keeps_its_place_when_its_words_come_to_stand_twice(approved):
    twin = "\n\n## 4. Staff\n\nA member of staff is never included, whatever the evidence.\n"
    adopt(approved, revised(approved, "whatever the evidence.\n", "whatever the evidence." + twin))
    approved.edit("exclusion-overrides", because="Nothing outranks it.")
    approved.edit_field("decision", label="The decision")
    assert stale(approved) == set()
    oracle = thaw(approved.run("any_evidence").snapshot)
    [record] = [each for each in oracle.records if each.id == "exclusion-overrides"]
    assert oracle.quoted_passages(record)[0]["section"].endswith("Exclusion")


def test_a_near_match_moves_a_quote_only_for_someone_who_was_shown_it(approved):
    adopt(approved, revised(approved, *SUPPORT))
    with pytest.raises(Refused, match="changed while you were looking"):
        review.approve(approved.reviewer, approved.pending("diagnosis-not-needed"))
    url, client = passage_url(approved, "diagnosis-alone"), browser_of(approved.reviewer)
    sent = fields_of(client.get(url).text) | {"do": "confirm"}
    browser_of(approved.engineer).post(url.replace("/?", "/choose/?"), {"cites": "A patient with none of the three"})
    assert client.post(url, sent).status_code == 422
    assert stale(approved) == INCLUSION


def test_going_back_to_the_old_words_approves_nothing(approved):
    adopt(approved, revised(approved, *SUPPORT))
    adopt(approved, revised(approved, *reversed(SUPPORT)))
    assert stale(approved) == INCLUSION
    press(approved.reviewer, passage_url(approved, "diagnosis-alone"), "confirm")
    assert stale(approved) == {"all-evidence"}


def test_a_passage_that_is_gone_waits_for_a_person_to_choose_another(approved):
    old = "A patient to whom the exclusion applies is never included, whatever the evidence."
    adopt(approved, revised(approved, old, "Refuse entry in every such event."))
    url = passage_url(approved, "exclusion-overrides")
    assert "Choose one first" in press(approved.reviewer, url, "confirm").text
    choosing = url.replace("/?", "/choose/?")
    assert browser_of(approved.reviewer).post(choosing, {"cites": "No such words"}).status_code == 422
    browser_of(approved.reviewer).post(choosing, {"cites": "Refuse entry in every such event."})
    assert "exclusion-overrides" in stale(approved)
    press(approved.reviewer, url, "confirm")
    assert approved.record("exclusion-overrides").shown.data["cites"][0]["quote"] == "Refuse entry in every such event."
    assert stale(approved) == {"exclusion-not-checked"}


def test_confirming_together_respects_independence_blindness_disputes_and_the_number_of_approvals(team):
    review.change_policy(team.lead, Policy(approvals=2))
    for key in team.oracle.records.filter(pending__isnull=False).order_by("pk").values_list("key", flat=True):
        team.approve(key)
        team.approve(key, by=team.second)
    rule = team.record("exclusion-overrides").shown.data | {"cites": [{"source": "protocol", "quote": SUPPORT[0]}]}
    for key in ("theirs", "faulted"):
        records.propose_record(team.third if key == "theirs" else team.engineer, rule | {"id": key})
        team.approve(key)
        team.approve(key, by=team.second)
    adopt(team, revised(team, *SUPPORT), team.reviewer, team.second)
    review.dissent(team.second, team.pending("faulted"), "change", "It no longer holds.")
    url = passage_url(team, "theirs")
    page = press(team.third, url, "confirm").text
    assert "diagnosis-alone" not in page
    for outcome in ("waiting", "own", "hidden", "disputed"):
        assert f"1 {confirming.OUTCOMES[outcome]}" in page
    press(team.third, url, "look")
    press(team.third, url, "confirm")
    press(team.third, url, "confirm")
    assert stale(team) == INCLUSION | {"theirs", "faulted"}
    press(team.reviewer, url, "confirm")
    assert stale(team) == {"all-evidence", "theirs", "faulted"}
    assert {each.reviewer.username for each in approvals_of(team.record("diagnosis-alone").approval)} == {
        "third",
        "reviewer",
    }


def test_confirming_a_passage_does_not_approve_what_is_stale_for_another_reason_or_was_never_approved(approved):
    take_snapshot(approved.oracle)  # So that an approval which is undone stays in force, as stale.
    undo(approved.reviewer, approvals_of(approved.record("diagnosis-not-needed").approval)[0])
    approved.edit_field("exclusion", meaning="Something else.")
    rule = approved.record("exclusion-overrides").shown.data | {"cites": [{"source": "protocol", "quote": SUPPORT[0]}]}
    records.propose_record(approved.engineer, rule | {"id": "proposed"})
    adopt(approved, revised(approved, *SUPPORT))
    url = passage_url(approved, "diagnosis-alone")
    assert f"1 {confirming.OUTCOMES['stale']}" in press(approved.second, url, "confirm").text
    approved.approve(":contract")
    page = press(approved.reviewer, url, "confirm").text
    assert f"2 {confirming.OUTCOMES['stale']}" in page and stale(approved) >= INCLUSION
    proposed = approved.record("proposed")
    assert (proposed.state, proposed.latest.data["cites"][0]["quote"]) == ("proposed", SUPPORT[1])


def test_moving_a_quote_of_the_contract_or_of_a_definition_leaves_the_records_that_use_it_approved(team):
    cites = [{"source": "protocol", "quote": "A patient with none of the three is not included."}]
    team.edit_field("diagnosis", cites=cites)
    term = {
        "id": "term",
        "kind": "definition",
        "name": "barred",
        "means": "exclusion",
        "because": "So.",
        "cites": cites,
    }
    records.propose_record(team.engineer, term)
    team.edit("exclusion-overrides", when="barred")
    team.approve_everything()
    adopt(team, revised(team, "none of the three is not", "none of these three is not"))
    assert stale(team) == {":contract", "term"}
    assert set(take_snapshot(team.oracle).standing.stale) == {"the contract", "term"}
    press(team.reviewer, passage_url(team, "term"), "confirm")
    assert stale(team) == set()
    assert team.run("any_evidence").verdict == "pass"
    data = contract_in(team.record(":contract").latest).to_data()
    assert "these three" in data["inputs"][0]["cites"][0]["quote"]
    data["outputs"].append({"name": "remark", "type": "text", "optional": True})
    records.propose_contract(team.engineer, read_contract(data), after=team.record(":contract").latest_id)
    team.approve(":contract")
    assert stale(team) == set()


def test_a_correction_is_offered_the_successor_and_no_record_can_cite_a_replaced_revision(approved):
    adopt(approved, revised(approved, *SUPPORT))
    form = browser_of(approved.engineer).get(approved.url("edit-record", approved.record("diagnosis-alone").pk)).text
    assert "Its likely successor is cited below" in form and f"<q>{SUPPORT[1]}</q>" in form
    with pytest.raises(InputError, match="has been replaced"):
        approved.edit(
            "diagnosis-alone", cites=[{"source": "[revision 1] protocol", "quote": SUPPORT[0]}], because="So."
        )
    approved.edit("diagnosis-alone", cites=[{"source": "protocol", "quote": SUPPORT[1]}], because="One is enough.")
    assert "2 approved under" not in press(approved.reviewer, passage_url(approved, "diagnosis-alone"), "confirm").text
    approved.approve("diagnosis-alone")
    assert stale(approved) == {"all-evidence"}


def test_many_cases_are_marked_by_a_worker_and_count_as_stale_before_it_starts(tickets, monkeypatch):
    for module in (adopting, confirming):
        monkeypatch.setattr(module, "CHUNK", 7)
    review.change_policy(tickets.lead, Policy(sample=10))
    tickets.approve(":policy")
    approve_by_sample(tickets.reviewer, import_tickets(tickets.engineer, range(1, 31)))
    change = revised(tickets, *THIRD)
    review.approve(tickets.reviewer, change, signed_off=True)
    assert (len(stale(tickets)), len(take_snapshot(tickets.oracle).standing.stale)) == (7, 30)
    assert "being marked" in browser_of(tickets.viewer).get(tickets.url("source-change", change.pk)).text
    work()
    url = passage_url(tickets, tickets.oracle.records.filter(kind="case").first().key)
    press(tickets.reviewer, url, "look")
    press(tickets.reviewer, url, "confirm")
    standing = take_snapshot(tickets.oracle).standing
    assert (standing.stale, list(standing.samples.values())) == ((), [20])


def test_an_upload_that_cannot_be_a_revision_is_refused_with_the_reason(approved):
    source = sources_of(approved.oracle)["protocol"]
    client, url = browser_of(approved.engineer), approved.url("revise-source", source.pk)
    for sent, reason in [
        ({"how": "corrects", "text": bytes(source.original).decode()}, "the very text"),
        ({"how": "succeeds", "text": "New."}, "give the day"),
        ({"how": "corrects", "text": "New.", "start": "2021-01-01"}, "keeps the name and period"),
        ({"how": "succeeds", "text": "New.", "start": "2021-01-01"}, "name its as-of input"),
    ]:
        response = client.post(url, sent)
        assert response.status_code == 422 and reason in response.text.split("<form")[-1].lower()
    assert approved.oracle.source_revisions.count() == 1
    assert client.post(url, {"how": "corrects", "text": "New."}).status_code == 302
    assert "already awaits review" in client.post(url, {"how": "corrects", "text": "Newer."}).text


def test_a_mark_of_no_requirement_goes_with_its_sentence_only_where_that_is_unchanged(approved):
    old = sources_of(approved.oracle)["protocol"]
    marks.mark(approved.reviewer, old, list(sentences(old.document)))
    adopt(approved, revised(approved, *SUPPORT, "## 1. Evidence", "A preface.\n\n## 1. Evidence"))
    new = sources_of(approved.oracle)["protocol"]
    kept = [new.document.text[start:end] for start, end in marks.marks_on(new)]
    assert "A patient with none of the three is not included." in kept and not {SUPPORT[1], "A preface."} & set(kept)
    frozen = thaw(take_snapshot(approved.oracle)).sources
    assert Passage(old.former_name, 0, len(old.document.text)) in marks.no_requirement(approved.oracle, frozen)


def test_an_import_stops_where_a_revision_is_adopted_under_it(tickets):
    rulebook, cases = context_of(tickets.oracle).rulebook, ticket_cases(tickets.oracle, [1])
    adopt(tickets, revised(tickets, "Every third visit", "Each third visit"))
    with pytest.raises(Refused, match="changed during the import"):
        import_records(tickets.engineer, rulebook, cases, "visits.csv")


def test_confirming_a_passage_does_not_approve_what_a_migration_sent_back(approved):
    approved.edit_field("decision", choices=["eligible", "exclude"])
    renamed = Migration(choices={"decision": {"include": "eligible"}})
    records.propose_migration(approved.engineer, approved.pending(":contract").pk, renamed)
    approved.approve(":contract")
    adopt(approved, revised(approved, *SUPPORT))
    page = press(approved.reviewer, passage_url(approved, "diagnosis-alone"), "confirm").text
    assert f"2 {confirming.OUTCOMES['stale']}" in page and stale(approved) >= INCLUSION


def test_a_second_correction_points_to_what_the_first_left_stale(approved):
    first = adopt(approved, revised(approved, "one kind of", "two kinds of"))
    second = adopt(approved, revised(approved, "two kinds of", "three kinds of"))
    client, url = browser_of(approved.reviewer), approved.url("source-change", second.pk)
    assert approved.url("source-change", first.pk) in client.get(url).text
    for key in ("all-evidence", "diagnosis-alone"):
        press(approved.reviewer, passage_url(approved, key), "confirm")
    assert stale(approved) == set() and "still stale" not in client.get(url).text
