"""The candidate that ORACLE_CANDIDATE names. A Python function runs in this process, and nothing is confined."""

import importlib.util
import json
import os
import re
import shlex
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from . import python_host as host  # type: ignore[attr-defined]
from .answers import Answer, read_answer
from .elsewhere import Command, Hosted, TimedOut, post

MAX_TIMEOUTS = 3
Ask = Callable[[dict[str, Any]], dict[str, Any]]


@contextmanager
def in_utc() -> Iterator[None]:
    before, apply = os.environ.get("TZ"), getattr(time, "tzset", lambda: None)
    os.environ["TZ"] = "UTC"
    apply()
    try:
        yield
    finally:
        del os.environ["TZ"]
        os.environ.update({} if before is None else {"TZ": before})
        apply()


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Only where there are signals. It rings again and again, since the candidate may catch anything."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise TimedOut

    handler, timer = signal.signal(signal.SIGALRM, ring), signal.setitimer(signal.ITIMER_REAL, seconds, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _without_exit() -> Iterator[None]:
    """Otherwise a candidate could end the tests, and they would seem to have passed."""
    end, ours = os._exit, os.getpid()
    os._exit = lambda status: sys.exit(status) if os.getpid() == ours else end(status)
    try:
        yield
    finally:
        os._exit = end


def _as_sent(data: Any) -> Any:
    if isinstance(data, dict):
        return data["sent"] if "$state" in data else {name: _as_sent(inner) for name, inner in data.items()}
    return list(map(_as_sent, data)) if isinstance(data, list) else data


def _python_file(name: str) -> Path:
    """A file, a package's folder, or a dotted name."""
    stems = [Path(name), *(base.joinpath(*name.split(".")) for base in (Path(), Path("src")))]
    files = [stems[0], *(file for stem in stems for file in (stem / "__init__.py", Path(f"{stem}.py")))]
    if found := next(filter(Path.is_file, files), None):
        return found.resolve()
    is_module = not name.endswith(".py") and all(map(str.isidentifier, name.split(".")))
    if not is_module or not (spec := importlib.util.find_spec(name)) or not spec.origin:
        raise LookupError(f"there is no such file or module, seen from {Path.cwd()}")
    return Path(spec.origin)


class Candidate(ExitStack):
    def __init__(self, suite: dict[str, Any]) -> None:
        super().__init__()
        self.outputs, self.seconds = suite["outputs"], float(os.environ.get("ORACLE_TIMEOUT", 5))
        more = [name.rpartition(".")[2] for name in re.findall(r"[\w.]+", os.environ.get("ORACLE_REFUSALS", ""))]
        self.setup = {"inputs": suite["inputs"], "refusals": ["ValueError", "RangeError", *more]}
        self.answers: dict[str, Answer] = {}
        self.timeouts, self.load_error = 0, ""
        if not (name := os.environ.get("ORACLE_CANDIDATE", "")):
            self.load_error = "Name the candidate in ORACLE_CANDIDATE, as in ORACLE_CANDIDATE=rule.py:decide"
            return
        try:
            self._ask = self._open(name)
        except (Exception, SystemExit, TimedOut) as error:
            shown = "The endpoint" if name.startswith(("http://", "https://")) else name
            self.load_error = f"{shown} could not be loaded: {host.explain(error, self.setup.get('path'))}"

    def _open(self, name: str) -> Ask:
        if name.startswith(("http://", "https://")):
            return lambda given: post(name, given, self.seconds)
        if name.startswith("cmd:"):
            return self.enter_context(Command(shlex.split(name[4:]), self.seconds)).ask
        if re.search(r"\.(sql|dmn)(:|$)", name):
            raise LookupError("only `oracle-review check` can run SQL and DMN")
        file, _, self.setup["function"] = name.rpartition(":")
        if not file:
            raise LookupError("name the function too, as in rule.py:decide")
        if file.endswith((".js", ".cjs", ".mjs")):
            program = ["node", str(Path(__file__).with_name("node_host.cjs"))]
            return self.enter_context(Hosted(program, self.seconds, self.setup | {"path": os.path.abspath(file)})).ask
        return self._open_here(_python_file(file))

    def _open_here(self, path: Path) -> Ask:
        root = path.parent
        while root.name.isidentifier() and (root / "__init__.py").is_file():
            root = root.parent
        self.setup["path"] = str(path)
        sys.path.insert(0, str(root))
        self.enter_context(_without_exit())
        call, numbers = host.bind(host.load(str(path), self.setup["function"], str(root)), self.setup["inputs"])

        def ask(given: dict[str, Any]) -> dict[str, Any]:
            host.decode_batch([given], numbers)
            with _time_limit(self.seconds):
                reply: dict[str, Any] = json.loads(host.answer(call, given, self.setup, {}))
            # The host reports whatever is raised in the candidate, and these two are not its own.
            for kind in (TimedOut, KeyboardInterrupt):
                if re.fullmatch(rf"(line \d+: )?{kind.__name__}", reply.get("error", "")):
                    raise kind
            return reply

        return ask

    def _once(self, given: dict[str, Any]) -> Answer:
        try:
            return read_answer(self.outputs, self._ask(_as_sent(given)))
        except TimedOut:
            self.timeouts += 1
            return Answer("timeout", f"no answer within {self.seconds:g} s")

    def ask(self, given: dict[str, Any]) -> Answer | None:
        """Each input is asked twice, to see whether it keeps to its answer. None once it has hung too often."""
        key = json.dumps(_as_sent(given))
        if key not in self.answers and self.timeouts < MAX_TIMEOUTS:
            answer = self._once(given)
            if answer.kind in ("outputs", "refused") and not answer.is_like(again := self._once(given), self.outputs):
                answer = Answer("unstable", f"{answer}, and then {again}")
            self.answers[key] = answer
        return self.answers.get(key)
