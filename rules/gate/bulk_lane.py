"""The bulk lane: every scenario by plain HTTP, in the recorded shapes and in no others."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import groupby

from rules.batching import batched
from rules.errors import quoted
from rules.gate.client import Client, RequestFailed
from rules.gate.hosting import Host
from rules.gate.lane import Stuck, scene_of, signing_in
from rules.gate.ledger import Ledger
from rules.gate.messages import BODY, HEADER, PATH, QUERY, Pairs, Request, Response
from rules.gate.recording import Field, Recording, Shape, Way
from rules.gate.sources import Absent, Memory, Scene, write
from rules.state.scenarios.actions import EXPECTING
from rules.state.scenarios.declaration import Step
from rules.state.scenarios.scenario import Move, Scenario
from rules.state.scenarios.templates import names_in

BATCH = 500
_ADVICE = "declare a variation, so that the browser lane tries one like it"


class BulkLane:
    """A batch takes each step together, so that one comparison serves them all and still tells the step."""

    def __init__(self, recording: Recording, host: Host, ledger: Ledger) -> None:
        self.recording, self.host, self.ledger = recording, host, ledger
        self.client = Client(host.url, host.application.timeout)
        self._lasting: tuple[Response, ...] = ()

    def run(self, scenarios: Sequence[Scenario], advance: Callable[[int], None]) -> None:
        entrance, memory = signing_in(self.host.application.sign_in, self.host.secrets), Memory()
        self._take_step(entrance, entrance.steps[0], memory, set())
        self._lasting = memory.history
        if self.ledger.may_go_on(entrance):
            for _, group in groupby(scenarios, lambda each: (each.level, each.declaration.name)):
                alike = list(group)
                size = max(BATCH, len(scenarios) // 10)
                for batch in batched(alike, size):
                    if not self.host.death:
                        self._run_batch(batch)
                        advance(len(batch))
        self.ledger.result.requests = self.client.requests

    def _run_batch(self, batch: list[Scenario]) -> None:
        visits = {scenario: (Memory(self._lasting), set[str]()) for scenario in batch}
        for step in batch[0].declaration.steps:
            taking = []
            for scenario in batch:
                if step.name in scenario.stores and self.ledger.may_go_on(scenario) and not self.host.death:
                    memory, entered = visits[scenario]
                    self._take_step(scenario, step, memory, entered)
                    memory.recent = list(map(replace, memory.recent))  # Without their parsed pages, which are large.
                    taking.append(scenario)
            self.ledger.check(taking, step)
        if not self.host.death:
            self.ledger.finish(batch)

    def _take_step(self, scenario: Scenario, step: Step, memory: Memory, entered: set[str]) -> None:
        self.ledger.pulse()
        for move in (each for each in scenario.moves(step) if each.action.verb not in EXPECTING):
            if move.action.verb == "open" and scenario.declaration.name:
                memory.recent.clear()
                entered.clear()
            names = names_in(move.action.target) + names_in(move.action.value)
            entered.update(names, (f"{move.each}.{name}" for name in names))
            entered.update(action.target for action in step.do if action.verb == "for_each" and entered)
            try:
                for shape in self._way(scenario, move, entered).shapes:
                    scene = replace(scene_of(scenario, move), history=memory.history, cookies=self.client.cookies)
                    memory.add(self._send(shape, scene))
            except Stuck as problem:
                self.ledger.note(problem, scenario, step, move)
                return

    def _way(self, scenario: Scenario, move: Move, entered: Collection[str]) -> Way:
        """Where an action always did the same, only what has been entered so far can bear on it."""
        ways = self.recording.actions.get(move.position, ())
        if not ways:
            raise Stuck(f"the browser lane never did this; {_ADVICE}", "no_shape")
        traits = set(scenario.traits)
        if len(ways) == 1:
            traits = {trait for trait in traits if trait[0] in entered and ways[0].shapes}
        unseen = [traits.difference(way.traits) for way in ways]
        fitting = [way for way, left in zip(ways, unseen, strict=True) if not left]
        if not fitting:
            nearest = min(unseen, key=len)
            words = " and ".join(f"{name} {state}" for name, state in sorted(nearest))
            raise Stuck(f"no recorded request fits a scenario with {words}; {_ADVICE}", "no_shape")
        if len(fitting) > 1:
            cause = "the pages sent different requests for scenarios like this one; declare what that depends on"
            raise Stuck(f"{cause} as a variation", "no_shape")
        if fitting[0].flaw:
            raise Stuck(f"the request could not be recorded, as in {fitting[0].flaw}", "no_shape")
        return fitting[0]

    def _send(self, shape: Shape, scene: Scene) -> Response:
        try:
            status, response = self.client.send(filled(shape, scene), scene.address)
        except RequestFailed as error:
            raise Stuck(f"{shape.method} {shape.path}: {error}", "request") from None
        if status not in shape.statuses:
            recorded = " or ".join(map(str, shape.statuses))
            cause = f"was answered with status {status}, where the browser's was {recorded}"
            raise Stuck(f"{shape.method} {shape.path} {cause}", "request")
        if response.status >= 400 and response.status != status:
            raise Stuck(f"{shape.method} {shape.path} led to a page with status {response.status}", "request")
        return response


def filled(shape: Shape, scene: Scene) -> Request:
    fields: dict[str, Pairs] = {place: [] for place in (PATH, QUERY, HEADER, BODY)}
    try:
        for field in shape.fields:
            fields[field.place] += _agreed(field, scene)
    except Absent as error:
        raise Stuck(f"{shape.method} {shape.path}: {error}", "request") from None
    return Request(shape.method, shape.encoding, shape.navigates, fields)


def _agreed(field: Field, scene: Scene) -> Pairs:
    written, absent = [], None
    for rule in field.rules:
        try:
            written.append(write(rule, field.name, scene))
        except Absent as error:
            absent = absent or error
    if absent and not written:
        raise absent
    if any(each != written[0] for each in written):
        sources = " or ".join(dict.fromkeys(rule.source.template or f"the {rule.source.kind}" for rule in field.rules))
        raise Stuck(
            f"the recording cannot tell whether {quoted(field.name)} comes from {sources}; {_ADVICE}", "no_shape"
        )
    return written[0]
