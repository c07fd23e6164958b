import pytest

from oracle_review.workflows.services import create_oracle
from oracle_review.workflows.upload_jobs import perform_import
from rules.canonical import sha256
from tests.support.api import Api
from tests.support.places import COHORT
from tests.support.revising import adopt
from tests.support.suite_reports import suite_report
from tests.support.team import user

CASE = "diagnosis-alone"
GIVEN = {"diagnosis": False, "medication": False, "lab": False, "exclusion": False}
NEW = {"kind": "case", "given": GIVEN, "expect": {"decision": "exclude"}, "because": "So.", "basis": "local"}


def test_a_record_is_proposed_edited_and_retracted_and_is_never_in_force(approved):
    api = Api(approved.engineer)
    made = api.send("POST", "records/", {"content": NEW, "note": "From the logs."}, 201)
    assert (made["state"], made["pending"]["note"]) == ("proposed", "From the logs.")
    assert made["content"]["origin"] == {"kind": "import", "name": "engineer (token ci)"}
    path, edit = f"records/{made['id']}/", {"content": made["content"] | {"because": "Thus."}, "after": 1}
    assert api.send("PUT", path, edit)["latest_revision"] == 2
    assert "latest revision is 2" in api.send("PUT", path, edit, 403)["detail"]
    assert api.send("POST", path + "retract/")["state"] == "retracted"


def test_an_edit_leaves_what_is_in_force_and_takes_the_origin_only_with_the_answer(approved):
    api = Api(approved.engineer)
    content = api.get(f"records/{CASE}/")["content"]
    for after, change, kind in ((1, {"because": "So."}, "model"), (2, {"expect": {"decision": "exclude"}}, "import")):
        edited = api.send("PUT", f"records/{CASE}/", {"content": content | change, "after": after})
        assert (edited["content"], edited["pending"]["content"]["origin"]["kind"]) == (content, kind)
    assert "cannot change" in api.send("PUT", f"records/{CASE}/", {"content": {"id": "b"}, "after": 3}, 400)["detail"]


@pytest.mark.parametrize("action", ["suspend", "withdraw"])
def test_an_ending_is_only_a_proposal(approved, action):
    api = Api(approved.engineer)
    assert "note" in api.send("POST", f"records/{CASE}/{action}/", {}, 400)
    ended = api.send("POST", f"records/{CASE}/{action}/", {"note": "It is in doubt."})
    assert (ended["in_force"], ended["pending"]["action"]) == (True, action)


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"content": NEW | {"expect": {"decision": "exlcude"}}}, 400, "did you mean “exclude”"),
        ({"content": NEW | {"kind": "contract"}}, 400, "kind: "),
        ({"content": NEW, "notes": "x"}, 400, "did you mean “note”"),
        ({"content": NEW | {"because": "a\x00b"}}, 400, "U+0000"),
        ({"content": {"\ud800": 1}}, 400, "U+D800"),
        ('{"content": {}, "content": {}}', 400, "repeated"),
        ('{"content": ' + "[" * 100 + "]" * 100 + "}", 400, "limit of 60"),
        ("[]", 400, "Expected a dictionary"),
        (" " * 3_000_000, 413, "at most"),
    ],
    ids=range(9),
)
def test_a_bad_record_is_refused_with_its_cause_and_leaves_nothing(team, body, status, message):
    before = team.oracle.records.count()
    assert message in str(Api(team.engineer).send("POST", "records/", body, status))
    assert team.oracle.records.count() == before


def test_an_oracle_is_written_from_nothing_and_its_decimals_stay_exact(db):
    api = Api(create_oracle(user("lead"), "Fares", alone=True))
    api.get("contract/", 404)
    assert api.upload("sources/", "Fare rules.md", b"A ride costs a tenth.", 201)["name"] == "fare-rules"
    contract = {"inputs": {"rides": {"type": "integer"}}, "outputs": {"fare": {"type": "number"}}}
    assert api.send("PUT", "contract/", {"content": contract})["state"] == "proposed"
    api.send("PUT", "contract/", {"content": contract | {"accepts": "rides > 0"}}, 403)
    api.send("PUT", "contract/", {"content": contract | {"accepts": "rides > 0"}, "after": 1})
    body = '{"content": {"kind": "case", "given": {"rides": 1}, "expect": {"fare": 0.10000000000000000001}}}'
    for encoding in ("utf-8-sig", "utf-16"):
        made = api.send("POST", "records/", body.encode(encoding), 201)
        assert made["content"]["expect"] == {"fare": "0.10000000000000000001"}


