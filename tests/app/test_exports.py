"""Exports in the browser."""

import csv
import io

import pytest
from django.utils import timezone

from oracle_review.records import gate
from oracle_review.releases.models import Snapshot
from oracle_review.releases.services import make_release
from rules.exchange.export import Export, Subject
from rules.exchange.formats import FORMATS
from rules.oracle.files import Zip
from rules.oracle.opening import read_oracle
from tests.support.exports import unzipped
from tests.support.team import browser_of


@pytest.fixture
def release(approved):
    return make_release(approved.engineer, "For March")


def fetch(team, member, kind, sequence=None, **options):
    url = team.url("export-release", sequence) if sequence else team.url("exports")
    return browser_of(member).get(url, {"format": kind, **options})


@pytest.mark.parametrize("kind", sorted(FORMATS.keys() - {"release", "xlsx"}))
def test_a_download_streams_what_the_command_writes(approved, release, kind):
    response = fetch(approved, approved.viewer, kind, 1)
    assert response.streaming and f"cohort-1-{kind}.zip" in response.headers["Content-Disposition"]
    subject = Subject.of_draft(read_oracle(Zip(bytes(release.content)))[0])
    offline = {name: b"".join(pieces) for name, pieces in Export(subject, FORMATS[kind]).contents.items()}
    served = unzipped(response)
    assert b"release 1 (For March)" in served["README.txt"]
    assert served.keys() == offline.keys()
    assert all(served[name] == offline[name] for name in offline.keys() - {"README.txt", "suite.json", "tests.jsonl"})


def test_the_release_and_the_tables_open_with_the_releases_hash(approved, release):
    for kind in ("release", "csv", "xlsx"):
        oracle, facts = read_oracle(Zip(fetch(approved, approved.engineer, kind, 1).getvalue()))
        assert (oracle.hash, facts is not None) == (release.snapshot.hash, kind == "release")


def test_what_is_approved_now_leaves_out_proposals_and_is_not_signed(team):
    assert fetch(team, team.engineer, "csv").status_code == 403
    team.approve(":contract", "all-evidence")
    response = fetch(team, team.engineer, "csv", bare=1)
    assert response.headers["Content-Disposition"] == 'attachment; filename="cohort-approved.csv"'
    assert [row["id"] for row in csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))] == [
        "all-evidence"
    ]
    assert read_oracle(Zip(fetch(team, team.engineer, "release").getvalue()))[1] is None


def test_a_download_ends_blindness_to_its_own_cases_only_and_the_page_to_none(team):
    team.approve(":contract", "all-evidence")

    def seen():
        return [gate.has_seen(team.second.user, team.record(key)) for key in ("all-evidence", "diagnosis-alone")]

    assert "do not count as blind" in browser_of(team.second).get(team.url("exports")).text
    assert seen() == [False, False]
    fetch(team, team.second, "jsonl")
    assert seen() == [True, False]


def test_a_withdrawn_release_cannot_be_exported(approved, release):
    Snapshot._base_manager.all()._update([(Snapshot._meta.get_field("withdrawn"), None, timezone.now())])
    page = browser_of(approved.lead).get(approved.url("export-release", 1)).text
    assert "is withdrawn" in page and "Download a zip" not in page
    assert {fetch(approved, approved.lead, kind, 1).status_code for kind in FORMATS} == {403}


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"kind": "cvs"}, "is not a format"),
        ({"kind": "release", "bare": 1}, "only as a zip"),
        ({"kind": "csv", "seed": "x"}, "whole number"),
    ],
)
def test_a_bad_request_is_explained_on_the_page(approved, asked, cause):
    response = fetch(approved, approved.engineer, **asked)
    assert response.status_code == 400 and cause in response.text
