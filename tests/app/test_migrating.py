"""A change of contract, or of a lookup table's row, with records already approved."""

import pytest

from oracle_review.history.services import first_break
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import execute
from oracle_review.records import migrating
from oracle_review.records import services as records
from oracle_review.records.footing import assess
from oracle_review.records.reading import context_of, in_force
from oracle_review.releases.services import make_release
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.web.refusals import Refused
from rules.oracle.changing.migration import Migration
from rules.oracle.contract import read_contract
from tests.support.forms import resubmit
from tests.support.revising import adopt, press, revised, stale
from tests.support.team import browser_of

LOCAL = {"because": "A local rule.", "basis": "local"}
FRAIL = {"name": "frail", "type": "boolean", "may_be_unknown": True}
RENAMED = Migration(choices={"decision": {"include": "eligible"}}, same_meaning=["decision"])
ELIGIBLE = "def decide(diagnosis, medication, lab, exclusion):\n return 'exclude' if exclusion else 'eligible'"


def add_input(team, field):
    contract = team.record(":contract")
    data = contract.shown.data | {"inputs": [*contract.shown.data["inputs"], field]}
    records.propose_contract(team.engineer, read_contract(data), after=contract.latest_id)


def migrate(team, migration):
    records.propose_migration(team.engineer, team.pending(":contract").pk, migration)
    team.approve(":contract")


def add(team, key, **data):
    records.propose_record(team.engineer, LOCAL | {"id": key} | data)
    team.approve(key)


def add_visits(team, *visits):
    for visit in visits:
        add(team, f"visit-{visit}", kind="case", given={"visit": visit}, expect={"price": "full"})


def assert_all_rest_on_the_present(team):
    context = context_of(team.oracle)
    for record in in_force(team.oracle):
        assert assess(context, record.shown) == (record.pending.footing if record.stale else record.footing, ""), (
            record.key
        )
    assert first_break(team.oracle.pk) is None


def test_a_renamed_choice_that_means_the_same_keeps_every_approval_and_its_approver(approved):
    approved.edit_field("decision", choices=["eligible", "exclude"])
    migrate(approved, RENAMED)
    case = approved.record("diagnosis-alone")
    assert [each.data["expect"] for each in case.revisions.order_by("number")] == [
        {"decision": "include"},
        {"decision": "eligible"},
    ]
    assert stale(approved) == set() and approved.run(code=ELIGIBLE).result.verdict == "pass"
    standing = make_release(approved.engineer, "").snapshot.standing
    assert [each.by for each in standing.approvals["diagnosis-alone"]] == ["reviewer"]
    assert "approved as leaving its meaning as it was" in browser_of(approved.lead).get(case.get_absolute_url()).text
    assert_all_rest_on_the_present(approved)


def test_without_that_word_a_renamed_choice_sends_its_records_back_and_they_are_still_checked(approved):
    approved.edit_field("decision", choices=["eligible", "exclude"])
    migrate(approved, Migration(choices=RENAMED.choices))
    assert stale(approved) == {"diagnosis-alone", "all-evidence", "exclusion-overrides", "diagnosis-not-needed"}
    assert approved.run(code=ELIGIBLE).result.verdict == "incomplete"
    assert approved.run(code=ELIGIBLE.replace("'eligible'", "'exclude'")).result.verdict == "fail"
    assert_all_rest_on_the_present(approved)
    approved.approve_everything()
    assert approved.run(code=ELIGIBLE).result.verdict == "pass"


def test_a_new_inputs_value_is_shown_to_each_cases_reviewer_and_whoever_chose_it_cannot_approve(approved):
    add_input(approved, FRAIL)
    records.propose_migration(approved.second, approved.pending(":contract").pk, Migration(filled={"frail": None}))
    said = "Every existing case gets “Frail”: Unknown."
    assert said in browser_of(approved.reviewer).get(approved.url("review", approved.record(":contract").pk)).text
    approved.approve(":contract")
    case = approved.record("all-evidence")
    assert stale(approved) == {"diagnosis-alone", "all-evidence"} and case.shown.data["given"]["frail"] is None
    assert said in browser_of(approved.reviewer).get(approved.url("review", case.pk)).text
    assert "Approved by" not in browser_of(approved.lead).get(case.get_absolute_url()).text
    with pytest.raises(Refused, match="another reviewer"):
        approved.approve("all-evidence", by=approved.second)
    assert_all_rest_on_the_present(approved)


