"""Runs as an engineer follows them, on real workers."""

from tests.support.places import COHORT
from tests.support.server import wait_for

HANGS = b"def decide(given):\n    while True: pass\n"


def test_a_run_is_cancelled_fixed_set_beside_others_and_judged_by_a_new_reference(serve, visit):
    person = visit()
    person.page.goto(serve("--demo", "--allow-uploaded-code").link)
    person.click("Fictional cohort")
    person.become("engineer")

    def submit(code):
        person.tab("Candidates")
        person.upload("rule.py", code)
        person.page.locator("[name=function]").fill("decide")
        with person.page.expect_navigation():
            person.page.locator("[name=function]").press("Enter")

    submit(HANGS)
    person.sees("waiting for the first answer")
    person.picture("run-under-way")
    person.click("Cancel the run")
    person.sees("The run was cancelled")
    person.picture("run-cancelled")

    submit((COHORT / "candidates" / "exclude_everyone.py").read_bytes())
    person.sees("Fails")
    submit((COHORT / "candidates" / "restrictive.py").read_bytes())
    person.sees("Fails")
    person.picture("run-failed")
    person.click("What changed")
    person.sees("Now passes: 1", "Still fails: 1")
    person.picture("run-difference")

    person.tab("Records")
    person.click("Reference")
    code = (COHORT / "candidates" / "any_evidence.py").read_text()
    person.fill({"Its file and function": "audited.py:decide", "Its code": code, "Because": "It was audited."})
    person.fill({"Basis": "A local decision (needs no passage)"})
    person.picture("write-reference")
    person.click("Propose it")
    person.become("reviewer")
    person.click("Review")
    person.sees("whatever the program audited.py:decide gives")
    person.picture("review-reference")
    person.press("a")

    person.tab("Candidates")
    person.click("See every candidate")
    grid, row = person.page.url, person.page.get_by_role("row", name="reference-1")
    wait_for(lambda: person.page.goto(grid) and row.count() and "Not in force" not in row.inner_text(), "the reruns")
    assert (row.inner_text().count("Passed"), row.inner_text().count("Failed") > 2) == (1, True)
    person.picture("grid")
