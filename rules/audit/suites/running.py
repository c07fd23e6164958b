"""A suite, run on a fresh copy for each version of the implementation, in a confined process.

The host is sent the files of the suite and of the trusted implementation, and replies {ready} or {error}. Each later
line gives the files that differ in one version, or another candidate. It replies with any of {started: name}, {test:
[name, outcome, message]}, {broken: [file, message]}, {ended: [file, message]}, {unloadable}, {unlike}, {borrowed:
name}, {lacking: name}, {unloaded: name} and {reached}, and last with {done}. While `watching`, it adds {tried: [name,
arguments]} and {unrelated: name}.
"""

import base64
import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rules.audit.mistakes.planting import path_of, root_of
from rules.audit.mistakes.running import hosted
from rules.audit.suites.stand_in import StandIn
from rules.audit.suites.suite import Suite, read_files
from rules.candidates.answers import printable
from rules.candidates.candidate import Candidate
from rules.candidates.confinement.reach import Reach
from rules.candidates.forms.javascript import surroundings
from rules.candidates.process import NO_ANSWER, Died, Process, TimedOut
from rules.errors import InputError

MAX_TESTS, MAX_NAMES = 100_000, 100
_HOSTS = {"python": "pytest_host.py", "javascript": "node_test_host.cjs"}
_COPY = re.compile(r"(file://)?/[^\s'\"]*/run/(suite|trusted|other)(?=/)")
_LONGEST_TIDIED = 5000  # More than is kept. Seeking paths takes time by the square of the length.


@dataclass
class Run:
    """`tests` has each one's outcome and message. `broken` are files that could not be loaded."""

    tests: dict[str, tuple[str, str]] = field(default_factory=dict)
    broken: dict[str, str] = field(default_factory=dict)
    reached_at_load: set[int] = field(default_factory=set)
    reached: set[int] = field(default_factory=set)
    borrowed: set[str] = field(default_factory=set)  # Names that only the suite's own module has,
    lacking: set[str] = field(default_factory=set)  # and those that neither has.
    unloaded: set[str] = field(default_factory=set)  # Packages around the module under test.
    tried: dict[str, dict[str, Any]] = field(default_factory=dict)  # Each test's last call.
    unrelated: set[str] = field(default_factory=set)  # Tests that fail with neither a call nor an assertion.
    is_unlike: bool = False  # Another candidate has other parameters than the trusted one.
    load_error: str = ""
    last_started: str = ""
    stopped: str = ""  # How it failed to finish.
    has_hung: bool = False
    seconds: float = 0

    def named(self, outcome: str) -> list[str]:
        return [name for name, (own, _) in self.tests.items() if own == outcome]


def _sent(files: Mapping[Path, bytes]) -> dict[str, str]:
    return {str(path): base64.b64encode(content).decode() for path, content in files.items()}


def _described(candidate: Candidate) -> dict[str, str]:
    return {"path": str(path_of(candidate)), "root": str(root_of(candidate)), "function": candidate.function}


def own_files(candidate: Candidate) -> dict[Path, bytes]:
    manifest = [path for path in [root_of(candidate) / "package.json"] if path.is_file()]
    return read_files([*candidate.files.values(), *manifest], candidate.name)


