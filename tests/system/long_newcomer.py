"""A published score and its table, from upload to an exported suite, in the browser alone and by each role in turn.

The files are read in place, and every word of theirs that the walk needs is taken from them as it runs.
"""

import csv
import os
import re
import subprocess
import zipfile

from playwright.sync_api import expect

from tests.support.exported_suites import only_pytest
from tests.support.places import SHARED, needs_shared
from tests.support.writer import enter, group

DATA = SHARED / "data" / "medcalc-bench"
RIGHT = """
    years, systolic, diastolic, urea, breaths, confused = locals().values()
    return sum([bool(confused), urea > 19, breaths >= 30, systolic < 90 or diastolic <= 60, years >= 65])
"""
WRONG = RIGHT.replace(" or ", " and ")
FOR_PROGRAMMERS = re.compile(r"sha256:|ed25519:|ORACLE_|[{}]|[=!]=|\bdef\b|\b[a-z]+_[a-z]+_[a-z]+\b")


def cite_the_last_sentence(me):
    me.page.locator("[data-source]").scroll_into_view_if_needed()
    me.select_in_source((DATA / "curb-65.txt").read_text().strip().splitlines()[-1])


def import_the_table(lead, headings):
    lead.click("New oracle")
    lead.fill({"Title": "Severity score"})
    for label, name in (("The guideline", "curb-65.txt"), ("Cases", "curb-65.csv")):
        lead.upload(name, (DATA / name).read_bytes(), label)
    lead.page.get_by_label("I work with colleagues").check()
    lead.picture("newcomer-new-oracle")
    lead.click("Create the oracle")
    lead.sees("16 new cases", "4 rows with problems", "has no conversion")
    lead.picture("newcomer-preview")

    lead.click("Column “")
    expect(lead.page.get_by_label("Multiply by")).to_be_in_viewport()
    lead.fill({"Multiply by": "about 3"})
    lead.page.keyboard.press("Tab")
    lead.sees("something typed cannot be used")
    lead.fill({"Multiply by": "2.8"})
    name = group(lead, headings[12]).get_by_label("Call it")
    name.fill("Score")
    lead.sees("20 new cases", "import 20 cases")
    expect(name).to_be_focused()
    lead.click("Go to the last step")
    expect(lead.page.locator(".first-cases .output")).to_contain_text("Score")
    cite_the_last_sentence(lead)
    lead.fill({"Reason": "A point for each sign that is present."})
    lead.click("Propose the contract and import 20 cases")
    lead.picture("newcomer-imported")

    lead.click("Add meanings and limits")
    enter(lead, {"Least": "0", "Greatest": "5"}, group(lead, "Output 1"))
    enter(lead, {"Least": "18", "Greatest": "120"}, group(lead, "Input 1"))
    lead.picture("newcomer-contract")
    lead.page.locator("main button.primary").click()
    lead.sees("Saved as a proposal")


def write_a_rule(lead, age):
    lead.tab("Records")
    lead.click("Assertion")
    cite_the_last_sentence(lead)
    enter(lead, {"Because": "Age alone earns a point.", "When 1: what": age, "When 1: test": "is at least"})
    enter(lead, {"When 1: value, number": "65", "Then 1: what": "Score", "Then 1: test": "is at least"})
    enter(lead, {"Then 1: value, number": "1"})
    lead.click("Propose it")
    lead.sees("Saved as a proposal")


def reads_no_code(reviewer, picture=""):
    assert FOR_PROGRAMMERS.findall(reviewer.page.get_by_role("main").inner_text()) == [], reviewer.page.url
    if picture:
        reviewer.picture(f"newcomer-{picture}")


