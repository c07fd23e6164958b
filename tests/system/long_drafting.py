"""From a source alone to a split in triage, with a real worker and a mock model."""

import os
import signal
import threading

from playwright.sync_api import expect

from rules.drafting.endpoint import SECTION_SIZE
from tests.support import drafting as lung
from tests.support.drafts import IN_TWO_SECTIONS
from tests.support.model_server import assertion, fails, model_server, proposes, stalls
from tests.support.server import children_of, wait_for
from tests.support.writer import start_oracle


def test_a_model_drafts_an_oracle_and_candidates(serve, visit):
    may_answer, invented = threading.Event(), lung.aged(30, False) | {"quote": "Nobody under forty is ever invited."}
    cases = [lung.aged(60, True), lung.aged(52, True), lung.aged(78, False), lung.aged(70, True, unwell=True), invented]
    with model_server(
        proposes(**lung.FIELDS),
        proposes(inputs=[]),
        proposes(cases=cases, assertions=[lung.IN_RANGE, assertion(lung.AGE, "age > 130", "not invited")]),
        proposes(),
        lambda request: may_answer.wait(60) and fails(401),
    ) as model:
        me, server = visit(), serve(environment=model.environment | {SECTION_SIZE: "300"})
        start_oracle(me, server, "Fictional lung check", IN_TWO_SECTIONS)
        me.tab("Sources")
        me.click("policy")
        me.picture("drafting-source")
        me.tab("Drafting")
        me.sees("No record here came from a model")
        me.click("Draft from it")
        me.sees(f"will be sent to test-model at {model.endpoint.host}")
        me.picture("drafting-start")
        me.click("Draft the contract and records")
        me.sees("Drafting records from 2. Fitness", "3 of 4 steps taken")
        me.picture("drafting-progress")
        may_answer.set()
        me.sees("1 of 4 steps is left", "did not accept the key")
        me.picture("drafting-stopped")
        rules = {"assertions": [lung.NEVER_UNWELL], "relations": [lung.ILLNESS_NEVER_HELPS]}
        model.replies += [stalls(), stalls(), proposes(**rules, questions=[lung.NOT_ASSESSED])]
        me.click("Resume it")
        wait_for(lambda: len(model.replies) == 2, "the request that is cancelled")
        me.click("Cancel it")
        me.click("Resume it")
        wait_for(lambda: len(model.replies) == 1, "the request whose worker is killed")
        os.kill(children_of(server.process.pid)[0], signal.SIGKILL)
        wait_for(lambda: not model.replies, "another worker", 180)
        me.sees("Finished", "8 records", "You have yet to answer 4 cases here")
        me.picture("drafting-finished")
        me.click("Start reviewing")
        me.press("a")
        me.sees("What does the source require here?")
        me.click("No" if "78 years" in me.page.locator("#review").inner_text() else "Yes")
        me.sees("matches", "the model read revision 1")
        me.picture("drafting-review")
        me.press("a")

        me.tab("Sources")
        me.click("policy")
        me.select_in_source(lung.AGE)
        me.picture("drafting-selection")
        me.click("Draft from this")
        expect(me.page.get_by_label("From which part?")).to_contain_text("Your selection: “A person is invited")
        model.replies += map(lung.code, ("52 <= age <= 77", "52 <= age < 77", "52 <= age <= 77 and not unwell"))
        me.picture("drafting-start-candidates")
        me.click("Write and compare them")
        me.sees("Each is a split in triage")
        me.picture("drafting-candidates")
        assert lung.UNWELL not in str(model.requests[-1])
        me.tab("Drafting")
        me.sees("100% 1 of 1")
        me.picture("drafting")
        me.click("1. Records")
        me.click("See why")
        me.click("Look anyway")
        me.sees("Nobody under forty")
        me.picture("drafting-dropped")
        me.click("Back to the draft")
        me.page.get_by_text("It would catch a program").first.click()
        me.picture("drafting-seen")
        me.page.set_viewport_size({"width": 390, "height": 800})
        me.picture("drafting-phone")
        me.click("what was sent")
        me.picture("drafting-prompt")
        me.tab("Drafting")
        me.sees("100% 1 of 1")
        me.picture("drafting-tab-phone")
