"""Run by `scripts/long-checks`."""

import os
import re
import signal

from playwright.sync_api import expect

from tests.support.server import children_of
from tests.support.workbooks import Page, xlsx
from tests.system.test_importing import ROWS, begin_large_import, start_oracle


def test_an_import_outlives_its_worker_and_doubles_nothing(set_up, serve, visit):
    server, visitor = serve(environment=set_up), visit()
    main = visitor.page.get_by_role("main")
    begin_large_import(server, visitor, 15_000)
    expect(main).to_contain_text(re.compile(r"Stored [1-9]"), timeout=60_000)
    os.kill(children_of(server.process.pid)[0], signal.SIGKILL)
    visitor.picture("import-progress")
    visitor.sees("This is attempt 2")
    expect(main).to_contain_text("Proposed 15,000 cases", timeout=120_000)
    expect(main).not_to_contain_text("repeated")


def test_typing_does_not_break_off_a_slow_redraw_of_the_controls(serve, visit):
    visitor, held = visit(), []
    page = visitor.page
    start_oracle(serve(), visitor, "Screening.xlsx", xlsx(Page(ROWS)))
    page.route(page.url, lambda route: held.append(route), times=1)
    with page.expect_request(page.url):
        page.get_by_role("group", name="Sex", exact=True).get_by_label("Translate its values").check()
    visitor.fill({"Multiply by": "0.45"})
    page.keyboard.press("Tab")
    page.wait_for_timeout(1000)  # Past the delay after which what was typed is sent.
    held[0].continue_()
    visitor.sees("“F” means")