def test_cases_left_without_a_value_are_suspended_whole_and_come_back_once_it_is_given(approved):
    add_input(approved, FRAIL)
    migrate(approved, Migration())
    case = approved.record("all-evidence")
    assert (case.state, case.revisions.count()) == ("suspended", 1)
    suspensions = make_release(approved.engineer, "").snapshot.standing.suspensions
    assert {each.id for each in suspensions} == {"diagnosis-alone", "all-evidence"}
    client, form = browser_of(approved.engineer), approved.url("edit-record", case.pk)
    assert resubmit(client, form).status_code == 422
    assert resubmit(client, form, **{"given-frail": "false"}).status_code == 302
    approved.approve("all-evidence")
    assert approved.record("all-evidence").shown.data["given"] == case.shown.data["given"] | {"frail": False}


def test_a_suspended_case_is_edited_under_the_names_that_its_fields_and_choices_have_now(approved):
    add_input(approved, FRAIL)
    approved.edit_field("decision", choices=["eligible", "exclude"])
    migrate(approved, RENAMED)
    contract = approved.record(":contract")
    inputs = [each | {"name": "test"} if each["name"] == "lab" else each for each in contract.shown.data["inputs"]]
    renamed = read_contract(contract.shown.data | {"inputs": inputs})
    records.propose_contract(approved.engineer, renamed, after=contract.latest_id)
    migrate(approved, Migration(renamed={"lab": "test"}))
    client, form = browser_of(approved.engineer), approved.url("edit-record", approved.record("all-evidence").pk)
    assert resubmit(client, form).status_code == 422
    assert resubmit(client, form, **{"given-frail": "false"}).status_code == 302
    written = approved.pending("all-evidence").revision.data
    assert (written["given"]["test"], written["expect"]) == (True, {"decision": "eligible"})


def test_the_preview_does_not_tell_a_blind_reviewer_which_cases_expect_a_lost_choice(approved):
    approved.edit("all-evidence", because="All three are there.")
    approved.edit_field("decision", choices=["eligible", "exclude"])
    records.propose_migration(approved.engineer, approved.pending(":contract").pk, Migration())
    url = approved.record(":contract").get_absolute_url()
    assert "all-evidence" in browser_of(approved.engineer).get(url).text
    page = browser_of(approved.second).get(url).text
    assert "diagnosis-alone" in page and "all-evidence" not in page
    assert page.count("proposed revision 2 with a migration") == 1


@pytest.mark.parametrize(("refuse", "state"), [(False, "suspended"), (True, "stale")])
def test_a_narrower_range_touches_only_the_cases_beyond_it(tickets, refuse, state):
    add_visits(tickets, 1, 200)
    tickets.edit_field("visit", max=100)
    migrate(tickets, Migration(refuse_outside=refuse, same_meaning=["visit"]))
    assert (tickets.record("visit-1").state, tickets.record("visit-200").state) == ("approved", state)
    assert tickets.record("visit-200").shown.data["expect"] == ("refused" if refuse else {"price": "full"})
    assert_all_rest_on_the_present(tickets)


def test_what_awaits_review_is_migrated_too_and_a_correction_that_fits_survives(tickets):
    add_visits(tickets, 1, 200)
    tickets.edit("visit-1", because="Another reason.")
    tickets.edit("visit-200", given={"visit": 100})
    contract = tickets.record(":contract")
    data = contract.shown.data | {"inputs": [{"name": "nth", "type": "integer", "min": 1, "max": 100}]}
    records.propose_contract(tickets.engineer, read_contract(data), after=contract.latest_id)
    migrate(tickets, Migration(renamed={"visit": "nth"}, same_meaning=["visit"]))
    first, second = tickets.record("visit-1"), tickets.record("visit-200")
    assert (first.state, first.shown.data["given"], first.pending.revision.data["given"]) == (
        "approved",
        *[{"nth": 1}] * 2,
    )
    assert (second.state, second.pending.revision.data["given"]) == ("proposed", {"nth": 100})
    tickets.approve("visit-1", "visit-200")
    assert [each.given for each in thaw(take_snapshot(tickets.oracle)).records] == [{"nth": 1}, {"nth": 100}]


def test_definitions_and_quotes_from_before_a_sources_revision_move_together(approved):
    add(approved, "in", kind="definition", name="admitted", means="decision == 'include'")
    add(approved, "out", kind="definition", name="left_out", means="not admitted")
    add(approved, "rule", kind="assertion", when="exclusion", then="left_out")
    adopt(approved, revised(approved, "whatever the evidence", "whatever the evidence is"))
    reopened = stale(approved)
    approved.edit_field("decision", choices=["eligible", "exclude"])
    migrate(approved, RENAMED)
    assert stale(approved) == reopened and "exclusion-overrides" in reopened
    assert approved.run(code=ELIGIBLE).result.verdict == "incomplete"
    assert_all_rest_on_the_present(approved)


