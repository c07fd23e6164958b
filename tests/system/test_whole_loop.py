"""From an uploaded folder to an offline verdict, on the real SemVer specification."""

import csv
import json
import shlex
import subprocess

from playwright.sync_api import expect

from rules.oracle.opening import open_oracle
from tests.support.places import ACCEPTANCE, PRECEDENCE, SHARED, needs_node, needs_shared, zip_of
from tests.support.server import COMMAND


def review_everything(reviewer):
    with (ACCEPTANCE / "semver" / "cases.csv").open() as table:
        cases = {(row["a"], row["b"]): row for row in csv.DictReader(table)}
    page, approved = reviewer.page, 0
    reviewer.start_reviewing()
    while (heading := page.locator("h1").inner_text()) != "Nothing is ready for your review":
        if heading == "What does the source require here?":
            case = cases[tuple(page.locator(".facts dd").all_inner_texts())]
            assert page.locator("mark").count() == 0
            assert case["because"] not in page.content()
            reviewer.picture("semver-blind")
            reviewer.fill({"Order": case["order"]})
            reviewer.press("Enter")
            reviewer.sees("matches", case["because"])
            expect(page.locator(".source mark")).to_have_text(case["quote"])
        if "inputs and outputs" not in heading:
            expect(page.locator(".source mark")).to_be_in_viewport()
        reviewer.picture("semver-" + heading.split()[-1].strip("?"))
        reviewer.press("a")
        approved += 1
    return approved


@needs_shared
@needs_node
def test_the_whole_loop(set_up, serve, visit, tmp_path):
    server = serve(environment=set_up)
    lead, reviewer, engineer = visit(), visit(), visit()

    lead.register(server.link, "lead")
    lead.click("New oracle")
    lead.upload("semver.zip", zip_of(SHARED, "acceptance/semver", "data/semver"))
    lead.page.get_by_label("I work with colleagues").check()
    lead.picture("new-oracle")
    lead.click("Create the oracle")
    lead.sees("Imported the contract and 37 records")
    lead.picture("imported")
    reviewer.register(lead.invite("Reviewer"), "reviewer")
    engineer.register(lead.invite("Engineer"), "engineer")
    lead.picture("people")

    assert review_everything(reviewer) == 38

    engineer.tab("Candidates")
    engineer.sees("Uploaded code runs confined")
    lead.tab("Candidates")
    lead.click("Stop running uploaded code")
    lead.sees("Uploaded code does not run")
    lead.picture("candidates-not-allowed")
    lead.click("Run it again, confined")
    lead.picture("candidates-confined")
    for function, verdict in (("compare", "Passes, 1 question open"), ("ignoresCase", "Fails")):
        engineer.tab("Candidates")
        engineer.upload("precedence.js", PRECEDENCE.read_bytes())
        engineer.fill({"Function": function})
        engineer.click("Upload and run")
        engineer.picture("run-in-progress")
        engineer.sees(
            verdict, "What was checked", "reviewer (answered blind)", "What must happen for text that is no version"
        )
    engineer.picture("run")

    engineer.click("Triage what it found")
    engineer.sees(
        "1 to triage",
        "capitals-first",
        "1.0.0-Z",
        "1.0.0-a",
        "Order: -1",
        "✕ Order: 1",
        "In ASCII, Z is 90 and a is 97.",
    )
    expect(engineer.page.locator("blockquote mark")).to_have_text("compared lexically in ASCII sort order")
    engineer.picture("semver-triage")

    engineer.tab("Releases")
    engineer.picture("releases")
    engineer.click("Sign a release")
    engineer.picture("release")
    commands = engineer.page.locator(".copy code").all_inner_texts()
    with engineer.page.expect_download() as download:
        engineer.click("Download")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert server.stop() == 0
    assert "Traceback" not in server.log.read_text()

    for command in commands:
        for function, status, failed in (("compare", 0, []), ("ignoresCase", 1, ["capitals-first"])):
            arguments = [
                word.replace("rule.py:decide", f"{PRECEDENCE}:{function}") for word in shlex.split(command)[1:]
            ]
            done = subprocess.run([*COMMAND, *arguments, "--json"], cwd=tmp_path, capture_output=True, text=True)
            report = json.loads(done.stdout)
            assert done.returncode == status
            assert [finding["record"] for finding in report["candidates"][0]["findings"]] == failed
    assert report["oracle"]["released"]
    assert report["oracle"]["hash"] == open_oracle(ACCEPTANCE / "semver")[0].hash
