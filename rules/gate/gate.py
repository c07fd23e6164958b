"""The whole gate, for one application."""

import platform
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from rules.candidates.forms.own_files import file_hash
from rules.canonical import digest
from rules.errors import InputError, within
from rules.gate.application import Application
from rules.gate.bulk_lane import BulkLane
from rules.gate.choosing import covering, named, one_more, with_needs
from rules.gate.chromium import Chromium
from rules.gate.hosting import Host, NotStarted
from rules.gate.lane import BROWSER, BULK, LANES
from rules.gate.learning import Sample, in_doubt, learn
from rules.gate.ledger import Ledger
from rules.gate.recording import Recording, Ties, check_ties, read_signed
from rules.gate.report import Failure, LaneResult, Report
from rules.oracle.stored.opened import StoredState
from rules.state.database import Database
from rules.state.opening import open_database
from rules.state.scenarios.making import Scenarios
from rules.state.scenarios.scenario import Scenario
from rules.state.scenarios.warnings import value_warnings
from rules.version import __version__

MOST_FURTHER_ROUNDS = 3
Progress = Callable[[int, int, str], None]


def run_gate(
    state: StoredState,
    application: Application,
    *,
    lanes: Collection[str] = LANES,
    only: Sequence[str] = (),
    retry: Collection[str] = (),
    recording: Any = None,
    trusted_keys: Sequence[str] = (),
    hidden: Sequence[Path] = (),
    doubts: Sequence[str] = (),
    progress: Progress | None = None,
    chromium: Chromium | None = None,
) -> Report:
    """A signed `recording` takes the place of the browser lane. `doubts` about the oracle keep it from a pass.

    The browser lane includes any scenario named in `retry`. `progress` is called often, and may raise to stop.
    """
    signed = None if recording is None else read_signed(recording, trusted_keys)
    lanes = [lane for lane in LANES if lane in lanes and not (signed and lane == BROWSER)]
    if not lanes or (lanes == [BULK] and not signed):
        raise InputError("the bulk lane needs a recording: run both lanes, or give it one that the server signed")
    if len(lanes) > 1 and application.url and not application.reset:
        cause = "each lane starts from the baseline, so give `reset`, a command that puts the store back to it"
        raise InputError(cause, application.name)
    report = Report(application.name, {"slug": state.oracle.slug, "hash": state.oracle.hash}, incomplete=[*doubts])
    with ExitStack() as stack:
        gold = stack.enter_context(state.gold_file())
        files = {path: file_hash(path) for path in (gold, *state.oracle.paths) if path.is_file()}
        scenarios = Scenarios(state.scenarios, state.contract, stack.enter_context(open_database(gold)))
        run = _Run(state, scenarios, report, only, retry, lanes, progress)
        chromium = chromium or stack.enter_context(closing(Chromium()))
        browser = f", Chromium {chromium.start().version}" if BROWSER in lanes else ""
        report.runtime = (
            f"Oracle Review {__version__}, Python {platform.python_version()}{browser}, {platform.system()}"
        )
        with within(application.name):
            host = stack.enter_context(closing(Host(application, gold, (*state.oracle.paths, *hidden), run.pulse)))
            try:
                made = run.through(host, chromium, signed)
                if not host.death and host.build() != report.build:
                    report.add(Failure("build_changed", "The build changed during the run, so no one build was run."))
            except NotStarted as error:
                made, report.confinement = None, host.confinement
                report.add(Failure("start", str(error)))
        if not all(path.is_file() and file_hash(path) == before for path, before in files.items()):
            report.add(Failure("gold_changed", "The gold or its oracle was changed during the run."))
    report.recorded_by = recording.get("key", "") if signed else ""
    if made and not any(failure.lane in ("", BROWSER) for failure in report.failures) and not only:
        report.recording = made.to_data()
    return report


