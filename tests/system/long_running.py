"""Runs as an engineer follows them, on real workers."""

from tests.support.places import COHORT
from tests.support.server import wait_for
from tests.support.writer import enter

HANGS = b"def decide(given):\n    while True: pass\n"


def submit(person, code):
    person.tab("Candidates")
    person.upload("rule.py", code)
    person.page.locator("[name=function]").fill("decide")
    with person.page.expect_navigation():
        person.page.locator("[name=function]").press("Enter")


def test_a_run_is_cancelled_fixed_set_beside_others_and_judged_by_a_new_reference(serve, visit):
    person = visit()
    person.page.goto(serve("--demo", "--allow-uploaded-code").link)
    person.click("Fictional cohort")
    person.become("engineer")
    submit(person, HANGS)
    person.sees("waiting for the first answer")
    person.picture("run-under-way")
    person.click("Cancel the run")
    person.sees("The run was cancelled")
    person.picture("run-cancelled")

    submit(person, (COHORT / "candidates" / "exclude_everyone.py").read_bytes())
    person.sees("Fails")
    submit(person, (COHORT / "candidates" / "restrictive.py").read_bytes())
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


def test_a_candidate_that_fails_only_a_held_back_case_shows_as_that_beside_others(serve, visit):
    person, right = visit(), (COHORT / "candidates" / "any_evidence.py").read_bytes()
    person.page.goto(serve("--demo", "--allow-uploaded-code").link)
    person.click("Fictional cohort")
    person.become("lead")
    person.tab("Records")
    person.click("Case")
    person.select_in_source("No kind needs the support of another.")
    answers = ("No", "Yes", "No", "No", "Include")
    for group, answer in zip(person.page.get_by_role("radiogroup").all(), answers, strict=True):
        group.get_by_label(answer, exact=True).check()
    enter(person, {"Because": "Medication is enough alone.", "Hold it back from engineers and agents": True})
    person.click("Propose it")
    person.become("reviewer")
    person.click("Answer it")
    person.press("1")
    person.press("a")

    person.become("engineer")
    submit(person, right.replace(b" or medication", b""))
    person.sees("Fails only held-back cases")
    person.picture("run-held-back")
    person.tab("Candidates")
    person.click("See every candidate")
    person.sees("Fails only held-back cases")
    person.picture("grid-held-back")
    submit(person, right)
    person.sees("1 of 1 held-back case passed")
    person.click("What changed")
    person.sees("No visible record", "fails 1 of 1 held-back", "1 of 1 held-back case passed")
    person.picture("run-difference-held-back")