def test_a_migration_stays_with_its_contract_when_a_passage_that_the_contract_quotes_changes(approved):
    quoted = [{"source": "protocol", "quote": "at least one kind of evidence"}]
    approved.edit_field("decision", choices=["eligible", "exclude"], cites=quoted)
    records.propose_migration(approved.engineer, approved.pending(":contract").pk, RENAMED)
    adopt(approved, revised(approved, "one kind of", "one sort of"))
    press(approved.reviewer, approved.url("review", approved.record(":contract").pk), "approve")
    assert approved.pending(":contract") is None
    assert approved.record("all-evidence").shown.data["expect"] == {"decision": "eligible"}
    assert_all_rest_on_the_present(approved)


def test_many_cases_move_on_a_worker_and_nothing_is_judged_by_half_of_them(tickets, monkeypatch):
    monkeypatch.setattr(migrating, "CHUNK", 2)
    add_visits(tickets, 1, 2, 4, 5, 7)
    tickets.edit_field("price", choices=["free", "paid"])
    migrate(tickets, Migration(choices={"price": {"full": "paid"}}, same_meaning=["price"]))
    records.propose_record(
        tickets.engineer, LOCAL | {"id": "term", "kind": "definition", "name": "odd", "means": "visit % 2 == 1"}
    )
    records.propose_record(
        tickets.engineer, LOCAL | {"id": "new", "kind": "case", "given": {"visit": 8}, "expect": {"price": "paid"}}
    )
    for attempt in (lambda: take_snapshot(tickets.oracle), lambda: tickets.approve("new")):
        with pytest.raises(Refused, match="being migrated"):
            attempt()
    Job.objects.filter(task=migrating.MIGRATE_TASK).update(status=Job.Status.FAILED)
    client, page = browser_of(tickets.engineer), tickets.url("migration")
    assert "Go on from where it stopped" in client.get(page).text
    client.post(page, {"resume": ""})
    execute(Job.objects.get(task=migrating.MIGRATE_TASK, status=Job.Status.QUEUED).pk, migrating.migrate_rest)
    tickets.approve("new")
    assert stale(tickets) == set()
    assert [each.expect["price"].values for each in thaw(take_snapshot(tickets.oracle)).records] == [("paid",)] * 6


def test_the_form_answers_nothing_beforehand_and_shows_what_would_happen(approved):
    add_input(approved, FRAIL)
    approved.edit_field("decision", choices=["eligible", "exclude"])
    client, page = browser_of(approved.engineer), approved.url("migration")
    assert resubmit(client, page).status_code == 422
    answers = {"choice-decision-0": "0", "new-frail": "all", "meaning-decision": "same"}
    assert "give the value" in resubmit(client, page, **answers).text
    answers["value-frail"] = "false"
    assert "the choice “include” becomes “eligible”" in resubmit(client, page, **answers, redraw="").text
    assert not hasattr(approved.pending(":contract"), "migrating")
    assert resubmit(client, page, **answers).status_code == 302
    assert approved.pending(":contract").migrating.migration == Migration(
        choices=RENAMED.choices, filled={"frail": False}, same_meaning=["decision"]
    )


def test_an_approval_of_the_bare_contract_does_not_count_for_a_migration_added_later(approved):
    approved.edit_field("lab", label="Laboratory result")
    seen = approved.pending(":contract")
    records.propose_migration(approved.engineer, seen.pk, Migration(same_meaning=["lab"]))
    with pytest.raises(Refused):
        records.propose_migration(approved.engineer, seen.pk, Migration())
    assert approved.pending(":contract") != seen
    approved.approve(":contract")
    assert stale(approved) == set() and approved.record("all-evidence").revisions.count() == 1


def test_updating_one_row_of_a_lookup_table_reopens_only_what_can_look_it_up(tickets):
    add(tickets, "prices", kind="definition", name="prices", table={"1": "full", "2": "full", "3": "free"})
    for key, when in {"first": "visit == 1", "third": "visit == 3", "early": "visit <= 2", "all": "visit <= 3"}.items():
        add(tickets, key, kind="assertion", when=when, then="price == prices[visit]")
    tickets.edit("prices", table={"1": "full", "2": "full", "3": "full"})
    page = browser_of(tickets.lead).get(tickets.record("prices").get_absolute_url()).text
    assert "sends 2 approved records back" in page and "2 approved records can never look up" in page
    tickets.approve("prices")
    assert stale(tickets) == {"third", "all"}
    assert_all_rest_on_the_present(tickets)
