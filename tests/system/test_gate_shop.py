"""The shop passes the stored-state gate, and each of its planted faults is named.

Only the sound shop and the fault in its page are tried in a browser here. `long_gate.py` tries them all so.
"""

import json
import subprocess
import sys
from contextlib import closing
from xml.etree import ElementTree

import pytest

from oracle_review.cli.main import main
from rules.gate.application import load_application
from rules.gate.chromium import Chromium
from rules.gate.gate import run_gate
from rules.gate.recording import with_signature
from tests.support.gate import FAULTS, PASSWORD, TRUSTED, assert_named, needs_chromium, plant, shop_state, signed_for
from tests.support.places import SHOP
from tests.support.releases import OURS, saved, signed

pytestmark = needs_chromium
SOUND = SHOP / "app" / "application.yaml"


# It is one test, since each process that ran a part would have to make the recording again.
def test_the_sound_shop_passes_and_each_fault_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("SHOP_PASSWORD", PASSWORD)
    state, faulty = shop_state(), {fault: plant(fault, tmp_path) for fault in FAULTS}
    with closing(Chromium()) as chromium:
        sound = run_gate(state, load_application(SOUND), chromium=chromium)
        page = load_application(faulty["page-only"])
        in_the_page = run_gate(state, page, only=["place-order/WEB-1001"], chromium=chromium)

    assert (sound.verdict, sound.failures, sound.warnings) == ("pass", [], [])
    browser, bulk = sound.lanes
    assert (len(browser.passed), len(bulk.passed), sound.scenarios) == (6, 24, 24)
    assert sound.build.startswith("sha256:") and "Chromium" in sound.runtime
    assert PASSWORD not in json.dumps([sound.to_data(), sound.recording])

    assert_named("page-only", in_the_page.to_data()["findings"])
    unmet = in_the_page.failures[0]
    assert (unmet.kind, unmet.expected) == ("page", "Total: £88.47") and "Total: £57.69" in unmet.actual
    assert [lane.lane for lane in in_the_page.lanes] == ["browser"] and in_the_page.recording is None

    for fault, file in faulty.items():
        application = load_application(file)
        report = run_gate(state, application, recording=signed_for(application, sound.recording), trusted_keys=TRUSTED)
        if fault == "page-only":
            assert report.verdict == "pass"  # Which is why there is a browser lane.
        else:
            assert_named(fault, report.to_data()["findings"])

    def in_ci(file, recording):
        release, xml = saved(signed(state.oracle), tmp_path / "release.zip"), tmp_path / "gate.xml"
        (tmp_path / "recording.json").write_text(json.dumps(recording))
        pin = ["--key", *TRUSTED, "--oracle-id", "cohort-id", "--min-sequence", 2]
        words = ["state", "gate", release, file, *pin, "--recording", tmp_path / "recording.json", "--junit", xml]
        status = main(list(map(str, words)))
        return status, " ".join(" ".join(capsys.readouterr()).split()), ElementTree.parse(xml).getroot()

    recording = with_signature(sound.recording, OURS)
    status, printed, xml = in_ci(SOUND, recording)
    assert (status, xml.get("tests"), xml.get("failures")) == (0, "24", "0")
    named = (sound.build, state.oracle.hash, "release 2", "read paths", "security; speed; concurrency; delivery")
    assert [words for words in named if words not in printed] == []

    status, printed, xml = in_ci(faulty["saving-again"], recording)
    assert (status, xml.get("errors")) == (2, "1") and "the recording was made with another build" in printed

    file = faulty["saving-again"]
    status, printed, xml = in_ci(file, signed_for(load_application(file), sound.recording))
    words = "orders with reference “WEB-1001”: delivery should be “express”, but is “standard”."
    assert status == 1 and f"place-order/WEB-1001, step “save again”, bulk lane found {words}" in printed
    assert xml.find(".//failure").get("message") == f"place-order/WEB-1001, step “save again”, bulk lane: {words}"


@pytest.mark.parametrize("fault", FAULTS)
def test_the_shops_own_tests_pass_whatever_the_fault(fault, tmp_path):
    folder = plant(fault, tmp_path).parent
    ran = subprocess.run([sys.executable, "-B", "-m", "unittest"], cwd=folder, capture_output=True, text=True)
    assert ran.returncode == 0 and "Ran 6 tests" in ran.stderr
