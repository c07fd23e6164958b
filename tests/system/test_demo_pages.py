"""The demo, as the tutorial walks through it."""

from runpy import run_path

from playwright.sync_api import expect

from tests.support.demo import open_demo, wait_for_reruns
from tests.support.places import COHORT, zip_of

_RELOADS_WHILE_LEAVING = """async (board) => {
  let reloads = false;
  navigation.addEventListener("navigate", () => (reloads = true));
  dispatchEvent(new Event("beforeunload"));
  await htmx.ajax("GET", board, { swap: "none" });
  return reloads;
}"""


def test_one_approved_case_exposes_a_candidate_that_had_been_passing(serve, visit):
    visitor = open_demo(serve, visit)
    page = visitor.page
    expect(page.get_by_role("complementary", name="Demo")).to_contain_text("model-labelled")
    visitor.sees("3 records", "To triage", "nobody knows whether the exclusion applies")
    visitor.picture("overview")

    visitor.click("Start reviewing")
    visitor.picture("review-blind")
    visitor.press("2")
    visitor.sees("matches", "There is no evidence of any kind.")
    visitor.picture("review-case")
    visitor.press("a")

    visitor.sees("Nobody has answered this case yet")
    page.keyboard.press("1")
    visitor.select_in_source("No kind needs the support of another.")
    visitor.fill({"Because": "The laboratory result is enough alone."})
    visitor.picture("review-unanswered")
    visitor.click("Save and next")

    visitor.sees("Does the source support this relation?", "It covers 3 pairs", "Decision stays the same")
    visitor.picture("review-relation")
    visitor.press("a")
    visitor.sees("Nothing is ready for your review")
    visitor.picture("queue")

    visitor.tab("Overview")
    visitor.become("engineer")
    board = wait_for_reruns(visitor)
    assert "Fails" in board.get_by_role("row", name="includes-without-evidence").inner_text()
    visitor.picture("candidates")
    assert not page.evaluate(_RELOADS_WHILE_LEAVING, page.url + "candidates/board/"), "a reload would cancel a click"
    visitor.tab("Triage")
    visitor.click("restrictive fails diagnosis-not-needed")
    visitor.sees("Yes → No", "before the change", "after the change", "3 pairs")
    visitor.picture("triage-relation")
    for tab in ("Questions", "Records", "Sources"):
        visitor.tab(tab)
        visitor.picture(tab.lower())
    visitor.click("protocol")
    visitor.picture("source")
    visitor.click("no-evidence")
    visitor.sees("reviewer (answered blind)")
    visitor.picture("record")


def test_a_few_suggested_answers_expose_a_candidate_that_had_been_passing(serve, visit):
    server, visitor = serve("--demo"), visit()
    page, rule = visitor.page, run_path(str(COHORT.parent / "screening/candidates/as_written.py"))["decide"]
    page.goto(server.link)
    visitor.click("Fictional lung check")
    expect(page.locator(".pill", has_text="Passes")).to_have_count(2)
    overview = page.url
    visitor.click("Audit the oracle")
    visitor.fill({"Plant mistakes in": "first-attempt"})
    visitor.picture("audits")
    visitor.click("Audit what is approved")
    visitor.sees("would pass", "hidden from you")
    visitor.picture("audit")
    visitor.click("programme")
    visitor.sees("that no approved record cites")
    visitor.picture("uncited")
    visitor.tab("Audit")
    visitor.click("Suggest 5 cases")
    visitor.sees("at the top of the queue")
    visitor.picture("suggested")
    visitor.click("Answer them")
    for _ in range(5):
        visitor.sees("Why this case")
        said = [each.split()[0] for each in page.locator(".facts dd").all_inner_texts()]
        given = [int(each) if each.isdigit() else {"Yes": True, "No": False}.get(each) for each in said]
        page.get_by_label(rule(*given).capitalize(), exact=True).check()
        visitor.fill({"Because": "The programme says so.", "Or paste a quote": "from age 52"})
        visitor.picture("review-suggested")
        visitor.click("Save and next")
    visitor.sees("Nothing is ready for your review")
    page.goto(overview)
    board = wait_for_reruns(visitor)
    assert "Fails" in board.get_by_role("row", name="first-attempt").inner_text()
    assert "Passes" in board.get_by_role("row", name="as-written").inner_text()
    visitor.sees("Changed since the audit")
    visitor.picture("overview-audited")
    visitor.become("engineer")
    for path in ("suggestions", "suites"):
        page.goto(f"{overview}{path}/")
        visitor.picture(path)
    page.goto(f"{overview}audits/")
    visitor.click("For first-attempt")
    visitor.picture("named-mistakes")


