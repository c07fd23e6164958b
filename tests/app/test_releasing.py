"""Signing: what blocks it, what it would change, and the key."""

import shlex

import pytest

from oracle_review.cli.main import main
from oracle_review.records import adopting, gate
from oracle_review.records.services import propose_ending, propose_record
from oracle_review.releases.services import commands, make_release
from oracle_review.review.services import approve
from oracle_review.web.refusals import Refused
from rules.oracle.files import Zip
from rules.oracle.opening import Pin, read_oracle
from tests.support.places import COHORT
from tests.support.revising import adopt, revised
from tests.support.team import browser_of


def opened(release):
    return read_oracle(Zip(bytes(release.content)))


def meets(release, pinned):
    return not any(Pin("", pinned.key, str(pinned.oracle_id), 1).mismatches(*opened(release)))


def test_a_pin_follows_a_rotation_but_not_a_leak(approved, capsys, tmp_path, monkeypatch):
    def after(*arguments):
        assert main(["rotate-key", *arguments]) == 0
        release = make_release(approved.lead, "")
        assert release.key in capsys.readouterr().out
        return release

    first = make_release(approved.lead, "")
    second, third = after(), after()
    assert [meets(each, first) for each in (first, second, third)] == [True] * 3
    assert not meets(first, second)
    fourth, fifth = after("--leaked"), after()
    assert [meets(fifth, pinned) for pinned in (first, third, fourth)] == [False, False, True]
    assert [bool(commands(each)["by_key"]) for each in (first, third, fourth)] == [False, False, True]
    assert "can no longer be trusted" in browser_of(approved.viewer).get(first.get_absolute_url()).text
    monkeypatch.chdir(tmp_path)
    (tmp_path / fifth.filename).write_bytes(fifth.content)
    (tmp_path / "rule.py").write_bytes((COHORT / "candidates" / "any_evidence.py").read_bytes())
    assert main(shlex.split(commands(fifth)["by_hash"])[1:]) == 0


def test_stale_records_block_a_release_until_their_suspension_is_approved(approved):
    make_release(approved.lead, "")
    approved.edit_field("lab", meaning="Within a year.")
    approved.approve(":contract")
    stale = list(approved.oracle.records.filter(stale=True).order_by("key").values_list("key", flat=True))
    lead, url = browser_of(approved.lead), approved.url("releases")
    assert "Propose to suspend 3 records" in lead.get(url).text
    assert lead.post(url, {"note": " "}).status_code == 422
    assert browser_of(approved.viewer).post(url, {"note": "So."}).status_code == 422
    assert "proposed 3 suspensions" in lead.post(url, {"note": "To be reviewed in May."}, follow=True).text
    assert approved.run("restrictive").verdict == "fail"
    with pytest.raises(Refused, match="stale"):
        make_release(approved.lead, "")
    approved.approve(*stale)
    preview = lead.get(approved.url("next-release"))
    assert [(row.change.id, row.change.what) for row in preview.context["rows"]] == [
        ("diagnosis-not-needed", "suspended"),
        ("diagnosis-alone", "suspended"),
        ("all-evidence", "suspended"),
        ("lab", "its meaning was changed"),
    ]
    assert lead.post(url, {"seen": "sha256:earlier"}).status_code == 422
    assert lead.post(url, {"seen": preview.context["seen"]}).status_code == 302
    standing = opened(approved.oracle.releases.get(sequence=2))[1].standing
    assert sorted(mention.id for mention in standing.suspensions) == stale
    page = browser_of(approved.viewer).get(approved.url("release-difference", 2)).text
    assert ("3 weakenings, 1 possible weakening" in page, "To be reviewed in May." in page) == (True, True)


def test_nothing_is_released_before_a_new_revision_has_reached_every_record(approved, monkeypatch):
    monkeypatch.setattr(adopting, "CHUNK", 1)
    change = revised(approved, "whatever the evidence", "whatever else is found")
    approve(approved.reviewer, change, signed_off=True)
    assert not approved.oracle.records.filter(stale=True).exists()
    with pytest.raises(Refused, match="still being applied"):
        make_release(approved.lead, "")


def test_a_release_lists_the_approvals_that_were_carried_over(approved, tmp_path, capsys):
    assert b"carried" not in Zip(bytes(make_release(approved.lead, "").content)).read("manifest.json")
    adopt(approved, revised(approved, "## 3. Exclusion", "Nothing else counts.\n\n## 3. Exclusion"))
    release = make_release(approved.lead, "")
    words = "6 approvals carried over, each because its passages are unchanged in revision 2 of protocol"
    for url in (release.get_absolute_url(), approved.url("release-difference", 2)):
        assert words in browser_of(approved.viewer).get(url).text
    (tmp_path / "release.zip").write_bytes(release.content)
    main(["check", str(tmp_path / "release.zip"), f"{COHORT}/candidates/any_evidence.py:decide"])
    assert words in " ".join(capsys.readouterr().out.split())


def test_looking_at_the_next_release_does_not_count_as_relying_on_it(approved):
    make_release(approved.lead, "")
    approved.oracle.refresh_from_db()
    frozen = approved.oracle.frozen
    assert "Nothing has changed." in browser_of(approved.lead).get(approved.url("next-release")).text
    approved.oracle.refresh_from_db()
    assert approved.oracle.frozen == frozen


def test_a_difference_hides_a_case_that_its_reader_has_yet_to_answer_and_notes_what_it_shows(approved):
    make_release(approved.lead, "")
    for key in ("diagnosis-alone", "all-evidence"):
        propose_ending(approved.engineer, approved.record(key), "suspend", f"Surely {key} is included.")
        approved.approve(key)
    make_release(approved.lead, "")
    approved.edit("diagnosis-alone", because="Once more.")
    for url in (approved.url("release-difference", 2), approved.url("release", 2)):
        page = browser_of(approved.second).get(url).text
        assert ("Surely diagnosis-alone" in page, "Surely all-evidence" in page) == (False, True)
        assert "One kind of evidence is enough" not in page
    seen = [gate.has_seen(approved.second.user, approved.record(key)) for key in ("diagnosis-alone", "all-evidence")]
    assert seen == [False, True]


def test_a_reference_that_fails_another_record_blocks_a_release(approved):
    def code(name):
        return (COHORT / "candidates" / f"{name}.py").read_text()

    grounds = {"because": "It is trusted.", "basis": "local", "covers": "exclusion is not unknown"}
    data = {"id": "trusted", "kind": "reference", "candidate": "rule.py:decide", "code": code("restrictive")}
    propose_record(approved.engineer, data | grounds)
    approved.approve("trusted")
    with pytest.raises(Refused, match="the reference trusted fails the case diagnosis-alone"):
        make_release(approved.lead, "")
    approved.edit("trusted", code=code("any_evidence"))
    approved.approve("trusted")
    assert make_release(approved.lead, "").sequence == 1
