import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from oracle_review.oracles.models import Oracle
from oracle_review.releases.services import make_release
from oracle_review.workflows import services as workflows
from rules.oracle.files import zipped
from tests.support.forms import FormReader, resubmit
from tests.support.places import COHORT, EVERY_FEATURE, zip_of
from tests.support.team import Team, browser_of, user


def test_editing_any_record_or_the_contract_changes_only_what_was_typed(db):
    team = Team(EVERY_FEATURE)
    client = browser_of(team.engineer)
    for record in team.oracle.records.exclude(kind__in=["contract", "policy"]):
        assert resubmit(client, team.url("edit-record", record.pk), because="Reworded.").status_code == 302, record.key
        assert team.record(record.key).latest.data == record.latest.data | {"because": "Reworded."}
    before = team.record(":contract").latest.data
    assert resubmit(client, team.url("edit-contract"), accepts="").status_code == 302
    assert team.record(":contract").latest.data | {"accepts": before["accepts"]} == before


def test_every_kind_of_record_can_be_reviewed_on_its_page(db):
    team = Team(EVERY_FEATURE)
    client, reviewed = browser_of(team.reviewer), 0
    while (next_up := client.get(team.url("queue"))).status_code == 302:
        resubmit(client, next_up.url, do="look")
        assert resubmit(client, next_up.url, do="approve").status_code == 302
        reviewed += 1
    assert reviewed == team.oracle.records.filter(approval__isnull=False).count() - 1 == 15


def test_whoever_changes_an_expectation_becomes_its_origin(team):
    resubmit(
        browser_of(team.engineer),
        team.url("edit-record", team.record("diagnosis-alone").pk),
        **{"expect-decision": "null"},
    )
    data = team.record("diagnosis-alone").latest.data
    assert (data["expect"], data["origin"]) == ({"decision": None}, {"kind": "person", "name": "engineer"})


@pytest.mark.parametrize(
    ("kind", "typed", "field", "message"),
    [
        ("case", {"given-diagnosis": "true"}, "given-medication", "left out"),
        ("assertion", {"then": "decision == 'exlcude'"}, "then", "did you mean “exclude”"),
        ("assertion", {"then": "lab", "id": "all-evidence"}, "id", "already has the id"),
        ("assertion", {"then": "lab", "cites": "Not in it"}, "cites", "is not in protocol"),
        (
            "assertion",
            {"then": "lab", "cite": json.dumps({"source": "protocol", "start": 0, "end": 6, "quote": "Other"})},
            "cites",
            "not at that place",
        ),
        ("relation", {"then": "decision", "change-lab": "not lab"}, "then", "say which answer is meant"),
        ("definition", {"name": "t", "table": "a: [1"}, "table", "not valid YAML"),
        ("question", {"asks": "Why?", "about": "lab", "covers": "lab"}, "about", "not both"),
    ],
)
def test_an_error_shows_at_its_field_and_nothing_is_lost(team, kind, typed, field, message):
    response = resubmit(browser_of(team.engineer), team.url("new-record", kind), because="Typed with care.", **typed)
    assert response.status_code == 422
    assert message in response.context["form"].errors[field][0]
    assert FormReader(response).data["because"] == "Typed with care."
    assert team.oracle.records.count() == 8


def test_a_review_of_something_that_changed_keeps_what_was_typed(team):
    team.approve(":contract")
    client, url = browser_of(team.reviewer), team.url("review", team.record("exclusion-overrides").pk)
    loaded = FormReader(client.get(url)).data
    team.edit("exclusion-overrides", because="Reworded.")
    response = client.post(url, loaded | {"do": "change", "reason": "Typed with care."})
    assert "was not saved" in response.content.decode()
    again = FormReader(response).data
    assert (again["reason"], again["proposal"]) == ("Typed with care.", [str(team.pending("exclusion-overrides").pk)])


def upload(content):
    return browser_of(user("lead")).post(
        "/oracles/new/", {"team": "alone", "file": SimpleUploadedFile("o.zip", content)}
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"not a zip", "o.zip: this is not a zip file"),
        (zipped({"a.txt": b""}), "holds no oracle.yaml"),
        (
            zipped({"oracle.yaml": (COHORT / "oracle.yaml").read_bytes(), "protocol.md": b"Other."}),
            "oracle.yaml, line 28, record “diagnosis-alone”",
        ),
    ],
    ids=["no zip", "no oracle", "lost quotes"],
)
def test_a_malformed_upload_names_the_place_and_stores_nothing(db, content, message):
    assert message in upload(content).content.decode()
    assert not Oracle.objects.exists()


def test_an_import_that_fails_late_leaves_nothing(db, monkeypatch):
    monkeypatch.setattr(workflows, "import_records", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        upload(zip_of(COHORT.parent, "cohort"))
    assert not Oracle.objects.exists()


def test_a_release_imports_as_proposals(approved):
    assert upload(bytes(make_release(approved.lead, "").content)).status_code == 302
    copy = Oracle.objects.exclude(pk=approved.oracle.pk).get()
    assert {record.state for record in copy.records.exclude(kind="policy")} == {"proposed"}


def test_a_value_both_typed_and_picked_is_never_silently_one_of_them(db):
    team = Team(EVERY_FEATURE)
    response = resubmit(
        browser_of(team.engineer), team.url("edit-record", team.record("not-known").pk), **{"expect-amount": "7"}
    )
    assert "not both" in response.context["form"].errors["expect-amount"][0]


def test_a_contracts_reviewer_sees_what_differs_and_the_names_that_programs_use_for_that(approved):
    approved.edit_field("lab", meaning="Recent.")
    page = browser_of(approved.reviewer).get(approved.url("review", approved.record(":contract").pk)).content.decode()
    assert page.count("Programs call it lab") == page.count("Programs call it") == page.count(">differs<") == 2
    assert page.count("<code>medication</code>") == 2
