"""Run by `scripts/long-checks`."""

import os
import re
import signal

from playwright.sync_api import expect

from tests.support.server import children_of
from tests.system.test_importing import begin_large_import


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
