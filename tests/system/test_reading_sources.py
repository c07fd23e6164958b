"""Reading, searching and citing a long source, by mouse and by keyboard."""

import json

import pytest
from playwright.sync_api import expect

from rules.oracle.files import zipped
from tests.support.documents import clause, handbook
from tests.support.server import wait_for

FEES = (
    "<h1>Fees 🎟</h1><p>🎫 Children go free. Adults pay in full. Guests pay double.</p>"
    "<ol><li>Ask for a card.<li>Take the fee.</ol>"
    "<table><tr><th>Group<th>Fee<th>Note<tr><td>Adult<td>10<td><tr><td>Guest<td>20<td>Cash only</table>"
)
ORACLE = """
format: 1
slug: library
sources: {rules: rules.pdf, fees: fees.html}
inputs: {paid: {type: boolean}}
outputs: {lend: {type: boolean}}
records:
- {id: paid, kind: case, given: {paid: true}, expect: {lend: true}, because: It says so.,
   cites: [{source: rules, quote: Rule 255 says}, {source: fees, quote: Adults pay in full.}]}
"""


@pytest.fixture
def library(serve, visit):
    """Someone who has uploaded the oracle, and is looking at its sources."""
    me = visit()
    me.register(serve().link, "solo")
    me.click("New oracle")
    me.upload(
        "library.zip", zipped({"oracle.yaml": ORACLE.encode(), "rules.pdf": handbook(30), "fees.html": FEES.encode()})
    )
    me.page.get_by_label("I work alone").check()
    me.click("Create the oracle")
    me.tab("Sources")
    return me


def press(me, *keys):
    for key in keys:
        me.page.keyboard.press(key)


def selection(me):
    return me.page.evaluate("getSelection().toString()")


def test_sources_are_read_searched_and_cited(library):
    scroll_search_and_see_the_printed_page(library, library.page)
    library.tab("Sources")
    cite_and_ask_by_keyboard(library, library.page)


def scroll_search_and_see_the_printed_page(me, page):
    me.click("rules")
    text = page.locator(".source .text")
    expect(text).not_to_contain_text("Rule 100 says")
    for _ in range(12):
        last = page.locator("[data-part]").last.get_attribute("data-part")
        text.evaluate("text => text.scrollTop = text.scrollHeight")
        expect(page.locator("[data-part]").last).not_to_have_attribute("data-part", last)
    numbers = page.locator("[data-part]").evaluate_all("parts => parts.map(part => Number(part.dataset.part))")
    assert numbers == list(range(numbers[-1] - 11, numbers[-1] + 1))

    press(me, "/")
    page.keyboard.type("ENDS rule 30")
    expect(page.locator(".source output")).to_have_text("1 of 11")
    press(me, "Shift+Enter")
    expect(page.locator(".source output")).to_have_text("11 of 11")
    expect(text.get_by_text("Rule 309 says")).to_be_in_viewport()
    me.picture("source-search")
    press(me, "ArrowDown")
    assert selection(me) == clause(309, 78)
    press(me, "Enter")
    expect(page.locator(".chips q")).to_have_text(clause(309, 78))
    me.click("See it on the page")
    expect(page.locator("dialog rect").first).to_be_in_viewport()
    me.picture("source-printed")
    press(me, "Escape")

    me.click("Contents")
    expect(page.get_by_label("Go to page")).to_be_visible()
    me.picture("source-contents")
    me.click("12 Loans of kind 12")
    expect(text.get_by_role("heading", name="12 Loans of kind 12")).to_be_in_viewport()
    me.click("Contents")
    page.get_by_label("Go to page").fill("3")
    press(me, "Enter")
    expect(text.get_by_label("See page 3", exact=True)).to_be_in_viewport()

    # With no passage to show, the pane opens where it was left.
    is_noted = "pane => Number(sessionStorage[pane.memory + pane.shown]) === pane.topOffset()"
    wait_for(lambda: page.locator("source-pane").evaluate(is_noted), "the pane to note its place")
    me.tab("Records")
    me.click("Case")
    expect(text.get_by_label("See page 3", exact=True)).to_be_in_viewport()


def cite_and_ask_by_keyboard(me, page):
    me.click("fees")
    page.locator(".source mark").click()
    expect(page.locator("[data-citations]")).to_contain_text("Cited here")
    page.locator(".source .text").focus()
    page.evaluate("document.addEventListener('input', ({target}) => window.changed = target.tagName)")
    press(me, "Enter", "ArrowDown", "ArrowDown")
    assert selection(me) == "Adults pay in full."
    press(me, "Shift+ArrowDown", "Shift+ArrowLeft")
    assert selection(me) == "Adults pay in full. Guests pay"
    press(me, "ArrowRight", "ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter")
    expect(page.locator(".chips q")).to_have_text("pay in full")
    assert page.evaluate("changed") == "FORM"
    press(me, *["ArrowDown"] * 9, "Shift+ArrowDown", "Shift+ArrowDown", "Enter")
    expect(page.locator(".chips q")).to_have_text(["pay in full", "10 Guest 20"])
    me.picture("source-citing")
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 740})
    me.picture("source-phone-dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 1360, "height": 760})
    me.click("Case")
    expect(page.locator(".source mark")).to_have_text(["pay in full", "10", "Guest", "20"])
    # The handles of a touch selection send no pointer events.
    page.locator(".source .block-item").first.evaluate("item => getSelection().selectAllChildren(item)")
    expect(page.locator(".chips q").last).to_have_text("Ask for a card.")

    me.start_reviewing()
    me.press("a")
    expect(page.locator(".source mark")).to_be_in_viewport()
    me.click("Next passage")
    expect(page.locator(".source mark")).to_have_text("Adults pay in full.")
    page.get_by_label("Source", exact=True).select_option("rules")
    expect(page.locator(".source mark")).to_have_text("Rule 255 says")
    page.locator(".source .text").focus()
    here = page.url
    page.evaluate("document.addEventListener('keydown', ({key}) => window.heard = (window.heard ?? '') + key)")
    press(me, "a", "s", "9", "q")
    assert page.evaluate("heard") == "9"
    page.get_by_label("Source", exact=True).select_option("fees")
    expect(page.locator(".source .text")).to_contain_text("Children go free.")
    assert page.url == here
    page.locator(".source .text").focus()
    page.locator(".source .text").evaluate("text => text.scrollTop = 0")
    press(me, "Enter", "ArrowDown", "Enter")
    me.picture("source-ask")
    with page.expect_navigation():
        press(me, "Enter")
    assert json.loads(page.locator(".chips input").input_value())["quote"] == "🎫 Children go free."
