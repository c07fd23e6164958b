"""A reviewer's twenty minutes, at a real browser."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from rules.oracle.files import zipped
from tests.support.places import HOUSEHOLD, TICKETS, zip_of
from tests.support.visitor import PASSWORD


@pytest.fixture
def team(serve, visit):
    def gather(content, **options):
        server, lead, reviewer = serve(), visit(), visit(**options)
        lead.register(server.link, "lead")
        lead.click("New oracle")
        lead.upload("oracle.zip", content)
        lead.page.get_by_label("I work with colleagues").check()
        lead.click("Create the oracle")
        lead.sees("Imported the contract")
        reviewer.register(lead.invite("Reviewer"), "reviewer")
        return lead, reviewer

    return gather


def send_after_the_sign_in_expires(reviewer, button):
    reviewer.page.context.clear_cookies(name="sessionid")
    reviewer.click(button)
    reviewer.sees("Your sign-in had expired")
    reviewer.picture("sign-in-expired")
    reviewer.fill({"Username": "reviewer", "Password": PASSWORD})
    reviewer.click("Sign in")
    reviewer.sees("was not saved. It is still here")


def test_a_household_by_keyboard_with_a_draft_a_slip_an_undo_and_a_question(team):
    lead, reviewer = team(zip_of(HOUSEHOLD.parent, "household"))
    page, keys = reviewer.page, reviewer.page.keyboard
    reviewer.tab("Review")
    reviewer.sees("4 need you, about 5 minutes")
    reviewer.picture("desk")
    reviewer.press("n")
    reviewer.picture("household-contract")
    reviewer.press("a")
    reviewer.sees("2 March 2008", "24 December 2025")
    expect(page.get_by_label("Grant", exact=True)).to_be_focused()
    assert page.locator("#review input:checked").count() == 0
    keys.type("1.5")
    keys.press("Escape")
    keys.press("1")
    reviewer.picture("household-blind")

    page.reload()
    reviewer.sees("Your draft is restored")
    send_after_the_sign_in_expires(reviewer, "Save my answer")
    expect(page.get_by_label("Grant", exact=True)).to_have_value("1.5")
    page.get_by_label("Grant", exact=True).focus()
    reviewer.press("Enter")
    reviewer.sees("Worked steps", "125.05 EUR", "✕ 1.50 EUR", "✓ Yes")
    reviewer.picture("household-differs")
    reviewer.fill({"What is wrong, or unclear?": "Typed with care."})
    send_after_the_sign_in_expires(reviewer, "Send: it needs a change")
    expect(page.get_by_label("What is wrong, or unclear?")).to_have_value("Typed with care.")
    reviewer.click("I slipped")
    expect(page.get_by_label("Grant", exact=True)).to_be_focused()
    keys.press("Escape")
    reviewer.press("u")
    reviewer.sees("Undone", "114.95 EUR")
    reviewer.click("I slipped")

    expect(page.get_by_label("Grant", exact=True)).to_be_focused()
    keys.press("q")
    keys.type("Is a missing income nil?")
    reviewer.select_in_source("less one tenth")
    reviewer.picture("household-cannot-tell")
    page.reload()
    expect(page.locator(".chips q")).to_have_text("less one tenth")
    page.get_by_label("Or paste a quote").focus()
    reviewer.press("Enter")
    reviewer.sees("your question is raised")
    reviewer.sees("add to Household", "It says nothing about")
    reviewer.picture("household-relation")
    reviewer.press("s")
    reviewer.sees("You skipped 1 record")
    reviewer.picture("desk-skipped")
    reviewer.click("How often reviewers agree")
    reviewer.sees("0 of 1 case")
    reviewer.picture("agreement")

    lead.page.get_by_role("link", name="Inbox").click()
    lead.picture("inbox")
    lead.click("reviewer raised a question about income-unknown")
    lead.sees("1 record", "income-unknown")
    lead.fill({"Owner": "reviewer", "Due": str(date.today() - timedelta(days=2))})
    lead.click("Save the owner")
    lead.fill({"Add a comment": "@reviewer, could you ask the benefits office?"})
    lead.click("Comment")
    expect(lead.page.get_by_label("Add a comment")).to_have_value("")
    lead.picture("question")
    lead.tab("Questions")
    lead.sees("1 overdue")
    lead.picture("questions-overdue")
    lead.click("In all your oracles")
    lead.picture("questions-everywhere")
    page.get_by_role("link", name="Inbox").click()
    reviewer.sees("Yours to answer: Is a missing income nil?", "lead mentioned you")
    reviewer.picture("inbox-reviewer")


def test_an_import_is_approved_by_a_sample_on_a_phone(team):
    rows = "".join(f"{visit},{'full' if visit % 3 else 'free'}\n" for visit in range(1, 601))
    table = "tables: [{file: visits.csv, because: It says so., cites: [{source: rules, quote: Every third visit}]}]\n"
    files = {path.name: path.read_bytes() for path in TICKETS.iterdir()} | {
        "visits.csv": f"visit,price\n{rows}".encode()
    }
    phone = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}
    lead, reviewer = team(zipped(files | {"oracle.yaml": files["oracle.yaml"] + table.encode()}), **phone)
    lead.tab("Records")
    lead.click("The policy")
    lead.click("Change it")
    lead.fill({"A large import may be approved by a blind sample of": "10"})
    lead.click("Save")

    reviewer.start_reviewing()
    reviewer.press("a")
    reviewer.sees("a blind sample of 10")
    reviewer.press("a")
    reviewer.tab("Review")
    reviewer.picture("phone-desk-import")
    reviewer.click("Approve it by a sample")
    reviewer.picture("phone-batch")
    reviewer.click("Draw the sample")
    reviewer.picture("phone-batch-drawn")
    reviewer.click("Answer the sample")
    reviewer.picture("phone-drawn-case")
    for _ in range(10):
        reviewer.press("2" if int(reviewer.page.locator(".facts dd").inner_text()) % 3 else "1")
        reviewer.press("a")
    reviewer.click("Approve the rest")
    reviewer.click("Approve the other 590 by sample")
    reviewer.sees("Approved by sample, 10 of 600", "at most 154 of the 600 (25.7%) are wrong")
    reviewer.picture("phone-batch-approved")
    lead.tab("Records")
    lead.fill({"State": "approved by sample", "Order": "By id"})
    lead.click("Filter")
    lead.sees("590 records")
    lead.picture("records-by-sample")


def test_a_first_visit_to_the_review_page_is_light_beside_a_long_source(team, visit):
    files = {path.name: path.read_bytes() for path in HOUSEHOLD.iterdir()}
    filler = "".join(
        f"\n\nClause {number} concerns another grant, and is of no account here." for number in range(20_000)
    )
    _, reviewer = team(zipped(files | {"rules.md": files["rules.md"] + filler.encode()}))
    reviewer.start_reviewing()
    reviewer.press("a")
    fresh, finished = visit(storage_state=reviewer.page.context.storage_state()).page, []
    fresh.on("requestfinished", lambda request: finished.append(request))
    fresh.goto(reviewer.page.url, wait_until="networkidle")
    expect(fresh.get_by_label("Grant", exact=True)).to_be_focused()
    sizes = [request.sizes() for request in finished]
    assert 50_000 < sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes) < 200_000
