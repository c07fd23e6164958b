import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from oracle_review.accounts.services import revoke_token
from oracle_review.jobs.services import execute
from oracle_review.releases.services import make_release
from oracle_review.runs.services import perform_run
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from tests.support.places import COHORT
from tests.support.team import browser_of, token_client

RESTRICTIVE = (COHORT / "candidates" / "restrictive.py").read_bytes()


def submission(filename="rule.py", function="decide"):
    return {"file": SimpleUploadedFile(filename, RESTRICTIVE), "function": function}


def test_read_records_submit_follow_and_fetch(approved):
    api = token_client(approved.engineer)
    [oracle] = api.get("/api/v1/oracles/").json()["results"]
    base = f"/api/v1/oracles/{oracle['id']}/"
    assert oracle["contract"]["outputs"][0]["name"] == "decision"
    assert api.get(base + "records/?kind=case&state=approved").json()["count"] == 2
    assert api.get(base + "records/diagnosis-alone/").json()["content"]["expect"] == {"decision": "include"}

    started = api.post(base + "candidates/", submission())
    assert (started.status_code, started.json()["status"], started.json()["verdict"]) == (202, "queued", None)
    execute(approved.oracle.runs.get().job_id, perform_run)
    run = api.get(started.headers["Location"]).json()
    assert (run["status"], run["verdict"], run["done"]) == ("done", "fail", run["total"])
    assert run["report"]["candidates"][0]["findings"][0]["actual"] == {"decision": "exclude"}

    make_release(approved.lead, "")
    [release] = api.get(base + "releases/").json()["results"]
    fetched = api.get(release["download"], headers={"Accept": "application/zip"})
    assert read_oracle(Zip(fetched.content))[0].hash == release["hash"] == run["oracle_hash"]


@pytest.mark.parametrize(
    ("role", "data", "status", "message"),
    [
        ("viewer", {}, 403, "Only a lead or engineer"),
        ("engineer", {"filename": "rule.exe"}, 400, "rule.exe: this version runs only"),
        ("engineer", {"function": "a b"}, 400, "not the name of a function"),
        ("engineer", {}, 403, "nothing to check"),
    ],
)
def test_a_submission_that_cannot_run_says_why_and_stores_nothing(team, role, data, status, message):
    response = token_client(getattr(team, role)).post(team.url("api-candidates"), submission(**data))
    assert response.status_code == status
    assert message in response.json()["detail"]
    assert not team.oracle.candidates.exists()


def test_only_a_live_token_opens_the_api_and_it_opens_no_page(team):
    api = token_client(team.reviewer)
    assert browser_of(team.reviewer).get(team.url("api-records")).status_code == 401
    assert api.get(team.url("queue")).headers["Location"].startswith("/account/sign-in/")
    assert api.get(team.url("api-records"), {"state": "aproved"}).status_code == 400
    revoke_token(team.reviewer.user, team.reviewer.user.tokens.get())
    assert api.get(team.url("api-records")).status_code == 401


def test_the_description_is_valid_openapi(db):
    written = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=written)
    assert "/api/v1/oracles/{oracle_id}/candidates/" in written.getvalue()
    assert Client().get("/api/v1/schema/").status_code == 200


def test_the_description_names_each_route_and_field_without_a_sign_in(db, client):
    page = client.get("/api/v1/").content.decode()
    assert all(words in page for words in ("/releases/{sequence}/download/", "oracle_hash", "approved by sample"))
