"""When the gate compares the store."""

from types import SimpleNamespace

from rules.gate.ledger import Ledger
from rules.gate.report import LaneResult, Report
from rules.oracle.stored.opened import stored_state
from rules.state.opening import open_database
from rules.state.scenarios.making import Scenarios
from tests.support.stored import GOLD, JOINING, opened
from tests.support.stores import database


def test_a_scenario_that_skips_its_storing_step_may_leave_nothing_behind(tmp_path):
    steps = [{"name": "draft", "do": [{"open": "/join"}]}, JOINING["steps"][0] | {"only_if": "name"}]
    state = stored_state(opened(tmp_path / "library", joining={"declares": JOINING | {"steps": steps}}))
    with_a_draft = database(tmp_path / "store.db", GOLD + "DELETE FROM loan; DELETE FROM member WHERE card <> 'C-3'")
    host = SimpleNamespace(open_store=lambda: open_database(with_a_draft), application=SimpleNamespace(stores_within=0))
    with state.gold_file() as file, open_database(file) as gold:
        scenarios, report = Scenarios(state.scenarios, state.contract, gold), Report("lending", {})
        ledger = Ledger(state, scenarios, host, report, LaneResult("browser", []), lambda: None)
        named, nameless = scenarios.all[0], scenarios.all[-1]
        ledger.check([named], named.steps[0])
        assert report.failures == []
        ledger.check([nameless], nameless.steps[0])
    assert [(each.scenario, each.step, each.kind) for each in report.failures] == [
        ("joining/C-3", "draft", "extra_row")
    ]