def test_triage_has_three_exits_and_none_changes_the_verdict(serve, visit):
    visitor = open_demo(serve, visit)
    visitor.tab("Triage")
    visitor.click("restrictive fails diagnosis-alone")
    visitor.picture("triage")
    visitor.press("1")
    visitor.sees("Saved: the program is wrong")

    visitor.press("2")
    visitor.fill({"Decision": "exclude", "Why the change?": "To see what a correction does."})
    visitor.picture("correction")
    visitor.click("Propose it")
    visitor.sees("Change proposed", "in force", "Proposed instead")
    visitor.picture("record-with-change")

    visitor.tab("Triage")
    visitor.press("3")
    visitor.fill({"What does the source leave open?": "Must the evidence be recent?"})
    visitor.picture("raise-question")
    visitor.click("Propose it")
    visitor.tab("Triage")
    settled = visitor.page.locator(".findings .settled", has_text="Breaks")
    expect(settled).to_contain_text(["The program is wrong", "The oracle is wrong", "The source doesn't say"])
    visitor.tab("Overview")
    expect(visitor.page.locator(".pill", has_text="Fails")).to_have_count(2)
    visitor.click("See the history")
    visitor.picture("history")


def test_a_differing_answer_is_a_dispute_that_someone_else_settles(serve, visit):
    visitor = open_demo(serve, visit)
    visitor.start_reviewing()
    visitor.press("1")
    visitor.sees("You answered Decision: include, which differs")
    visitor.fill({"What is wrong, or unclear?": "Nothing excludes this patient."})
    visitor.page.reload()
    expect(visitor.page.get_by_label("What is wrong, or unclear?")).to_have_value("Nothing excludes this patient.")
    visitor.picture("review-differs")
    visitor.click("Send: I reject it")

    visitor.tab("Records")
    visitor.become("second-reviewer")
    visitor.click("no-evidence")
    visitor.sees("Disputed", "hidden from you")
    visitor.picture("record-hidden")
    visitor.become("lead")
    visitor.fill({"Your reason": "Section 2 says that such a patient is not included."})
    visitor.picture("dispute")
    visitor.click("Overrule the dissent")
    visitor.sees("Proposed", "lead overruled that")


def test_pages_fit_a_phone_in_dark_mode(serve, visit):
    visitor = open_demo(serve, visit, viewport={"width": 390, "height": 800}, color_scheme="dark")
    tabs = "Overview Review Triage Questions Records Sources Candidates Audit Releases People"
    for tab in tabs.split():
        visitor.tab(tab)
        visitor.picture(f"phone-{tab.lower()}")
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 390, tab


def test_the_api_describes_itself(serve, visit):
    visitor = open_demo(serve, visit)
    visitor.page.get_by_role("link", name="reviewer", exact=True).click()
    visitor.fill({"What will use it?": "CI"})
    visitor.click("Make a token")
    visitor.sees("orv_")
    visitor.picture("account")
    visitor.fill({"Which model does the agent use?": "small-model"})
    visitor.click("Connect an agent")
    visitor.sees("mcpServers")
    visitor.picture("agent-token")
    visitor.click("API's description")
    expect(visitor.page.locator("body")).to_contain_text("/releases/{sequence}/download/")
    visitor.picture("api")


def test_the_demos_accounts_can_staff_a_new_oracle(serve, visit):
    visitor = open_demo(serve, visit)
    page = visitor.page
    visitor.become("lead")
    page.get_by_role("link", name="All oracles").click()
    visitor.click("New oracle")
    visitor.upload("cohort.zip", zip_of(COHORT.parent, "cohort"))
    page.get_by_label("I work with colleagues").check()
    visitor.click("Create the oracle")
    visitor.click("Invite a reviewer")
    roles = page.get_by_role("form", name="Roles of reviewer")
    roles.get_by_label("Reviewer").check()
    visitor.picture("add-colleague")
    roles.get_by_role("button", name="Add").click()
    visitor.sees("reviewer is now reviewer")
    visitor.become("reviewer")
    visitor.start_reviewing()
    visitor.sees("Are these the right inputs and outputs?")
    address = page.url
    visitor.become("engineer")
    page.goto(address)
    visitor.sees("There is nothing here")
    visitor.picture("not-found")


def test_a_changed_meaning_and_a_suspension_both_go_through_review(serve, visit):
    visitor = open_demo(serve, visit)
    page = visitor.page
    visitor.become("lead")
    visitor.tab("Records")
    visitor.click("The policy")
    visitor.click("Change it")
    visitor.picture("policy")
    visitor.tab("Records")
    visitor.click("exclusion-overrides")
    visitor.click("Suspend or withdraw")
    page.get_by_label("Suspend it").check()
    visitor.fill({"Why?": "The committee is looking at it."})
    visitor.picture("suspend")
    visitor.click("Propose it")
    visitor.sees("Approved", "Change proposed", "proposed to suspend it")

    visitor.tab("Records")
    visitor.click("The contract")
    visitor.click("Propose a change")
    row = page.get_by_role("group", name="Input 3")
    row.get_by_text("Its meaning").click()
    visitor.fill({"Meaning": "Within the last year."}, row)
    visitor.click("Propose the contract")
    visitor.become("reviewer")
    visitor.start_reviewing()
    visitor.sees("In force now", "Proposed instead", "Within the last year.")
    visitor.picture("review-contract-change")
    visitor.press("a")
    visitor.tab("Overview")
    visitor.sees("2 stale")
    expect(page.locator("[hx-get]")).to_have_count(0)  # The page reloads as a rerun ends.
    visitor.picture("overview-stale")

    page.get_by_role("link", name="reviewer", exact=True).click()
    visitor.click("Sign out")
    visitor.sees("The demo's accounts have no passwords")
    visitor.picture("sign-in")