def test_an_answer_to_a_question_waits_for_review(approved):
    api, path = Api(approved.engineer), "questions/exclusion-not-checked/answer/"
    assert "did you mean" in api.send("POST", path, {"note": "So.", "field": "labs", "meaning": "x"}, 400)["detail"]
    api.send("POST", path, {"note": "So.", "records": ["absent"]}, 400)
    api.send("POST", f"questions/{CASE}/answer/", {"note": "So.", "unspecified": True}, 403)
    answered = api.send("POST", path, {"note": "The panel left it open.", "unspecified": True})
    assert (answered["in_force"], answered["pending"]["action"]) == (True, "answer")
    assert api.get("records/", kind="unspecified", state="awaiting review")["count"] == 1


def test_a_spreadsheet_is_previewed_remapped_and_imported(tickets):
    api = Api(tickets.engineer)
    upload = api.upload("imports/", "visits.csv", b"Nr,price\n1,full\n3,free\n4,fulll\n")
    path, choices = f"imports/{upload['id']}/", upload["choices"]
    api.send("POST", path + "start/", {}, 403)
    choices["columns"]["Nr"]["holds"] = "field:visit"
    report = api.send("POST", path + "preview/", choices, 202)["report"]
    assert (report["new"], report["bad_rows"]) == (2, 1) and b"fulll" in api.get(path + "problems/")
    grounds = {"because": "Every third.", "cites": [{"source": "rules", "quote": "Every third visit"}]}
    assert "leave_out" in api.send("POST", path + "start/", grounds, 400)["detail"]
    api.send("POST", path + "start/", {"leave_out": True, "cites": [{"source": "rules", "quote": "Absent"}]}, 400)
    assert api.send("POST", path + "start/", grounds | {"leave_out": True}, 202)["status"] == "queued"
    done = api.work_on(upload, perform_import)
    assert (done["stage"], done["done"], done["report"]["new"]) == ("done", 2, 2)
    assert [each["state"] for each in api.results("records/", batch=done["batch"])] == ["proposed"] * 2
    Api(tickets.lead).get(path, 404)
    api.send("DELETE", path, status=204)
    assert api.results("imports/") == []


def test_a_stored_candidate_runs_again_and_has_mistakes_named_for_it(approved):
    approved.run()
    api = Api(approved.engineer)
    [candidate] = api.results("candidates/", name="rule")
    path, cites = f"candidates/{candidate['id']}/", approved.record(CASE).shown.data["cites"]
    assert api.send("POST", "runs/", {"candidate": "rule@1", "seed": 7}, 202)["number"] == 2
    assert sha256(api.get(path + "versions/1/download/")) == api.results(path + "versions/")[0]["hash"]
    mistake = {"description": "no exclusion", "cites": cites, "old": " and not exclusion"}
    api.send("POST", path + "mistakes/", mistake | {"old": "absent"}, 400)
    api.send("DELETE", f"{path}mistakes/{api.send('POST', path + 'mistakes/', mistake, 201)['id']}/", status=204)
    assert api.results(path + "mistakes/") == []
    Api(approved.engineer, ["propose"]).get(path + "versions/1/download/", 403)


def test_a_failing_test_of_an_uploaded_report_becomes_a_proposed_question(approved):
    api = Api(approved.engineer)
    api.upload("suites/", "report.json", suite_report(approved.oracle.slug), 201)
    [question] = api.get("suites/1/")["questions"]
    assert api.send("POST", "suites/1/questions/", {"id": question["id"]}, 201)["state"] == "proposed"


def test_a_sources_revision_is_proposed_and_its_impact_is_read_before_anything_changes(approved):
    api = Api(approved.engineer)
    [source], [passage] = api.results("sources/"), api.results(f"records/{CASE}/history/")[0]["revision"]["passages"]
    text = (COHORT / "protocol.md").read_text() + "\nA patient may opt out.\n"
    revised = text.replace(passage["quote"], passage["quote"].replace(" ", " really ", 1)).encode()
    change = api.upload(f"sources/{source['id']}/revise/", "protocol.md", revised, 201)
    assert change["state"] == "pending" and "A patient may opt out." in [each["quote"] for each in change["added"]]
    path = f"source-changes/{change['id']}/"
    affected = {each["id"]: each["passage"] for each in api.results(path + "records/", state="changed")}
    assert affected[CASE] == {"approved": "changed"} and len(affected) == change["impact"]["changed"]["approved"]
    assert api.get(f"records/{CASE}/")["state"] == "approved"
    move = api.results(path + "passages/", state="changed")[0]
    choice = {"start": move["before"]["start"], "end": move["before"]["end"], "new_start": 0, "new_end": 20}
    api.send("POST", path + "passages/", choice, 403)
    assert api.send("POST", path + "retract/")["state"] == "dropped"
    again = api.upload(f"sources/{source['id']}/revise/", "protocol.md", revised, 201)
    path = f"source-changes/{again['id']}/"
    adopt(approved, approved.pending(":source protocol"))
    api.send("POST", path + "passages/", choice | {"new_end": 10**9}, 400)
    api.send("POST", path + "passages/", choice, 204)
    assert api.results(path + "passages/", state="changed")[0]["after"]["start"] == 0