def answer_the_cases(reviewer):
    """From what the page shows. The source does not say what an unrecorded sign counts for, so that is asked once."""
    has_asked = False
    for _ in range(20):
        reads_no_code(reviewer, "blind")
        *numbers, confused = reviewer.page.locator(".facts dd").all_inner_texts()
        years, systolic, diastolic, urea, breaths = (float(each.split()[0]) for each in numbers)
        if confused != "Unknown":
            signs = [confused == "Yes", urea > 19, breaths >= 30, systolic < 90 or diastolic <= 60, years >= 65]
            reviewer.press(str(sum(signs)))
            reviewer.sees("Your answer is saved, and matches")
            reads_no_code(reviewer, "matched")
            reviewer.press("a")
            reviewer.sees("Saved: you approved case ")
        elif has_asked:
            reviewer.press("s")
        else:
            reviewer.page.keyboard.press("q")
            reviewer.fill({"What is wrong, or unclear?": "What does a sign count for, if nobody recorded it?"})
            reviewer.click("Raise it as a question")
            has_asked = True


def submit(engineer, code, verdict):
    engineer.tab("Candidates")
    engineer.upload("score.py", code.encode())
    engineer.fill({"Function": "decide"})
    engineer.click("Upload and run")
    engineer.sees(verdict)


@needs_shared
def test_a_published_score_goes_from_upload_to_an_exported_suite(serve, visit, tmp_path):
    server, (lead, reviewer, colleague, engineer) = serve("--allow-uploaded-code"), (visit() for _ in range(4))
    for person in (lead, reviewer, colleague, engineer):
        person.page.set_default_timeout(60_000)
    headings = next(csv.reader((DATA / "curb-65.csv").read_text().splitlines()))
    lead.register(server.link, "lead")
    import_the_table(lead, headings)
    write_a_rule(lead, headings[1])

    reviewer.register(lead.invite("Reviewer"), "reviewer")
    reviewer.sees("22 need you")
    reviewer.press("n")
    reads_no_code(reviewer, "contract-review")
    reviewer.press("a")
    answer_the_cases(reviewer)
    reviewer.sees("is at least 65")
    reads_no_code(reviewer, "rule")
    reviewer.press("a")
    reviewer.sees("You skipped 7 records", "1 proposal cannot be approved", "A lead can invite one")
    reviewer.picture("newcomer-stranded")

    colleague.register(lead.invite("Reviewer"), "colleague")
    colleague.tab("Questions")
    colleague.click("What does a sign count for")
    colleague.click("Review it")
    colleague.page.get_by_label("No passage touches on it").check()
    colleague.click("Approve")
    colleague.sees("Saved: you approved question-1")

    engineer.register(lead.invite("Engineer"), "engineer")
    engineer.tab("Candidates")
    engineer.picture("newcomer-signature")
    signature = engineer.page.locator(".copy code").inner_text()
    submit(engineer, signature + WRONG, "Fails")
    engineer.click("Triage what it found")
    engineer.sees("fails case ")
    engineer.picture("newcomer-finding")
    submit(engineer, signature + RIGHT, "Passes, 1 question open")
    engineer.tab("Releases")
    engineer.click("Sign a release")
    engineer.click("Export it")
    with engineer.page.expect_download() as download:
        engineer.page.get_by_role("button", name="Download a zip: pytest suite").click()

    for tab, link in (("Drafting", ""), ("Triage", ""), ("Overview", "✓ Passes"), ("Releases", "Release 1")):
        reviewer.tab(tab)
        reads_no_code(reviewer)
        if link:
            reviewer.click(link)
            reads_no_code(reviewer, tab.lower())

    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "suite")
    (tmp_path / "tools").mkdir()
    command = [*only_pytest(tmp_path / "tools"), "-m", "pytest", "-q", "suite"]
    for name, body, status, summary in (
        ("right", RIGHT, 0, "13 passed, 1 skipped"),
        ("wrong", WRONG, 1, "3 failed, 10 passed, 1 skipped"),
    ):
        (tmp_path / f"{name}.py").write_text(signature + body)
        environment = {"PATH": os.environ["PATH"], "ORACLE_CANDIDATE": f"{name}.py:decide"}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120)
        assert (done.returncode, summary in done.stdout) == (status, True), done.stdout
