"""What `state gate` refuses, and what keeps it from a pass. None of this needs a browser."""

import json
import sys
from xml.etree import ElementTree

import pytest

from rules.gate import chromium
from rules.gate.recording import Recording, Ties, with_signature
from rules.oracle.signing import public_key
from tests.support.gate import PASSWORD, TRUSTED, lending_data, shop_state
from tests.support.places import COHORT, SHOP
from tests.support.releases import OURS, THEIRS, saved, signed

ORACLE, APPLICATION = SHOP / "oracle", SHOP / "app" / "application.yaml"
RECORDING = Recording(Ties("build", "gold", "contract", "steps"), (), {})
BELIEVED = ("--recording-key", *TRUSTED)


@pytest.fixture
def gate(command, monkeypatch, tmp_path):
    monkeypatch.setenv("SHOP_PASSWORD", PASSWORD)

    def run(*words, oracle=ORACLE, application=APPLICATION, recording=None):
        if isinstance(application, dict):
            (tmp_path / "application.yaml").write_text(json.dumps(application))
            application = tmp_path / "application.yaml"
        if recording is not None:
            (tmp_path / "recording.json").write_text(recording if isinstance(recording, str) else json.dumps(recording))
            words += ("--recording", tmp_path / "recording.json")
        return command("state", "gate", oracle, application, *words)

    return run


def refusal(result):
    assert result.status == 2
    return result.err


def test_a_draft_a_wrong_pin_and_a_decision_oracle_are_refused_as_check_refuses_them(gate, tmp_path):
    result = gate("--json", "--junit", tmp_path / "gate.xml")
    assert "add --draft" in refusal(result) and "add --draft" in result.data["errors"][0]
    assert ElementTree.parse(tmp_path / "gate.xml").getroot().get("errors") == "1"
    release = saved(signed(shop_state().oracle), tmp_path / "release.zip")
    assert "the pin does not match" in refusal(gate("--hash", "sha256:00", oracle=release))
    assert "is a decision oracle" in refusal(gate("--draft", oracle=COHORT))


def test_the_absence_of_playwright_or_chromium_is_explained(gate, monkeypatch):
    monkeypatch.setenv(chromium.SETTING, "no-such-browser")
    assert "ORACLE_REVIEW_BROWSER: no-such-browser is not a program" in refusal(gate("--draft"))
    monkeypatch.delenv(chromium.SETTING)
    monkeypatch.setattr(chromium.shutil, "which", lambda name: None)
    assert "needs Chromium or Chrome on the PATH" in refusal(gate("--draft"))
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    assert "needs Playwright: install oracle-review[browser]" in refusal(gate("--draft"))


@pytest.mark.parametrize("changes", [{"confined": False}, {"start": None, "url": "http://127.0.0.1:1", "store": "s"}])
def test_an_applications_own_file_cannot_let_it_out_of_confinement(gate, changes):
    assert "add --unconfined" in refusal(gate("--draft", application=lending_data(**changes)))


def signed_by(key):
    return with_signature(RECORDING.to_data(), key)


def edited(data):
    data["recording"]["ties"]["build"] = "another"
    return data


@pytest.mark.parametrize(
    ("recording", "words", "cause"),
    [
        (RECORDING.to_data(), BELIEVED, "the recording is not signed"),
        (signed_by(OURS), (), "anyone can sign a recording"),
        (signed_by(THEIRS), BELIEVED, "signed by another key"),
        (signed_by(THEIRS) | {"key": public_key(OURS)}, BELIEVED, "signed by another key"),
        (edited(signed_by(OURS)), BELIEVED, "changed after it was signed"),
        (signed_by(OURS) | {"signature": "?"}, BELIEVED, "changed after it was signed"),
        (signed_by(OURS), BELIEVED, "made with another build and another gold data and another state contract"),
        ("null", BELIEVED, "not a recording of format 1"),
        ("<html>", BELIEVED, "not a recording, which is JSON"),
    ],
)
def test_a_recording_counts_only_if_a_trusted_server_signed_it_for_this_build(gate, recording, words, cause):
    assert cause in refusal(gate("--draft", *words, recording=recording))


def test_an_unknown_scenario_and_an_unset_secret_are_named(gate, monkeypatch):
    words, recording = ("--draft", *BELIEVED), signed_by(OURS)
    assert "“place-order”" in refusal(gate(*words, "--only", "place-odrer", recording=recording))
    monkeypatch.delenv("SHOP_PASSWORD")
    assert "set SHOP_PASSWORD in the environment" in refusal(gate(*words, recording=recording))


def test_an_application_that_does_not_start_fails_with_its_last_words(gate, tmp_path):
    (tmp_path / "server.py").write_text("import nonesuch")
    words = ("--draft", *BELIEVED, "--json", "--junit", tmp_path / "gate.xml")
    result = gate(*words, application=lending_data(), recording=signed_by(OURS))
    (finding,) = result.data["applications"][0]["findings"]
    assert (result.status, finding["kind"]) == (1, "start") and "No module named 'nonesuch'" in finding["words"]
    assert ElementTree.parse(tmp_path / "gate.xml").getroot().get("failures") == "1"
