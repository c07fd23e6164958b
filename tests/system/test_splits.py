"""From two candidates that differ to a rerun that fails the wrong one, with nobody asking for it."""

from playwright.sync_api import expect

from tests.support.demo import open_demo, wait_for_reruns

DISTRUSTS_MEDICATION = b"""def decide(diagnosis, medication, lab, exclusion):
    if exclusion is None:
        return None
    return "include" if (diagnosis or lab) and not exclusion else "exclude"
"""


def test_a_blind_answer_to_a_split_fails_the_wrong_candidate_by_itself(serve, visit):
    visitor = open_demo(serve, visit, environment={"ORACLE_REVIEW_UPLOADED_CODE": "allow"})
    page, overview = visitor.page, visitor.page.url
    page.goto(overview + "comparisons/1/")
    visitor.picture("comparison")
    visitor.click("Programs differ where Exclusion applies is Unknown")
    visitor.sees("It needs no decision here")
    visitor.picture("split-under-question")
    visitor.click("“What is the decision when nobody knows")
    visitor.sees("Where programs differ under it")
    visitor.picture("question-with-split")

    visitor.become("engineer")
    visitor.tab("Candidates")
    visitor.upload("wary.py", DISTRUSTS_MEDICATION)
    visitor.fill({"Function": "decide", "Name": "wary"})
    visitor.click("Upload")
    visitor.sees("Passes")
    page.goto(overview + "comparisons/")
    for name in ("exclude-everyone", "includes-without-evidence", "restrictive"):
        page.get_by_label(f"{name}, version 1").uncheck()
    visitor.picture("compare")
    visitor.click("Compare them")
    visitor.sees("1 split")
    visitor.click("Triage what it found")
    visitor.fill({"Owner": "reviewer"})
    visitor.click("Assign")
    visitor.fill({"Add a comment": "The newer one says exclude."})
    visitor.click("Comment")
    visitor.sees("The newer one says exclude.", "Decision: exclude")
    visitor.picture("split-engineer")

    visitor.become("reviewer")
    visitor.sees("What does the source require here?", "Qualifying medication is Yes")
    expect(page.get_by_role("main")).not_to_contain_text("Decision: exclude")
    expect(page.get_by_role("main")).not_to_contain_text("The newer one")
    page.keyboard.press("1")
    visitor.select_in_source("No kind needs the support of another.")
    visitor.fill({"Because": "A medication is enough alone."})
    page.wait_for_function("() => Object.values(sessionStorage).some((draft) => draft.includes('enough alone'))")
    page.reload()
    expect(page.get_by_label("Because")).to_have_value("A medication is enough alone.")
    visitor.picture("split-blind")
    page.set_viewport_size({"width": 390, "height": 800})
    visitor.picture("phone-split")
    page.set_viewport_size({"width": 1360, "height": 760})
    visitor.click("Save my answer")
    visitor.sees("It is in force", "✓ Decision: include", "✕ Decision: exclude", "reviewer (answered blind)")
    visitor.picture("split-answered")

    visitor.tab("Overview")
    assert "Fails" in wait_for_reruns(visitor).get_by_role("row", name="wary").inner_text()
    visitor.tab("Triage")
    visitor.click("wary fails case-")
    visitor.sees("A medication is enough alone.")
