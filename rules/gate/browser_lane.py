"""The browser lane: a few scenarios through the real pages, noting what the pages send."""

from collections.abc import Callable, Iterable

from playwright.sync_api import Error, Page

from rules.gate.driving import Driver
from rules.gate.guessing import Done
from rules.gate.hosting import Host
from rules.gate.lane import Stuck, Unmet, scene_of, signing_in
from rules.gate.learning import Sample
from rules.gate.ledger import Ledger
from rules.gate.listening import Listener
from rules.gate.sources import Memory
from rules.state.scenarios.actions import EXPECTING
from rules.state.scenarios.declaration import Step
from rules.state.scenarios.scenario import Move, Scenario


class BrowserLane:
    def __init__(self, page: Page, host: Host, ledger: Ledger) -> None:
        self.host, self.ledger, self.samples = host, ledger, list[Sample]()
        self.driver, self.listener = Driver(page, host.url, host.application.timeout), Listener(page, host.url)
        self._done: list[Done] = []

    def run(self, scenarios: Iterable[Scenario], advance: Callable[[int], None]) -> None:
        entrance = signing_in(self.host.application.sign_in, self.host.secrets)
        if self._take_step(entrance, entrance.steps[0]):
            self.listener.memory = Memory(self.listener.memory.history)
            for scenario in scenarios:
                for step in scenario.steps:
                    if self.ledger.may_go_on(scenario) and not self.host.death:
                        self._take_step(scenario, step)
                        self.ledger.check([scenario], step)
                if self.host.death:
                    break
                self.ledger.finish([scenario])
                advance(1)
        self.ledger.result.requests = self.listener.requests
        for origin in dict.fromkeys(self.listener.refused):
            self.ledger.report.warnings.append(f"the pages asked for something from {origin}, and were refused it")

    def _take_step(self, scenario: Scenario, step: Step) -> bool:
        is_sound = True
        for move in scenario.moves(step):
            self.ledger.pulse()
            try:
                self._take(scenario, move)
            except (Stuck, Unmet) as problem:
                self.ledger.note(problem, scenario, step, move)
                is_sound = False
                if isinstance(problem, Stuck):
                    break
        return is_sound

    def _take(self, scenario: Scenario, move: Move) -> None:
        listener, verb, control = self.listener, move.action.verb, ""
        if verb == "open":
            self._done = []
            if scenario.declaration.name:
                listener.memory = Memory(listener.memory.lasting)
        sample = Sample(move.position, scenario.traits, (), [])
        if verb not in EXPECTING:  # What arrives meanwhile belongs to the action before.
            self.samples.append(sample)
            listener.begin(sample, scene_of(scenario, move))
        listener.errors.clear()
        before = listener.activity
        try:
            control = self.driver.take(move)
            listener.settle(before - (verb in ("press", "follow")), self.driver.timeout)
        except Error:
            raise Stuck(f"the page did not finish loading within {self.driver.timeout:g} s") from None
        finally:
            if listener.errors:  # It says more than whatever followed from it.
                raise Stuck(listener.errors[0], "request")
        if verb not in EXPECTING:
            self._done.append(Done(move.action, move.each, control))
            sample.done = tuple(self._done)
