import json
import shutil

import pytest

from oracle_review.history.models import Event
from oracle_review.records import services as records
from oracle_review.records.footing import NEEDS_MIGRATION
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.workflows import pushing
from oracle_review.workflows.services import create_oracle
from rules.oracle.opening import open_oracle
from tests.support.api import Api
from tests.support.places import COHORT, ROOT, TICKETS
from tests.support.revising import adopt
from tests.support.shelves import assert_shelves_are_true
from tests.support.team import Team, user

CASE, REASON = "diagnosis-alone", "One kind of evidence is enough"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(COHORT, tmp_path / "cohort")


def change(folder, old, new, name="oracle.yaml"):
    text = (folder / name).read_text()
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1))


def fates(upload):
    assert upload["status"] == "done", upload["error"]
    listed = upload["report"]["listed"].items()
    return {fate: [each["id"] or each["kind"] for each in entries] for fate, entries in listed if entries}


@pytest.mark.parametrize("path", [COHORT, ROOT / "tests/fixtures/every-feature", ROOT / "tests/fixtures/household"])
def test_a_push_fills_an_empty_oracle_with_proposals_and_a_second_changes_nothing(db, path):
    lead, folder = create_oracle(user("lead"), "Another title", alone=True), open_oracle(path)[0]
    api = Api(lead)
    assert list(fates(api.push(path))) == ["new"]
    stored = lead.oracle.records.exclude(kind__in=["contract", "policy"])
    assert dict(stored.filter(approval=None).values_list("key", "pending__revision__digest")) == folder.digests
    before = Event.objects.count()
    again = api.push(path)
    assert (fates(again), Event.objects.count(), again["batch"]) == ({}, before, None)
    assert again["report"]["unchanged"] == len(folder.records) + len(folder.sources) + 1
    assert_shelves_are_true()


def test_an_edited_record_becomes_a_proposed_edit_and_once_approved_gives_the_folders_hash(approved, folder):
    change(folder, REASON, "Any one will do")
    assert fates(Api(approved.engineer).push(folder, note="Plainer.")) == {"edited": [CASE]}
    record = approved.record(CASE)
    assert (record.shown.number, record.pending.revision.number, record.pending.note) == (1, 2, "Plainer.")
    assert Event.objects.latest("pk").entry["actor"] == "engineer (token ci)"
    approved.approve_everything()
    assert make_release(approved.lead, "").snapshot.hash == open_oracle(folder)[0].hash


def test_a_record_that_the_folder_lacks_is_named_and_stays_in_force(approved, folder):
    change(folder, f"id: {CASE}", "id: renamed")
    assert fates(Api(approved.engineer).push(folder)) == {"repeats": ["renamed"], "only_on_server": [CASE]}
    assert (approved.record(CASE).state, approved.pending(CASE)) == ("approved", None)


def test_an_old_folder_undoes_no_correction_or_withdrawal_unless_forced(approved):
    approved.edit(CASE, because="Corrected.")
    records.propose_ending(approved.lead, approved.record("all-evidence"), "withdraw", "It adds nothing.")
    api = Api(approved.engineer)
    assert fates(api.push(COHORT)) == {"behind": [CASE, "all-evidence"]}
    approved.approve_everything()
    assert fates(api.push(COHORT)) == {"behind": [CASE, "all-evidence"]}
    assert fates(api.push(COHORT, force="true")) == {"edited": [CASE, "all-evidence"]}
    assert approved.record(CASE).shown.data["because"] == "Corrected."


def test_a_colleagues_waiting_edit_is_not_replaced(approved, folder):
    approved.edit(CASE, by=approved.lead, because="The lead's words.")
    change(folder, REASON, "Any one will do")
    [left_out] = Api(approved.engineer).push(folder)["report"]["listed"]["left_out"]
    assert "lead's proposal" in left_out["why"] and approved.record(CASE).latest.number == 2


def test_a_record_that_needs_a_changed_contract_goes_in_once_that_is_approved(tickets, tmp_path):
    folder, api = shutil.copytree(TICKETS, tmp_path / "tickets"), Api(tickets.engineer)
    change(folder, "free", "free, half")
    with (folder / "oracle.yaml").open("a") as file:
        file.write("records:\n- {id: second, kind: case, given: {visit: 2}, expect: {price: half}}\n")
    assert fates(api.push(folder)) == {"edited": ["contract"], "left_out": ["second"]}
    assert fates(api.push(folder)) == {"left_out": ["second"]}
    tickets.approve(":contract")
    assert fates(api.push(folder)) == {"new": ["second"]}