class SuiteRunner:
    """Use it in a `with` block."""

    def __init__(
        self,
        suite: Suite,
        trusted: Candidate,
        stand_in: StandIn,
        inputs: list[str],
        seed: int,
        pulse: Callable[[], None],
    ) -> None:
        self.suite, self.trusted, self.pulse = suite, trusted, pulse
        is_node = suite.form == "javascript"
        packages = {
            each for path in (suite.tests[0], path_of(trusted)) for each in surroundings(path).packages if is_node
        }
        self._host = hosted(
            trusted, Path(__file__).with_name("hosts") / _HOSTS[suite.form], Reach(packages=tuple(packages))
        )
        self._process: Process | None = None
        self._borrows: bool | None = None  # The first run tells.
        own = own_files(trusted)
        self.setup_for = _described(trusted) | {
            "suite": _sent(suite.files),
            "trusted": _sent(own),
            # Otherwise they stay apart, as a suite may compare the code under test with a copy of the trusted code.
            "is_one_tree": stand_in.file == path_of(trusted) or not own.keys().isdisjoint(suite.tests),
            "folder": str(suite.folder),
            "project": str(suite.project),
            "start": str(suite.start),
            "roots": list(map(str, suite.roots)),
            "tests": list(map(str, suite.tests)),
            "is_one_file": suite.is_one_file,
            "packages": sorted(map(str, packages)),
            "module": stand_in.module,
            "alias": stand_in.function,
            "names": stand_in.names,
            "imports_trusted": path_of(trusted) in stand_in.others,
            "file": str(stand_in.file or ""),
            "inputs": inputs,
            "seed": seed,
        }

    def __enter__(self) -> "SuiteRunner":
        return self

    def __exit__(self, *error: object) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _started(self) -> Process:
        if self._process is None:
            self._process = Process(self._host)
            self._process.send(json.dumps(self.setup_for))
            try:
                reply = self._process.receive(self.trusted.options.load_timeout, lambda _: self.pulse())
            except (TimedOut, Died) as fault:
                reply = {"error": f"its runner did not start: {str(fault) or 'it took too long'}"}
            if self._process.is_alone:
                reply = {"error": "a confined process may start no other on this machine; add --unconfined"}
            if "ready" not in reply:
                raise InputError(printable(reply.get("error", NO_ANSWER)), self.suite.name)
        return self._process

    def run(
        self,
        version: Mapping[Path, bytes] | Candidate,
        seconds: float,
        skipped: Sequence[str] = (),
        *,
        most_failures: int = 0,
        watching: bool = False,
    ) -> Run:
        """`version` is files that replace the trusted ones, or a candidate whose function replaces the trusted one."""
        process, run = self._started(), Run()
        order: dict[str, Any] = {"files": {}, "other": None, "skipped": skipped}
        order |= {"most_failures": most_failures, "watching": watching, "may_borrow": self._borrows is not False}
        if isinstance(version, Candidate):
            order["other"] = _described(version) | {"files": _sent(own_files(version))}
        else:
            order["files"] = _sent(version)
        process.send(json.dumps(order))
        started, has_finished = time.monotonic(), False
        try:
            while "done" not in (
                reply := process.receive(started + seconds - time.monotonic(), lambda _: self.pulse())
            ):
                has_finished = has_finished or "reached" in reply
                self._note(run, *reply.popitem())
                if time.monotonic() > started + seconds:
                    raise TimedOut
            if not has_finished and not run.load_error and not run.broken:
                run.stopped = "it ended before it had finished"
        except (TimedOut, Died) as fault:
            self.__exit__()
            run.has_hung = isinstance(fault, TimedOut)
            run.stopped = f"it did not finish within {seconds:.3g} s" if run.has_hung else str(fault)
        run.seconds = time.monotonic() - started
        if self._borrows is None:
            self._borrows = bool(run.borrowed)
        return run

    def _note(self, run: Run, kind: str, content: Any) -> None:
        match kind, content:
            case "started", str():
                run.last_started = printable(content)
            case "test", [str() as name, "passed" | "failed" | "skipped" as outcome, str() as message]:
                if run.tests.get(printable(name), ("", ""))[0] != "failed":
                    run.tests[printable(name)] = outcome, self._tidy(message)
                if len(run.tests) > MAX_TESTS:
                    raise Died(f"it has more than the limit of {MAX_TESTS:,} tests")
            case "broken" | "ended", [str() as name, str() as message]:
                # Node's status is also 1 where a test has failed.
                if kind == "broken" or not any(test.startswith(f"{name} > ") for test in run.named("failed")):
                    run.broken[printable(name)] = self._tidy(message) or "it ended early"
            case "reached", [list() as at_load, list() as later]:
                run.reached_at_load.update(place for place in at_load if type(place) is int)
                run.reached.update(place for place in later if type(place) is int)
            case "borrowed" | "lacking" | "unloaded", str():
                if len(names := getattr(run, kind)) < MAX_NAMES:
                    names.add(printable(content))
            case "tried", [str() as name, dict() as arguments]:
                if len(run.tried) < MAX_TESTS:
                    run.tried[printable(name)] = arguments
            case "unrelated", str():
                run.unrelated.update(run.tests.keys() & {printable(content)})
            case "unlike", None:
                run.is_unlike = True
            case "unloadable", str():
                run.load_error = self._tidy(content)
            case _:
                raise Died(NO_ANSWER)

    def _tidy(self, message: str) -> str:
        return printable(_COPY.sub("", message[:_LONGEST_TIDIED]).replace(f"{self.suite.folder}/", "").strip())
