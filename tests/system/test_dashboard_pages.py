from playwright.sync_api import expect

from tests.support.demo import open_demo
from tests.support.server import wait_for


def test_a_worker_measures_a_new_release_and_the_dashboards_fit_a_phone_and_paper(serve, visit):
    visitor = open_demo(serve, visit)
    page, overview = visitor.page, visitor.page.url
    expect(page.get_by_role("heading", level=1)).to_contain_text("Not ready: 2 candidates fail 2 cases, 2 questions")
    visitor.click("2 cases")
    visitor.sees("Failed by exclude-everyone, restrictive")
    visitor.picture("figure-list")
    visitor.become("engineer")
    visitor.tab("Releases")
    visitor.click("Sign")

    def is_measured():
        page.goto(overview)
        return "in any-evidence, version 1" in page.content()

    wait_for(is_measured, "the release's audit")
    visitor.click("10 of 24")
    visitor.sees("10 of 24 decided")
    visitor.picture("figure-inputs")
    page.goto(overview)
    for summary in page.locator(".behind summary").all():
        summary.click()
    visitor.picture("overview-measured")
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    visitor.picture("phone-overview-measured")
    page.get_by_role("link", name="All oracles").click()
    visitor.picture("phone-home")
    page.goto(overview)
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"