def test_a_table_is_one_batch_and_a_changed_row_is_an_edit(tickets, tmp_path, monkeypatch):
    monkeypatch.setattr(pushing, "CHUNK", 4)
    folder, api = shutil.copytree(TICKETS, tmp_path / "tickets"), Api(tickets.engineer)
    change(folder, "sources:", "tables: [visits.csv]\nsources:")
    (folder / "visits.csv").write_text("visit,price\n" + "".join(f"{visit},full\n" for visit in range(1, 11)))
    pushed = api.push(folder)
    assert (pushed["done"], api.get("records/", batch=pushed["batch"])["count"]) == (10, 10)
    change(folder, "\n3,full", "\n3,free", "visits.csv")
    assert [api.push(folder)["report"][fate] for fate in ("edited", "new")] == [1, 0]


def test_another_oracles_folder_is_refused_whole(approved):
    api, before = Api(approved.engineer), Event.objects.count()
    refused = api.push(TICKETS)
    assert (refused["status"], Event.objects.count()) == ("failed", before) and "“cohort”" in refused["error"]


def test_a_reviewer_who_pushes_an_answer_is_no_longer_blind_to_it(team):
    team.approve(":contract")
    Api(team.second).push(COHORT)
    assert not review.answer(team.second, team.pending(CASE), {"decision": "include"}).blind


def test_a_sources_new_text_is_proposed_once_and_an_old_folder_does_not_bring_the_old_back(approved, folder):
    change(folder, "A patient with none", "Anyone may opt out.\n\nA patient with none", "protocol.md")
    api = Api(approved.engineer)
    assert [fates(api.push(folder)) for _ in range(2)] == [{"edited": ["protocol"]}, {}]
    assert [each["current"] for each in api.results("sources/")] == [True, False]
    adopt(approved, approved.pending(":source protocol"))
    assert [fates(api.push(each)) for each in (folder, COHORT)] == [{}, {"behind": ["protocol"]}]


def test_a_successor_and_a_period_are_proposed_once(db, tmp_path):
    def write(**sources):
        head = {"format": 1, "slug": "fees", "sources": sources, "as_of": "day"}
        fields = {"inputs": {"day": {"type": "date"}}, "outputs": {"fee": {"type": "integer"}}}
        (tmp_path / "oracle.yaml").write_text(json.dumps(head | fields))
        return tmp_path

    (tmp_path / "old.md").write_text("The fee is 1.")
    (tmp_path / "new.md").write_text("The fee is 2.")
    old, new = {"file": "old.md", "from": "2010-01-01"}, {"file": "new.md", "from": "2020-01-01", "succeeds": "old"}
    team = Team(write(old="old.md"))
    team.approve(":contract")
    api = Api(team.engineer)
    for sources, first in (({"old": old}, {"edited": ["old"]}), ({"new": new, "old": old}, {"new": ["new"]})):
        assert [fates(api.push(write(**sources))) for _ in range(2)] == [first, {}]
        adopt(team, team.pending(":source old"))
        assert fates(api.push(tmp_path)) == {}
    periods = [{"from": "2010-01-01", "until": "2019-12-31"}, {"from": "2020-01-01", "succeeds": "old"}]
    empty = Api(create_oracle(user("lead"), "Fees", alone=True))
    empty.push(tmp_path)
    assert [[each["period"] for each in one.results("sources/")] for one in (api, empty)] == [periods, periods]


def test_a_contract_that_approved_records_do_not_fit_is_said_to_need_a_migration(approved, folder):
    api = Api(approved.engineer)
    assert not api.push(folder)["report"]["needs_migration"]
    (folder / "oracle.yaml").write_text((COHORT / "oracle.yaml").read_text().replace("medication", "drug"))
    (folder / "protocol.md").write_text((COHORT / "protocol.md").read_text().replace("medication", "drug"))
    assert api.push(folder)["report"]["needs_migration"] and api.get("contract/")["must_wait"] == NEEDS_MIGRATION