class _Run:
    def __init__(
        self,
        state: StoredState,
        scenarios: Scenarios,
        report: Report,
        only: Sequence[str],
        retry: Collection[str],
        lanes: Sequence[str],
        progress: Progress | None,
    ) -> None:
        self.state, self.scenarios, self.report, self.progress = state, scenarios, report, progress
        wanted = with_needs(named(scenarios.all, only) if only else scenarios.all)
        every = [each for each in scenarios.all if each in wanted]
        few = covering(every, [each for each in every if each.name in only or each.name in retry])
        self.every = every
        self.chosen = {lane: few if lane == BROWSER else every for lane in lanes}
        self.done, self.doing = 0, "Starting the application"
        report.scenarios = len(scenarios.all)
        report.incomplete += [*map(str, state.gaps), *scenarios.gaps]
        report.incomplete += [] if state.scenarios else ["the oracle has no scenario in force, so nothing was entered"]
        report.incomplete += ["only some scenarios were asked for"] * (len(every) < len(scenarios.all))
        report.incomplete += [] if BULK in lanes else ["the bulk lane was not asked for"]
        report.leaves_out += [f"{name} (excluded)" for name in _exclusions(state)]

    def pulse(self) -> None:
        if self.progress:
            self.progress(self.done, sum(map(len, self.chosen.values())), self.doing)

    def _advance(self, count: int) -> None:
        self.done += count
        self.pulse()

    def through(self, host: Host, chromium: Chromium, signed: Recording | None) -> Recording | None:
        """Gives the recording that it made. The bulk lane is no use without a sound one, so it waits on the browser."""
        made = None
        for lane, chosen in self.chosen.items():
            ledger = self._begin(host, lane, chosen)
            ties = ties_of(self.state, self.scenarios.gold.gold, host.application, self.report.build)
            if signed:
                check_ties(signed, ties)
            if not ledger.is_at_baseline():
                break
            started = time.monotonic()
            if lane == BROWSER:
                from rules.gate.browser_lane import BrowserLane  # It needs Playwright.

                with chromium.page(host.url) as page:
                    browser = BrowserLane(page, host, ledger)
                    browser.run(self._until_sure(browser.samples, ledger), self._advance)
            elif recording := signed or made:
                BulkLane(recording, host, ledger).run(chosen, self._advance)
            ledger.result.seconds = time.monotonic() - started
            if host.death and not any(host.death in failure.words for failure in self.report.failures):
                self.report.add(Failure("request", f"The application stopped: {host.death}", lane))
            if self.report.failures:
                break
            if lane == BROWSER:
                made = Recording(ties, tuple(ledger.result.passed), learn(browser.samples, host.secrets.values()))
        return made

    def _until_sure(self, samples: list[Sample], ledger: Ledger) -> Iterator[Scenario]:
        """The covering set, and then a few more while it is unclear where a field of some request comes from."""
        chosen = self.chosen[BROWSER]
        yield from list(chosen)
        for _ in range(MOST_FURTHER_ROUNDS):
            doubts = [] if self.report.failures else in_doubt(learn(samples, ledger.host.secrets.values()))
            if not (more := one_more(self.every, chosen, doubts)):
                return
            chosen += more
            ledger.result.scenarios += [each.name for each in more]
            yield from more

    def _begin(self, host: Host, lane: str, chosen: Sequence[Scenario]) -> Ledger:
        self.doing = f"The {lane} lane"
        host.restart()
        if not self.report.lanes:
            self.report.build, self.report.confinement = host.build(), host.confinement
            with host.open_store() as store:
                self.report.warnings += value_warnings(self.scenarios, store)
        self.report.lanes.append(LaneResult(lane, [each.name for each in chosen]))
        return Ledger(self.state, self.scenarios, host, self.report, self.report.lanes[-1], self.pulse)


def ties_of(state: StoredState, gold: Database, application: Application, build: str) -> Ties:
    steps = {each.name: each.to_data() for each in state.scenarios}
    sign_in = [action.to_data() for action in application.sign_in]
    rows = {name: digest(list(map(ascii, gold.rows(name)))) for name in gold.tables}
    return Ties(build, digest(rows), digest(state.contract.to_data()), digest([steps, sign_in]))


def _exclusions(state: StoredState) -> list[str]:
    contract = state.contract
    columns = (f"{name}.{column}" for name, table in contract.tables.items() for column in table.excluded)
    return [*contract.excluded, *columns, *(name for name, each in contract.side_effects.items() if each.exclusion)]
