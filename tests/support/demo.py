"""The demo, open in a browser."""

import re

from playwright.sync_api import expect

from tests.support.server import wait_for


def open_demo(serve, visit, environment=None, **options):
    server, visitor = serve("--demo", environment=environment), visit(**options)
    visitor.page.goto(server.link)
    visitor.picture("home")
    visitor.click("Fictional cohort")
    expect(visitor.page.locator(".pill", has_text="Passes, 2 questions open")).to_have_count(2)
    expect(visitor.page.locator(".pill", has_text="Fails")).to_have_count(2)
    expect(visitor.page.locator("[hx-get]")).to_have_count(0)
    overview = visitor.page.url
    visitor.page.goto(overview + "comparisons/1/")
    visitor.sees("Where they differ")
    visitor.page.goto(overview)
    return visitor


def wait_for_reruns(visitor):
    """On the overview. Nobody asks for them, so the page is loaded again until every verdict is up to date."""
    board = visitor.page.locator(".board")

    def have_ended():
        visitor.reload()
        return not re.search("Out of date|Queued|Running", board.inner_text())

    wait_for(have_ended, "the reruns")
    return board
